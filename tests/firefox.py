"""Lets Selenium drive Firefox through Marionette, the protocol built into it, since Debian has no geckodriver."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver

# Marionette's commands are WebDriver's under other names.
COMMANDS = {
    "newSession": "NewSession",
    "get": "Navigate",
    "goBack": "Back",
    "refresh": "Refresh",
    "getCurrentUrl": "GetCurrentURL",
    "findElement": "FindElement",
    "clickElement": "ElementClick",
    "sendKeysToElement": "ElementSendKeys",
    "actions": "PerformActions",
    "w3cExecuteScript": "ExecuteScript",
    "setWindowRect": "SetWindowRect",
}
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}  # Any free port, and no host but our own.


class Marionette:
    def __init__(self, stream):
        self.stream = stream
        self.receive()  # Its greeting.

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, parameters):
        body = json.dumps([0, 1, f"WebDriver:{COMMANDS[command]}", {} if command == "newSession" else parameters])
        self.stream.write(f"{len(body)}:{body}".encode())
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            return {"status": error["error"], "value": error}
        return {"value": result} if command == "newSession" else {"value": None, **(result or {})}


@contextmanager
def firefox(executable, profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [executable, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + 120
            while not (port.exists() and port.read_text().strip()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            with (
                socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as link,
                link.makefile("rwb") as io,
            ):
                yield webdriver.Remote(Marionette(io), options=webdriver.FirefoxOptions())
        finally:
            process.terminate()
