"""Finds each label a place near its point: on the plot, and clear of marks and of other labels."""

from collections.abc import Sequence

import numpy as np

from pycore.drawing import svg
from pycore.drawing.checks import Floats
from pycore.drawing.plot_area import Label, PlotArea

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
_DIRECTIONS = np.array([*SIDES.values()] * len(_EXTRA_GAPS), dtype=float)
_UNIT_DIRECTIONS = _DIRECTIONS / np.hypot(*_DIRECTIONS.T)[:, None]
_EXTRAS = np.repeat(_EXTRA_GAPS, len(SIDES))[:, None]
_BASE_COSTS = _EXTRAS[:, 0] * 0.06 + np.arange(len(_DIRECTIONS)) * 0.01
_COSTS = {side: _BASE_COSTS + 0.7 * np.abs(_DIRECTIONS - way).sum(axis=1) for side, way in SIDES.items()}


def place_labels(labels: Sequence[Label], obstacles: Sequence[Floats], area: PlotArea) -> str:
    """Earlier labels choose first. One that ends up far from its point gets a leader line."""
    left, top, right, bottom = area.box
    font, markup = area.layout.font, []
    blocked = np.concatenate(
        [*obstacles, [(label.x, label.y) for label in labels if label.gap] or np.empty((0, 2))]
    )
    taken: list[tuple[Floats, Floats]] = []
    for label in labels:
        lines = svg.wrap(label.words, font, right - left - 8)
        width = max(svg.text_width(line, font) for line in lines)
        half = np.array([width / 2 + 1, len(lines) * font * svg.LINE_HEIGHT / 2])
        anchor = np.array([label.x, label.y])
        wanted = anchor + _UNIT_DIRECTIONS * (label.gap + _EXTRAS) + _DIRECTIONS * half
        centres = np.minimum(
            np.maximum(wanted, half + np.array((left + 2, top))), np.array((right, bottom - 1)) - half
        )

        costs = _COSTS.get(label.side or "", _BASE_COSTS) + 0.01 * np.abs(centres - wanted).sum(axis=1)
        costs += 3 * np.sqrt(_covered(centres, half + 2, blocked, anchor, label.gap))
        for centre, other_half in taken:
            costs += 100 * (np.abs(centres - centre) < half + other_half + (3, 0)).all(axis=1)
        centre = centres[costs.round(4).argmin()]
        taken.append((centre, half))
        markup.append(_write(label, lines, centre.tolist(), half.tolist(), font))
    return "".join(markup)


def _covered(centres: Floats, half: Floats, blocked: Floats, anchor: Floats, gap: float) -> Floats:
    """How many blocked positions each candidate box would cover."""
    reach = 2 * half + gap + _EXTRA_GAPS[-1]
    x, y = blocked[:, 0], blocked[:, 1]
    near = (np.abs(x - anchor[0]) < reach[0]) & (np.abs(y - anchor[1]) < reach[1])
    inside = (np.abs(centres[:, :1] - x[near]) < half[0]) & (np.abs(centres[:, 1:] - y[near]) < half[1])
    return np.asarray(inside.sum(axis=1))


def _write(label: Label, lines: list[str], centre: list[float], half: list[float], font: float) -> str:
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
