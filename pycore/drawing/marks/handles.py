"""Marks that the reader moves or draws on. Each serves mouse, touch, keys and screen readers."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.canvas import AnyPlot
from pycore.drawing.checks import FigureError, Point
from pycore.drawing.colours import GROUND, Colour, paint
from pycore.drawing.grips import DIRECTIONS, Changes, Handle, Pad, Picker, Stroke, pen_width
from pycore.drawing.marks.points import pointer_at_edge
from pycore.drawing.plot_area import DrawnMark, Obstacles, PlotArea

_AROUND = np.array([(x, y) for x in (-10, -5, 0, 5, 10) for y in (-10, -5, 0, 5, 10) if abs(x) + abs(y) < 20])


def handle(
    plot: AnyPlot,
    name: str,
    at: Point,
    drag: Callable[[float, float], Changes],
    *,
    along: str = "both",
    step: float | None = None,
    colour: Colour = "model",
    says: str | None = None,
) -> AnyPlot:
    """A point to drag. `drag(x, y)` returns the changes that moving it there makes to the state.

    An arrow key moves it by `step`, and by ten steps with Shift. A screen reader reads `name` and `says`.
    """
    place, fill = checks.point("at", at), paint(colour)
    _add(plot, Handle(name, place, checks.callback("drag", drag, ("x", "y")), along, step, says))

    def draw(area: PlotArea) -> DrawnMark:
        wanted = area.place_one(place)
        x, y = area.nearest(*wanted)
        circle = f'<circle cx="{x:.1f}" cy="{y:.1f}"'
        halo = f'{circle} r="13" fill="{fill}" fill-opacity=".18"/>'
        if on_plot := area.holds(*wanted):
            knob = f'{circle} r="6.5" fill="{fill}" {svg.stroke(GROUND, 2)}/>'
        else:
            knob = f'<path d="{pointer_at_edge(area, *wanted)}" fill="{fill}" {svg.stroke(fill, 2)}/>'
        return DrawnMark(halo + knob, Obstacles(lambda: _AROUND + np.array((x, y))), off_plot=not on_plot)

    return plot.add(draw, np.array(place[:1]), np.array(place[1:]), on_top=True)


def drag_line(
    plot: AnyPlot,
    name: str,
    start: Point,
    end: Point,
    drag: Callable[[float, float], Changes],
    *,
    along: str = "both",
    step: float | None = None,
    says: str | None = None,
) -> AnyPlot:
    """Let the reader take hold anywhere from `start` to `end`, over a line that you draw.

    `drag(dx, dy)` returns the changes for a move of that size from where it was picked up.
    """
    ends = checks.point("start", start), checks.point("end", end)
    middle = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
    _add(plot, Handle(name, middle, checks.callback("drag", drag, ("dx", "dy")), along, step, says, ends))
    return plot


def pad(
    plot: AnyPlot,
    name: str,
    strokes: Sequence[Sequence[Point]],
    draw: Callable[[Stroke], Changes],
    *,
    colour: Colour = "ink",
    pen: float = 0.07,
) -> AnyPlot:
    """Make the plot a drawing pad that shows `strokes`. `pen` is the pen's share of the pad's width.

    `draw(stroke)` gets each finished stroke, a tuple of (x, y), and returns the changes to the state.
    """
    ink = paint(colour)
    lines = [checks.numbers("strokes", stroke) for stroke in strokes]
    if any(line.ndim != 2 or line.shape[1] != 2 for line in lines):
        raise FigureError("`strokes` must be a list of strokes, each a list of (x, y).")
    plot.grips.append(
        Pad(
            checks.text("name", name),
            checks.callback("draw", draw, ("stroke",)),
            checks.finite("pen", pen),
            ink,
        )
    )

    def show(area: PlotArea) -> DrawnMark:
        left, top, right, bottom = area.box
        size = f'x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}"'
        border = f'<rect {size} rx="6" {svg.stroke(paint("soft"), 1.2, dashed=True)}/>'
        # "h0" gives a stroke of one point a length, so that it shows as a dot.
        data = "".join(svg.polyline(area.place(line[:, 0], line[:, 1])) + "h0" for line in lines)
        return DrawnMark(
            border + area.clipped(f'<path d="{data}" {svg.stroke(ink, pen_width(area, pen))}/>', bleed=0)
        )

    return plot.add(show)


def picker(
    plot: AnyPlot,
    name: str,
    x: ArrayLike,
    y: ArrayLike,
    pick: Callable[[int], Changes],
    chosen: int = 0,
    *,
    says: str | None = None,
) -> AnyPlot:
    """Let the reader point at one of the places (x, y), over marks that you draw.

    `pick(index)` returns the changes for the place nearest the pointer. Arrow keys move on from `chosen`.
    """
    xs, ys = checks.columns(x=x, y=y)
    checks.text("name", name)
    checks.callback("pick", pick, ("index",))
    if says is not None:
        checks.text("says", says)
    if len(xs):
        if chosen not in range(len(xs)):
            raise FigureError(f"`chosen` must be a whole number from 0 to {len(xs) - 1}, not {chosen!r:.60}.")
        plot.grips.append(Picker(name, xs, ys, pick, int(chosen), says))
    return plot.add(None, xs, ys)


def _add(plot: AnyPlot, grip: Handle) -> None:
    checks.text("name", grip.name)
    checks.one_of("direction", grip.along, DIRECTIONS)
    if grip.step is not None:
        checks.positive("step", grip.step)
    if grip.says is not None:
        checks.text("says", grip.says)
    plot.grips.append(grip)
