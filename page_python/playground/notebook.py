"""A run as a notebook that needs only NumPy. It repeats the page's calls on the same rows."""

import json

from page_python.notebooks.carrying import pycore_files, unpacking_code
from page_python.notebooks.ipynb import code_cell, markdown_cell, notebook_of
from page_python.playground.results import readouts
from page_python.playground.run import Run
from pycore import Array
from pycore.tabular.inputs import gaps_in

_TRAIN = """\
from pycore.tabular import History, Recipe, Task, train

recipe = {recipe}
task = Task(inputs, answers, validation={validation}, seed=recipe.seed)
network = task.network(recipe)

history = History(task, network)
for reached in train(network, task.examples(task.training), recipe, loss, step):
    if recipe.is_checkpoint(reached.number):
        history.record(reached.number, reached.w){stop}

kept = history.kept
print("step:", kept.number)
print("training:", kept.training)
print("held_out:", kept.held_out)
print("guessing:", history.guessing)"""
_STOP = "\n    if reached.number == {number}:\n        break"
_PLOT = """\
from pycore.drawing import Axis, Plot, Scene

steps = [each.number for each in history]
plot = Plot(Axis({step!r}), Axis({loss!r}, low=0))
plot.rule(y=history.guessing, label={plot_guessing!r}, colour="soft")
plot.path(steps, [each.training for each in history], colour="data", dashed=True, legend={plot_training!r})
plot.path(steps, [each.held_out for each in history], colour="model", legend={plot_held_out!r})
Scene(plot)"""
_JUDGE_CLASSES = """\
from pycore import classify, confusion

scores = task.scores(network, kept.w, task.held_out)
print("accuracy:", task.accuracy(scores, task.held_out))
print(task.classes)
print(confusion(classify(scores), task.y[task.held_out], classes=len(task.classes)))"""
_PREDICT = """\
from pycore.tabular.training import scores_of

row = {row}
x = task.encode({{name: [value] for name, value in row.items()}})
task.predictions(scores_of(network, kept.w, x))[0].tolist()"""


def notebook(run: Run) -> str:
    task, say, reached = run.task, run.say, run.history[-1].number
    columns = "".join(f"    {name!r}: {_values(column)!r},\n" for name, column in task.columns.items())
    stop = _STOP.format(number=reached) if reached < run.recipe.steps else ""
    labels = {key: say(key) for key in ("step", "plot_guessing", "plot_training", "plot_held_out")}
    row = {name: _values(column[task.held_out[:1]])[0] for name, column in task.columns.items()}
    cells = [
        markdown_cell(say("notebook_opening", **readouts(run))),
        code_cell(unpacking_code(pycore_files("drawing", "tabular")), folded=True),
        markdown_cell(say("notebook_data")),
        code_cell(f"inputs = {{\n{columns}}}\nanswers = {_values(task.answers)!r}", folded=True),
        markdown_cell(say("notebook_code")),
        code_cell(run.code),
        markdown_cell(say("notebook_training")),
        code_cell(_TRAIN.format(recipe=run.recipe, validation=run.setup.keeps_best, stop=stop)),
        code_cell(_PLOT.format(loss=say("log_loss" if task.classes else "squared_error"), **labels)),
        *([code_cell(_JUDGE_CLASSES)] if task.classes else []),
        markdown_cell(say("notebook_predicting")),
        code_cell(_PREDICT.format(row=row)),
    ]
    return json.dumps(notebook_of(cells))


def _values(column: Array) -> list[object]:
    return [None if is_gap else value for value, is_gap in zip(column.tolist(), gaps_in(column), strict=True)]
