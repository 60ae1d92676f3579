"""Text into rows of cells, whatever separates them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from page_python.tables.cells import read_cell
from page_python.tables.problem import TableProblem

SEPARATORS = ("\t", ";", "|", ",", " ")  # the less likely a character is inside a cell, the earlier
_EXCEL_HINT = re.compile(r'"?sep=(.)"?')
_QUOTED = re.compile(r'"[^"]*"')
_TAB_BETWEEN_CELLS = re.compile(r"[^\s,;|] {0,9}\t+ *[^\s,;|]")
_NUMBERS_RUN_TOGETHER = re.compile(r"[-\d.,]+(?:[;|\t ]+[-\d.,]+)+")


class Row(NamedTuple):
    line: int  # where it starts in the text, from 1
    cells: list[str]
    width: int = 0  # with the empty cells at its end

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def split_lines(text: str) -> list[str]:
    """The lines of a table, each with its line end."""
    if text.startswith(("PK\x03\x04", "%PDF")) or "\x11" in text[:8]:  # \x11 is in the start of an .xls
        raise TableProblem("not_text")
    if text.count("\0", 0, 2000) > len(text[:2000]) / 10:  # as in UTF-16 that was read as UTF-8
        raise TableProblem("unreadable")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return [line + "\n" for line in text.split("\n")]


def read_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Each row that has something in it, without its trailing empty cells."""
    if separator == " ":
        lines = [line.replace("\t", " ") for line in lines]
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            width = len(cells)
            while cells and not cells[-1].strip():
                cells.pop()
            if reader.line_num > line and _swallows_rows(cells, separator):
                raise TableProblem("open_quote", line=line)
            if cells and not (line == 1 and _EXCEL_HINT.fullmatch(lines[0].strip())):
                yield Row(line, cells, width)
            line = reader.line_num + 1
    except csv.Error:
        raise TableProblem("open_quote" if '"' in lines[line - 1] else "long_cell", line=line) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """A quoted cell may hold line breaks. If what follows one is a row of numbers, the quote was a slip."""
    return any(_numbers_in(line.split(separator)) >= 2 for cell in cells for line in cell.split("\n")[1:])


def find_separator(lines: list[str]) -> str:
    """A tab, semicolon or bar that cuts the first rows evenly. Failing that, what cuts them into numbers."""
    if hint := _EXCEL_HINT.fullmatch(lines[0].rstrip("\n")):
        return hint[1] if hint[1] in SEPARATORS else ","
    sample = list(islice(filter(str.strip, lines), 120))
    unquoted = [_QUOTED.sub("x", line[:10_000]) for line in sample]
    tabs = Counter(line.count("\t") for line in unquoted if _TAB_BETWEEN_CELLS.search(line))
    if tabs and max(tabs.values()) > len(sample) / 2:
        return "\t"
    for separator in ";|":  # on every line and as often on each, it is no accident
        if len(counts := {line.count(separator) for line in unquoted}) == 1 and counts != {0}:
            return separator
    scores = {separator: sum(_score(line, separator) for line in sample) for separator in SEPARATORS}
    return next(separator for separator in SEPARATORS if scores[separator] >= 0.6 * max(scores.values()))


def _score(line: str, separator: str) -> float:
    cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))
    numbers = _numbers_in(cells)
    if numbers < 2:
        return 0 if len(cells) < 2 else 0.1 if numbers else 0.01
    # Cutting 1,5 2,5 at its commas gives two numbers as well, but leaves "5 2" between them.
    badly_cut = any(_NUMBERS_RUN_TOGETHER.fullmatch(cell) and not read_cell(cell) for cell in cells)
    return 0.5 if badly_cut else 1


def _numbers_in(cells: list[str]) -> int:
    return sum(read_cell(cell) is not None for cell in cells[:200])
