"""What the page tells the reader about how their table was read."""

from typing import Any

from page_python.tables.columns import Doubt, Note
from page_python.tables.rows import Row
from page_python.tables.table import Column, Table
from pycore.formatting import format_number

MOST_LISTED = 100
MOST_DOUBTFUL = 1_000
_LONGEST_TEXT = 80


def column_name(column: Column, unnamed: str) -> str:
    return shorten(column.name) or unnamed.replace("{number}", str(column.index + 1))


def shorten(text: str, most: int = _LONGEST_TEXT) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def as_written(table: Table, row: Row) -> dict[str, Any]:
    return {"line": row.line, "text": shorten(table.text_of(row))}


def skipped_rows(table: Table, notes: list[Note], names: dict[int, str]) -> dict[str, Any]:
    """The rows that are left out or doubtful. A doubtful one has a `key`, for the reader's `use_row`."""
    doubtful = [note for note in notes if note.is_doubtful]
    unusable = [note for note in notes if not note.is_doubtful]
    listed = sorted(doubtful[:MOST_DOUBTFUL] + unusable[:MOST_LISTED], key=lambda note: note.row.line)
    return {
        "count": sum(not note.is_used for note in notes),
        "in_use": sum(note.is_used for note in notes),
        "rows": [
            {
                **as_written(table, note.row),
                "reason": note.reason,
                "column": names[note.column.index] if note.column else "",
                "is_used": note.is_used,
                "key": table.text_of(note.row) if note.is_doubtful else None,
            }
            for note in listed
        ],
    }


def doubtful_number(doubt: Doubt) -> dict[str, Any]:
    point, comma = (f"{value:.15g}" for value in doubt.reading[:2])
    return {"line": doubt.line, "cell": doubt.cell, "point": point, "comma": comma, "assumed": doubt.assumed}


def rounded(value: float, digits: int = 6) -> str:
    """Significant digits, since the units could be anything; but a large number keeps its whole part."""
    return format_number(
        round(value, 0) if abs(value) >= 10 ** (digits - 1) else float(f"{value:.{digits}g}")
    )
