"""Paths, curves, straight lines, segments and arrows."""

import math
from collections.abc import Callable
from itertools import starmap
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import FigureError, Floats, Point
from pycore.drawing.colours import Colour, Colours, first_paint, paint, paints
from pycore.drawing.marks.points import arrowhead, draw_points, outline, pointer_at_edge
from pycore.drawing.plot_area import DrawnMark, Label, Obstacles, PlotArea, Sampled, along

_WIDTH = 2.2
_DOT_RADIUS = 3.0
_DOT = outline("circle", _DOT_RADIUS)
_PIXELS_PER_SAMPLE = 3.5


def path(
    plot: AnyPlot,
    x: ArrayLike,
    y: ArrayLike,
    *,
    colour: Colour = "model",
    width: float = 1,
    dashed: bool = False,
    opacity: float = 1,
    dots: bool = False,
    legend: str | None = None,
) -> AnyPlot:
    """A line that joins points in order, with a dot at each if `dots`."""
    xs, ys = checks.columns(x=x, y=y)
    fill, style = paint(colour), _style(plot, colour, width, dashed, opacity, legend)

    def draw(area: PlotArea) -> DrawnMark:
        positions = area.place(xs, ys)
        line = _through(area, positions, style)
        if not dots:
            return line
        marks = draw_points(area, positions, [fill] * len(xs), _DOT, _DOT_RADIUS, opacity=opacity)
        return DrawnMark(line.markup + marks.markup, line.obstacles, off_plot=marks.off_plot)

    return plot.add(draw, xs, ys)


def curve(
    plot: AnyPlot,
    formula: Callable[[Any], Any],
    *,
    between: Point | None = None,
    colour: Colour = "model",
    width: float = 1,
    dashed: bool = False,
    opacity: float = 1,
    legend: str | None = None,
) -> AnyPlot:
    """The graph of y = formula(x), across the plot or `between` two values of x."""
    checks.callback("formula", formula, ("x",))
    ends = None if between is None else checks.point("between", between)
    style = _style(plot, colour, width, dashed, opacity, legend)

    def heights(xs: Floats) -> Floats:
        ys = checks.evaluate(formula, xs)
        if ys.size != xs.size:
            raise FigureError("A curve's function must return one number for each x.", formula)
        return ys.ravel()

    def sample(area: PlotArea) -> Floats:
        scale = area.x
        count = int((scale.end - scale.start) / _PIXELS_PER_SAMPLE)
        if ends:
            scale = scale._replace(low=scale.clamp(min(ends)), high=scale.clamp(max(ends)))
        xs = scale.spread(count)
        return area.place(xs, heights(xs))

    mark = Sampled(sample, lambda area, positions: _through(area, positions, style))
    if plot.y.low is None or plot.y.high is None:
        xs = np.linspace(*(ends or plot.x.span(plot.xs)), 50)
        return plot.add(mark, xs if ends else None, heights(xs))
    return plot.add(mark, np.array(ends) if ends else None)


def line(
    plot: AnyPlot,
    slope: float,
    intercept: float = 0,
    *,
    colour: Colour = "model",
    width: float = 1,
    dashed: bool = False,
    opacity: float = 1,
    legend: str | None = None,
) -> AnyPlot:
    """The line y = slope × x + intercept, from edge to edge."""
    if np.ndim(slope):
        raise FigureError("`line` takes a slope and an intercept. To join points, use `path(x, y)`.")
    slope, intercept = checks.point("slope, intercept", (slope, intercept))
    style = _style(plot, colour, width, dashed, opacity, legend)

    def draw(area: PlotArea) -> DrawnMark:
        xs = area.x.spread(100 if area.x.log or area.y.log else 2)
        return _through(area, area.place(xs, slope * xs + intercept), style)

    return plot.add(draw)


def rule(
    plot: AnyPlot,
    *,
    x: float | None = None,
    y: float | None = None,
    label: str = "",
    colour: Colour = "soft",
    width: float = 0.55,
    dashed: bool = True,
    legend: str | None = None,
) -> AnyPlot:
    """An upright line at `x`, or a level one at `y`, to mark a value."""
    if (x is None) == (y is None):
        raise FigureError("A rule needs either `x=` or `y=`, and not both.")
    upright = x is not None
    (value,) = checks.columns(value=x if x is not None else y or 0)
    fill, style = paint(colour), _style(plot, colour, width, dashed, 1, legend)
    checks.text("label", label)

    def draw(area: PlotArea) -> DrawnMark:
        left, top, right, bottom = area.box
        at = float((area.x if upright else area.y).place(value[0]))
        ends = [(at, bottom), (at, top)] if upright else [(left, at), (right, at)]
        side = "below right" if upright else "above left"
        labels = [Label(label, *ends[1], fill, side, 6)] if label and area.holds(*ends[1]) else []
        return _through(area, np.array(ends), style)._replace(labels=labels)

    return plot.add(draw, value if upright else None, None if upright else value)


def segments(
    plot: AnyPlot,
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    *,
    colour: Colours = "soft",
    width: ArrayLike = 1,
    dashed: bool = False,
    opacity: float = 1,
    link: str | None = None,
    legend: str | None = None,
) -> AnyPlot:
    """Separate straight pieces from (x0, y0) to (x1, y1). Each may have its own colour and width."""
    from_x, from_y, to_x, to_y, widths = checks.columns(x0=x0, y0=y0, x1=x1, y1=y1, width=width)
    fills = paints(colour, len(widths))
    checks.finite("opacity", opacity)

    def draw(area: PlotArea) -> DrawnMark:
        starts, ends = area.place(from_x, from_y), area.place(to_x, to_y)
        pieces, targets = [], []
        rows = zip(starts.tolist(), ends.tolist(), fills, widths.tolist(), strict=True)
        for index, (start, end, fill, thickness) in enumerate(rows):
            piece = area.cut(start, end)
            if piece and math.isfinite(thickness):
                (ax, ay), (bx, by) = piece
                data, tie = f"M{ax:.1f} {ay:.1f} {bx:.1f} {by:.1f}", svg.linked(link, index)
                pieces.append(
                    (svg.stroke(fill, round(_WIDTH * abs(thickness), 1), dashed, opacity) + tie, data)
                )
                if link:
                    targets.append(
                        (f'stroke="{fill}" stroke-width="16" stroke-opacity="0" data-reach=""{tie}', data)
                    )
        return DrawnMark(svg.paths(targets + pieces), Obstacles(lambda: along(starts, ends)))

    if legend:
        plot.add_to_legend(legend, _swatch(svg.stroke(first_paint(colour, fills), _WIDTH, dashed)))
    plot.add(None, from_x, from_y)
    return plot.add(draw, to_x, to_y)


def arrow(
    plot: AnyPlot,
    start: Point,
    end: Point,
    *,
    colour: Colour = "gradient",
    width: float = 1,
    dashed: bool = False,
    legend: str | None = None,
) -> AnyPlot:
    """An arrow. One that leaves the plot keeps its head, at the edge."""
    tail, tip = checks.point("start", start), checks.point("end", end)
    fill, style = paint(colour), _style(plot, colour, width, dashed, 1, legend)

    def draw(area: PlotArea) -> DrawnMark:
        piece = area.cut(area.place_one(tail), area.place_one(tip))
        if piece is None or (length := math.dist(*piece)) < 1:
            return DrawnMark("")
        (ax, ay), (bx, by) = piece
        head = min(6.5 + 3.5 * width, length)
        neck = 1 - 0.8 * head / length
        shaft = f"M{ax:.1f} {ay:.1f} {ax + neck * (bx - ax):.1f} {ay + neck * (by - ay):.1f}"
        pieces = [(style, shaft), (f'fill="{fill}"', arrowhead(bx, by, math.atan2(by - ay, bx - ax), head))]
        return DrawnMark(
            svg.paths(pieces), Obstacles(lambda: along(np.array(piece[:1]), np.array(piece[1:])))
        )

    return plot.add(draw, np.array([tail[0], tip[0]]), np.array([tail[1], tip[1]]))


def _through(area: PlotArea, positions: Floats, style: str) -> DrawnMark:
    """A stroked path. If all of it lies beyond the plot, an arrowhead says which way."""
    if len(positions) == 2 and (piece := area.cut(*positions.tolist())):
        positions = np.array(piece)
    elif len(positions) > 1 and not any(starmap(area.holds, positions.tolist())):
        positions = positions[~np.isnan(positions).any(axis=1)]
        pairs = zip(positions[:-1].tolist(), positions[1:].tolist(), strict=True)
        if len(positions) and not any(area.cut(*pair) for pair in pairs):
            x, y = positions[(len(positions) - 1) // 2 : len(positions) // 2 + 1].mean(axis=0).tolist()
            return DrawnMark(f'<path d="{pointer_at_edge(area, x, y)}" {style}/>', off_plot=True)
    markup = area.clipped(f'<path d="{area.trace(positions)}" {style}/>')
    return DrawnMark(
        markup, Obstacles(lambda: positions if len(positions) > 60 else along(positions[:-1], positions[1:]))
    )


def _style(
    plot: AnyPlot, colour: Colour, width: float, dashed: bool, opacity: float, legend: str | None
) -> str:
    thickness = _WIDTH * checks.finite("width", width)
    style = svg.stroke(paint(colour), thickness, dashed, checks.finite("opacity", opacity))
    if legend:
        plot.add_to_legend(legend, _swatch(style))
    return style


def _swatch(style: str) -> str:
    return f'<path d="M1 0h17" {style}/>'
