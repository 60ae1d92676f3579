"""Small images, drawn cell by cell so that they take the page's colours."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import FigureError, Floats, Point
from pycore.drawing.colours import INK, Colour, paint
from pycore.drawing.plot_area import DrawnMark, PlotArea
from pycore.formatting import format_number

MOST_CELLS = 20_000
_SHADES = 8


def image(
    plot: AnyPlot,
    values: ArrayLike,
    *,
    x: Point | None = None,
    y: Point | None = None,
    colour: Colour = "ink",
    most: float | None = None,
    opacity: float = 1,
    numbers: bool = False,
) -> AnyPlot:
    """A table of values as shaded cells, first row on top, across the plot or between the given x and y.

    With `numbers`, each cell shows its value, and the shading is lighter so that it can be read.
    """
    cells = checked_cells("values", values, 2)
    across = None if x is None else checks.point("x", x)
    upward = None if y is None else checks.point("y", y)
    fill = paint(colour)
    strength = checks.finite("opacity", opacity) * (0.3 if numbers else 1)

    def draw(area: PlotArea) -> DrawnMark:
        x0, x1 = across or (area.x.low, area.x.high)
        y0, y1 = upward or (area.y.low, area.y.high)
        (left, top), (right, bottom) = area.place_one((x0, y1)), area.place_one((x1, y0))
        scale = (right - left) / cells.shape[1], (bottom - top) / cells.shape[0]
        markup = shaded(cells, (left, top), scale, fill, most, strength)
        if numbers and area.layout.has_text:
            markup += _written(cells, (left, top), scale)
        return DrawnMark(area.clipped(markup, bleed=0))

    return plot.add(draw, np.array(across) if across else None, np.array(upward) if upward else None)


def checked_cells(what: str, values: ArrayLike, dimensions: int) -> Floats:
    cells = checks.numbers(what, values)
    if cells.ndim != dimensions or 0 in cells.shape[-2:]:
        shape = "(rows, columns)" if dimensions == 2 else "(images, rows, columns)"
        raise FigureError(f"`{what}` must have the shape {shape}, not {cells.shape}. Reshape it first.")
    if cells.size > MOST_CELLS:
        raise FigureError(f"`{what}` has {cells.size:,} cells, and a figure can shade {MOST_CELLS:,}.")
    return np.where(np.isfinite(cells), cells, 0)


def shaded(
    cells: Floats, corner: Point, scale: Point, fill: str, most: float | None, opacity: float = 1
) -> str:
    """One path for each shade. Where some values are negative, the sign picks the colour: high or low."""
    strongest = most or float(np.abs(cells).max()) or 1.0
    shades = np.rint(np.minimum(np.maximum(cells.ravel() / strongest, -1), 1) * _SHADES + 1e-6).astype(int)
    fills = (paint("high"), paint("low")) if cells.min() < 0 else (fill, fill)
    squares = _unit_squares(*cells.shape)
    paths = "".join(
        f'<path d="{"".join(squares[shades == shade].tolist())}" fill="{fills[shade < 0]}" '
        f'fill-opacity="{opacity * abs(shade) / _SHADES:.2f}"/>'
        for shade in sorted(set(shades.tolist()) - {0})
    )
    move = f"translate({corner[0]:.1f} {corner[1]:.1f}) scale({scale[0]:.3f} {scale[1]:.3f})"
    return f'<g transform="{move}" shape-rendering="crispEdges">{paths}</g>'


def _written(cells: Floats, corner: Point, scale: Point) -> str:
    words = {value: format_number(round(value, 2)) for value in set(cells.ravel().tolist())}
    return "".join(
        svg.text(
            words[value], corner[0] + (across + 0.5) * scale[0], corner[1] + (down + 0.5) * scale[1], INK
        )
        for down, row in enumerate(cells.tolist())
        for across, value in enumerate(row)
    )


@lru_cache(maxsize=8)
def _unit_squares(rows: int, columns: int) -> NDArray[Any]:
    return np.array([f"M{x} {y}h1v1h-1z" for y in range(rows) for x in range(columns)], dtype=object)
