"""Turns what a program prints into text outputs, as it is printed and up to a limit."""

import io
import re
import sys
import time
from collections.abc import Callable
from typing import Any

MAX_CHARACTERS = 50_000
MAX_LINES = 1_000
_TAIL_CHARACTERS = 600
# No timer fires while Python is busy, so text that is held back may never be sent.
# Each write therefore goes at once, until there have been so many that they must be gathered.
_PROMPT_WRITES = 500
_GATHER_SECONDS = 0.05
_ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[(][A-Z])")
_CURSOR_MOVES = re.compile(r"(\r|\n|\x08+)")


def without_escape_codes(text: str) -> str:
    return _ESCAPE_CODE.sub("", text) if "\x1b" in text else text


class Terminal(io.TextIOBase):
    """Emits {"kind": "text", "text": …}. `erase` says how much of the text before it is to be taken back."""

    encoding = "utf-8"

    def __init__(self, emit: Callable[[dict[str, Any]], None]) -> None:
        self._emit = emit
        self._characters = self._lines = self._writes = 0
        self._line, self._cursor = "", 0
        self._waiting, self._erase, self._tail = "", 0, ""
        self._sent_at = 0.0
        self._capped = self._finished = False

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self._finished:  # something kept this stream from an earlier run, as logging does
            return sys.stdout.write(text)
        visible = without_escape_codes(text)
        if not self._capped and ("\r" in visible or "\b" in visible or self._cursor < len(self._line)):
            for piece in _CURSOR_MOVES.split(visible):
                self._type(piece)
        else:
            self._append(visible)
        self._writes += 1
        if self._writes <= _PROMPT_WRITES or time.monotonic() - self._sent_at > _GATHER_SECONDS:
            self._send()
        return len(text)

    def interrupt(self) -> None:
        """Sends what is waiting, because an output of another kind comes next."""
        self._send()
        self._line, self._cursor = "", 0

    def clear(self) -> None:
        self.interrupt()
        self._characters = self._lines = 0
        self._capped, self._tail = False, ""

    def finish(self) -> None:
        """Sends the last few lines of what was cut off."""
        cut_mid_line = len(self._tail) == _TAIL_CHARACTERS
        self._waiting += self._tail.partition("\n")[2] if cut_mid_line else self._tail
        self._finished = True
        self._send()

    def _type(self, piece: str) -> None:
        if piece == "\r":
            self._cursor = 0
        elif piece.startswith("\b"):
            self._cursor = max(0, self._cursor - len(piece))
        elif piece == "\n":
            self._append(piece)
        elif piece:
            overwritten = self._line[self._cursor :]
            cursor = self._cursor + len(piece)
            self._take_back(len(overwritten))
            self._append(piece + overwritten[len(piece) :])
            self._cursor = min(cursor, len(self._line))

    def _take_back(self, count: int) -> None:
        self._erase += max(0, count - len(self._waiting))
        self._waiting = self._waiting[: max(0, len(self._waiting) - count)]
        self._line = self._line[: len(self._line) - count]
        self._characters -= count

    def _append(self, text: str) -> None:
        fitting = "" if self._capped else self._fitting(text)
        self._waiting += fitting
        self._characters += len(fitting)
        self._lines += fitting.count("\n")
        self._line = (self._line + fitting).rpartition("\n")[2]
        self._cursor = len(self._line)
        if len(fitting) < len(text):
            self._tail = (self._tail + text[len(fitting) :][-_TAIL_CHARACTERS:])[-_TAIL_CHARACTERS:]
            if not self._capped:
                self._capped = True
                self.interrupt()
                self._emit({"kind": "note", "message": {"key": "cell_capped", "slots": {}}})

    def _fitting(self, text: str) -> str:
        fitting = text[: MAX_CHARACTERS - self._characters]
        lines_left = MAX_LINES - self._lines
        if fitting.count("\n") < lines_left:
            return fitting
        return fitting.removesuffix(fitting.split("\n", lines_left)[-1])

    def _send(self) -> None:
        if self._waiting:
            self._emit(
                {"kind": "text", "text": self._waiting, **({"erase": self._erase} if self._erase else {})}
            )
            self._waiting, self._erase, self._sent_at = "", 0, time.monotonic()
