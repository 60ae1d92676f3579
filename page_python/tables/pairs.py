"""Two columns of a table as examples, with an account of every row that could not be used."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from page_python.tables.cells import Reading, is_missing, read_cell
from page_python.tables.rows import Row
from page_python.tables.table import Column, Table
from pycore.checks import Array

_SUMMARY = re.compile(
    r"(grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|average|mean|median", re.IGNORECASE
)


class Skipped(NamedTuple):
    row: Row
    reason: str  # missing, not_number, other_unit, ragged or summary
    column: Column | None = None


class Doubt(NamedTuple):
    """A cell such as 1,234, in a table that does not show whether that mark is its decimal mark."""

    line: int
    cell: str
    reading: Reading
    assumed: str  # "point" or "comma"


@dataclass(frozen=True)
class Pairs:
    x: Array
    y: Array
    skipped: list[Skipped]
    doubt: Doubt | None


def read_pairs(table: Table, x: Column, y: Column, *, decimal: str | None = None) -> Pairs:
    """Read two columns. `decimal`, "point" or "comma", settles any number that could be read both ways."""
    skipped, rows, xs, ys = [], [], [], []
    summaries = _summary_lines(table)
    narrowest = table.width if table.separator == " " else 0  # with spaces, a gap shifts the cells after it
    for row in table.rows():
        x_cell, y_cell = row.cell(x.index), row.cell(y.index)
        x_reading, y_reading = read_cell(x_cell), read_cell(y_cell)
        if row.line in summaries:
            skipped.append(Skipped(row, "summary"))
        elif not narrowest <= len(row.cells) <= table.width:
            skipped.append(Skipped(row, "ragged"))
        elif not (x_reading and x.accepts(x_reading)):
            skipped.append(_unusable(row, x))
        elif not (y_reading and y.accepts(y_reading)):
            skipped.append(_unusable(row, y))
        else:
            rows.append((row.line, x_cell, y_cell))
            last = row
            xs.append(x_reading)
            ys.append(y_reading)

    values, doubt = [], None
    for position, readings in enumerate([xs, ys], 1):
        with_point, with_comma = (np.array([r[way] for r in readings], dtype=float) for way in (0, 1))
        two_ways = ~np.isnan(with_point) & ~np.isnan(with_comma) & (with_point != with_comma)
        mark = "point"
        if two_ways.any():
            mark, is_sure = _decimal_mark(table, readings, xs + ys)
            if not is_sure:
                mark, first = decimal or mark, int(two_ways.argmax())
                doubt = doubt or Doubt(rows[first][0], str(rows[first][position]), readings[first], mark)
        chosen, other = (with_point, with_comma) if mark == "point" else (with_comma, with_point)
        values.append(np.where(np.isnan(chosen), other, chosen))
    if all(map(_ends_with_its_sum, values)):
        skipped = sorted([*skipped, Skipped(last, "summary")], key=lambda each: each.row.line)
        values = [column[:-1] for column in values]
    return Pairs(values[0], values[1], skipped, doubt)


def _ends_with_its_sum(column: Array) -> bool:
    """As after AutoSum, in any language and with no label. In a few rows, as in 1, 2, 3, it may be chance."""
    with np.errstate(all="ignore"):
        is_long = np.count_nonzero(column[:-1]) >= 4
        return bool(is_long and column[-1] and math.isclose(column[-1], column[:-1].sum()))


def _unusable(row: Row, column: Column) -> Skipped:
    cell = row.cell(column.index)
    return Skipped(
        row, "missing" if is_missing(cell) else "other_unit" if read_cell(cell) else "not_number", column
    )


def _summary_lines(table: Table) -> set[int]:
    """Rows such as Total, which are not examples. A word that labels several rows is a category."""
    lines: dict[str, list[int]] = {}
    for number, line in enumerate(table.lines, 1):
        start = line.lstrip(f'{table.separator} "')
        if _SUMMARY.match(start):
            label = start.split(table.separator)[0].strip(' ":\n').lower()
            lines.setdefault(label, []).append(number)
    return {
        number
        for label, numbers in lines.items()
        if _SUMMARY.fullmatch(label) and (len(numbers) == 1 or "total" in label)
        for number in numbers
    }


def _decimal_mark(table: Table, column: list[Reading], both: list[Reading]) -> tuple[str, bool]:
    """The likelier decimal mark for a column, and whether the table leaves no doubt of it."""
    others = [read_cell(row.cell(other.index)) for row in table.sample for other in table.columns]
    for readings in column, both + others:
        votes = Counter(
            "comma" if reading.with_point is None else "point"
            for reading in readings
            if reading and (reading.with_point is None or reading.with_comma is None)
        )
        if votes:
            return votes.most_common(1)[0][0], len(votes) == 1
    # Those who write decimal commas separate their cells with semicolons. Between commas, 1.234 is plain.
    has_commas = any(r.with_point and r.with_comma and abs(r.with_point) > abs(r.with_comma) for r in column)
    if table.separator == ";":
        return ("comma" if has_commas else "point"), False
    return "point", table.separator == "," and not has_commas
