"""The page's one question about a reader's table, answered in text and keys of the interface's words."""

from pathlib import Path
from typing import Any

from page_python.tables.fit import Fit, fit_line
from page_python.tables.pairs import Doubt, Pairs, Skipped, read_pairs
from page_python.tables.picture import draw
from page_python.tables.problem import TableProblem
from page_python.tables.rows import Row
from page_python.tables.table import Column, Table, read_table
from pycore.formatting import format_number

MOST_LISTED = 100
_LONGEST_TEXT = 80


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """Fit a line to the table in `text`, or in the course's file `sample`.

    `x`, `y`, `has_header` and `decimal` are the reader's choices, where they have made any. A report
    with a `problem` still has all that was learned before it, so the reader can choose again.
    """
    text = request["text"] if "text" in request else Path(request["sample"]).read_text("utf-8")
    report: dict[str, Any] = {}
    try:
        table = read_table(text, has_header=request.get("has_header"))
        x, y = _choose(table, request.get("x"), request.get("y"))
        names = {column.index: _name(column, request["unnamed"]) for column in table.columns}
        report["layout"] = _layout(table, names, x, y)
        pairs = read_pairs(table, x, y, decimal=request.get("decimal"))
        report["skipped"] = {
            "count": len(pairs.skipped),
            "rows": [_skipped(table, skipped, names) for skipped in pairs.skipped[:MOST_LISTED]],
        }
        report["doubt"] = pairs.doubt and _doubt(pairs.doubt)
        _require_a_slope(pairs, names[x.index])
        fit = fit_line(pairs.x, pairs.y)
        report["fit"] = {
            "readouts": _readouts(fit, len(pairs.y)),
            "verdict": _verdict(fit, pairs, x=names[x.index], y=names[y.index]),
            **draw(pairs, fit, names[x.index], names[y.index], request["width"]),
        }
    except TableProblem as problem:
        report["problem"] = {"key": problem.key, "slots": problem.slots}
    return report


def _choose(table: Table, x: int | None, y: int | None) -> tuple[Column, Column]:
    by_index = {column.index: column for column in table.columns}
    if x in by_index and y in by_index:
        return by_index[x], by_index[y]
    measures = [column for column in table.columns if not column.is_label]
    first, second, *_ = measures if len(measures) >= 2 else table.columns
    return first, second


def _name(column: Column, unnamed: str) -> str:
    return _shorten(column.name) or unnamed.replace("{number}", str(column.index + 1))


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"


def _as_written(table: Table, row: Row) -> dict[str, Any]:
    return {"line": row.line, "text": _shorten(table.lines[row.line - 1].strip())}


def _layout(table: Table, names: dict[int, str], x: Column, y: Column) -> dict[str, Any]:
    return {
        "columns": [{"index": index, "name": name} for index, name in names.items()],
        "x": x.index,
        "y": y.index,
        "has_header": table.header is not None,
        "title": [_as_written(table, row) for row in table.title],
    }


def _skipped(table: Table, skipped: Skipped, names: dict[int, str]) -> dict[str, Any]:
    column = names[skipped.column.index] if skipped.column else ""
    return {**_as_written(table, skipped.row), "reason": skipped.reason, "column": column}


def _doubt(doubt: Doubt) -> dict[str, Any]:
    point, comma = (f"{value:.15g}" for value in doubt.reading[:2])
    return {"line": doubt.line, "cell": doubt.cell, "point": point, "comma": comma, "assumed": doubt.assumed}


def _require_a_slope(pairs: Pairs, x: str) -> None:
    if len(pairs.x) < 2:
        raise TableProblem("one_row" if len(pairs.x) else "no_rows")
    if pairs.x.min() == pairs.x.max():
        raise TableProblem("constant_x", x=x, value=format_number(pairs.x[0]))


def _readouts(fit: Fit, rows: int) -> dict[str, str]:
    values = {"slope": fit.slope, "intercept": fit.intercept, "loss": fit.loss}
    if fit.unseen_loss is not None and fit.guessing_loss is not None:
        values |= {"unseen": fit.unseen_loss, "guessing": fit.guessing_loss}
    return {"rows": format_number(rows)} | {name: _rounded(value) for name, value in values.items()}


def _rounded(value: float) -> str:
    """Six significant digits, since the units could be anything; but a large number keeps its whole part."""
    return format_number(round(value, 0) if abs(value) >= 1e5 else float(f"{value:.6g}"))


def _verdict(fit: Fit, pairs: Pairs, **names: str) -> dict[str, Any]:
    if pairs.y.min() == pairs.y.max():
        return {"key": "constant_y", "slots": names}
    if fit.gain is None:
        return {"key": "too_few", "slots": names}
    key = "useful" if fit.gain >= 0.1 else "slight" if fit.gain >= 0.01 else "useless"
    return {"key": key, "slots": {**names, "percent": int(100 * fit.gain + 1e-9)}}
