"""Runs a trace's generator, and keeps each frame as text before the next one can change its values."""

import inspect
import re
from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from typing import Any

from builder.evaluate.values import show
from builder.faults import suggest
from builder.maths.mathml import MEANINGS

MAX_FRAMES = 200
MAX_CELLS = 200

Index = tuple[int, ...]
Cells = dict[Index, str]
"""A value's text by position: () for a variable, (i,) for a list and (row, column) for a table."""

_SLOT = re.compile(r"\{\{([^{}]+)\}\}")


@dataclass
class Moment:
    lines: list[int]
    narration: str
    source_line: int | None
    values: dict[str, Cells]
    focus: dict[str, list[Index]]


@dataclass
class Recording:
    filename: str
    code_lines: int
    moments: list[Moment] = field(default_factory=list)
    colours: dict[str, str] = field(default_factory=dict)
    decimals: int | None = None

    def run(self, frames: Generator[object, None, None]) -> None:
        for frame in frames:
            try:
                self._add(frame, frames)
            except Exception as error:
                frames.throw(error)  # so that the fault is placed at the author's yield
                raise

    def _add(self, frame: object, frames: Any) -> None:
        from pycore.trace import Frame

        if not isinstance(frame, Frame):
            raise TypeError(f'a trace yields frames such as Frame(1, "Start."), not {type(frame).__name__}')
        if len(self.moments) == MAX_FRAMES:
            raise ValueError(f"a trace has at most {MAX_FRAMES} frames, and this one is still going")
        for line in frame.lines:
            if line not in range(1, self.code_lines + 1):
                raise ValueError(f"there is no line {line} to light: the pseudo-code has {self.code_lines}")
        self.decimals = self.decimals if frame.decimals is None else frame.decimals
        values = dict(self.moments[-1].values) if self.moments else {}
        values |= {name: self._cells(name, value) for name, value in frame.values.items()}
        _require_known([*frame.focus, *frame.colours], values, "a value of this trace")
        _require_known(frame.colours.values(), MEANINGS, "a meaning colour")
        self.colours |= frame.colours

        variables = dict(frames.gi_frame.f_locals)
        while inspect.isgenerator(frames.gi_yieldfrom):
            frames = frames.gi_yieldfrom
            variables.update(frames.gi_frame.f_locals)
        paused = frames.gi_frame
        scope = {**paused.f_globals, **frame.values, **variables}
        narration = _SLOT.sub(
            lambda slot: _computed_value(show(eval(slot[1].strip(), scope), self.decimals)),
            inspect.cleandoc(frame.narration),
        )
        source_line = paused.f_lineno if paused.f_code.co_filename == self.filename else None
        focus = {name: _focused(name, places, values[name]) for name, places in frame.focus.items()}
        self.moments.append(Moment(frame.lines, narration, source_line, values, focus))

    def _cells(self, name: str, value: object) -> Cells:
        cells: Cells = {}

        def gather(part: Any, index: Index) -> None:
            part = _plain(part)
            if len(cells) > MAX_CELLS:
                return
            if isinstance(part, list | tuple) and len(index) < 2:
                for position, item in enumerate(part):
                    gather(item, (*index, position))
            elif part is not None:
                cells[index] = show(part, self.decimals)

        gather(value, ())
        if len(cells) > MAX_CELLS:
            raise ValueError(f'"{name}" has more than {MAX_CELLS} entries, too many to read in a frame')
        if len({len(index) for index in cells}) > 1:
            raise ValueError(f'"{name}" mixes lists with single values')
        return cells


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _computed_value(text: str) -> str:
    """Markdown that shows `text` as text, in a sentence or a formula alike."""
    literal = ascii(text).replace("`", r"\x60").replace("$", r"\x24")
    return f"`{{python}} {literal}`"


def _focused(name: str, places: Any, cells: Cells) -> list[Index]:
    if places is True:
        return list(cells)
    places = _plain(places)
    indices = [
        tuple(place) if isinstance(place, list | tuple) else (place,)
        for place in (places if isinstance(places, list | range) else [places])
    ]
    for index in indices:
        if index not in cells:
            raise IndexError(f'"{name}" has no entry {", ".join(map(str, index))} to focus on')
    return indices


def _require_known(names: Iterable[str], known: Iterable[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f'"{name}" is not {what}. {suggest(name, known)}')
