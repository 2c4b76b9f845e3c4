"""`serve`, as a real process with a real browser."""

import http.client
import mimetypes
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from unittest import mock

import pytest
from playwright.sync_api import expect
from watchfiles._rust_notify import WatchfilesRustInternalError

from lootsmith.tools.serve.preview import Preview
from lootsmith.tools.serve.server import Server
from lootsmith.tools.serve.watching import watch
from support import run, write

WAIT = {"timeout": 20_000}
NOT_UTF_8 = "caf\udce9"
needs_any_file_name = pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")


@pytest.fixture
def port(tmp_path):
    write(tmp_path, {"content/items.yaml": "sword: {name: Sword}", "secret.html": "secret"})
    command = [sys.executable, "-m", "lootsmith", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(next(filter(None, (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stdout)))[1])
        finally:
            server.terminate()


def test_a_save_changes_the_page_and_errors_are_shown_until_fixed(browser, port, tmp_path):
    def save(text):  # As many editors do it.
        write(tmp_path, {"content/.draft": text})
        (tmp_path / "content" / ".draft").replace(tmp_path / "content" / "items.yaml")

    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{port}/items/sword.html")
    heading, findings = page.locator("h1"), page.locator("#lootsmith-findings")
    expect(findings).to_be_hidden()
    save("sword: {name: Sabre}")
    expect(heading).to_have_text("Sabre", **WAIT)
    save("sword: {name: Rapier, cost: </pre><h1>3</h1>}")
    expect(findings).to_contain_text("</pre><h1>3</h1>", **WAIT)
    expect(findings.locator("pre")).to_be_visible()
    expect(heading).to_have_text("Sabre")
    save("sword: {name: Rapier, cost: 3}")
    expect(heading).to_have_text("Rapier", **WAIT)
    expect(findings).to_be_hidden()


def wait_for(port, words):
    deadline = time.monotonic() + 20
    while True:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET", "/items/sword.html")
        if words in connection.getresponse().read().decode():
            return
        assert time.monotonic() < deadline, words
        time.sleep(0.05)


@needs_any_file_name
def test_the_watch_goes_on_after_a_file_name_that_is_not_utf_8(port, tmp_path):
    write(tmp_path / "content", {f"items/{NOT_UTF_8}.yaml": "axe: {name: Axe, cost: x}"})
    wait_for(port, "caf\\xe9.yaml")
    write(tmp_path / "content", {f"items/{NOT_UTF_8}.yaml": "axe: {name: Axe}", "items.yaml": "sword: {name: Foil}"})
    wait_for(port, "<h1>Foil</h1>")


def assert_reports_each_save_once(folder, name):
    file = write(folder, {name: "1"}) / name
    with closing(watch([folder], lambda _path: True)) as changes:

        def read_and_settle():
            """As `serve` does, read the file after each change. Give the number of changes before a quiet spell."""
            seen = []
            while len(seen) < 20 and seen[-3:] != [False] * 3:
                seen.append(next(changes))
                if seen[-1]:
                    file.read_bytes()
            return sum(seen)

        assert read_and_settle() in (1, 2)  # The start, and perhaps the switch to polling.
        file.write_text("22")
        assert read_and_settle() == 1


@needs_any_file_name
@pytest.mark.parametrize(("folder", "name"), [("a", NOT_UTF_8), ("a", f"{NOT_UTF_8}/b"), (NOT_UTF_8, "b")], ids=ascii)
def test_a_name_that_is_not_utf_8_neither_hides_changes_nor_invents_them(tmp_path, folder, name):
    assert_reports_each_save_once(tmp_path / folder, name)


@pytest.mark.parametrize("error", [OSError("OS file watch limit reached"), WatchfilesRustInternalError("No watcher")])
def test_changes_are_seen_when_the_system_has_no_watch_to_spare(tmp_path, error):
    with mock.patch("watchfiles.watch", side_effect=error):
        assert_reports_each_save_once(tmp_path, "items.yaml")


def test_the_server_uses_neither_the_machines_name_nor_its_table_of_types(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "getfqdn", pytest.fail)
    monkeypatch.setitem(mimetypes.types_map, ".css", "text/plain")  # As Windows' registry can have it.
    preview = Preview([write(tmp_path, {"items.yaml": "a: {name: A}"})], None, None)
    preview.refresh()
    with Server(preview, 0) as server:
        connection = http.client.HTTPConnection(*server.server_address)
        connection.request("GET", "/assets/style.css")
        server.handle_request()
        with connection.getresponse() as response:
            assert response.read() and response.getheader("Content-Type") == "text/css; charset=utf-8"


@pytest.mark.parametrize("how", ["deleted", "deleted for a while", "moved"])
def test_the_watch_goes_on_when_the_folder_is_replaced(port, tmp_path, how):
    content = tmp_path / "content"
    if how == "moved":
        content.rename(tmp_path / "old")
    else:
        shutil.rmtree(content)
    if how == "deleted for a while":
        wait_for(port, "There is no file or folder")
    for name in ("Sabre", "Rapier", "Foil"):
        write(content, {"items.yaml": f"sword: {{name: {name}}}"})
        wait_for(port, f"<h1>{name}</h1>")


def test_a_folder_that_was_emptied_is_watched_again(port, tmp_path):
    (tmp_path / "content" / "items.yaml").unlink()
    wait_for(port, "There is no content here")
    for name in ("Sabre", "Rapier"):
        write(tmp_path, {"content/items.yaml": f"sword: {{name: {name}}}"})
        wait_for(port, f"<h1>{name}</h1>")


def test_only_the_site_is_served_and_only_under_a_local_name(port, tmp_path):
    def status(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert [status(path) for path in ("/", "/items/", "/assets/style.css?x")] == [200] * 3
    assert [status(path) for path in ("/../secret.html", "/items/%2e%2e/items.yaml", "/items.yaml")] == [404] * 3
    assert status("/", Host="elsewhere.test") == 403
    taken = run("serve", tmp_path / "content", "--port", port)
    assert taken.exit_code == 2 and "--port" in taken.stderr


@pytest.mark.parametrize(
    ("files", "has_page", "words"),
    [
        ({"items.yaml": "sword: {name: Sword, cost: x}"}, True, "invalid-value"),
        ({"lootsmith.toml": "oops"}, False, "not valid TOML"),
        ({"lootsmith.toml": "site.templates = 'look'", "look/entry.html": "{% oops %}"}, False, "entry.html"),
    ],
)
def test_errors_in_the_first_compile_are_shown_with_the_page_if_there_is_one(tmp_path, files, has_page, words):
    preview = Preview([write(tmp_path, {"items.yaml": "sword: {name: Sword}"} | files)], None, None)
    preview.refresh()
    is_found, page = preview.file("items/sword.html")
    assert is_found == has_page and words in page.decode()


def test_the_last_good_page_is_served_after_the_content_folder_is_deleted(tmp_path):
    preview = Preview([write(tmp_path / "content", {"items.yaml": "sword: {name: Sword}"})], None, None)
    preview.refresh()
    shutil.rmtree(tmp_path / "content")
    assert not preview.refresh().ok
    is_found, page = preview.file("items/sword.html")
    assert is_found and b"There is no file or folder" in page


@pytest.mark.parametrize(
    ("mistake", "was_opened", "is_kept"),
    [("{% if %}", False, True), ("{{ titel }}", True, True), ("{{ titel }}", False, False)],
)
def test_a_broken_template_leaves_the_last_good_page_or_says_there_is_none(tmp_path, mistake, was_opened, is_kept):
    files = {"lootsmith.toml": "site.templates = 'look'", "look/entry.html": "Good {{ title }}"}
    preview = Preview([write(tmp_path, files | {"items.yaml": "sword: {name: Sword}"})], None, None)
    preview.refresh()
    if was_opened:
        preview.file("items/sword.html")
    write(tmp_path, {"look/entry.html": mistake})
    preview.refresh()
    page = preview.file("items/sword.html")[1].decode()
    assert page.count("cannot be rendered") == 1 and "no such page" not in page
    assert ("Good Sword" in page) == ("last good" in page) == is_kept
