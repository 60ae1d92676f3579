"""A static host on loopback, like GitHub Pages or Moodle, at the far end of a line of a given speed."""

import functools
import gzip
import mimetypes
import re
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

BURST_SECONDS = 0.004
TYPES = {".wasm": "application/wasm", ".mjs": "text/javascript"}


class Line(NamedTuple):
    megabits: float
    round_trip_ms: float


BROADBAND = Line(20, 40)
SLOW_MOBILE = Line(1.6, 150)
LOCAL = Line(10_000, 0)


class Host(ThreadingHTTPServer):
    """It serves `folder` at its root, and again under "activity-N/" for any N."""

    def __init__(self, folder: Path, line: Line, gzips: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.line, self.gzips = line, gzips
        self.url = f"http://127.0.0.1:{self.server_port}/"
        #: The bytes that have been sent for each path.
        self.sent: Counter[str] = Counter()
        #: Every file's ETag. A push to GitHub Pages changes them all.
        self.deploy = 1
        self.max_age = 600
        self.files = {
            f"/{path.relative_to(folder).as_posix()}": _body(path, path.stat().st_mtime_ns, gzips)
            for path in folder.rglob("*")
            if path.is_file()
        }
        self._free_at = 0.0
        self._lock = threading.Lock()

    def megabytes_sent(self, under: str = "") -> float:
        """For the paths that hold the text `under`, since `sent` was cleared."""
        with self._lock:
            return sum(size for path, size in self.sent.items() if under in path) / 1e6

    def carry(self, path: str, size: int) -> None:
        """Waits until the line, which all connections share, has carried `size` more bytes."""
        with self._lock:
            # A thread that oversleeps a little does not cost the line any of its speed.
            start = max(self._free_at, time.monotonic() - BURST_SECONDS)
            self._free_at = arrival = start + size * 8 / (self.line.megabits * 1e6)
            self.sent[path] += size
        time.sleep(max(0, arrival - time.monotonic()))


@contextmanager
def hosted(folder: Path, line: Line = LOCAL, *, gzips: bool = True) -> Iterator[Host]:
    with Host(folder, line, gzips) as host:
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@functools.cache
def _body(path: Path, _modified: int, gzips: bool) -> bytes:
    return gzip.compress(path.read_bytes(), 6) if gzips else path.read_bytes()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Host

    def handle(self) -> None:
        time.sleep(self.server.line.round_trip_ms / 1000)  # opening the connection
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        time.sleep(self.server.line.round_trip_ms / 1000)
        path = re.sub(r"^/activity-\d+", "", unquote(urlsplit(self.path).path))
        body = self.server.files.get(path)
        if body is None:
            return self.send_error(404)
        etag = f'"{self.server.deploy}"'
        is_unchanged = self.headers["If-None-Match"] == etag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_unchanged else HTTPStatus.OK)
        self.send_header("ETag", etag)
        self.send_header("Cache-Control", f"max-age={self.server.max_age}")
        self.send_header("Access-Control-Allow-Origin", "*")
        if is_unchanged:
            return self.end_headers()
        kind = TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
        self.send_header("Content-Type", kind)
        if self.server.gzips:
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        burst = max(1460, int(self.server.line.megabits * 1e6 / 8 * BURST_SECONDS))
        for start in range(0, len(body), burst):
            piece = body[start : start + burst]
            self.server.carry(path, len(piece))
            self.wfile.write(piece)

    def log_message(self, format: str, *args: Any) -> None:
        pass
