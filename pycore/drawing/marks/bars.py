"""Bars and histograms."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import FigureError, Floats
from pycore.drawing.colours import INK, Colour, Colours
from pycore.drawing.marks.points import pointer_at_edge, points
from pycore.drawing.marks.shapes import draw_boxes, fill_styles
from pycore.drawing.plot_area import DrawnMark, Label, PlotArea

_SHARE_OF_GAP = 0.7
_MOST_BINS = 500


def bars(
    plot: AnyPlot,
    at: ArrayLike,
    lengths: ArrayLike,
    *,
    colour: Colours = "model",
    width: float | None = None,
    horizontal: bool = False,
    labels: Sequence[str] | None = None,
    opacity: float = 0.85,
    link: str | None = None,
    legend: str | None = None,
) -> AnyPlot:
    """Bars that grow from zero, or from the foot of a log axis.

    `width` is in the units of `at`. Without it, bars fill 0.7 of the smallest gap between their places.
    """
    places, values = checks.columns(at=at, lengths=lengths)
    styles = fill_styles(plot, colour, len(places), opacity, False, legend)
    words = checks.texts("labels", labels, len(places))
    if width is None and (plot.y if horizontal else plot.x).log:
        ratio = 10 ** (_default_width(np.log10(places[places > 0])) / 2)
        sides = places / ratio, places * ratio
    else:
        half = (_default_width(places) if width is None else checks.finite("width", width)) / 2
        sides = places - half, places + half
    return _add_bars(plot, *sides, places, values, styles, words, horizontal, link)


def histogram(
    plot: AnyPlot,
    values: ArrayLike,
    *,
    bins: int | ArrayLike = 10,
    density: bool = False,
    colour: Colour = "data",
    opacity: float = 0.45,
    legend: str | None = None,
) -> AnyPlot:
    """How many of the values fall in each bin. With `density`, the bars' areas are shares of the whole.

    `bins` lists the edges, or counts equal bins across the x axis. An open end is fitted to the values.
    """
    (numbers,) = checks.columns(values=values)
    numbers = numbers[~np.isnan(numbers)]
    edges = _bin_edges(plot, numbers, bins)
    counts = np.histogram(numbers, edges)[0].astype(float)
    if density:
        counts /= max(len(numbers), 1) * np.diff(edges)
    styles = fill_styles(plot, colour, len(counts), opacity, True, legend)
    left, right = edges[:-1], edges[1:]
    _add_bars(plot, left, right, (left + right) / 2, counts, styles, [""] * len(counts), False, None)
    low, high = (
        -math.inf if plot.x.low is None else plot.x.low,
        math.inf if plot.x.high is None else plot.x.high,
    )
    return points(plot, numbers[(numbers < low) | (numbers > high)], plot.y.low or 0, colour=colour)


def _default_width(places: Floats) -> float:
    ordered = sorted(place for place in places.tolist() if abs(place) < 1e300)
    # Places that differ only by rounding are one place.
    gaps = (after - before for before, after in pairwise(ordered) if after - before > 1e-14 * abs(after))
    return _SHARE_OF_GAP * min(gaps, default=1)


def _bin_edges(plot: AnyPlot, numbers: Floats, bins: int | ArrayLike) -> Floats:
    if isinstance(bins, (int, np.integer)):
        if not 1 <= bins <= _MOST_BINS:
            raise FigureError(f"`bins` must be from 1 to {_MOST_BINS}, or a list of edges, not {bins}.")
        low, high = plot.x.span([numbers], margin_share=0)
        if plot.x.log:
            # Going through logarithms must not round the outermost values out of the bins.
            return np.geomspace(low * (1 - 1e-12), high * (1 + 1e-12), int(bins) + 1)
        return np.linspace(low, high, int(bins) + 1)
    (edges,) = checks.columns(bins=bins)
    if not (len(edges) > 1 and np.isfinite(edges).all() and (np.diff(edges) > 0).all()):
        raise FigureError(f"`bins` must be a whole number, or two or more rising edges, not {bins!r:.60}.")
    return edges


def _add_bars(
    plot: AnyPlot,
    starts: Floats,
    ends: Floats,
    places: Floats,
    values: Floats,
    styles: list[str],
    words: list[str],
    horizontal: bool,
    link: str | None,
) -> AnyPlot:
    order = -1 if horizontal else 1

    def draw(area: PlotArea) -> DrawnMark:
        feet = np.full(len(places), (area.x if horizontal else area.y).clamp(0))
        corners = area.place(*(starts, feet)[::order]), area.place(*(ends, values)[::order])
        drawn = draw_boxes(area, *corners, styles, link)
        tips = area.place(*(places, values)[::order]).tolist()
        beyond = [
            pointer_at_edge(area, x, y) for x, y in tips if not area.holds(x, y) and not math.isnan(x + y)
        ]
        sides = ("right", "left") if horizontal else ("above", "below")
        tags = [
            Label(text, *area.nearest(*tip), INK, sides[value < 0], 4)
            for text, tip, value in zip(words, tips, values.tolist(), strict=True)
            if text
        ]
        markup = drawn.markup + svg.paths((f'fill="{INK}"', data) for data in beyond)
        return DrawnMark(markup, drawn.obstacles, tags, bool(beyond))

    across, along_bars = np.concatenate([starts, ends]), np.concatenate([values, [0]])
    return plot.add(draw, along_bars, across) if horizontal else plot.add(draw, across, along_bars)
