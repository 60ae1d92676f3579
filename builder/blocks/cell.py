"""`::: cell [NAME] [fails]`: Python that the learner can change and run."""

import hashlib
from dataclasses import dataclass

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

    template = "cell"

    def page_code(self) -> list[tuple[Code, bool]]:
        return [(self.code, self.editor.fails)]

    def try_out(self, runner: Runner, cells: CellState) -> None:
        from page_python.practice.display import display
        from page_python.practice.output import discard, printing_to

        if self.editor.fails:
            return
        failed_before, cells.a_cell_failed = cells.a_cell_failed, True
        context = f'This cell is not marked "{FAILS}", but raises'
        with runner.running(self.code.line, context, cells.shared), printing_to(discard):
            try:
                display(runner.program(self.code).run(cells.shared))
            except NameError:
                if not failed_before:  # otherwise the earlier cell's fault explains it
                    raise
            cells.a_cell_failed = failed_before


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
    return Cell(
        directive.line,
        code=code,
        before=reader.prose(directive.children[:at]),
        editor=Editor(fence.line, code=code.text, key=key, id=element_id, number=number, fails=fails),
        after=reader.prose(directive.children[at + 1 :]),
    )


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
