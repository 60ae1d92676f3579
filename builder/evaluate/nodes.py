"""The ways in which a block takes part in evaluation, by where its Python runs."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from builder.evaluate.runner import Namespace, Runner
from builder.read.reader import Reader
from builder.read.source import Code
from builder.tree import Content, Node

if TYPE_CHECKING:
    from page_python.practice.notebook import Notebook
    from page_python.practice.setup import SetupRun


@dataclass(eq=False, kw_only=True)
class Setup(Node):
    """Runs before all else, at build time and in the learner's worker."""

    pieces: list[Code]


@dataclass(eq=False, kw_only=True)
class ComputedNode(Node):
    """Runs at build time alone, so what it reads is not published."""

    def evaluate(self, runner: Runner, namespace: Namespace, reader: Reader) -> None:
        """Fills in its own fields. `namespace` holds the setup's names."""
        raise NotImplementedError


class ComputedNumber(Node):
    """Computing it changes nothing but these fields, so `serve` can reuse them."""

    COMPUTED_FIELDS: ClassVar[tuple[str, ...]]


@dataclass(eq=False, kw_only=True)
class LiveNode(Node):
    """Runs in the page. The build runs it first, and publishes the files that it opens."""

    result: Any = None
    """What `try_out` gave. It is plain data."""

    def keep(self, result: object) -> None:
        """Takes what `try_out` gave, now or in an earlier build."""
        self.result = result


def inputs_of(value: Any) -> Hashable:
    """All of a node but its prose and its place. While this stays the same, `serve` reuses its result."""
    if isinstance(value, Node):
        return inputs_of([each for name, each in vars(value).items() if name not in ("line", "result")])
    if isinstance(value, list):
        return None if isinstance(value, Content) else tuple(map(inputs_of, value))
    return value.text if isinstance(value, Code) else value


@dataclass(eq=False, kw_only=True)
class FigureNode(LiveNode):
    """Runs in the worker that draws figures."""

    reads_tables = False

    def try_out(self, runner: Runner) -> object:
        raise NotImplementedError

    def entry_point(self) -> tuple[str, str] | None:
        """The module that the worker imports, and the function that it calls there."""
        raise NotImplementedError

    def thumbnail(self, wanted: str) -> str:
        """A standalone SVG for the lesson's card, if it has one and `wanted` is its name or empty."""
        return ""


@dataclass(eq=False)
class Programs(Node):
    """An exercise's Python."""

    starter: Code
    cases: Code
    solution: Code
    mistakes: list[Code]
    tolerance: float
    checker: Code | None


@dataclass
class CellState:
    """A page's cells, as the build runs them in order."""

    notebook: "Notebook"
    setup: "SetupRun"
    """The exercises' run of the setup, which no cell has changed."""
    one_is_unfinished: bool = False

    @property
    def given(self) -> Namespace:
        return self.setup.namespace


@dataclass(eq=False, kw_only=True)
class CellNode(LiveNode):
    """Runs in the learner's worker."""

    def try_out(self, runner: Runner, cells: CellState) -> object:
        raise NotImplementedError

    def page_code(self) -> list[tuple[Code, bool]]:
        """Each piece of its Python, and whether that is allowed to fail."""
        raise NotImplementedError

    def withheld_code(self) -> list[Code]:
        """Those of the pieces that the build runs in the page's place. What they import is not published."""
        return []
