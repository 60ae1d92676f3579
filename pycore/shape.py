"""The shape of a line's mean squared error: how sharply the bowl curves, and its rings."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from pycore import checks
from pycore.checks import Array, Numbers
from pycore.exact import best_fit, perpendicular
from pycore.models import SQUARED


class Curvature(NamedTuple):
    """How fast the gradient changes as w moves, in the bowl's gentlest direction and in its sharpest."""

    gentlest: float
    sharpest: float

    @property
    def edge(self) -> float:
        """The rate at which plain descent bounces for ever. Below it descent settles; above, it blows up."""
        return 2 / self.sharpest if self.sharpest else math.inf

    @property
    def stretch(self) -> float:
        """How many times longer than wide the bowl is. A round bowl has 1."""
        return math.sqrt(self.sharpest / self.gentlest) if self.gentlest else math.inf


def curvature(x: Numbers) -> Curvature:
    """How the mean squared error curves. It depends only on the inputs, and is the same at every w."""
    table = _table(x)
    sharpest = 2 * _largest_eigenvalue(table.T @ table / len(table))
    try:
        moves = _unit_moves(table)
    except ValueError:  # some mix of the columns is all zeros, and along it the floor is level
        return Curvature(0.0, sharpest)
    return Curvature(min(sharpest, 2 / _largest_eigenvalue(moves.T @ moves)), sharpest)


def loss_ring(height: float, x: Numbers, y: Numbers) -> Array:
    """One ring of the contour map for two parameters: rows of w, all with this mean squared error.

    It is exact, so it can draw a canyon too thin for any grid.
    """
    table = _table(x)
    if table.shape[1] != 2:
        raise ValueError(f"A ring needs two parameters, but x has {checks.count(table.shape[1], 'column')}.")
    best = best_fit(x, y)
    lowest = SQUARED.loss(best, x, y)
    radius = math.sqrt(checks.number("height", height, least=lowest) - lowest)
    return np.asarray(best + radius * _circle() @ _unit_moves(table))


@cache
def _circle() -> Array:
    turn = np.arange(72) * (2 * np.pi / 72)
    return np.column_stack([np.sin(turn), np.cos(turn)])


def _table(x: Numbers) -> Array:
    x = checks.inputs(checks.finite("x", x))
    with np.errstate(all="ignore"):
        if not checks.is_finite(np.sum(x**2)):
            raise ValueError("x squared is too large for a computer to hold. Scale x first.")
    return np.reshape(x, (len(x), -1))


def _unit_moves(table: Array) -> Array:
    """Rows of changes to w. From the bowl's bottom, each raises the loss by 1, whatever the others do."""
    mixes, _, squares = perpendicular(table)
    return np.asarray(mixes / np.sqrt(squares / len(table))[:, None])


def _largest_eigenvalue(table: Array) -> float:
    """Squaring again and again leaves only the strongest direction. It spares a page numpy.linalg."""
    if len(table) == 2:
        (a, b), (_, d) = table.tolist()
        return float(a / 2 + d / 2 + math.hypot((a - d) / 2, b))
    if not table.any():
        return 0.0
    power = table / table.trace()
    for _ in range(50):
        power = power @ power
        share = power.trace()  # which comes to 1 when one direction is left
        power /= share
        if share > 1 - 1e-9:
            break
    return float(np.sum(power * table))
