"""What the reader is told about a run, as text."""

import math

import numpy as np

from page_python.playground.run import Run
from page_python.playground.setup import Json
from page_python.tables.account import rounded, shorten
from page_python.tables.cells import is_missing, read_cell
from pycore import Array, classify, confusion
from pycore.formatting import format_number
from pycore.tabular import CategoryInput, NumberInput
from pycore.tabular.training import scores_of

_WORST_ROWS = 8
_MOST_INPUTS_SHOWN = 8
_FEW_HELD_OUT = 30
_DIGITS = 4


def summary(run: Run) -> str:
    task, say = run.task, run.say
    parts = {name: len(getattr(task, name)) for name in ("training", "validation", "held_out")}
    return " ".join(
        [
            say("rows_validated" if parts["validation"] else "rows", count=len(task.y), **parts),
            say("parameters", count=run.network.parameters),
        ]
    )


def readouts(run: Run) -> dict[str, str]:
    task, shown, guessing = run.task, run.shown, run.history.guessing
    found = {"guessing": rounded(guessing, _DIGITS)}
    if task.classes:
        found["guessing_accuracy"] = _percent(task.accuracy(task.guess(task.held_out), task.held_out))
    else:
        found["guessing_error"] = rounded(math.sqrt(guessing), _DIGITS)
    if not shown:
        return found
    if shown.accuracy is None:
        found["error"] = rounded(math.sqrt(shown.held_out), _DIGITS)
    else:
        found["accuracy"] = _percent(shown.accuracy)
    return found | {
        "step": format_number(shown.number),
        "training": rounded(shown.training, _DIGITS),
        "held_out": rounded(shown.held_out, _DIGITS),
    }


def verdict(run: Run) -> str:
    say, history, kept = run.say, run.history, run.shown
    if not run.ending:
        return say("running" if run.code else "ready")
    if not kept:
        return say("failed" if run.ending == "failed" else "ready")
    last, gain = history[-1], history.gain(kept)
    quality = "useful" if gain >= 0.1 else "slight" if gain >= 0.02 else "useless"
    sentences = [
        run.ending != "finished" and say(run.ending, step=last.number),
        say(f"verdict_{quality}", percent=min(int(100 * gain), 99) if gain > 0 else 0),
        history.overfits(kept) and say("overfits"),
        kept is not last
        and say("kept_before_overfitting" if history.overfits(last) else "kept", step=kept.number),
        len(run.task.held_out) < _FEW_HELD_OUT and say("few_held_out", count=len(run.task.held_out)),
    ]
    return " ".join(each for each in sentences if each)


def tables(run: Run) -> dict[str, list[list[str]] | None]:
    """Each is rows of text, the header first."""
    task, say, rows = run.task, run.say, run.task.held_out
    scores = run.scores(rows)
    predictions, names = task.predictions(scores), list(task.columns)[:_MOST_INPUTS_SHOWN]
    worst = [[say("line"), say("truth"), say("predicted"), *names]]
    for place in task.worst_first(scores, rows)[:_WORST_ROWS]:
        row = run.setup.rows[rows[place]]
        truth, *cells = (
            shorten(row.cell(run.setup.sheet.fields[name].column.index).strip(), 30)
            for name in (run.setup.target.name, *names)
        )
        worst.append([str(row.line), truth, _said(run, predictions[place]), *cells])
    if not task.classes:
        return {"worst": worst, "confusion": None}
    counts = confusion(classify(scores), task.y[rows], classes=len(task.classes))
    classes = [shorten(name, 30) for name in task.classes]
    body = [[name, *map(format_number, row)] for name, row in zip(classes, counts.tolist(), strict=True)]
    return {"worst": worst, "confusion": [[say("truth"), *classes], *body]}


def fields(run: Run) -> list[Json]:
    """A field for each input, filled from a held-out row."""
    found = []
    for name, encoder in run.task.inputs.items():
        value = run.task.columns[name][run.task.held_out[0]]
        if isinstance(encoder, CategoryInput):
            options = sorted({*filter(None, [value, *encoder.categories])})
            found.append({"name": name, "value": value or "", "options": ["", *options]})
        else:
            found.append({"name": name, "value": "" if math.isnan(value) else f"{value:.12g}"})
    return found


def prediction(run: Run, row: dict[str, str]) -> Json:
    """For a row that the reader typed. An empty field is a gap."""
    task, say, notes = run.task, run.say, []
    columns: dict[str, list[object]] = {}
    for name, encoder in task.inputs.items():
        cell = row.get(name, "")
        if not isinstance(encoder, NumberInput):
            columns[name] = [cell or None]
        elif is_missing(cell):
            columns[name] = [None]
        elif (reading := read_cell(cell.strip())) and (
            not reading.unit or run.setup.sheet.fields[name].column.accepts(reading)
        ):
            value, *others = dict.fromkeys(each for each in reading[:2] if each is not None)
            columns[name] = [value]
            if others and "," in cell:
                notes.append(say("typed_as", cell=cell, value=f"{value:.12g}"))
            if not encoder.low <= value <= encoder.high:
                notes.append(
                    say("typed_beyond", name=name, low=rounded(encoder.low), high=rounded(encoder.high))
                )
        else:
            return {"note": say("typed_not_number", name=name, cell=shorten(cell, 30))}
    if not run.shown:
        return {}
    try:
        with np.errstate(all="ignore"):
            (predicted,) = task.predictions(scores_of(run.network, run.shown.w, task.encode(columns)))
    except ValueError:
        return {"note": say("problem_out_of_range")}
    return {"prediction": _said(run, predicted), "note": " ".join(notes[:3])}


def _said(run: Run, predicted: Array) -> str:
    if not run.task.classes:
        return rounded(float(predicted), _DIGITS)
    name = shorten(run.task.classes[predicted.argmax()], 30)
    return run.say("class_chance", name=name, chance=_percent(predicted.max()))


def _percent(share: float) -> str:
    return f"{format_number(100 * share, 1)}%"
