"""A plot: two axes, and the marks drawn on them in data coordinates."""

from copy import copy
from typing import Self

from pycore.drawing import checks, svg
from pycore.drawing.axis import Axis
from pycore.drawing.canvas import Canvas
from pycore.drawing.checks import FigureError
from pycore.drawing.colours import INK
from pycore.drawing.grid_and_ticks import PlotSpec, fit
from pycore.drawing.labels import place_labels
from pycore.drawing.marks import bars as bar_marks
from pycore.drawing.marks import fields, handles, lines, pixels, shapes, words
from pycore.drawing.marks import points as dots
from pycore.drawing.panel import DrawnPanel, Panel, Slot
from pycore.drawing.plot_area import Draw, DrawnMark, PlotArea, Sampled
from pycore.drawing.render_cache import RenderCache
from pycore.drawing.scene import Scene

_SWATCH_ROOM = 24


class Plot(Canvas):
    """Marks are drawn in the order they are added, with handles and labels on top.

    `equal` gives both axes one scale. `height` multiplies the usual height, and `width` is the plot's
    share of a row. `axes=False` hides both axes, for a diagram.
    """

    def __init__(
        self,
        x: Axis | str = "",
        y: Axis | str = "",
        *,
        title: str = "",
        equal: bool = False,
        axes: bool = True,
        grid: bool = True,
        height: float = 1,
        width: float = 1,
    ) -> None:
        super().__init__(_axis("x", x, axes), _axis("y", y, axes), equal, title, width)
        self.grid, self.height = grid, checks.finite("height", height)
        if not 0.1 <= height <= 4:
            raise FigureError(f"`height` multiplies the usual height: give 0.1 to 4, not {height}.")
        if equal and (self.x.log or self.y.log):
            raise FigureError("A plot with a log axis cannot be `equal`.")

    points = dots.points
    path = lines.path
    curve = lines.curve
    line = lines.line
    rule = lines.rule
    segments = lines.segments
    arrow = lines.arrow
    rectangles = shapes.rectangles
    squares = shapes.squares
    bars = bar_marks.bars
    histogram = bar_marks.histogram
    area = shapes.area
    polygon = shapes.polygon
    contour = fields.contour
    regions = fields.regions
    image = pixels.image
    label = words.label
    note = words.note
    text = words.text
    texts = words.texts
    nodes = words.nodes
    handle = handles.handle
    drag_line = handles.drag_line
    pad = handles.pad
    picker = handles.picker

    def header(self, slot: Slot) -> tuple[str, float]:
        markup, height = super().header(slot)
        if not (self._legend and slot.layout.has_text):
            return markup, height
        font, across = slot.layout.font, 0.0
        row_height = font * svg.LINE_HEIGHT + 2
        for name, swatch in self._legend.items():
            needs = _SWATCH_ROOM + svg.text_width(name, font)
            if across and across + needs > slot.width:
                across, height = 0.0, height + row_height
            x, y = slot.left + across, slot.top + height + row_height / 2
            markup += f'<g transform="translate({x:.1f} {y:.1f})">{swatch}</g>'
            markup += svg.text(name, x + _SWATCH_ROOM, y, INK, "start")
            across += needs + 10
        return markup, height + row_height + 5

    def render(self, slot: Slot, cache: RenderCache, reference: Panel | None = None) -> DrawnPanel:
        other = reference if isinstance(reference, Plot) else None
        xs, ys = (self.xs + other.xs, self.ys + other.ys) if other else (self.xs, self.ys)
        spec = PlotSpec(self.x, self.y, self.x.span(xs), self.y.span(ys), self.height, self.equal, self.grid)
        area, axes, height = cache.get(fit, spec, slot)
        drawn = [_draw(mark, area, cache) for mark in self._marks + self._top_marks]
        parts = [*axes, *(mark.markup for mark in drawn)]
        if other:
            # Over the marks, so that a bar cannot hide it, and under the handles.
            theirs = (_draw(mark, area, cache).markup for mark in other._marks)
            differing = "".join(markup for markup in theirs if markup not in parts)
            parts.insert(len(axes) + len(self._marks), svg.faint(differing))
        labels = [label for mark in drawn for label in mark.labels]
        if labels and slot.layout.has_text:
            obstacles = [mark.obstacles for mark in drawn if mark.obstacles is not None]
            parts.append(cache.get(place_labels, labels, obstacles, area))
        return DrawnPanel(
            parts, height, [(grip, area) for grip in self.grips], any(mark.off_plot for mark in drawn)
        )

    def emptied(self) -> Self:
        empty = copy(self)
        empty._marks, empty._top_marks, empty.grips = [], [], []
        return empty

    def _repr_svg_(self) -> str:
        return Scene(self).to_svg()


def _draw(mark: Draw | Sampled, area: PlotArea, cache: RenderCache) -> DrawnMark:
    if isinstance(mark, Sampled):
        return cache.get(mark.draw, area, mark.sample(area))
    return cache.get(mark, area)


def _axis(name: str, given: Axis | str, shown: bool) -> Axis:
    axis = Axis(given) if isinstance(given, str) else given
    if not isinstance(axis, Axis):
        raise FigureError(
            f'`{name}` must be a title or an Axis, such as Axis("time", 0, 10), not {given!r:.60}.'
        )
    return axis if shown else Axis(axis.title, axis.low, axis.high, log=axis.log, hidden=True)
