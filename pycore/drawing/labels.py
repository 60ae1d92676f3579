"""Finds each label a place near its point: on the plot, and clear of marks and of other labels."""

from collections.abc import Sequence

import numpy as np

from pycore.drawing import svg
from pycore.drawing.checks import Floats, Point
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
_DIRECTIONS = np.array([*SIDES.values()] * len(_EXTRA_GAPS), dtype=float)
_UNIT_DIRECTIONS = _DIRECTIONS / np.hypot(*_DIRECTIONS.T)[:, None]
_EXTRAS = np.repeat(_EXTRA_GAPS, len(SIDES))[:, None]
_BASE_COSTS = _EXTRAS[:, 0] * 0.06 + np.arange(len(_DIRECTIONS)) * 0.01
_COSTS = {side: _BASE_COSTS + 0.7 * np.abs(_DIRECTIONS - way).sum(axis=1) for side, way in SIDES.items()}


def place_labels(labels: Sequence[Label], obstacles: Sequence[Obstacles], area: PlotArea) -> str:
    """Earlier labels choose first. One that ends up far from its point gets a leader line."""
    left, top, right, bottom = area.box
    font = area.layout.font
    lines = [svg.wrap(label.words, font, right - left - 8) for label in labels]
    sizes = [
        (max([svg.text_width(line, font) for line in each]) / 2 + 1, len(each) * font * svg.LINE_HEIGHT / 2)
        for each in lines
    ]
    # Each array has a row for each label, then an entry for each candidate place, then x and y.
    halves, gaps = np.array(sizes)[:, None], np.array([label.gap for label in labels])[:, None, None]
    anchors = np.array([(label.x, label.y) for label in labels])[:, None]
    wanted = anchors + _UNIT_DIRECTIONS * (gaps + _EXTRAS) + _DIRECTIONS * halves
    least, most = np.array([(left + 2, top), (right, bottom - 1)])
    centres = np.minimum(np.maximum(wanted, least + halves), most - halves)

    blocked = np.concatenate([*(each.positions for each in obstacles), anchors[gaps[:, :, 0] != 0]])
    moved = np.abs(centres - wanted)
    costs = np.array([_COSTS.get(label.side or "", _BASE_COSTS) for label in labels])
    costs += 0.01 * (moved[..., 0] + moved[..., 1])
    costs += 3 * np.sqrt(_covered(centres, halves + 2, blocked, anchors, gaps))
    markup = []
    for row, label in enumerate(labels):
        centre = centres[row, costs[row].round(4).argmin()]
        markup.append(_write(label, lines[row], centre.tolist(), sizes[row], font))
        if row + 1 < len(labels):
            overlaps = np.abs(centres - centre) < halves + halves[row] + (3, 0)
            costs += 100 * (overlaps[..., 0] & overlaps[..., 1])
    return "".join(markup)


def _covered(centres: Floats, halves: Floats, blocked: Floats, anchors: Floats, gaps: Floats) -> Floats:
    """How many blocked positions each candidate box would cover."""
    reach = 2 * halves + gaps + _EXTRA_GAPS[-1]
    x, y = blocked[:, 0], blocked[:, 1]
    near = (np.abs(x - anchors[..., 0]) < reach[..., 0]) & (np.abs(y - anchors[..., 1]) < reach[..., 1])
    counts = np.empty(centres.shape[:2])
    for row, (half_width, half_height) in enumerate(halves[:, 0].tolist()):
        across, down = centres[row, :, :1] - x[near[row]], centres[row, :, 1:] - y[near[row]]
        counts[row] = np.add.reduce((np.abs(across) < half_width) & (np.abs(down) < half_height), 1)
    return counts


def _write(label: Label, lines: list[str], centre: list[float], half: Point, font: float) -> str:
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
