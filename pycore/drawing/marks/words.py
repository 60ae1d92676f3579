"""Words on a plot: labels that find their own place, notes in a corner, fixed text and named nodes."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import Point
from pycore.drawing.colours import GROUND, INK, Colour, Colours, paint, paints
from pycore.drawing.labels import SIDES
from pycore.drawing.plot_area import DrawnMark, Label, Obstacles, PlotArea

_CORNERS = {
    "top left": "below right",
    "top": "below",
    "top right": "below left",
    "bottom left": "above right",
    "bottom": "above",
    "bottom right": "above left",
}
_ANCHORS = {"left": ("start", 0.0), "centre": ("middle", 0.5), "right": ("end", 1.0)}
_NODE_RADIUS = 17.0
_RING = np.array(
    [(math.cos(turn * math.pi / 6), math.sin(turn * math.pi / 6)) for turn in range(12)] + [(0, 0)]
)


def label(
    plot: AnyPlot, words: str, at: Point, *, colour: Colour = "ink", side: str | None = None
) -> AnyPlot:
    """Words near a point, moved as needed to stay clear of everything else. `side` is a preference."""
    checks.text("words", words)
    place, fill = checks.point("at", at), paint(colour)
    if side is not None:
        checks.one_of("side", side, SIDES)

    def draw(area: PlotArea) -> DrawnMark:
        return DrawnMark("", labels=[Label(words, *area.nearest(*area.place_one(place)), fill, side, 9)])

    return plot.add(draw)


def note(plot: AnyPlot, words: str, corner: str = "top left", *, colour: Colour = "soft") -> AnyPlot:
    """Words in a corner of the plot, or at the middle of its top or bottom."""
    checks.text("words", words)
    side, fill = _CORNERS[checks.one_of("corner", corner, _CORNERS)], paint(colour)

    def draw(area: PlotArea) -> DrawnMark:
        left, top, right, bottom = area.box
        x = ((left + right) / 2, left + 6, right - 6)[SIDES[side][0]]
        return DrawnMark(
            "", labels=[Label(words, x, top + 3 if "top" in corner else bottom - 4, fill, side, 0)]
        )

    return plot.add(draw)


def text(
    plot: AnyPlot, words: str, at: Point, *, colour: Colour = "ink", align: str = "centre", bold: bool = False
) -> AnyPlot:
    """Words at exactly this place. `align` says which part of them sits on it: left, centre or right."""
    checks.text("words", words)
    place, fill = checks.point("at", at), paint(colour)
    anchor, share = _ANCHORS[checks.one_of("alignment", align, _ANCHORS)]

    def draw(area: PlotArea) -> DrawnMark:
        x, y = area.place_one(place)
        if not (area.holds(x, y) and area.layout.has_text):
            return DrawnMark("")
        font, (left, _, right, _) = area.layout.font, area.box
        lines = svg.wrap(words, font, right - left)
        width = max(svg.text_width(line, font) for line in lines)
        x = min(max(x, left + share * width), right - (1 - share) * width)
        heights = [y + (row - (len(lines) - 1) / 2) * font * svg.LINE_HEIGHT for row in range(len(lines))]
        rows = zip(lines, heights, strict=True)
        markup = "".join(svg.text(line, x, height, fill, anchor, bold) for line, height in rows)
        across = [x - share * width + step for step in range(0, int(width) + 6, 6)]
        return DrawnMark(
            markup,
            Obstacles(lambda: np.array([(a, h + dy) for a in across for h in heights for dy in (-5, 5)])),
        )

    return plot.add(draw, np.array(place[:1]), np.array(place[1:]))


def texts(
    plot: AnyPlot,
    x: ArrayLike,
    y: ArrayLike,
    words: Sequence[str],
    *,
    colour: Colours = "ink",
    align: str = "centre",
    bold: bool = False,
) -> AnyPlot:
    """A short text at each of many places, such as the letters of a word. None is wrapped or moved."""
    xs, ys = checks.columns(x=x, y=y)
    lines, fills = checks.texts("words", words, len(xs)), paints(colour, len(xs))
    anchor, _ = _ANCHORS[checks.one_of("alignment", align, _ANCHORS)]

    def draw(area: PlotArea) -> DrawnMark:
        positions = area.place(xs, ys)
        shown = area.holds(*positions.T) & area.layout.has_text
        rows = zip(lines, positions.tolist(), fills, shown.tolist(), strict=True)
        markup = "".join(svg.text(line, x, y, fill, anchor, bold) for line, (x, y), fill, on in rows if on)
        return DrawnMark(markup, Obstacles(lambda: positions[shown]))

    return plot.add(draw, xs, ys)


def nodes(
    plot: AnyPlot,
    x: ArrayLike,
    y: ArrayLike,
    names: Sequence[str] | None = None,
    *,
    colour: Colours = "model",
    size: float = 1,
    fill: ArrayLike = 0.12,
    link: str | None = None,
) -> AnyPlot:
    """Circles with a short name inside, for diagrams. `fill`, from 0 to 1, is how strongly each is tinted."""
    xs, ys, tints = checks.columns(x=x, y=y, fill=fill)
    words, colours = checks.texts("names", names, len(xs)), paints(colour, len(xs))
    radius = _NODE_RADIUS * checks.finite("size", size)

    def draw(area: PlotArea) -> DrawnMark:
        positions, markup = area.place(xs, ys), []
        rows = zip(positions.tolist(), words, colours, tints.tolist(), strict=True)
        for index, ((cx, cy), name, edge, tint) in enumerate(rows):
            if not area.holds(cx, cy):
                continue
            circle = f'<circle cx="{cx:.1f}" cy="{cy:.1f}" r="{radius:.1f}"'
            # A name must stay readable on its tint.
            strength = min(max(0.0, tint), 1.0) * (0.55 if name else 1)
            style = f'fill="{edge}" fill-opacity="{strength:.2f}" {svg.stroke(edge, 1.6)}'
            markup.append(f'{circle} fill="{GROUND}"/>{circle} {style}{svg.linked(link, index)}/>')
            if name and area.layout.has_text:
                markup.append(svg.text(name, cx, cy, INK, bold=True))
        return DrawnMark(
            "".join(markup), Obstacles(lambda: (positions + radius * _RING[:, None, :]).reshape(-1, 2))
        )

    return plot.add(draw, xs, ys)
