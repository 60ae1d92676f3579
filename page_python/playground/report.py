"""The page's questions about a playground. Each request has the playground's `id`."""

import base64
from pathlib import Path

import numpy as np

from page_python.playground import results
from page_python.playground.pictures import pictures
from page_python.playground.run import Run
from page_python.playground.setup import Json, Setup
from page_python.playground.sheet import read_sheet
from page_python.playground.transfer import from_text, to_text
from page_python.playground.wording import PlaygroundProblem, Wording
from page_python.tables.account import as_written, doubtful_number, skipped_rows
from page_python.tables.problem import TableProblem

_MOST_KEPT = 5  # as many as there are pages kept for Back
_runs: dict[str, Run] = {}


def set_up(request: Json) -> Json:
    """Read the table in `text`, or in the course's file `sample`, and apply the reader's `choices`.

    A report with a `problem` still has all that was learned before it, so the reader can choose again.
    """
    _runs.pop(request["id"], None)
    text = request["text"] if "text" in request else Path(request["sample"]).read_text("utf-8")
    say, choices = Wording(request["words"]), request["choices"]
    report: Json = {}
    setup = task = None
    try:
        use_row = tuple(map(tuple, request.get("use_row", ())))
        unnamed = say.words["own_data_unnamed"]
        sheet = read_sheet(text, unnamed, choices.get("has_header"), choices.get("decimal"), use_row)
        table, contents = sheet.table, sheet.contents
        report["has_header"] = table.header is not None
        report["title"] = [as_written(table, row) for row in table.title]
        report["skipped"] = skipped_rows(table, contents.notes, {})
        report["doubt"] = contents.doubt and doubtful_number(contents.doubt)
        setup = Setup(sheet, choices)
        recipe = setup.recipe()
        try:
            task = setup.task(recipe)
            run = Run(setup, task, recipe, say)
            report |= {"summary": results.summary(run), "fields": results.fields(run)}
            report["view"] = _view(run, request["width"])
        except TableProblem:
            raise
        except ValueError:  # pycore's word that a number has overflowed
            raise PlaygroundProblem("out_of_range") from None
        _runs[request["id"]] = run
        for old in list(_runs)[:-_MOST_KEPT]:
            del _runs[old]
    except TableProblem as problem:
        report["problem"] = say.problem(problem)
    if setup:
        report["form"] = setup.describe(task, say)
    return report


def begin(request: Json) -> Json:
    """Start a run of `code`, and give all that the trainer may know."""
    run = _runs[request["id"]]
    run.begin(request["code"])
    x, y = run.task.examples(run.task.training)
    job = {"code": run.code, "recipe": run.recipe._asdict(), "sizes": run.network.sizes}
    return {"job": job | {"x": to_text(x), "y": to_text(y)}, "view": _view(run, request["width"])}


def show(request: Json) -> Json:
    """Take any checkpoint (`number` and `w`) and any `ending` that has come, and give the view."""
    run = _runs[request["id"]]
    if "w" in request:
        try:
            run.record(request["number"], from_text(request["w"]))
        except ValueError:  # these weights are too large to use, or are not weights at all
            run.end("blew_up")
    if request.get("ending"):
        run.end(request["ending"])
    return _view(run, request["width"])


def predict(request: Json) -> Json:
    return results.prediction(_runs[request["id"]], request["row"])


def download(request: Json) -> Json:
    # Imported late, so that only those who ask for a notebook fetch what it takes.
    from page_python.playground.notebook import notebook

    return {"data": base64.b64encode(notebook(_runs[request["id"]]).encode()).decode()}


def _view(run: Run, width: float) -> Json:
    with np.errstate(all="ignore"):
        return {
            "ending": run.ending,
            "readouts": results.readouts(run),
            "verdict": results.verdict(run),
            "pictures": pictures(run, width),
            "tables": results.tables(run) if run.ending and run.shown else None,
        }
