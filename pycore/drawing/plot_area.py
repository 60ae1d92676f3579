"""The rectangle that a plot's marks are drawn in, and what a drawn mark leaves behind."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pycore.drawing import svg
from pycore.drawing.axis import Scale
from pycore.drawing.checks import Floats, Point
from pycore.drawing.layouts import Layout

_FAR = 5000.0
_OBSTACLE_SPACING = 7.0


class Label(NamedTuple):
    """Text that waits to be given a free place near (x, y)."""

    words: str
    x: float
    y: float
    fill: str
    side: str | None = None
    gap: float = 8.0


class Obstacles:
    """The (n, 2) positions that labels keep clear of. They are only found for a plot that has labels."""

    def __init__(self, find: Callable[[], Floats]) -> None:
        self._find = find

    @cached_property
    def positions(self) -> Floats:
        return self._find()


class DrawnMark(NamedTuple):
    markup: str
    obstacles: Obstacles | None = None
    labels: Sequence[Label] = ()
    off_plot: bool = False


class PlotArea(NamedTuple):
    x: Scale
    y: Scale
    layout: Layout

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right, bottom."""
        return self.x.start, self.y.end, self.x.end, self.y.start

    @property
    def holding_box(self) -> tuple[float, float, float, float]:
        """The box, and half a pixel more for what lies on its edge."""
        return self.x.start - 0.5, self.y.end - 0.5, self.x.end + 0.5, self.y.start + 0.5

    def place(self, x: Floats, y: Floats) -> Floats:
        """The (n, 2) positions of data points."""
        if len(x) == 1:  # NumPy takes far longer over one number than Python does
            return np.array([(self.x.place(float(x[0])), self.y.place(float(y[0])))])
        positions = np.empty((len(x), 2))
        positions[:, 0], positions[:, 1] = self.x.place(x), self.y.place(y)
        return positions

    def place_one(self, at: Point) -> Point:
        return float(self.x.place(at[0])), float(self.y.place(at[1]))

    def holds(self, x: Any, y: Any) -> Any:
        """Whether a position, or each of an array of them, is on the plot."""
        left, top, right, bottom = self.holding_box
        return (x >= left) & (x <= right) & (y >= top) & (y <= bottom)

    def nearest(self, x: float, y: float) -> Point:
        """The closest position on the plot. What is not a number goes to the top left."""
        left, top, right, bottom = self.box
        return min(max(left, x), right), min(max(top, y), bottom)

    def clipped(self, markup: str, bleed: float = 1.5) -> str:
        """Cut off at the plot's edge. A nested <svg> does that with no id, so figures cannot clash."""
        return f"{_clipping_tag(*self.box, bleed)}{markup}</svg>"

    def cut(self, start: Sequence[float], end: Sequence[float]) -> tuple[Point, Point] | None:
        """The part of a segment that is on the plot, if any."""
        left, top, right, bottom = self.box
        (x, y), (far_x, far_y) = start, end
        if left <= x <= right and left <= far_x <= right and top <= y <= bottom and top <= far_y <= bottom:
            return (x, y), (far_x, far_y)
        backwards = abs(start[0]) + abs(start[1]) > abs(end[0]) + abs(end[1])
        # Measuring from the nearer end keeps the digits when the other is astronomically far.
        (x, y), (far_x, far_y) = (end, start) if backwards else (start, end)
        dx, dy, enters, leaves = far_x - x, far_y - y, 0.0, 1.0
        if not abs(dx) + abs(dy) < 1e305:
            return None
        for origin, change, low, high in (
            (x, dx, left - 0.01, right + 0.01),
            (y, dy, top - 0.01, bottom + 0.01),
        ):
            if change:
                one, other = (low - origin) / change, (high - origin) / change
                enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
            elif not low <= origin <= high:
                return None
        if enters > leaves:
            return None
        near, far = (
            self.nearest(x + enters * dx, y + enters * dy),
            self.nearest(x + leaves * dx, y + leaves * dy),
        )
        return (far, near) if backwards else (near, far)

    def trace(self, positions: Floats) -> str:
        """Path data through positions. It breaks at what is not a number, and stays true past the edge."""
        if len(positions) and np.abs(positions).max() < _FAR:
            return svg.polyline(positions)
        data, pen = [], ""
        for start, end in pairwise(positions.tolist()):
            if piece := self.cut(start, end):
                begins, ends = (f"{x:.1f} {y:.1f} " for x, y in piece)
                data.append(ends if begins == pen else f"M{begins}{ends}")
                pen = ends
        return "".join(data)


@lru_cache
def _clipping_tag(left: float, top: float, right: float, bottom: float, bleed: float) -> str:
    x, y, width, height = left - bleed, top - bleed, right - left + 2 * bleed, bottom - top + 2 * bleed
    size = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<svg role="none" {size} viewBox="{x:.1f} {y:.1f} {width:.1f} {height:.1f}">'


def within_reach(positions: Floats) -> Floats:
    """Corners of filled shapes, pulled in from distances that a browser cannot draw."""
    return np.minimum(np.maximum(positions, -_FAR), _FAR)


def along(starts: Floats, ends: Floats) -> Floats:
    """Positions a few pixels apart along segments, for labels to avoid."""
    changes = (ends - starts).ravel()
    sizes = abs(changes)
    longest = sizes.max(initial=0)
    if not longest < _FAR:
        lengths = sizes.reshape(-1, 2).max(axis=1)
        longest = lengths.max(initial=0, where=lengths < _FAR)
    count = min(int(min(longest, 700) / _OBSTACLE_SPACING), 1500 // max(len(starts), 1)) + 1
    shares = (np.arange(count + 1) / count)[:, None]
    return np.asarray(starts.ravel() + shares * changes).reshape(-1, 2)


Draw = Callable[[PlotArea], DrawnMark]


class Sampled(NamedTuple):
    """A mark made from an author's formula. That may read anything, so it is sampled for every picture."""

    sample: Callable[[PlotArea], Floats]
    draw: Callable[[PlotArea, Floats], DrawnMark]
