"""Refuses what cannot work in a page. The build refuses it too, so that the author hears of it first."""

import contextlib
import contextvars
import functools
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

NETWORK = ("the network cannot be used from a page", "slip_network")
_THREADS = ("threads cannot be started in a page", "slip_threads")
_PROGRAMS = ("another program cannot be started from a page", "slip_shell")
_EVENTS = {
    **dict.fromkeys(("urllib.Request", "socket.getaddrinfo", "socket.connect"), NETWORK),
    **dict.fromkeys(("threading.Thread.start", "os.fork", "_posixsubprocess.fork_exec"), _THREADS),
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.posix_spawn", "os.exec"), _PROGRAMS),
}
_in_force = contextvars.ContextVar("in_force", default=False)


class NotInPageError(RuntimeError):
    """`hint` is the key of the words that give the fix."""

    def __init__(self, cause: str, hint: str) -> None:
        super().__init__(cause)
        self.hint = hint


@contextlib.contextmanager
def page_limits() -> Iterator[None]:
    _listen()
    token = _in_force.set(True)
    try:
        yield
    finally:
        _in_force.reset(token)


@functools.cache
def _listen() -> None:
    # A data set that this machine has downloaded before would hide its download from the build.
    os.environ["SCIKIT_LEARN_DATA"] = os.environ["SEABORN_DATA"] = str(
        Path(tempfile.gettempdir(), "foghill-no-data")
    )
    start = threading.Thread.start

    def audited_start(thread: threading.Thread) -> None:
        _refuse("threading.Thread.start", ())  # Python 3.11 has no audit event for it
        start(thread)

    threading.Thread.start = audited_start  # type: ignore[method-assign, assignment]
    sys.addaudithook(_refuse)


def _refuse(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or not _in_force.get():
        return
    if event == "urllib.Request" and arguments[0].startswith(("file:", "data:")):
        return
    # A library that starts a thread or a program does without where it cannot, as scikit-learn does.
    if _EVENTS[event] is NETWORK or is_lessons_own(sys._getframe()):
        raise NotInPageError(*_EVENTS[event])


def _is_passed_through(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return (
        package in sys.stdlib_module_names or package == "page_python"
    ) and frame.f_code.co_name != "<module>"


def is_lessons_own(frame: FrameType | None) -> bool:
    """Whether the nearest caller outside Python and Foghill is the lesson or a module of its course."""
    while frame and _is_passed_through(frame):
        frame = frame.f_back
    if not frame or frame.f_globals.get("__name__") == "__main__":
        return True
    path = Path(frame.f_code.co_filename)
    return path.is_relative_to(Path.cwd()) and "site-packages" not in path.relative_to(Path.cwd()).parts
