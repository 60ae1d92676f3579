"""Filled shapes: rectangles, true squares, areas and polygons."""

import math

import numpy as np
from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import Floats
from pycore.drawing.colours import Colour, Colours, first_paint, paints
from pycore.drawing.plot_area import DrawnMark, Obstacles, PlotArea, along, within_reach

_DIAGONALS = np.array([0, 1, 2, 3, 2, 1, 0, 3])  # the ends of both, from a box's x0, y0, x1, y1


def rectangles(
    plot: AnyPlot,
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    *,
    colour: Colours = "model",
    opacity: float = 0.22,
    outline: bool = True,
    link: str | None = None,
    legend: str | None = None,
) -> AnyPlot:
    """Rectangles between the opposite corners (x0, y0) and (x1, y1)."""
    from_x, from_y, to_x, to_y = checks.columns(x0=x0, y0=y0, x1=x1, y1=y1)
    styles = fill_styles(plot, colour, len(from_x), opacity, outline, legend)

    def draw(plot_area: PlotArea) -> DrawnMark:
        return draw_boxes(
            plot_area, plot_area.place(from_x, from_y), plot_area.place(to_x, to_y), styles, link
        )

    plot.add(None, from_x, from_y)
    return plot.add(draw, to_x, to_y)


def squares(
    plot: AnyPlot,
    x: ArrayLike,
    y: ArrayLike,
    side: ArrayLike,
    *,
    colour: Colours = "model",
    leftward: bool = False,
    opacity: float = 0.22,
    link: str | None = None,
    legend: str | None = None,
) -> AnyPlot:
    """Squares that look square on any plot. Each has a corner at (x, y) and rises `side`, in y's units."""
    xs, ys, sides = checks.columns(x=x, y=y, side=side)
    styles = fill_styles(plot, colour, len(xs), opacity, True, legend)

    def draw(plot_area: PlotArea) -> DrawnMark:
        starts, ends = plot_area.place(xs, ys), plot_area.place(xs, ys + sides)
        ends[:, 0] += np.abs(ends[:, 1] - starts[:, 1]) * (-1 if leftward else 1)
        return draw_boxes(plot_area, starts, ends, styles, link)

    plot.add(None, xs, ys)
    return plot.add(draw, xs + np.abs(sides) * (-1 if leftward else 1) if plot.equal else None, ys + sides)


def area(
    plot: AnyPlot,
    x: ArrayLike,
    top: ArrayLike,
    bottom: ArrayLike = 0,
    *,
    colour: Colour = "model",
    opacity: float = 0.14,
    legend: str | None = None,
) -> AnyPlot:
    """The band between two heights, at each x."""
    xs, tops, bottoms = checks.columns(x=x, top=top, bottom=bottom)
    around = np.concatenate([xs, xs[::-1]]), np.concatenate([tops, bottoms[::-1]])
    return polygon(plot, *around, colour=colour, opacity=opacity, outline=False, legend=legend)


def polygon(
    plot: AnyPlot,
    x: ArrayLike,
    y: ArrayLike,
    *,
    colour: Colour = "model",
    opacity: float = 0.22,
    outline: bool = True,
    legend: str | None = None,
) -> AnyPlot:
    """A closed shape through these corners."""
    xs, ys = checks.columns(x=x, y=y)
    (style,) = fill_styles(plot, colour, 1, opacity, outline, legend)

    def draw(plot_area: PlotArea) -> DrawnMark:
        corners = within_reach(plot_area.place(xs, ys))
        data = svg.polyline(corners[~np.isnan(corners).any(axis=1)])
        return DrawnMark(plot_area.clipped(f'<path d="{data}z" {style}/>', bleed=0.5) if data else "")

    return plot.add(draw, xs, ys)


def draw_boxes(
    plot_area: PlotArea, starts: Floats, ends: Floats, styles: list[str], link: str | None
) -> DrawnMark:
    corners = within_reach(np.concatenate([starts, ends], axis=1))
    markup = "".join(
        f'<path d="M{x0:.1f} {y0:.1f}H{x1:.1f}V{y1:.1f}H{x0:.1f}z" {style}{svg.linked(link, index)}/>'
        for index, ((x0, y0, x1, y1), style) in enumerate(zip(corners.tolist(), styles, strict=True))
        if not math.isnan(x0 + y0 + x1 + y1)
    )
    return DrawnMark(plot_area.clipped(markup, bleed=0.7), Obstacles(lambda: _along_diagonals(corners)))


def _along_diagonals(corners: Floats) -> Floats:
    """They are shortened, so that a label may sit right against a box's edge."""
    starts, ends = corners[:, :2], corners[:, 2:]
    inset = np.minimum(np.maximum((ends - starts) / 2, -2), 2)
    inner = np.concatenate([starts + inset, ends - inset], axis=1).take(_DIAGONALS, axis=1).reshape(-1, 4)
    return along(inner[:, :2], inner[:, 2:])


def fill_styles(
    plot: AnyPlot, colour: Colours, count: int, opacity: float, outline: bool, legend: str | None
) -> list[str]:
    def style(fill: str) -> str:
        edge = f' stroke="{fill}" stroke-width="1.2"' if outline else ""
        return f'fill="{fill}" fill-opacity="{opacity:.2f}"{edge}'

    checks.finite("opacity", opacity)
    fills = paints(colour, count)
    if legend:
        plot.add_to_legend(legend, f'<path d="M4-5.5h11v11h-11z" {style(first_paint(colour, fills))}/>')
    return [style(fill) for fill in fills]
