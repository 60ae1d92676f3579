"""`::: cell [NAME] [FLAG…]`: Python that the learner can change and run."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from builder.blocks._editor import Editor, only_fence
from builder.blocks._outputs import output_node
from builder.evaluate.nodes import CellNode, CellState
from builder.evaluate.runner import Runner
from builder.read.cell_flags import FAILS, FLAGS, REMOVE_CELL, SKIP
from builder.read.files import is_notebook
from builder.read.reader import Kind, Reader
from builder.read.source import Code, Directive
from builder.tree import Content, Node


@dataclass(eq=False, kw_only=True)
class Cell(CellNode):
    code: Code
    before: Content
    editor: Editor
    after: Content
    offers_run_all: bool = False
    shows_outputs: bool = False
    outputs: list[Node] = field(default_factory=list)

    template = "cell"
    unsearched = ("outputs",)

    def page_code(self) -> list[tuple[Code, bool]]:
        return [(self.code, bool(self.editor.flags & {FAILS, SKIP}))]

    def keep(self, result: Any) -> None:
        if self.shows_outputs and not self.editor.flags & {REMOVE_CELL, "remove-output"}:
            self.outputs = self.editor.outputs = [output_node(output, self.line) for output in result]

    def try_out(self, runner: Runner, cells: CellState) -> list[dict[str, Any]]:
        """Its outputs, as the page would show them. One that calls `input` gets as far as its question."""
        from page_python.practice.output import collect_into

        outputs: list[dict[str, Any]] = []
        if self.editor.fails:
            return outputs
        if FAILS in self.editor.flags:
            return self._try_failing(runner, cells)
        finished = False
        mark = 'tagged "raises-exception"' if is_notebook(runner.fault.file) else f'marked "{FAILS}"'
        context = f"This cell is not {mark}, but raises"
        with runner.running(self.code.line, context, cells.notebook.namespace):
            try:
                finished = cells.notebook.run(runner.program(self.code), collect_into(outputs)) is None
            except NameError:
                if not cells.one_is_unfinished:  # otherwise the earlier cell explains it
                    raise
        cells.one_is_unfinished |= not finished
        return outputs if self.shows_outputs else []

    def _try_failing(self, runner: Runner, cells: CellState) -> list[dict[str, Any]]:
        from page_python.practice.errors import describe_error, learner_program
        from page_python.practice.output import collect_into

        outputs: list[dict[str, Any]] = []
        program = learner_program(self.code.text)  # so that the error counts lines from the cell's first
        with runner.running(self.code.line):
            try:
                cells.notebook.run(program, collect_into(outputs))
            except BaseException as error:
                outputs.append({"kind": "error", **describe_error(error, program)})
        return outputs


def read(directive: Directive, reader: Reader) -> Cell | None:
    words = directive.argument.split()
    flags: frozenset[str] = frozenset()
    while words and words[-1].lower() in FLAGS:
        flags |= {words.pop().lower()}
    name = " ".join(words)
    # A cell that fails is run only to show its error. Unless that is wanted, it may as well loop for ever.
    is_skipped = SKIP in flags or (FAILS in flags and not reader.shows_outputs)
    if is_skipped and REMOVE_CELL in flags:
        return None
    element_id = reader.names.claim_or_invent(name, "cell", directive.line)
    if not (fence := only_fence(directive, reader)):
        return None
    code = fence.python
    key = name or _simhash(code.text)
    key += "+" * (reader.names.count(f"cells with the key {key}") - 1)
    number = reader.names.count("cells of any name")
    at = directive.children.index(fence)
    cell = Cell(
        directive.line,
        code=code,
        before=reader.prose(directive.children[:at]),
        editor=Editor(
            fence.line, code=code.text, key=key, id=element_id, number=number, fails=is_skipped, flags=flags
        ),
        shows_outputs=reader.shows_outputs,
        after=reader.prose(directive.children[at + 1 :]),
    )
    reader.names.first("cell", cell).offers_run_all = number > 1
    return cell


def _simhash(code: str) -> str:
    """A key that depends on the code alone. Its first 64 bits change little when the code changes little.

    So the page can find the work that a learner saved before the author edited the cell.
    """
    text = " ".join(code.split())
    hashes = [_hash(piece) for piece in {text[start : start + 4] for start in range(len(text))}]
    digits = "".join(f"{each:064b}" for each in hashes)
    bits = sum(1 << bit for bit in range(64) if 2 * digits[63 - bit :: 64].count("1") > len(hashes))
    return f"cell-{bits:016x}{_hash(text) % 256:02x}"


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


KIND = Kind(read)
