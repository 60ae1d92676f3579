"""Finds each label a place near its point: on the plot, and clear of marks and of other labels."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

import numpy as np

from pycore.drawing import svg
from pycore.drawing.checks import Point
from pycore.drawing.plot_area import Label, Obstacles, PlotArea

SIDES = {
    "above": (0, -1),
    "right": (1, 0),
    "below": (0, 1),
    "left": (-1, 0),
    "above right": (1, -1),
    "above left": (-1, -1),
    "below right": (1, 1),
    "below left": (-1, 1),
}
_EXTRA_GAPS = (0, 8, 26, 52)
Box = tuple[float, float, float, float]  # its centre, half its width and half its height


def place_labels(labels: Sequence[Label], obstacles: Sequence[Obstacles], area: PlotArea) -> str:
    """Earlier labels choose first. One that ends up far from its point gets a leader line."""
    left, _, right, _ = area.box
    font, board, markup = area.layout.font, _Board(labels, obstacles, area), []
    for label in labels:
        lines = svg.wrap(label.words, font, right - left - 8)
        width = max([svg.text_width(line, font) for line in lines])
        half = width / 2 + 1, len(lines) * font * svg.LINE_HEIGHT / 2
        markup.append(_write(label, lines, board.take_place(label, *half), half, font))
    return "".join(markup)


@cache
def _candidates(side: str | None) -> list[tuple[float, int, int, int, int]]:
    """The places around a point, best first: each one's cost, its rank in a tie, its way and extra gap."""
    places = [(x, y, extra) for extra in _EXTRA_GAPS for x, y in SIDES.values()]
    costs = [0.06 * extra + 0.01 * rank for rank, (_, _, extra) in enumerate(places)]
    if side:
        across, down = SIDES[side]
        costs = [
            c + 0.7 * (abs(x - across) + abs(y - down)) for c, (x, y, _) in zip(costs, places, strict=True)
        ]
    return sorted((costs[rank], rank, *place) for rank, place in enumerate(places))


class _Board:
    """What a label keeps clear of: marks, the points that labels name, and the labels placed so far."""

    def __init__(self, labels: Sequence[Label], obstacles: Sequence[Obstacles], area: PlotArea) -> None:
        named = np.array([(label.x, label.y) for label in labels if label.gap]).reshape(-1, 2)
        x, y = np.concatenate([*(each.positions for each in obstacles), named]).T
        order = x.argsort()
        self._xs, self._ys, self._edges = x[order].data, y[order], area.box
        self._taken: list[Box] = []

    def take_place(self, label: Label, half_width: float, half_height: float) -> Point:
        """The centre of the cheapest place. Most labels get their first choice, so few others are tried."""
        left, top, right, bottom = self._edges
        best = math.inf, 0, label.x, label.y
        for cost, rank, across, down, extra in _candidates(label.side):
            if cost > best[0] + 1e-4:
                break
            reach = (label.gap + extra) / math.hypot(across, down)
            wanted_x, wanted_y = (
                label.x + across * (reach + half_width),
                label.y + down * (reach + half_height),
            )
            x = min(max(wanted_x, left + 2 + half_width), right - half_width)
            y = min(max(wanted_y, top + half_height), bottom - 1 - half_height)
            cost += 0.01 * (abs(x - wanted_x) + abs(y - wanted_y))
            cost += 100 * self._overlaps(x, y, half_width + 3, half_height)
            if cost <= best[0] + 1e-4:
                cost += 3 * math.sqrt(self._covered(x, y, half_width + 2, half_height + 2))
                best = min(best, (round(cost, 4), rank, x, y))
        _, _, x, y = best
        self._taken.append((x, y, half_width, half_height))
        return x, y

    def _overlaps(self, x: float, y: float, across: float, down: float) -> int:
        return len(
            [1 for a, b, wide, high in self._taken if abs(a - x) < wide + across and abs(b - y) < high + down]
        )

    def _covered(self, x: float, y: float, across: float, down: float) -> int:
        first, last = bisect_left(self._xs, x - across), bisect_left(self._xs, x + across)
        return int(np.count_nonzero(abs(self._ys[first:last] - y) < down)) if first < last else 0


def _write(label: Label, lines: list[str], centre: Point, half: Point, font: float) -> str:
    (x, y), (half_width, half_height) = centre, half
    edge_x = min(max(label.x, x - half_width), x + half_width)
    edge_y = min(max(label.y, y - half_height), y + half_height)
    distance = ((edge_x - label.x) ** 2 + (edge_y - label.y) ** 2) ** 0.5
    markup = ""
    if label.gap and distance > label.gap + 14:
        share = label.gap * 0.8 / distance
        from_x, from_y = label.x + share * (edge_x - label.x), label.y + share * (edge_y - label.y)
        leader = f"M{from_x:.1f} {from_y:.1f} {edge_x:.1f} {edge_y:.1f}"
        markup = f'<path d="{leader}" {svg.stroke(label.fill, 0.8, opacity=0.6)}/>'
    # The width is an estimate, so the text is pinned at the end that faces its point.
    anchor = "middle"
    if label.x <= x - half_width + 1:
        anchor, x = "start", x - half_width + 1
    elif label.x >= x + half_width - 1:
        anchor, x = "end", x + half_width - 1
    for row, line in enumerate(lines):
        height = y - half_height + (row + 0.5) * font * svg.LINE_HEIGHT
        markup += svg.text(line, x, height, label.fill, anchor, bold=True, halo=True)
    return markup
