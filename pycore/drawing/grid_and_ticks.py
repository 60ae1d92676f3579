"""Fits a plot's area into its slot, and draws the grid, the ticks and the titles around it."""

from itertools import pairwise
from typing import NamedTuple

from pycore.drawing import svg
from pycore.drawing.axis import Axis, Scale, Ticks
from pycore.drawing.checks import Point
from pycore.drawing.colours import RULE, SOFT
from pycore.drawing.panel import Slot
from pycore.drawing.plot_area import PlotArea

_EDGE = 14.0  # room for a handle that sits on the edge
_TICK_ROOM = 38.0


class PlotSpec(NamedTuple):
    """Everything that decides where a plot's area lies."""

    x: Axis
    y: Axis
    x_span: Point
    y_span: Point
    height: float
    equal: bool
    grid: bool


def fit(plot: PlotSpec, slot: Slot) -> tuple[PlotArea, tuple[str, str], float]:
    """The area, the markup of its axes, and the height of the whole with its header.

    The words under the plot are a part of their own, which stays when only the y axis is stretched.
    """
    layout, x, y = slot.layout, plot.x, plot.y
    font, show_x, show_y = layout.font, layout.has_text and not x.hidden, layout.has_text and not y.hidden
    height = layout.plot_height if slot.alone else layout.shared_height
    height *= plot.height if layout.has_text else 1
    usual_margin = _TICK_ROOM if show_y else _EDGE if plot.y.title or not plot.equal else 4
    right_margin = _EDGE if usual_margin > 4 else 4

    (x_low, x_high), (y_low, y_high) = plot.x_span, plot.y_span
    fixed_shape = plot.equal and None not in (x.low, x.high, y.low, y.high)
    ratio = (y_high - y_low) / (x_high - x_low)
    if fixed_shape:
        height = min(
            height * (1.2 if layout.has_text else 1), (slot.width - usual_margin - right_margin) * ratio
        )
    y_ticks = y.ticks_between(y_low, y_high, int(height / 38))
    widest = max((svg.text_width(words, font) for _, words in y_ticks), default=0) if show_y else 0
    margin = min(max(usual_margin, widest + 9), slot.width / 2)
    left, width = slot.left + margin, slot.width - margin - right_margin
    top = slot.top + slot.header + (font + 8 if show_y and y.title else 0) + (9 if show_y else right_margin)
    bottom = top + height

    if fixed_shape and height / ratio < width:
        left, width = left + (width - height / ratio) / 2, height / ratio
    elif plot.equal:
        per_pixel = max((x_high - x_low) / width, (y_high - y_low) / height)
        x_low, x_high = _widened(x_low, x_high, per_pixel * width)
        y_low, y_high = _widened(y_low, y_high, per_pixel * height)
        y_ticks = y.ticks_between(y_low, y_high, int(height / 38))
    area = PlotArea(
        Scale(x_low, x_high, left, left + width, x.log), Scale(y_low, y_high, bottom, top, y.log), layout
    )

    x_ticks = _x_ticks(x, area)
    markup = _lines(plot, area, x_ticks, y_ticks)
    below, under = right_margin, ""
    if show_y:
        markup += "".join(svg.text(words, left - 7, area.y.place(at), SOFT, "end") for at, words in y_ticks)
        markup += (
            svg.text(y.title, left - margin + 1, top - font / 2 - 12, SOFT, "start", bold=True)
            if y.title
            else ""
        )
    if show_x:
        below = font + 10
        for at, words in x_ticks:
            half = svg.text_width(words, font) / 2
            centre = min(max(area.x.place(at), slot.left + half), slot.left + slot.width - half)
            under += svg.text(words, centre, bottom + font / 2 + 7, SOFT)
        for line in svg.wrap(x.title, font * 1.04, width) if x.title else ():
            under += svg.text(line, left + width / 2, bottom + below + font / 2 + 1, SOFT, bold=True)
            below += font * svg.LINE_HEIGHT + 1
    return area, (markup, under), bottom + below - slot.top


def _widened(low: float, high: float, span: float) -> Point:
    extra = max(span - (high - low), 0) / 2
    return (low, high) if extra < 1e-9 * span else (low - extra, high + extra)


def _x_ticks(axis: Axis, area: PlotArea) -> Ticks:
    """As many ticks as there is room to label."""
    scale, font = area.x, area.layout.font
    most = min(int((scale.end - scale.start) / 42), 11)
    ticks = axis.ticks_between(scale.low, scale.high, most)
    while axis.ticks is None and most > 2 and _crowded(ticks, scale, font):
        most -= 1
        ticks = axis.ticks_between(scale.low, scale.high, most)
    stride = next((n for n in range(1, len(ticks)) if not _crowded(ticks[::n], scale, font)), len(ticks) or 1)
    return ticks[::stride]


def _crowded(ticks: Ticks, scale: Scale, font: float) -> bool:
    return any(
        abs(scale.place(b) - scale.place(a)) < svg.text_width(one + other, font) / 2 + 5
        for (a, one), (b, other) in pairwise(ticks)
    )


def _lines(plot: PlotSpec, area: PlotArea, x_ticks: Ticks, y_ticks: Ticks) -> str:
    left, top, right, bottom = area.box
    faint, firm = svg.stroke(RULE, 1, opacity=0.7), svg.stroke(SOFT, 1, opacity=0.6)
    pieces = []
    if plot.grid:
        pieces += [(faint, f"M{left:.1f} {area.y.place(at):.1f}H{right:.1f}") for at, _ in y_ticks]
        if plot.x.ticks is None:
            pieces += [(faint, f"M{area.x.place(at):.1f} {top:.1f}V{bottom:.1f}") for at, _ in x_ticks]
    if not plot.x.hidden:
        pieces.append((firm, f"M{left:.1f} {bottom:.1f}H{right:.1f}"))
        if area.y.low < 0 < area.y.high and plot.grid and not plot.y.hidden:
            pieces.append(
                (svg.stroke(SOFT, 1, opacity=0.3), f"M{left:.1f} {area.y.place(0):.1f}H{right:.1f}")
            )
    if not plot.y.hidden and not plot.grid:
        pieces.append((firm, f"M{left:.1f} {top:.1f}V{bottom:.1f}"))
    if not plot.y.hidden:
        pieces += [(firm, f"M{area.x.place(at):.1f} {bottom:.1f}v4") for at, _ in x_ticks]
    return svg.paths(pieces)
