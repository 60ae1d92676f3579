"""Carries what a program prints to the page as it is printed, up to a limit."""

import contextlib
import io
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

Emit: TypeAlias = Callable[[dict[str, Any]], None]

MAX_CHARACTERS = 50_000
MAX_LINES = 1_000
_TAIL_CHARACTERS = 600
# No timer fires while Python is busy, so text that is held back may never be sent.
# Each write therefore goes at once, until there have been so many that they must be gathered.
_PROMPT_WRITES = 500
_GATHER_SECONDS = 0.05


class Output(io.TextIOBase):
    """Emits {"text": …}, then {"capped": True} at the limit, then the last lines when it is finished."""

    encoding = "utf-8"

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._characters = self._lines = self._writes = 0
        self._waiting = self._tail = ""
        self._sent_at = 0.0
        self._capped = self._finished = False

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self._finished:  # something kept this stream from an earlier run, as logging does
            return sys.stdout.write(text)
        room = 0 if self._capped else self._room_for(text)
        if room:
            self._waiting += text[:room]
            self._characters += room
            self._lines += text.count("\n", 0, room)
            self._writes += 1
            if self._writes <= _PROMPT_WRITES or time.monotonic() - self._sent_at > _GATHER_SECONDS:
                self._send()
        if room < len(text):
            self._tail = (self._tail + text[max(room, len(text) - _TAIL_CHARACTERS) :])[-_TAIL_CHARACTERS:]
            if not self._capped:
                self._capped = True
                self._send()
                self._emit({"capped": True})
        return len(text)

    def finish(self) -> None:
        cut_mid_line = len(self._tail) == _TAIL_CHARACTERS
        self._waiting += self._tail.partition("\n")[2] if cut_mid_line else self._tail
        self._finished = True
        self._send()

    def _room_for(self, text: str) -> int:
        fitting = text[: MAX_CHARACTERS - self._characters]
        lines_left = MAX_LINES - self._lines
        if fitting.count("\n") < lines_left:
            return len(fitting)
        return len(fitting) - len(fitting.split("\n", lines_left)[-1])

    def _send(self) -> None:
        if self._waiting:
            self._emit({"text": self._waiting})
            self._waiting, self._sent_at = "", time.monotonic()


@contextlib.contextmanager
def printing_to(emit: Emit) -> Iterator[None]:
    """Sends the body's output and warnings to `emit`, and gives it nothing to read."""
    output = Output(emit)
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, output
    try:
        # As 3.5, where NumPy would write np.float64(3.5).
        with warnings.catch_warnings(), np.printoptions(legacy="1.25"):
            warnings.showwarning = _show_warning
            yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        output.finish()


def discard(message: dict[str, Any]) -> None:
    """An `Emit` for output that nobody reads."""


def _show_warning(message: Warning | str, category: type[Warning], *where: Any, **named: Any) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)
