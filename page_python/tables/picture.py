"""The reader's rows and their line, as SVG."""

from typing import Any

import numpy as np

from page_python.tables.account import shorten
from page_python.tables.fit import Fit
from pycore.checks import Array
from pycore.drawing import Axis, Plot, Scene
from pycore.drawing.layouts import WIDE

MOST_DRAWN = 1_000
_TITLE_LETTERS = 28


def draw(x: Array, y: Array, fit: Fit, x_name: str, y_name: str, width: float) -> dict[str, Any]:
    """`picture` is `width` pixels wide. `drawn` counts its points, if they are only some of the rows."""
    rows = len(x)
    if len(x) > MOST_DRAWN:
        # The extremes are always kept: an outlier that tilts the line should be there to see.
        extremes = list({x.argmin(), x.argmax(), y.argmin(), y.argmax()})
        others = np.delete(np.arange(len(x)), extremes)
        kept = np.append(
            extremes, others[np.linspace(0, len(others) - 1, MOST_DRAWN - len(extremes), dtype=int)]
        )
        x, y = x[kept], y[kept]
    crowded = len(x) > 60
    plot = Plot(Axis(axis_title(x_name)), Axis(axis_title(y_name)))
    plot.points(x, y, size=0.6 if crowded else 1, opacity=0.55 if crowded else 1)
    plot.line(fit.slope, fit.intercept)
    return {"picture": svg_of(plot, width), "drawn": len(x) if len(x) < rows else None}


def svg_of(plot: Plot, width: float) -> str:
    """Drawn for exactly this many pixels, so that its text keeps its size."""
    width = max(width, 200)
    picture = Scene(plot).draw(WIDE._replace(width=width, plot_height=min(0.8 * width, WIDE.plot_height)))
    return f'<svg {picture.attributes()} aria-hidden="true">{"".join(picture.parts)}</svg>'


def axis_title(name: str) -> str:
    return shorten(name, _TITLE_LETTERS)
