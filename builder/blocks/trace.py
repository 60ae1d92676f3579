"""`::: trace`: a computation to step through, recorded by running the author's generator."""

import inspect
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.evaluate.nodes import ComputedNode
from builder.evaluate.runner import Namespace, Runner
from builder.evaluate.trace_recording import Index, Moment, Recording
from builder.read.reader import Kind, Reader
from builder.read.source import Code, Directive
from builder.tree import Content


class Entry(NamedTuple):
    text: str | None
    was: str | None
    changed: bool
    focused: bool


@dataclass
class ValueGrid:
    """Lists of one length, which share a row of indices; or one value that has rows of its own."""

    title: str
    columns: int
    rows: list[tuple[str, Index]] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Trace(ComputedNode):
    name: str
    title: str
    pseudo_code: str
    language: str
    program: Code
    moments: list[Moment] = field(default_factory=list)
    narrations: list[Content] = field(default_factory=list)
    colours: dict[str, str] = field(default_factory=dict)
    variables: dict[str, int] = field(default_factory=dict)
    """Each one's width in characters."""
    tables: list[ValueGrid] = field(default_factory=list)
    caption: Content

    template = "trace"
    unsearched = ("narrations",)

    def evaluate(self, runner: Runner, namespace: Namespace, reader: Reader) -> None:
        from pycore.trace import Frame

        fence_line = self.program.line - 1
        with runner.running(self.program.line, names=namespace):
            # A copy, so that the trace's names do not leak into the lesson's computed values.
            scope = {**namespace, "Frame": Frame}
            runner.program(self.program).run(scope)
            defined = [value for name, value in scope.items() if value is not namespace.get(name)]
            recording = Recording(runner.filename, len(self.pseudo_code.splitlines()))
            for generator in list(filter(inspect.isgeneratorfunction, defined))[-1:]:
                recording.run(generator())
            if not recording.moments:
                fix = 'Define a function that has a line such as: yield Frame(1, "Start.")'
                runner.fault(fence_line, "This trace has no frames.", fix)
            self.moments, self.colours = recording.moments, recording.colours
        self.variables, self.tables = _lay_out(self.moments)
        texts = (
            reader.scan_text(moment.narration, moment.source_line or fence_line) for moment in self.moments
        )
        self.narrations = list(map(reader.prose, texts))

    def entry(self, number: int, name: str, index: Index = ()) -> Entry:
        text = self.moments[number].values.get(name, {}).get(index)
        was = self.moments[max(number - 1, 0)].values.get(name, {}).get(index)
        return Entry(text, was, text not in (was, None), index in self.moments[number].focus.get(name, []))


def read(directive: Directive, reader: Reader) -> Trace | None:
    name = reader.names.claim_or_invent(directive.argument, "trace", directive.line)
    fences = [fence for fence in directive.fences if fence.language != "math"]
    if len(fences) not in (1, 2) or fences[-1].language != "python":
        fix = 'Give it a fence of pseudo-code, then a "```python" fence with a function that yields frames.'
        reader.fault(directive.line, "A trace needs the Python that records it.", fix)
        return None
    *shown, program = fences
    return Trace(
        directive.line,
        name=name,
        title=shown[0].title if shown else "",
        pseudo_code=shown[0].code.rstrip("\n") if shown else "",
        language=shown[0].language if shown else "",
        program=program.python,
        caption=reader.prose([child for child in directive.children if child not in fences]),
    )


def _lay_out(moments: list[Moment]) -> tuple[dict[str, int], list[ValueGrid]]:
    """Each variable's width in characters, and the tables: one layout with room for every frame."""
    places: dict[str, set[Index]] = {}
    for moment in moments:
        for name, cells in moment.values.items():
            places.setdefault(name, set()).update(cells)
    tables: dict[int | str, ValueGrid] = {}
    for name, indices in places.items():
        if positions := [index[0] for index in indices if len(index) == 1]:
            length = max(positions) + 1
            tables.setdefault(length, ValueGrid("", length)).rows.append((name, ()))
        if pairs := [index for index in indices if len(index) == 2]:
            rows, columns = (max(axis) + 1 for axis in zip(*pairs, strict=True))
            tables[name] = ValueGrid(name, columns, [(name, (row,)) for row in range(rows)])
    widths = {
        name: max(len(moment.values.get(name, {}).get((), "")) for moment in moments)
        for name, indices in places.items()
        if () in indices
    }
    return widths, list(tables.values())


KIND = Kind(read)
