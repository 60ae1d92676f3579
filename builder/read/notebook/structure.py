"""Scans a notebook's cells as one lesson. Only a `:::` block carries on from one cell into the next."""

import re
from collections.abc import Sequence

from builder.faults import FileFaults
from builder.read.ipynb import NotebookCell
from builder.read.scanner import MAX_FORMULA_LINES, Grammar, Scanner
from builder.read.source import Directive, Fence, Line, Source, number_lines

CELL_BOUNDARY = "cell boundary"
"""The language of an empty fence that parts two cells. It has a space, so no author can write it."""

# In these a code cell is still a cell. In any other block it stands for the block's Python.
_HOLD_CELLS = ("", "callout", "reveal")
_TIGHT_HEADING = re.compile(r"^( {0,3}#{1,6})(?=[^#\s])")
_CODE_SPAN = re.compile(r"`[^`]*`")
_VERBATIM_TAG = re.compile(r"<(/?)(?:pre|style|script|svg)\b", re.IGNORECASE)


def scan_cells(cells: Sequence[NotebookCell], grammar: Grammar, fault: FileFaults) -> list[Source]:
    scanner = _CellScanner([], grammar, fault)
    last = max((cell.line for cell in cells if cell.text.strip()), default=0)
    for cell in cells:
        if cell.line <= last and not cell.is_left_out:
            scanner.take_cell(cell)
    return scanner.run()


class _CellScanner(Scanner):
    in_verbatim_html = False

    def take_cell(self, cell: NotebookCell) -> None:
        self.margin, self.in_verbatim_html = 0, False
        self.take(Line(cell.line, ""))
        if cell.kind == "markdown":
            self.lines, self.position = number_lines(cell.text, cell.line + 1), 0
            self.take_all()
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
            self.position += len(rest)
            self.add(self.without_comments(Line(line.line, "\n".join([line.text, *rest]))))
        else:
            super().take_text(line)

    def rest_of_inline_formula(self, line: Line) -> list[str]:
        """The lines on which a `$` formula goes on, as one with a matrix does. They open nothing."""
        if "$" not in line.text or not _leaves_dollar_open(line.text):
            return []
        rest: list[str] = []
        for row in self.lines[self.position : self.position + MAX_FORMULA_LINES]:
            if not row.text or "$$" in row.text or row.text.lstrip().startswith((":::", "```")):
                break
            rest.append(row.text)
            if _leaves_dollar_open(row.text):
                formula = "\n".join([line.text, *rest])[line.text.rindex("$") + 1 :].partition("$")[0]
                return rest if "\\" in formula else []
        return []

    def take_fence(self, line: Line, prefix: str, ticks: str, info: str) -> None:
        """One that is never closed ends with its cell."""
        self.lines.append(spare := Line(self.lines[-1].line, ticks))
        super().take_fence(line, prefix, ticks, info)
        self.drop(spare)

    def without_comments(self, line: Line) -> Line:
        self.lines.append(spare := Line(self.lines[-1].line, "-->"))
        rest = super().without_comments(line)
        self.drop(spare)
        return rest

    def drop(self, spare: Line) -> None:
        if self.position < len(self.lines) and self.lines[-1] is spare:
            self.lines.pop()


def _leaves_dollar_open(text: str) -> bool:
    return re.sub(r"\\.|\$\$", "", _CODE_SPAN.sub("", text)).count("$") % 2 == 1


def _unindented(code: str) -> str:
    """IPython takes the first line's indent off every line."""
    indent = re.match(r"\n*([ \t]*)(?=[^\s#])", code)
    return re.sub(f"(?m)^{indent[1]}", "", code) if indent and indent[1] else code
