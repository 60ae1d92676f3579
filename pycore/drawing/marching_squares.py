"""Marching squares: the closed outlines of the part of a grid that is above zero."""

from itertools import pairwise

import numpy as np

from pycore.drawing import svg
from pycore.drawing.checks import Floats

_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
# By a cell's corners (top left 1, top right 2, bottom right 4, bottom left 8): the edges where an outline
# enters and leaves it. All turn the same way, so that the pieces join end to start.
_PIECES = {
    1: [(_TOP, _LEFT)],
    2: [(_RIGHT, _TOP)],
    3: [(_RIGHT, _LEFT)],
    4: [(_BOTTOM, _RIGHT)],
    5: [(_TOP, _RIGHT), (_BOTTOM, _LEFT)],
    6: [(_BOTTOM, _TOP)],
    7: [(_BOTTOM, _LEFT)],
    8: [(_LEFT, _BOTTOM)],
    9: [(_TOP, _BOTTOM)],
    10: [(_LEFT, _TOP), (_RIGHT, _BOTTOM)],
    11: [(_RIGHT, _BOTTOM)],
    12: [(_LEFT, _RIGHT)],
    13: [(_TOP, _RIGHT)],
    14: [(_LEFT, _TOP)],
}
_MARGIN = 40.0


def outline(field: Floats, xs: Floats, ys: Floats) -> str:
    """Path data around where `field` (rows at `ys`, columns at `xs`, both rising) is positive.

    Outlines that reach the grid's edge close beyond it, where the plot clips them away.
    """
    rows, width = field.shape[0] + 2, field.shape[1] + 2
    padded = np.zeros((rows, width))
    padded[1:-1, 1:-1] = field
    values = padded.ravel()
    inside = (values > 0).view(np.uint8)
    # Cells that wrap from one row to the next lie wholly in the padding, so flat indices are safe.
    cases = inside[: -width - 1] + 2 * inside[1:-width] + 4 * inside[width + 1 :] + 8 * inside[width:-1]
    cells = np.flatnonzero((cases > 0) & (cases < 15))

    # Edge 2n runs right from grid point n, and edge 2n + 1 runs down from it.
    offsets = (0, 3, 2 * width, 1)
    following = {
        2 * cell + offsets[enters]: 2 * cell + offsets[leaves]
        for cell, case in zip(cells.tolist(), cases[cells].tolist(), strict=True)
        for enters, leaves in _PIECES[case]
    }
    edges, ends = [], [0]
    while following:
        edge = next(iter(following))
        while edge in following:
            edges.append(edge)
            edge = following.pop(edge)
        ends.append(len(edges))

    first, down = np.divmod(np.array(edges, dtype=int), 2)
    second = first + np.where(down, width, 1)
    share = values[first] / (values[first] - values[second])
    all_x = np.concatenate([xs[:1] - _MARGIN, xs, xs[-1:] + _MARGIN])
    all_y = np.concatenate([ys[:1] - _MARGIN, ys, ys[-1:] + _MARGIN])
    crossings = np.empty((len(edges), 2))
    crossings[:, 0] = all_x[first % width] * (1 - share) + all_x[second % width] * share
    crossings[:, 1] = all_y[first // width] * (1 - share) + all_y[second // width] * share
    return "".join(svg.polyline(crossings[start:end]) + "z" for start, end in pairwise(ends))
