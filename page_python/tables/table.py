"""A table's layout: any title, the header, and which columns hold numbers and which words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import TypeVar

from page_python.tables.cells import Reading, is_currency, is_missing, read_cell
from page_python.tables.problem import TableProblem
from page_python.tables.rows import Row, find_separator, read_rows, split_lines

Value = TypeVar("Value")
MOST_COLUMNS = 1_000
_SAMPLE_ROWS = 120
_YEAR = re.compile(r"(19|20)\d\d")
_LABEL = re.compile(r"|#|(.*[ _])?id|index|row|no\.?|unnamed: 0", re.IGNORECASE)
_UNIT_IN_BRACKETS = re.compile(r"\s*([(\[].*[)\]])?\s*")


@dataclass(frozen=True)
class Column:
    index: int
    holds_numbers: bool  # if not, it holds words
    name: str = ""  # empty if the header gives none
    unit: str = ""  # what its numbers are written with, such as $ or kg
    is_label: bool = False  # it numbers the rows, so it is a poor first choice to fit

    def accepts(self, reading: Reading) -> bool:
        """Whether a number is in this column's unit: 5 and $5 can be compared, but not 5 and 5k."""
        if reading.unit == self.unit:
            return True
        return not (reading.unit and self.unit) and is_currency(reading.unit or self.unit)


@dataclass(frozen=True)
class Table:
    lines: list[str]
    separator: str
    title: list[Row]  # whatever is above the table proper
    header: Row | None
    first_line: int  # rows from this line on are examples
    width: int
    columns: list[Column]  # all but the empty ones
    sample: list[Row]  # the first examples

    @property
    def number_columns(self) -> list[Column]:
        return [column for column in self.columns if column.holds_numbers]

    def require_two_number_columns(self) -> None:
        if len(self.number_columns) < 2:
            raise TableProblem("one_column" if self.number_columns else "no_numbers")

    def text_of(self, row: Row) -> str:
        return self.lines[row.line - 1].strip()

    def rows(self) -> Iterator[Row]:
        return (row for row in read_rows(self.lines, self.separator) if row.line >= self.first_line)


def read_table(text: str, *, has_header: bool | None = None) -> Table:
    """The layout of a table that has at least two columns of numbers."""
    table = read_layout(text, has_header=has_header)
    table.require_two_number_columns()
    return table


def read_layout(text: str, *, has_header: bool | None = None) -> Table:
    """Work out any table's layout from a sample of its rows. `has_header` overrules the guess."""
    lines = split_lines(text)
    separator = find_separator(lines)
    top = list(islice(read_rows(lines, separator), _SAMPLE_ROWS))
    if not top:
        raise TableProblem("empty")
    if max(len(row.cells) for row in top) > MOST_COLUMNS:
        raise TableProblem("too_wide", most=MOST_COLUMNS)
    with_numbers = [row for row in top if any(map(read_cell, row.cells))]
    further = _spread_sample(lines, separator, after=top[-1].line)
    # Only in a table that is mostly words do rows without any number have a say.
    typical = with_numbers if 4 * len(with_numbers) > len(top) or len(top) < 20 else top
    columns = _number_columns(typical + further)
    if has_header is None and not columns:
        has_header = True  # among words, nothing tells a name from a value

    width = _commonest([len(row.cells) for row in reversed(typical or top)])
    examples = [index for index, row in enumerate(top) if _is_example(row, columns, width)]
    preamble = _end_of_preamble(top, examples, columns)
    first = next((index for index in examples if index >= preamble), min(1, len(top) - 1))
    header = _find_header(top, preamble, first, columns) if has_header is not False else None
    if has_header and header is None:
        header = first
    start = first if header is None else header + 1
    sample, names = top[start:], [] if header is None else top[header].cells
    if separator == " ":
        names = names if len(names) == width else []  # names with spaces in them cannot be told apart
    elif separator != ",":
        width = max([width, *(len(row.cells) for row in sample if not names)])
    elif header is not None and top[header].width < width:
        # Most likely 1,200 was written with no quotes, and so the columns have slipped.
        row = next(row for row in typical or top if len(row.cells) == width)
        raise TableProblem("short_header", line=row.line, cells=width, names=len(names))
    width = max(width, len(names))
    within = columns[:2] + [column for column in columns[2:] if column.index < width]  # not a stray cell's
    numbered = {column.index for column in within}
    filled = {
        n for row in sample + further for n, cell in enumerate(row.cells[:width]) if not is_missing(cell)
    }
    within += [Column(index, holds_numbers=False) for index in filled - numbered]
    within.sort(key=lambda column: column.index)
    if header is not None and separator != " ":
        # A spreadsheet pads the header out to its widest row, so notes beside the table shift nothing.
        width = max(width, top[header].width)
    return Table(
        lines,
        separator,
        title=top[: start if header is None else header],
        header=None if header is None else top[header],
        first_line=top[start].line if sample else top[-1].line + 1,
        width=width,
        columns=[_named(column, names) for column in within],
        sample=sample,
    )


def _commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]


def _spread_sample(lines: list[str], separator: str, after: int) -> list[Row]:
    """Rows from all the way down, for a column whose numbers start late."""
    spread = lines[after :: len(lines) // _SAMPLE_ROWS + 1]
    whole_rows = (line for line in spread if line.count('"') % 2 == 0)
    return list(chain.from_iterable(read_rows([line], separator) for line in whole_rows))


def _number_columns(rows: list[Row]) -> list[Column]:
    columns = []
    for index in range(min(MOST_COLUMNS, max((len(row.cells) for row in rows), default=0))):
        cells = [row.cell(index) for row in rows if not is_missing(row.cell(index))]
        units = [reading.unit for reading in map(read_cell, reversed(cells)) if reading]
        if units and 2 * len(units) >= len(cells):
            columns.append(Column(index, holds_numbers=True, unit=_commonest(units)))
    return columns


def _holds_number(row: Row, column: Column) -> bool:
    reading = read_cell(row.cell(column.index))
    return reading is not None and column.accepts(reading)


def _words_in(row: Row, columns: list[Column]) -> int:
    """How many of a row's cells hold words where the rows below hold numbers."""
    return sum(not is_missing(row.cell(c.index)) and not _holds_number(row, c) for c in columns)


def _is_example(row: Row, columns: list[Column], width: int) -> bool:
    numbers = sum(_holds_number(row, column) for column in columns)
    return numbers >= min(2, len(columns)) and not _words_in(row, columns) and 2 * len(row.cells) > width


def _end_of_preamble(top: list[Row], examples: list[int], columns: list[Column]) -> int:
    """A row or two of numbers, then a gap and a full header, are notes, such as a station's place."""
    for before, after in pairwise(examples[:3]):
        for index in range(before + 1, after):
            follows_gap = top[index].line > top[index - 1].line + 1
            if columns and follows_gap and _words_in(top[index], columns) == len(columns):
                return index
    return 0


def _find_header(top: list[Row], preamble: int, first: int, columns: list[Column]) -> int | None:
    """The row above the first example that names the most columns. A lone cell is a title."""

    def merit(index: int) -> tuple[bool, int, bool, int]:
        row = top[index]
        only_units = all(_UNIT_IN_BRACKETS.fullmatch(row.cell(column.index)) for column in columns)
        names = list(filter(None, row.cells))  # "absent, absent" is a pupil's row, not a header
        return not only_units, _words_in(row, columns), len(set(names)) == len(names), index

    if _names_years(top[first], top[first + 1 :], columns):
        return first
    candidates = [i for i in range(preamble, first) if len(top[i].cells) > 1 and _words_in(top[i], columns)]
    return max(candidates, key=merit, default=None)


def _names_years(row: Row, below: list[Row], columns: list[Column]) -> bool:
    """A header such as "country, 2019, 2020" has years in columns that otherwise hold none."""
    is_year = [[bool(_YEAR.fullmatch(r.cell(c.index))) for c in columns] for r in [row, *below[:10]]]
    return bool(below) and len(columns) > 1 and all(is_year[0]) and not any(chain.from_iterable(is_year[1:]))


def _named(column: Column, names: list[str]) -> Column:
    name = " ".join(Row(0, names).cell(column.index).split())
    is_label = bool(names) and bool(_LABEL.fullmatch(name))
    return replace(column, name=name, is_label=is_label)
