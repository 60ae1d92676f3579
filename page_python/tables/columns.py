"""Some columns of a table as numbers and words, with an account of every row that is doubtful or unused."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from page_python.tables.cells import Reading, is_missing, read_cell
from page_python.tables.rows import Row
from page_python.tables.summaries import ends_with_a_summary, labelled_summaries
from page_python.tables.table import Column, Table
from pycore.checks import Array

Readings = list[Reading | None]


class Note(NamedTuple):
    """Why a row is left out, or is used in spite of a doubt."""

    row: Row
    reason: str  # missing, not_number, other_unit, ragged, summary or adds_up
    column: Column | None = None
    is_used: bool = False
    is_doubtful: bool = False  # the reader may put it in or take it out


class Doubt(NamedTuple):
    """A cell such as 1,234, in a table that does not show whether that mark is its decimal mark."""

    line: int
    cell: str
    reading: Reading
    assumed: str  # "point" or "comma"


@dataclass(frozen=True)
class Contents:
    rows: list[Row]  # those that are used
    values: list[Array]  # for each column, floats with NaN for a gap, or words with None for a gap
    notes: list[Note]  # in the order of the table
    unread: list[Note]  # in the rows that are used, each cell that holds something and yet became a gap
    doubt: Doubt | None


def read_columns(
    table: Table,
    columns: Sequence[Column],
    *,
    complete: bool = False,
    decimal: str | None = None,
    use_row: Mapping[str, bool] | None = None,
) -> Contents:
    """Read some columns.

    complete  leave out each row that lacks one of the numbers, in place of giving NaN
    decimal   "point" or "comma": settles any number that could be read both ways
    use_row   the reader's word on doubtful rows, by `table.text_of(row)`, which outlasts edits to other rows
    """
    rows = list(table.rows())
    readings = {c: [read_cell(row.cell(c.index)) for row in rows] for c in columns if c.holds_numbers}
    gaps = {column: _gaps(rows, column, readings[column]) for column in readings}
    notes = _notes(table, rows, list(gaps.values()) if complete else [])

    def decided(note: Note) -> Note:
        wish = (use_row or {}).get(table.text_of(note.row), note.is_used)
        return note._replace(is_used=note.is_doubtful and wish)

    notes = {place: decided(note) for place, note in notes.items()}
    used = [place for place in range(len(rows)) if place not in notes or notes[place].is_used]
    if not complete:
        for column, found in gaps.items():
            readings[column] = [None if n in found else each for n, each in enumerate(readings[column])]
    kept = {column: [found[place] for place in used] for column, found in readings.items()}
    numbers, doubt = _numbers(table, [rows[place] for place in used], kept, decimal)

    if used and used[-1] not in notes and ends_with_a_summary(list(numbers.values())):
        last = rows[used[-1]]
        lacks_label = bool(rows[used[0]].cells[0]) and not last.cells[0].strip()
        note = notes[used[-1]] = decided(Note(last, "adds_up", is_used=not lacks_label, is_doubtful=True))
        if not note.is_used:
            used, numbers = used[:-1], {column: values[:-1] for column, values in numbers.items()}

    unread = [found[n] for found in gaps.values() if found and not complete for n in used if n in found]
    used_rows = [rows[place] for place in used]
    return Contents(
        used_rows,
        values=[numbers[c] if c.holds_numbers else read_words(used_rows, c) for c in columns],
        notes=[notes[place] for place in sorted(notes)],
        unread=[note for note in unread if note.reason != "missing"],
        doubt=doubt,
    )


def read_words(rows: list[Row], column: Column) -> Array:
    """Any column's cells as they are written, with None for a gap."""
    cells = [row.cell(column.index) for row in rows]
    # Among words, "none" is as likely to be an answer as the lack of one.
    words = {
        cell: None if is_missing(cell) and cell.strip().lower() != "none" else " ".join(cell.split())
        for cell in set(cells)
    }
    return np.array([words[cell] for cell in cells], dtype=object)


def _gaps(rows: list[Row], column: Column, readings: Readings) -> dict[int, Note]:
    """The places of the rows that have no number in this column's unit."""
    gaps = {}
    for place, reading in enumerate(readings):
        if reading is None:
            reason = "missing" if is_missing(rows[place].cell(column.index)) else "not_number"
            gaps[place] = Note(rows[place], reason, column)
        elif not column.accepts(reading):
            gaps[place] = Note(rows[place], "other_unit", column, is_doubtful=True)
    return gaps


def _notes(table: Table, rows: list[Row], gaps: list[dict[int, Note]]) -> dict[int, Note]:
    """For each row that needs one, the weightiest note. A row that lacks a number cannot be put in."""
    notes: dict[int, Note] = {}
    for found in gaps:
        notes |= {
            place: note for place, note in found.items() if place not in notes or notes[place].is_doubtful
        }

    def overrule(place: int, reason: str) -> None:
        notes[place] = Note(rows[place], reason, is_doubtful=place not in notes or notes[place].is_doubtful)

    narrowest = table.width if table.separator == " " else 0  # with spaces, a gap shifts the cells after it
    for place, row in enumerate(rows):
        if not narrowest <= len(row.cells) <= table.width:
            overrule(place, "ragged")
    for place, is_sure in labelled_summaries(rows).items():
        if is_sure:
            overrule(place, "summary")
        else:
            notes.setdefault(place, Note(rows[place], "summary", is_used=True, is_doubtful=True))
    return notes


def _numbers(
    table: Table, rows: list[Row], columns: dict[Column, Readings], decimal: str | None
) -> tuple[dict[Column, Array], Doubt | None]:
    """Each column's values by its own decimal mark, and the first cell whose mark is in doubt."""

    @cache
    def marks_in_table() -> Counter[str]:
        others = [read_cell(row.cell(other.index)) for row in table.sample for other in table.number_columns]
        return sum(map(_marks_shown, [*columns.values(), others]), Counter())

    numbers, doubt = {}, None
    for column, readings in columns.items():
        with_point, with_comma = (np.array([r and r[way] for r in readings], dtype=float) for way in (0, 1))
        two_ways = ~np.isnan(with_point) & ~np.isnan(with_comma) & (with_point != with_comma)
        mark = "point"
        if two_ways.any():
            has_commas = bool((abs(with_point) > abs(with_comma)).any())
            mark, is_sure = _decimal_mark(_marks_shown(readings) or marks_in_table(), table, has_commas)
            first = int(two_ways.argmax())
            if not is_sure and (reading := readings[first]):
                mark = decimal or mark
                doubt = doubt or Doubt(rows[first].line, rows[first].cell(column.index), reading, mark)
        chosen, other = (with_point, with_comma) if mark == "point" else (with_comma, with_point)
        numbers[column] = np.where(np.isnan(chosen), other, chosen)
    return numbers, doubt


def _marks_shown(readings: Readings) -> Counter[str]:
    """How many cells make sense only with a decimal point, and how many only with a decimal comma."""
    return Counter(
        "comma" if reading.with_point is None else "point"
        for reading in readings
        if reading and (reading.with_point is None or reading.with_comma is None)
    )


def _decimal_mark(shown: Counter[str], table: Table, has_commas: bool) -> tuple[str, bool]:
    """The likelier decimal mark for a column, and whether the table leaves no doubt of it."""
    if shown:
        return shown.most_common(1)[0][0], len(shown) == 1
    # Those who write decimal commas separate their cells with semicolons. Between commas, 1.234 is plain.
    if table.separator == ";":
        return ("comma" if has_commas else "point"), False
    return "point", table.separator == "," and not has_commas
