"""The page's one question about a reader's table, answered in text and keys of the interface's words."""

from pathlib import Path
from typing import Any

from page_python.tables.account import (
    as_written,
    column_name,
    doubtful_number,
    rounded,
    shorten,
    skipped_rows,
)
from page_python.tables.cells import TIME, is_missing, read_cell
from page_python.tables.columns import read_columns
from page_python.tables.fit import Fit, fit_line
from page_python.tables.picture import draw
from page_python.tables.problem import TableProblem
from page_python.tables.table import Column, Table, read_layout
from pycore import Array, Scaling
from pycore.formatting import format_number


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """Fit a line to the table in `text`, or in the course's file `sample`.

    `x`, `y`, `has_header`, `decimal` and `use_row` are the reader's choices, where they have made any.
    A report with a `problem` still has all that was learned before it, so the reader can choose again.
    """
    text = request["text"] if "text" in request else Path(request["sample"]).read_text("utf-8")
    report: dict[str, Any] = {}
    try:
        table = read_layout(text, has_header=request.get("has_header"))
        names = {column.index: column_name(column, request["unnamed"]) for column in table.columns}
        report["unread"] = _unread_columns(table, names)
        table.require_two_number_columns()
        chosen = _choose(table, request.get("x"), request.get("y"))
        x_name, y_name = (names[column.index] for column in chosen)
        report["layout"] = _layout(table, names, *chosen)
        use_row = dict(request.get("use_row", []))
        contents = read_columns(table, chosen, complete=True, decimal=request.get("decimal"), use_row=use_row)
        report["skipped"] = skipped_rows(table, contents.notes, names)
        report["doubt"] = contents.doubt and doubtful_number(contents.doubt)
        x, y = contents.values
        _require_a_slope(x, x_name)
        report["times"] = [
            {
                "column": names[column.index],
                "cell": contents.rows[0].cell(column.index),
                "value": rounded(first),
            }
            for column, first in zip(chosen, (x[0], y[0]), strict=True)
            if column.unit == TIME
        ]
        fit = fit_line(x, y)
        report["fit"] = {
            "readouts": _readouts(fit, len(y)),
            "verdict": _verdict(fit, y, x=x_name, y=y_name),
            **draw(x, y, fit, x_name, y_name, request["width"]),
        }
    except TableProblem as problem:
        report["problem"] = {"key": problem.key, "slots": problem.slots}
    return report


def _choose(table: Table, x: int | None, y: int | None) -> tuple[Column, Column]:
    by_index = {column.index: column for column in table.number_columns}
    if x in by_index and y in by_index:
        return by_index[x], by_index[y]
    measures = [column for column in table.number_columns if not column.is_label]
    first, second, *_ = measures if len(measures) >= 2 else table.number_columns
    return first, second


def _layout(table: Table, names: dict[int, str], x: Column, y: Column) -> dict[str, Any]:
    return {
        "columns": [{"index": column.index, "name": names[column.index]} for column in table.number_columns],
        "x": x.index,
        "y": y.index,
        "has_header": table.header is not None,
        "title": [as_written(table, row) for row in table.title],
    }


def _unread_columns(table: Table, names: dict[int, str]) -> list[dict[str, Any]]:
    """Each column of words, with a cell that shows why. Those with digits, the near misses, come first."""
    found: list[dict[str, Any]] = []
    for column in table.columns:
        cells = (
            (row.line, row.cell(column.index).strip()) for row in table.sample if not column.holds_numbers
        )
        words = [(line, cell) for line, cell in cells if not (is_missing(cell) or read_cell(cell))]
        for line, cell in words[:1]:
            found.append({"line": line, "text": shorten(cell), "column": names[column.index]})
    return sorted(found, key=lambda each: not any(map(str.isdigit, each["text"])))


def _require_a_slope(x: Array, name: str) -> None:
    if len(x) < 2:
        raise TableProblem("one_row" if len(x) else "no_rows")
    if Scaling(x).constant:
        raise TableProblem("constant_x", x=name, value=format_number(x[0]))


def _readouts(fit: Fit, rows: int) -> dict[str, str]:
    values = {"slope": fit.slope, "intercept": fit.intercept, "loss": fit.loss}
    if fit.unseen_loss is not None and fit.guessing_loss is not None:
        values |= {"unseen": fit.unseen_loss, "guessing": fit.guessing_loss}
    return {"rows": format_number(rows)} | {name: rounded(value) for name, value in values.items()}


def _verdict(fit: Fit, answers: Array, **names: str) -> dict[str, Any]:
    if Scaling(answers).constant:
        return {"key": "constant_y", "slots": names}
    if fit.gain is None:
        return {"key": "too_few", "slots": names}
    key = "useful" if fit.gain >= 0.1 else "slight" if fit.gain >= 0.01 else "useless"
    return {"key": key, "slots": {**names, "percent": int(100 * fit.gain + 1e-9)}}
