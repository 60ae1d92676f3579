"""Points, and the arrowheads at the edge that stand for points beyond it."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import Floats
from pycore.drawing.colours import GROUND, Colours, first_paint, paints
from pycore.drawing.plot_area import DrawnMark, Obstacles, PlotArea

RADIUS = 4.6
_CROWD = 100
_CORNERS = {
    "circle": (),
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "triangle": ((0, -1.3), (1.2, 0.85), (-1.2, 0.85)),
    "diamond": ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    "cross": (
        *((0, -0.45), (0.8, -1.25), (1.25, -0.8), (0.45, 0), (1.25, 0.8), (0.8, 1.25)),
        *((0, 0.45), (-0.8, 1.25), (-1.25, 0.8), (-0.45, 0), (-1.25, -0.8), (-0.8, -1.25)),
    ),
}
_AROUND = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])[:, None, :]


def points(
    plot: AnyPlot,
    x: ArrayLike,
    y: ArrayLike,
    *,
    colour: Colours = "data",
    shape: str = "circle",
    size: float = 1,
    hollow: bool = False,
    opacity: float = 1,
    link: str | None = None,
    legend: str | None = None,
) -> AnyPlot:
    """One point or many. A point beyond the plot becomes an arrowhead at its edge."""
    xs, ys = checks.columns(x=x, y=y)
    fills = paints(colour, len(xs))
    radius = RADIUS * checks.finite("size", size)
    figure = outline(checks.one_of("shape", shape, _CORNERS), radius)
    checks.finite("opacity", opacity)

    def draw(area: PlotArea) -> DrawnMark:
        return draw_points(area, area.place(xs, ys), fills, figure, radius, hollow, opacity, link)

    if legend:
        style = _style(first_paint(colour, fills), hollow, 1)
        plot.add_to_legend(legend, f'<path d="M9 0{outline(shape, RADIUS)}" {style}/>')
    return plot.add(draw, xs, ys)


@lru_cache
def outline(shape: str, radius: float) -> str:
    """Path data for a shape around the pen's position."""
    if shape == "circle":
        arc = f"a{radius:.1f} {radius:.1f} 0 1 0 "
        across = 2 * round(radius, 1)
        return f"m{-radius:.1f} 0{arc}{across:.1f} 0{arc}{-across:.1f} 0z"
    corners = _CORNERS[shape]
    moves = zip(((0.0, 0.0), *corners), corners, strict=False)
    return (
        "m" + " ".join(f"{(x - x0) * radius:.1f} {(y - y0) * radius:.1f}" for (x0, y0), (x, y) in moves) + "z"
    )


def draw_points(
    area: PlotArea,
    positions: Floats,
    fills: list[str],
    figure: str,
    radius: float,
    hollow: bool = False,
    opacity: float = 1,
    link: str | None = None,
) -> DrawnMark:
    styles = {fill: _style(fill, hollow, opacity) for fill in dict.fromkeys(fills)}
    left, top, right, bottom = area.holding_box
    pieces = []
    beyond: dict[tuple[str, str], None] = {}
    for index, ((x, y), fill) in enumerate(zip(positions.tolist(), fills, strict=True)):
        if left <= x <= right and top <= y <= bottom:
            pieces.append((styles[fill] + svg.linked(link, index), f"M{x:.1f} {y:.1f}{figure}"))
        elif not (math.isnan(x) or math.isnan(y)):
            beyond[f'fill="{fill}"', pointer_at_edge(area, x, y)] = None
    around = Obstacles(
        lambda: (positions + radius * _AROUND).reshape(-1, 2) if len(positions) < _CROWD else positions
    )
    return DrawnMark(svg.paths([*pieces, *beyond]), around, off_plot=bool(beyond))


def pointer_at_edge(area: PlotArea, x: float, y: float) -> str:
    """Path data for an arrowhead on the plot's edge that points towards a position beyond it."""
    edge_x, edge_y = area.nearest(x, y)
    return arrowhead(
        edge_x, edge_y, math.atan2((y > edge_y) - (y < edge_y), (x > edge_x) - (x < edge_x)), 8, 0.6
    )


def arrowhead(x: float, y: float, angle: float, length: float, spread: float = 0.42) -> str:
    dx, dy = length * math.cos(angle), length * math.sin(angle)
    one = f"{x - dx - spread * dy:.1f} {y - dy + spread * dx:.1f}"
    other = f"{x - dx + spread * dy:.1f} {y - dy - spread * dx:.1f}"
    return f"M{x:.1f} {y:.1f} {one} {other}z"


def _style(fill: str, hollow: bool, opacity: float) -> str:
    fade = f' opacity="{opacity:.2f}"' if opacity != 1 else ""
    if hollow:
        return f'fill="{GROUND}" stroke="{fill}" stroke-width="1.6"{fade}'
    return f'fill="{fill}" stroke="{GROUND}" stroke-width="1.8" paint-order="stroke"{fade}'
