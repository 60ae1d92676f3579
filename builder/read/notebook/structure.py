"""Scans a notebook's cells as one lesson. Only a `:::` block carries on from one cell into the next."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from builder.read.ipynb import NotebookCell
from builder.read.scanner import Scanner
from builder.read.source import Directive, Fence, Line, Source, number_lines

CELL_BOUNDARY = "cell boundary"
"""The language of an empty fence that parts two cells. It has a space, so no author can write it."""

# In these a code cell is still a cell. In any other block it stands for the block's Python.
_HOLD_CELLS = ("", "callout", "reveal")
_TIGHT_HEADING = re.compile(r"^( {0,3}#{1,6})(?=[^#\s])")
_CODE_SPAN = re.compile(r"`[^`]*`")
_VERBATIM_TAG = re.compile(r"<(/?)(?:pre|style|script|svg)\b", re.IGNORECASE)


class CellScanner(Scanner):
    in_verbatim_html = False

    def scan_cells(self, cells: Sequence[NotebookCell]) -> list[Source]:
        last = max((cell.line for cell in cells if cell.text.strip()), default=0)
        for cell in cells:
            if cell.line <= last and not cell.is_left_out:
                self.take_cell(cell)
        return self.finish()

    def take_cell(self, cell: NotebookCell) -> None:
        self.margin, self.in_verbatim_html = 0, False
        self.take(Line(cell.line, ""))
        if cell.kind == "markdown":
            self.feed(number_lines(cell.text, cell.line + 1))
            if len(self.open) == 1:
                self.add(Fence(CELL_BOUNDARY, "", "", cell.line))
        elif cell.kind == "code":
            fence = Fence("python", "", _unindented(cell.text).rstrip() + "\n", cell.line)
            as_cell = Directive("cell", " ".join(sorted(cell.flags)), cell.line, children=[fence])
            self.add(as_cell if self.open[-1].kind in _HOLD_CELLS else fence)
        elif cell.text.strip():
            self.add(Fence("text", "", cell.text, cell.line))

    def take_text(self, line: Line) -> None:
        if not self.in_verbatim_html and "#" in line.text:  # Colab takes "#Title" for a heading
            line = line._replace(text=_TIGHT_HEADING.sub(r"\1 ", line.text))
        for closes in _VERBATIM_TAG.findall(_CODE_SPAN.sub("", line.text)):
            self.in_verbatim_html = not closes
        if line.text.strip() != "$" and (rest := self.rest_of_inline_formula(line)):
            self.take_joined(line, rest)
        else:
            super().take_text(line)

    def rest_of_inline_formula(self, line: Line) -> list[str]:
        """The lines on which a `$` formula goes on, as one with a matrix does. They open nothing."""
        if "$" not in line.text or not _leaves_dollar_open(line.text):
            return []
        rest = self.look_ahead(lambda row: "$$" in row or _leaves_dollar_open(row))
        formula = "\n".join([line.text, *rest])[line.text.rindex("$") + 1 :].partition("$")[0]
        return rest if rest and "$$" not in rest[-1] and "\\" in formula else []

    def take_fence(self, line: Line, prefix: str, ticks: str, info: str) -> None:
        with self.ending_with_the_cell(line, ticks):
            super().take_fence(line, prefix, ticks, info)

    def without_comments(self, line: Line) -> Line:
        with self.ending_with_the_cell(line, "-->"):
            return super().without_comments(line)

    @contextlib.contextmanager
    def ending_with_the_cell(self, line: Line, ending: str) -> Iterator[None]:
        """For a fence or a comment that is never closed."""
        self.coming.append(Line(line.line, ending))
        yield
        if self.coming:
            self.coming.pop()


def _leaves_dollar_open(text: str) -> bool:
    return re.sub(r"\\.|\$\$", "", _CODE_SPAN.sub("", text)).count("$") % 2 == 1


def _unindented(code: str) -> str:
    """IPython takes the first line's indent off every line."""
    indent = re.match(r"\n*([ \t]*)(?=[^\s#])", code)
    return re.sub(f"(?m)^{indent[1]}", "", code) if indent and indent[1] else code
