"""What a reader can take hold of on a plot, and how a movement becomes a change of state.

The page lays an invisible element over each grip. It reports movements in the picture's coordinates,
and only these classes know the data's.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pycore.drawing.axis import Scale, round_step
from pycore.drawing.checks import Floats, Point
from pycore.drawing.plot_area import PlotArea
from pycore.formatting import format_number

Changes = Mapping[str, Any] | None
Stroke = tuple[Point, ...]
DIRECTIONS = ("x", "y", "both")


class Handle(NamedTuple):
    """A point, or with `ends` a line, that slides along x, y or both."""

    name: str
    at: Point
    respond: Callable[[float, float], Changes]
    along: str
    step: float | None
    says: str | None
    ends: tuple[Point, Point] | None = None

    def describe(self, area: PlotArea) -> dict[str, Any]:
        # Its function is new in each picture, and would keep the last one's data alive.
        return _described(self._replace(respond=_no_changes), area)

    def _describe(self, area: PlotArea) -> dict[str, Any]:
        x, y = self._position(area)
        place: dict[str, Any] = {"kind": "point", "box": [x, y, x, y]}
        if self.ends:
            piece = area.cut(*map(area.place_one, self.ends)) or ((x, y), (x, y))
            place = {"kind": "line", "box": [*piece[0], *piece[1]]}
        place["box"] = [round(edge, 1) for edge in place["box"]]
        scale, value = (area.y, self.at[1]) if self.along == "y" else (area.x, self.at[0])
        spoken = self.at if self.along == "both" else (value,)
        now = min(max(scale.low, value), scale.high)
        return place | {
            "name": self.name,
            "along": self.along,
            "range": [float(f"{number:.6g}") for number in (scale.low, now, scale.high)],
            "says": self.says or ", ".join(format_number(float(f"{number:.3g}")) for number in spoken),
        }

    def dragged(self, area: PlotArea, dx: float, dy: float) -> Changes:
        x, y = self._position(area)
        x, y = area.nearest(x + dx, y + dy)
        return self._moved_to(area, area.x.value(x), area.y.value(y))

    def nudged(self, area: PlotArea, right: float, up: float) -> Changes:
        """Move by so many steps. Along one axis, both pairs of arrow keys work, as on any slider."""
        if self.along != "both":
            right = up = right + up
        x, y = self._anchor(area)
        return self._moved_to(area, self._stepped(area.x, x, right), self._stepped(area.y, y, up))

    def _stepped(self, scale: Scale, value: float, steps: float) -> float:
        value = scale.clamp(value)
        if scale.log:
            return float(value * (scale.high / scale.low) ** (max(min(steps, 100), -100) / 100))
        return value + steps * (self.step or round_step((scale.high - scale.low) / 200))

    def _moved_to(self, area: PlotArea, x: float, y: float) -> Changes:
        from_x, from_y = self._anchor(area)
        x = from_x if self.along == "y" else _tidy(area.x.clamp(x))
        y = from_y if self.along == "x" else _tidy(area.y.clamp(y))
        return self.respond(_tidy(x - from_x), _tidy(y - from_y)) if self.ends else self.respond(x, y)

    def _anchor(self, area: PlotArea) -> Point:
        """The point that a move keeps on the plot. For a line, it is the middle of what can be seen."""
        if self.ends and (piece := area.cut(*map(area.place_one, self.ends))):
            (x0, y0), (x1, y1) = piece
            return _tidy(area.x.value((x0 + x1) / 2)), _tidy(area.y.value((y0 + y1) / 2))
        return self.at

    def _position(self, area: PlotArea) -> Point:
        return area.nearest(*area.place_one(self._anchor(area)))


_described = lru_cache(maxsize=64)(Handle._describe)  # of many handles, one moves at a time


def _no_changes(x: float, y: float) -> Changes:
    return None


class Pad(NamedTuple):
    """The whole plot, as a surface to draw on."""

    name: str
    respond: Callable[[Stroke], Changes]
    pen: float
    ink: str

    def describe(self, area: PlotArea) -> dict[str, Any]:
        box = [round(edge, 1) for edge in area.box]
        return {
            "kind": "pad",
            "name": self.name,
            "box": box,
            "pen": pen_width(area, self.pen),
            "ink": self.ink,
        }

    def stroked(self, area: PlotArea, positions: Sequence[Sequence[float]]) -> Changes:
        on_pad = (area.nearest(x, y) for x, y in positions)
        return self.respond(
            tuple((area.x.clamp(area.x.value(x)), area.y.clamp(area.y.value(y))) for x, y in on_pad)
        )


class Picker(NamedTuple):
    """The whole plot, as a surface on which to point at one of some places."""

    name: str
    x: Floats
    y: Floats
    respond: Callable[[int], Changes]
    chosen: int
    says: str | None

    def describe(self, area: PlotArea) -> dict[str, Any]:
        return {
            "kind": "picker",
            "name": self.name,
            "box": [round(edge, 1) for edge in area.box],
            "along": "both",
            "range": [0, self.chosen, len(self.x) - 1],
            "says": self.says or str(self.chosen + 1),
        }

    def pointed(self, area: PlotArea, x: float, y: float) -> Changes:
        return self._pick(np.hypot(*(area.place(self.x, self.y) - (x, y)).T))

    def nudged(self, area: PlotArea, right: float, up: float) -> Changes:
        """Move by so many places. In a single row or column, both pairs of arrow keys work."""
        across, down = (area.place(self.x, self.y) - area.place_one(self._at())).T.round(1)
        if not across.any() or not down.any():
            right, up = (right + up, 0) if across.any() else (0, right + up)
        steps, ahead, aside = (right, across, down) if right else (-up, down, across)
        ahead = ahead * np.sign(steps)
        # Left and right keep to their row, where there is one. Up and down go to the next row.
        in_row = right and np.count_nonzero(aside == 0) > 1
        open_to_it = (ahead > 0) & (aside == 0 if in_row else True)
        if not open_to_it.any():
            return None
        distance = sorted(set(ahead[open_to_it].tolist()))[: max(1, int(abs(steps)))][-1]
        return self._pick(np.where(open_to_it & (ahead == distance), np.abs(aside), np.inf))

    def _at(self) -> Point:
        return self.x[self.chosen], self.y[self.chosen]

    def _pick(self, distances: Floats) -> Changes:
        index = int(np.where(np.isnan(distances), np.inf, distances).argmin())
        return None if index == self.chosen else self.respond(index)


def pen_width(area: PlotArea, share: float) -> float:
    return round(share * (area.x.end - area.x.start), 1)


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")


Grip = Handle | Pad | Picker
