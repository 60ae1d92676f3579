"""Marks that cover the plot with a function of x and y: contour maps and decision regions."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import FigureError, Floats
from pycore.drawing.colours import INK, Colour, paint
from pycore.drawing.marching_squares import outline
from pycore.drawing.plot_area import DrawnMark, PlotArea, Sampled

Field = Callable[[Any, Any], Any]
_HUGE = 1e150
_FINEST = 400


def contour(
    plot: AnyPlot,
    formula: Field,
    *,
    levels: int | ArrayLike = 9,
    colour: Colour = "accent",
    filled: bool = True,
    detail: int = 56,
    grid: bool = False,
) -> AnyPlot:
    """A contour map of formula(x, y), shaded more deeply where it is lower.

    `levels` lists the heights to draw, or counts them. Counted levels make evenly spaced rings in a bowl.
    With `grid`, the formula takes the xs across and the ys up, and returns a table with a row for each y.
    """
    checks.callback("formula", formula, ("x", "y"))
    fill, count = paint(colour), _detail(detail)
    asked = levels if isinstance(levels, int) else checks.columns(levels=levels)[0]

    def sample(area: PlotArea) -> Floats:
        values = _sample(formula, area, count, grid)
        if values.shape[2] != 1:
            raise FigureError("A contour map's function must return one number for each place.", formula)
        return values[:, :, 0]

    def draw(area: PlotArea, heights: Floats) -> DrawnMark:
        xs, ys = _grid_positions(area, count)
        wanted = asked
        if isinstance(wanted, int):
            least, most = heights.min(), heights.max(initial=heights.min(), where=heights < _HUGE)
            wanted = least + (most - least) * ((np.arange(wanted) + 0.5) / (wanted + 1)) ** 2
        shade = f' fill="{fill}" fill-opacity="{min(0.4 / max(len(wanted), 1), 0.12):.3f}"' if filled else ""
        rings = "".join(f'<path d="{outline(level - heights, xs, ys)}"/>' for level in wanted.tolist())
        style = svg.stroke(fill, 0.8, opacity=0.4 if filled else 0.7)
        return DrawnMark(area.clipped(f'<g fill-rule="evenodd" {style}{shade}>{rings}</g>', bleed=0))

    return plot.add(Sampled(sample, draw))


def regions(
    plot: AnyPlot,
    formula: Field,
    *,
    threshold: float = 0.5,
    colours: Sequence[Colour] = tuple(range(10)),
    boundary: bool = True,
    opacity: float = 0.14,
    detail: int = 36,
) -> AnyPlot:
    """Tint each place by the class that formula(x, y) gives it.

    One number for each place means two classes: the second where it is above `threshold`. A row of
    scores for each place means the class with the highest.
    """
    checks.callback("formula", formula, ("x", "y"))
    fills, count = [paint(colour) for colour in colours], _detail(detail)
    checks.finite("threshold", threshold)
    checks.finite("opacity", opacity)

    def sample(area: PlotArea) -> Floats:
        scores = _sample(formula, area, count)
        if (classes := max(scores.shape[2], 2)) > len(fills):
            raise FigureError(f"There are {classes} classes here, but only {len(fills)} colours.", formula)
        return scores

    def draw(area: PlotArea, scores: Floats) -> DrawnMark:
        xs, ys = _grid_positions(area, count)
        classes = scores.shape[2]
        if classes == 1:
            borders = [outline(scores[:, :, 0] - threshold, xs, ys)]
            left, top, right, bottom = (round(edge) for edge in area.box)
            shapes = [f"M{left - 1} {top - 1}H{right + 1}V{bottom + 1}H{left - 1}z{borders[0]}", borders[0]]
        else:
            leads = (scores[:, :, k] - np.delete(scores, k, axis=2).max(axis=2) for k in range(classes))
            shapes = borders = [outline(lead, xs, ys) for lead in leads]
        tint = f'fill-rule="evenodd" fill-opacity="{opacity:.2f}"'
        pieces = [(f'fill="{fill}" {tint}', shape) for fill, shape in zip(fills, shapes, strict=False)]
        if boundary:
            pieces.append((svg.stroke(INK, 1.3, opacity=0.6), "".join(borders)))
        return DrawnMark(area.clipped(svg.paths(pieces), bleed=0))

    return plot.add(Sampled(sample, draw))


def _detail(detail: int) -> int:
    if not (isinstance(detail, int) and 2 <= detail <= _FINEST):
        raise FigureError(f"`detail` must be a whole number from 2 to {_FINEST}, not {detail!r}.")
    return detail


def _sample(formula: Field, area: PlotArea, count: int, grid: bool = False) -> Floats:
    """Values of shape (rows, columns, scores), top row first."""
    x, y = area.x.spread(count), area.y.spread(count)[::-1]
    values = (
        np.asarray(formula(x, y), dtype=float)
        if grid
        else checks.evaluate(formula, np.tile(x, count), y.repeat(count))
    )
    if values.size % (count * count):
        raise FigureError("This function must return a value for each place that it is given.", formula)
    values = values.reshape(count, count, -1)
    return np.maximum(np.fmin(values, _HUGE), -_HUGE)


def _grid_positions(area: PlotArea, count: int) -> tuple[Floats, Floats]:
    return area.x.place(area.x.spread(count)), area.y.place(area.y.spread(count)[::-1])
