"""The plots of a run, drawn with the figures' toolkit."""

import numpy as np

from page_python.playground.run import Run
from page_python.playground.setup import Json
from page_python.tables.account import shorten
from page_python.tables.picture import axis_title, svg_of
from pycore import Array, uniform
from pycore.drawing import Axis, Plot
from pycore.tabular import CategoryInput
from pycore.tabular.training import scores_of

_MOST_POINTS = 300  # of each part
_COLOURS = 10
_SHAPES = ("circle", "square", "triangle", "diamond", "cross")
_SIDE_BY_SIDE_FROM, _GAP = 620, 20  # as in playground.css


def pictures(run: Run, width: float) -> list[Json]:
    """Each plot's `svg` and `description`, for a space that is `width` pixels wide."""
    task, plots = run.task, {"losses": _losses(run)}
    if len(task.inputs) <= 2 and len(task.classes) <= _COLOURS:
        plots["fit"] = _map(run) if len(task.inputs) == 2 else _curve(run)
    if not task.classes:
        plots["truth"] = _against_truth(run)
    each = (width - _GAP) / 2 if len(plots) > 1 and width >= _SIDE_BY_SIDE_FROM else width
    names = {"target": run.setup.target.name, "inputs": ", ".join(list(task.inputs)[:2])}
    return [
        {"svg": svg_of(plot, each), "description": run.say(f"picture_{name}", **names)}
        for name, plot in plots.items()
    ]


def _losses(run: Run) -> Plot:
    history, say = run.history, run.say
    steps, held_out = [each.number for each in history], [each.held_out for each in history]
    # A run that goes wild must not flatten everything else.
    top = 1.15 * min(max([history.guessing, *held_out]), 2.5 * history.guessing) or 1
    title = say("log_loss" if run.task.classes else "squared_error")
    plot = Plot(Axis(say("step"), 0, run.recipe.steps), Axis(title, 0, top))
    plot.rule(y=history.guessing, label=say("plot_guessing"), colour="soft")
    plot.path(
        steps, [each.training for each in history], colour="data", dashed=True, legend=say("plot_training")
    )
    plot.path(steps, held_out, colour="model", legend=say("plot_held_out"))
    if run.ending and (kept := run.shown):
        plot.points(kept.number, kept.held_out, colour="model")
    return plot


def _against_truth(run: Run) -> Plot:
    task, rows = run.task, run.task.held_out[:_MOST_POINTS]
    ends = Axis().span([task.answers[rows]])
    plot = Plot(Axis(run.say("truth"), *ends), Axis(run.say("predicted"), *ends))
    plot.line(1, 0, colour="soft", dashed=True, legend=run.say("plot_perfect"))
    predicted = task.predictions(run.scores(rows)) if run.shown else np.empty(0)
    truth = task.answers[rows[: len(predicted)]]
    return plot.points(
        truth, predicted, colour="model", size=0.6, opacity=0.7, legend=run.say("plot_held_out")
    )


class _InputAxis:
    """An input along an axis. Its categories stand at 0, 1, 2, and their points are spread out to be seen."""

    def __init__(self, run: Run, name: str, seed: int = 0) -> None:
        self.name, self._encoder, values = name, run.task.inputs[name], run.task.columns[name]
        if isinstance(self._encoder, CategoryInput):
            count, names = self._encoder.width, self._encoder.categories
            places = self._encoder.places(values)
            self.places = np.where(
                places < count, places + uniform(len(values), -0.3, 0.3, seed=seed), np.nan
            )
            ticks = {place: shorten(each or "—", 10) for place, each in enumerate(names)}
            self.axis = Axis(axis_title(name), -0.5, count - 0.5, ticks=ticks if count <= 6 else [])
        else:
            self.places = values
            self.axis = Axis(axis_title(name), *Axis().span([values]))

    def values_at(self, places: Array) -> Array:
        if not isinstance(self._encoder, CategoryInput):
            return places
        nearest = np.clip(np.rint(places).astype(int), 0, self._encoder.width - 1)
        values: Array = np.array(self._encoder.categories, dtype=object)[nearest]
        return values


def _predictions(run: Run, *placed: tuple[_InputAxis, Array]) -> Array:
    assert run.shown
    x = run.task.encode({axis.name: axis.values_at(places) for axis, places in placed})
    return run.task.predictions(scores_of(run.network, run.shown.w, x))


def _curve(run: Run) -> Plot:
    task, across = run.task, _InputAxis(run, next(iter(run.task.inputs)))
    places = np.linspace(*across.axis.span([]), 160)
    if task.classes:
        plot = Plot(across.axis, Axis(run.say("plot_chance"), -0.2, 1.05, ticks=[0, 0.5, 1]))
        _points(plot, run, across.places, uniform(len(task.y), -0.17, -0.05, seed=1))
        for number, chances in enumerate(_predictions(run, (across, places)).T if run.shown else ()):
            plot.path(places, chances, colour=number)
        return plot
    plot = Plot(across.axis, Axis(axis_title(run.setup.target.name), *Axis().span([task.answers])))
    _points(plot, run, across.places, task.answers)
    return plot.path(places, _predictions(run, (across, places)), colour="model") if run.shown else plot


def _map(run: Run) -> Plot:
    across, up = (_InputAxis(run, name, seed) for seed, name in enumerate(run.task.inputs))
    key = "" if run.task.classes else run.say("plot_shading", target=shorten(run.setup.target.name, 16))
    plot = Plot(across.axis, up.axis, title=key)
    if run.shown:
        draw = plot.regions if run.task.classes else plot.contour
        draw(lambda x, y: _predictions(run, (across, x), (up, y)), detail=48)
    _points(plot, run, across.places, up.places)
    return plot


def _points(plot: Plot, run: Run, x: Array, y: Array) -> None:
    """Training rows are solid, and held-out rows hollow."""
    task = run.task
    for part, hollow in ((task.training, False), (task.held_out, True)):
        rows = part[:_MOST_POINTS]
        if not task.classes:
            legend = run.say("plot_held_out" if hollow else "plot_training")
            plot.points(x[rows], y[rows], size=0.6, hollow=hollow, legend=legend)
        for number, name in enumerate(task.classes):
            own, shape = rows[task.y[rows] == number], _SHAPES[number % len(_SHAPES)]
            key = None if hollow else shorten(name, 16)
            plot.points(x[own], y[own], colour=number, shape=shape, size=0.6, hollow=hollow, legend=key)
    if task.classes:
        plot.points([], [], colour="soft", hollow=True, legend=run.say("plot_held_out"))
