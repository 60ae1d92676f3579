"""What cells and code exercises share."""

import hashlib
from dataclasses import dataclass, field

from builder.read.cell_flags import REMOVE_CELL
from builder.read.reader import Reader
from builder.read.source import Directive, Fence
from builder.tree import Node


@dataclass(eq=False, kw_only=True)
class Editor(Node):
    code: str
    key: str
    """The name of the learner's saved code."""
    id: str = ""
    number: int = 0
    """Which of the page's cells it is."""
    exercise: str = ""
    """The title of the exercise that it is in."""
    fails: bool = False
    """It is not run for the sake of a cell below it, nor by Run all."""
    flags: frozenset[str] = frozenset()
    outputs: list[Node] = field(default_factory=list)
    """Its cell's. They are written here, but walked there."""

    template = "editor"

    def __post_init__(self) -> None:
        self.code = self.code.rstrip("\n")

    @property
    def starter_hash(self) -> str:
        return hashlib.sha256(self.code.encode()).hexdigest()[:6]

    def children(self) -> tuple[()]:
        return ()

    def text(self) -> str:
        return "" if self.flags & {REMOVE_CELL, "remove-input"} else f" {self.code} "


def only_fence(directive: Directive, reader: Reader) -> Fence | None:
    """The one piece of Python in `directive`; None once the fault is recorded."""
    fences = directive.python_fences
    if len(fences) == 1:
        return fences[0]
    problem = f'A "{directive.kind}" block holds one piece of Python, and this has {len(fences) or "none"}.'
    reader.fault(directive.line, problem, 'Put the code in one "```python" fence.')
    return None
