"""What can go wrong in a build, in words for the author."""

import difflib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, order=True)
class Fault:
    """One thing wrong in a course. `file` is relative to the course's folder."""

    file: str
    line: int
    problem: str
    fix: str
    cell: int = 0
    """In a notebook, the cell that `line` is in. With no line, the fault is the whole file's."""

    def describe(self, folder: Path) -> str:
        path = folder / self.file
        shown = os.path.relpath(path) if path.is_relative_to(Path.cwd()) else path
        place = f", cell {self.cell}, line {self.line}" if self.cell else f":{self.line}" if self.line else ""
        return f"{shown}{place}: {self.problem} {self.fix}".rstrip()


@dataclass
class FileFaults:
    """Records the faults of one file. Calling it adds one."""

    file: str
    found: list[Fault] = field(default_factory=list)

    def __call__(self, line: int, problem: str, fix: str) -> None:
        self.found.append(Fault(self.file, line, problem, fix))


class CourseError(Exception):
    """Every fault found in a course."""

    def __init__(self, folder: Path, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults), key=lambda fault: (fault.file, fault.cell, fault))
        super().__init__("\n".join(fault.describe(folder) for fault in self.faults))


class MachineError(Exception):
    """Trouble outside the course: Node, the network, the disk, a port."""


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for, whatever its case."""
    spellings = {each.lower(): each for each in sorted(known)}
    close = difflib.get_close_matches(name.lower()[:200], spellings, n=1)
    return spellings[close[0]] if close else None


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """The fix for an unknown name: the nearest known one, or else `otherwise`, or else the list."""
    names = sorted(known)
    if meant := nearest(name, names):
        return f'Did you mean "{meant}"?'
    return otherwise or f"Use one of: {', '.join(names)}."
