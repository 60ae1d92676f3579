"""A cell's outputs, which are plain data and the same at build time. scripts/cells/output.js shows them.

kind       its other keys
text       text; erase, how many characters to take back from the text before it
value      text
picture    type, data (base64), alt (messages), and perhaps width, height and themed (it has dark colours too)
table      head and body (rows of cells with text, header, across and down), note
html       html, which is yet to be sanitised
markdown   text, with its maths between dollars
file       name, data (base64)
note       message
error      summary, places, hint
clear      none; it removes all that came before it
"""

import base64
import contextlib
import io
import struct
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from page_python.practice.slips import Message, message
from page_python.practice.terminal import Terminal

Output: TypeAlias = dict[str, Any]
Emit: TypeAlias = Callable[[Output], None]

MAX_OUTPUTS = 200
"""Of any kind but text."""
MAX_BYTES = 40_000_000

_screens: list["Screen"] = []


class Screen:
    """Where the code that is running shows things."""

    def __init__(self, emit: Emit) -> None:
        self.is_muted = False
        self.at_end: list[Callable[[], None]] = []
        self.terminal = Terminal(self._send)
        self._emit = emit
        self._count = self._bytes = 0
        self._clear_is_due = self._is_full = False

    def show(self, output: Output) -> None:
        self.terminal.interrupt()
        self._count += 1
        self._bytes += len(output.get("data") or str(output))
        if self._count <= MAX_OUTPUTS and self._bytes <= MAX_BYTES:
            self._send(output)
        elif not self._is_full:
            self._is_full = True
            self._send(note("cell_capped"))

    def mute(self, is_muted: bool = True) -> None:
        self.terminal.interrupt()
        self.is_muted = is_muted

    def clear(self) -> None:
        """What is there stays until something takes its place, so that an animation does not flicker."""
        self.terminal.clear()
        self._count = self._bytes = 0
        self._clear_is_due, self._is_full = not self.is_muted, False

    def finish(self) -> None:
        self.terminal.finish()
        if self._clear_is_due:
            self._emit({"kind": "clear"})

    def _send(self, output: Output) -> None:
        if self.is_muted:
            return
        if self._clear_is_due:
            self._clear_is_due = False
            self._emit({"kind": "clear"})
        self._emit(output)


@contextlib.contextmanager
def printing_to(emit: Emit) -> Iterator[Screen]:
    """Sends the body's output and warnings to `emit`, and gives it nothing to read."""
    _screens.append(screen := Screen(emit))
    before = sys.stdin, sys.stdout, sys.stderr, warnings.showwarning
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), screen.terminal, screen.terminal
    warnings.showwarning = _show_warning
    try:
        yield screen
    finally:
        sys.stdin, sys.stdout, sys.stderr, warnings.showwarning = before
        _screens.pop().finish()


def current_screen() -> Screen:
    return _screens[-1] if _screens else Screen(discard)


def discard(output: Output) -> None:
    """An `Emit` for output that nobody reads."""


def collect_into(outputs: list[Output]) -> Emit:
    """An `Emit` that leaves `outputs` as the page would be in the end: nothing erased, nothing cleared."""

    def collect(output: Output) -> None:
        if output["kind"] == "clear":
            outputs.clear()
        elif output["kind"] == "text" and outputs and outputs[-1]["kind"] == "text":
            before = outputs[-1]["text"]
            outputs[-1]["text"] = before[: len(before) - output.get("erase", 0)] + output["text"]
        else:
            outputs.append(dict(output))

    return collect


def note(key: str, **slots: object) -> Output:
    return {"kind": "note", "message": message(key, **slots)}


def picture(media_type: str, content: bytes, alt: list[Message], scale: float = 1) -> Output:
    output = {"kind": "picture", "type": media_type, "data": base64.b64encode(content).decode(), "alt": alt}
    if not content.startswith(b"\x89PNG"):
        return output
    width, height = struct.unpack(">II", content[16:24])
    return output | {"width": round(width * scale), "height": round(height * scale)}


def _show_warning(message: Warning | str, category: type[Warning], *where: Any, **named: Any) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)
