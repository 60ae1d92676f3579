"""`::: playground`: the reader trains a model on any table, with a loss and a step that they can rewrite."""

import posixpath
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from builder.blocks._editor import Editor, only_fence
from builder.blocks._tables import table_text
from builder.evaluate.nodes import FigureNode
from builder.evaluate.runner import Runner
from builder.faults import suggest
from builder.read.reader import Kind, Reader
from builder.read.source import Code, Directive
from builder.read.words import read_words
from builder.tree import Content, Node

_TRIAL_STEPS = 2
_WIDE, _NARROW = 814, 294  # the room for pictures on a laptop and on a phone, in pixels


@dataclass(eq=False)
class Dataset(Node):
    """A table that is offered to the reader."""

    path: str
    target: str
    """The column that is predicted at first. Empty leaves it to the playground's rule."""

    @property
    def title(self) -> str:
        name = PurePath(self.path).stem.replace("-", " ").replace("_", " ")
        return name[:1].upper() + name[1:]


@dataclass(eq=False, kw_only=True)
class Playground(FigureNode):
    id: str
    datasets: list[Dataset]
    code: Code
    editor: Editor
    explanation: Content
    """It stands above the code."""

    template = "playground"
    reads_tables = True

    @property
    def usual(self) -> Any:
        from pycore.tabular import Recipe

        return Recipe()

    def entry_point(self) -> tuple[str, str]:
        return "page_python.playground.report", "set_up"

    def try_out(self, runner: Runner) -> object:
        """The first dataset as the page will show it, so that nothing moves when Python arrives."""
        from page_python.playground.report import set_up, show

        first, words = None, read_words(runner.folder, [])
        for dataset in self.datasets:
            with runner.running(dataset.line):
                if (text := table_text(dataset.path, dataset.line, runner)) is None:
                    continue
                request = {"id": "", "text": text, "choices": {"target": dataset.target}, "words": words}
                report = set_up(request | {"width": _WIDE})
                if _is_sound(dataset, report, runner) and not first:
                    first = report | {"narrow_view": show({"id": "", "width": _NARROW})}
        with runner.running(self.code.line):
            self._try_code(runner)
        return first

    def _try_code(self, runner: Runner) -> None:
        """The reader may bring a table of either kind."""
        from page_python.playground.trainer import FUNCTIONS
        from page_python.practice.program import new_namespace
        from pycore.tabular import Recipe, Task, train

        namespace = new_namespace()
        runner.program(self.code).run(namespace)
        if missing := [name for name in FUNCTIONS if not callable(namespace.get(name))]:
            fix = 'Write "def loss(scores, y, w):" and "def step(w, gradient, rate, memory):".'
            return runner.fault(self.code.line, f'This code has no function called "{missing[0]}".', fix)
        recipe, functions = Recipe(steps=_TRIAL_STEPS), [namespace[name] for name in FUNCTIONS]
        for answers in (list(range(10)), ["yes", "no"] * 5):
            task = Task({"x": range(10)}, answers)
            list(train(task.network(recipe), task.examples(task.training), recipe, *functions))


def _is_sound(dataset: Dataset, report: dict[str, Any], runner: Runner) -> bool:
    if dataset.target and "form" in report and dataset.target not in (names := report["form"]["names"]):
        fix = suggest(dataset.target, names, "Name one of the columns in its header.")
        runner.fault(dataset.line, f'"{dataset.path}" has no column called "{dataset.target}".', fix)
        return False
    if "problem" in report:
        runner.fault(dataset.line, f'"{dataset.path}" cannot be trained on.', report["problem"])
    return "problem" not in report


def read(directive: Directive, reader: Reader) -> Playground | None:
    if not (fence := only_fence(directive, reader)):
        return None
    parts, name = directive.parts("dataset"), reader.names.invent("playground")
    return Playground(
        directive.line,
        id=name,
        datasets=[dataset for part in parts if (dataset := _read_dataset(part, reader))],
        code=fence.python,
        editor=Editor(fence.line, code=fence.python.text, key=name),
        explanation=reader.prose(
            [each for each in directive.children if each is not fence and each not in parts]
        ),
    )


def _read_dataset(part: Directive, reader: Reader) -> Dataset | None:
    path, _, target = part.argument.partition(" predicts ")
    if not path or part.fences or any(line.text.strip() for line in part.lines):
        fix = (
            'Write "::: dataset data/birds.csv" or "::: dataset data/birds.csv predicts species", then ":::".'
        )
        reader.fault(part.line, "A dataset names a file, and holds nothing.", fix)
        return None
    return Dataset(part.line, posixpath.normpath(path.strip()), target.strip())


KIND = Kind(read, parts=("dataset",))
