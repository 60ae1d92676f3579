"""Serves the latest good site from memory, and tells open pages when there is news."""

import contextlib
import errno
import json
import mimetypes
import sys
import threading
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from builder.faults import CourseError, MachineError
from builder.locations import TEMPLATE
from builder.write.site import FileContent, read

HOST = "127.0.0.1"
PORTS_TO_TRY = 20

# Any other name means that some web page has pointed its own domain at this machine.
_OWN_NAMES = (HOST, "localhost")
_EMPTY_PAGE = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Foghill</title><body>%s</body>'
_NOT_FOUND = _EMPTY_PAGE % b'<p>The course has no such page. <a href="/">See its lessons.</a>'


class PreviewServer(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, first_version: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.files: Mapping[str, FileContent] = {}
        self.version = first_version
        self.faults = ""
        self.news = threading.Condition()

    def show(self, files: Mapping[str, FileContent]) -> None:
        with self.news:
            self.files, self.version, self.faults = files, self.version + 1, ""
            self.news.notify_all()

    def show_faults(self, faults: str) -> None:
        with self.news:
            self.faults = faults
            self.news.notify_all()

    def state(self) -> dict[str, object]:
        return {"version": self.version, "faults": self.faults}


def listen(port: int, first_version: int) -> PreviewServer:
    """A server on `port`, or on the next one that is free."""
    for candidate in range(port, min(port + PORTS_TO_TRY, 65536)):
        try:
            return PreviewServer(candidate, first_version)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    raise MachineError(f"Port {port} and those after it are not free. Choose another with --port.")


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path).removeprefix("/") or "index.html"
        if self.headers.get("Host", HOST).partition(":")[0] not in _OWN_NAMES:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif name == ".foghill/news":
            self._stream_news()
        elif name == ".foghill/preview.js":
            self._send(HTTPStatus.OK, name, (TEMPLATE / "preview" / "preview.js").read_bytes())
        else:
            self._send_site_file(name)

    def do_HEAD(self) -> None:
        self.do_GET()

    def _send_site_file(self, name: str) -> None:
        with self.server.news:
            files, version = self.server.files, self.server.version
        status = HTTPStatus.OK
        try:
            body = read(files[name])
        except CourseError as error:
            self.server.show_faults(str(error))
            body = _EMPTY_PAGE % b""
        except (KeyError, OSError):
            # Until a build succeeds, every address is a page on which its faults can show.
            status, body = (HTTPStatus.NOT_FOUND, _NOT_FOUND) if files else (status, _EMPTY_PAGE % b"")
            name = "absent.html"
        if name.endswith(".html") and not name.startswith("assets/"):
            before, end, after = body.rpartition(b"</body>")
            script = f'<script src="/.foghill/preview.js" data-version="{version}"></script>'.encode()
            body = before + script + end + after if end else body + script
        self._send(status, name, body)

    def _send(self, status: HTTPStatus, name: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=86400" if name.startswith("assets/") else "no-store")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def _stream_news(self) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        told: dict[str, object] = {}
        while True:
            with self.server.news:
                if told == self.server.state():
                    self.server.news.wait(15)  # writing again now and then shows a page that has gone
                told = self.server.state()
            self.wfile.write(f"retry: 500\ndata: {json.dumps(told)}\n\n".encode())

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass
