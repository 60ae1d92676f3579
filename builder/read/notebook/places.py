"""Turns the line numbers that run through a notebook into a cell and a line of it."""

import bisect
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from builder.faults import Fault
from builder.read.files import is_notebook
from builder.read.ipynb import NotebookCell, read_cells

_OTHER_LINE = re.compile(r"\b(on|detected at) line (\d+)")
# What a program raises may speak of the lines of its own data.
_RAISED = re.compile(r"\b(?!Syntax|Indentation|Tab)\w*(Error|Exception): ")


def cell_index(cells: Sequence[NotebookCell], line: int) -> int:
    return max(0, bisect.bisect_right(cells, line, key=lambda cell: cell.line) - 1)


def placed_in_cell(fault: Fault, folder: Path) -> Fault:
    """A fault of any other file, or of a whole notebook, is left as it is."""
    if not (is_notebook(fault.file) and fault.line and (cells := read_cells(folder, fault.file, []))):
        return fault

    def place(line: int) -> tuple[int, int]:
        index = cell_index(cells, line)
        return index + 1, max(1, line - cells[index].line)

    def reword(mention: re.Match[str]) -> str:
        other_cell, other_line = place(int(mention[2]))
        return f"{mention[1]} line {other_line}" + ("" if other_cell == cell else f" of cell {other_cell}")

    cell, line = place(fault.line)
    problem = fault.problem if _RAISED.search(fault.problem) else _OTHER_LINE.sub(reword, fault.problem)
    return replace(fault, cell=cell, line=line, problem=problem)
