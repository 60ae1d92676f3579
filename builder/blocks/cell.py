"""`::: cell [NAME] [fails]`: Python that the learner can change and run."""

import hashlib
from dataclasses import dataclass
from typing import Any

from builder.blocks._editor import Editor, only_fence
from builder.evaluate.nodes import CellNode, CellState
from builder.evaluate.runner import Runner
from builder.read.cell_flags import FAILS, FLAGS, SKIP
from builder.read.reader import Kind, Reader
from builder.read.source import Code, Directive
from builder.tree import Content


@dataclass(eq=False, kw_only=True)
class Cell(CellNode):
    code: Code
    before: Content
    editor: Editor
    after: Content
    offers_run_all: bool = False

    template = "cell"

    def page_code(self) -> list[tuple[Code, bool]]:
        return [(self.code, self.editor.fails)]

    def try_out(self, runner: Runner, cells: CellState) -> list[dict[str, Any]]:
        """Its outputs, as the page would show them. One that calls `input` gets as far as its question."""
        from page_python.practice.output import collect_into

        outputs: list[dict[str, Any]] = []
        if self.editor.fails:
            return outputs
        finished = False
        context = f'This cell is not marked "{FAILS}", but raises'
        with runner.running(self.code.line, context, cells.notebook.namespace):
            try:
                finished = cells.notebook.run(runner.program(self.code), collect_into(outputs)) is None
            except NameError:
                if not cells.one_is_unfinished:  # otherwise the earlier cell explains it
                    raise
        cells.one_is_unfinished |= not finished
        return outputs


def read(directive: Directive, reader: Reader) -> Cell | None:
    words = directive.argument.split()
    flags: set[str] = set()
    while words and words[-1].lower() in FLAGS:
        flags.add(words.pop().lower())
    name, fails = " ".join(words), bool(flags & {FAILS, SKIP})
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
        editor=Editor(fence.line, code=code.text, key=key, id=element_id, number=number, fails=fails),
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
    bits = sum(1 << bit for bit in range(64) if 2 * sum(each >> bit & 1 for each in hashes) > len(hashes))
    return f"cell-{bits:016x}{_hash(text) % 256:02x}"


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


KIND = Kind(read)
