"""The HTTP server of `serve`. It listens on loopback, and gives out the preview's files and nothing from the disk."""

import mimetypes
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import unquote

from ...base.errors import UsageError
from .preview import Preview

_HOST = "127.0.0.1"
_VERSION_PATH = "/.lootsmith/news"  # A page long-polls this to learn when to reload.
_WAIT_SECONDS = 20
_TYPES = mimetypes.MimeTypes()  # Python's own table. The module's functions also obey Windows' registry, often wrong.


class Server(ThreadingTCPServer):
    """Not an `HTTPServer`, which looks up this machine's name as it starts. On macOS that can take half a minute."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # There it would let a second server take a port that is in use.

    def __init__(self, preview: Preview, port: int) -> None:
        try:
            super().__init__((_HOST, port), _Handler)
        except OSError as error:
            raise UsageError(f"Cannot use port {port}: {error.strerror}. Choose another with --port.") from error
        self.preview = preview
        self.address = f"http://{_HOST}:{self.server_address[1]}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser has closed the connection.
            super().handle()

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        # A web page could otherwise read an unreleased game, by pointing a name of its own at this address.
        if self.headers.get("Host", _HOST).partition(":")[0].lower() not in (_HOST, "localhost"):
            self._send(HTTPStatus.FORBIDDEN, "text/plain", f"Open {self.server.address}".encode())
        elif path == _VERSION_PATH:
            self._send(HTTPStatus.OK, "text/plain", self.server.preview.wait_for_change(query, _WAIT_SECONDS).encode())
        else:
            name = unquote(path).removeprefix("/") + "index.html" * path.endswith("/")
            if moved := self.server.preview.moved_to(name):
                self._send(HTTPStatus.FOUND, "text/plain", b"", location=f"/{moved}")
                return
            is_found, data = self.server.preview.file(name)
            content_type = _TYPES.guess_type(name, strict=False)[0] if is_found else "text/html"
            self._send(
                HTTPStatus.OK if is_found else HTTPStatus.NOT_FOUND, content_type or "application/octet-stream", data
            )

    def _send(self, status: HTTPStatus, content_type: str, data: bytes, location: str = "") -> None:
        self.send_response(status)
        if location:
            self.send_header("Location", location)
        self.send_header("Content-Type", content_type + "; charset=utf-8" * content_type.startswith("text/"))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Do not log requests, which would bury the findings in the terminal."""
