"""Best lines found directly, with no descent."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

import contextlib
from typing import NamedTuple

import numpy as np

from pycore import checks
from pycore.checks import Array, Numbers, Weights
from pycore.linear import absolute_loss
from pycore.logistic import sigmoid

MOST_ABSOLUTE_EXAMPLES = 2_000
_NEWTON_STEPS = 30  # ten are usual


def best_fit(x: Numbers, y: Numbers, penalty: float = 0) -> Weights:
    """The w with the lowest mean squared error: the bottom of the valley.

    With a `penalty`, it is the bottom for Penalised(SQUARED, penalty).
    """
    x, y = checks.examples(x, y)
    table = x.reshape(len(x), -1)
    made_up = _penalty_examples(x, penalty)
    if len(made_up):
        table, y = np.vstack([table, made_up]), np.append(y, np.zeros(len(made_up)))
    with np.errstate(all="ignore"):
        w = _least_squares(table, y)
    if not checks.is_finite(w):
        raise ValueError("The best w is too large for a computer to hold. Measure x or y in other units.")
    return w if x.ndim == 2 else float(w[0])


def _penalty_examples(x: Array, penalty: float) -> Array:
    """A penalty is one made-up example for each weight, whose error is a multiple of that weight."""
    if not checks.number("penalty", penalty, least=0):
        return np.zeros((0, x[0].size))
    checks.require_intercept(x, "A penalty leaves the intercept alone")
    return np.sqrt(len(x)) * np.sqrt(penalty) * np.eye(x.shape[1])[:-1]


class Directions(NamedTuple):
    """Mixes of a table's columns. Each has a row: how much of each column, and the column that results."""

    mixes: Array
    columns: Array
    squares: Array  # the sum of each resulting column's squares


def _least_squares(table: Array, y: Array) -> Array:
    """Once the columns are perpendicular, each can be fitted on its own."""
    # Scaling by powers of two takes the units away without rounding anything.
    x_power, y_power = np.frexp(abs(table).max(axis=0))[1], np.frexp(abs(y).max())[1]
    mix, _ = _project(np.ldexp(y, -y_power), *perpendicular(np.ldexp(table, -x_power)))
    return np.ldexp(mix, y_power - x_power)


def perpendicular(table: Array) -> Directions:
    """Gram–Schmidt: mixes of the columns that are at right angles to one another.

    numpy.linalg would add 0.27 MB to nearly every lesson's download.
    """
    rows, width = table.shape
    if rows < width:
        raise ValueError(
            f"x has {checks.count(width, 'column')} but only {checks.count(rows, 'example')}, so many "
            "different w fit equally well. Use more examples, fewer columns or a penalty."
        )
    columns = np.ascontiguousarray(table.T)
    rounding = 8 * np.finfo(float).eps * np.sqrt((columns**2).sum(axis=1))
    mixes, found, squares = np.empty((width, width)), np.empty((width, rows)), np.empty(width)
    # The intercept goes first. That centres the rest, which keeps the digits of columns such as dates.
    order = np.argsort(columns.min(axis=1) != columns.max(axis=1), kind="stable")
    for done, index in enumerate(order.tolist()):
        shared, left_over = _project(columns[index], mixes[:done], found[:done], squares[:done])
        mixes[done], found[done], squares[done] = -shared, left_over, left_over @ left_over
        mixes[done, index] += 1
        if np.sqrt(squares[done]) <= abs(mixes[done]) @ rounding:
            raise ValueError(_adds_nothing(table, index))
    return Directions(mixes, found, squares)


def _project(target: Array, mixes: Array, columns: Array, squares: Array) -> tuple[Array, Array]:
    """The mix of columns that comes closest to `target` along these directions, and what is left over."""
    closest = np.zeros(mixes.shape[1])
    for _ in range(2 if len(mixes) else 0):  # the second round removes the first one's rounding
        shares = columns @ target / squares
        closest, target = closest + shares @ mixes, target - shares @ columns
    return closest, target


def _adds_nothing(table: Array, index: int) -> str:
    name = "x" if table.shape[1] == 1 else f"Column {index} of x"
    if not table[:, index].any():
        return f"{name} is all zeros, so every weight for it fits equally well."
    if (table[:, index] == table[0, index]).all():
        return "x has a column that never changes, as well as the intercept, so many lines fit equally well."
    return (
        f"{name} can be made from the other columns, so many w fit equally well. Drop it, or add a penalty."
    )


def best_logistic_fit(x: Array, y: Array, penalty: float = 0) -> Weights:
    """The w with the lowest log loss, by Newton's method: each step is a weighted least-squares fit."""
    checks.require_classes("y", y, 2)
    table, made_up = x.reshape(len(x), -1), np.sqrt(2) * _penalty_examples(x, penalty)
    perpendicular(np.vstack([table, made_up]))  # refuses columns that leave no single answer
    w, sign = np.zeros(table.shape[1]), 2 * y - 1
    with np.errstate(all="ignore"), contextlib.suppress(ValueError):
        for _ in range(_NEWTON_STEPS):
            for_truth = sign * (table @ w)
            doubt = sigmoid(-for_truth)
            weight = np.maximum(np.sqrt(doubt * sigmoid(for_truth)), 1e-8)
            targets = np.append(sign * doubt / weight, -made_up @ w)
            change = _least_squares(np.vstack([table * weight[:, None], made_up]), targets)
            w = w + change
            if abs(table @ change).max() < 1e-6:
                return w if x.ndim == 2 else float(w[0])
    raise ValueError(
        "A line parts the two classes with no mistakes, so a larger w always fits better and none is best. "
        "Use Penalised(LOGISTIC, 0.01), or more examples."
    )


def best_absolute_fit(x: Numbers, y: Numbers) -> Weights:
    """The line with the lowest mean absolute error, for one input with or without an intercept.

    Some best line always passes through one of the points, so try each point as the pivot.
    """
    x, y = checks.examples(x, y)
    if x.ndim == 1:
        return _best_slope(x, y)
    if x.shape[1] != 2 or len(x) > MOST_ABSOLUTE_EXAMPLES:
        raise ValueError(
            f"best_absolute_fit takes one input and its intercept, for up to {MOST_ABSOLUTE_EXAMPLES:,} "
            f"examples, but x is {checks.describe(x)}. Use descend with model=ABSOLUTE."
        )
    checks.require_intercept(x, "best_absolute_fit finds a slope and an intercept")
    lines = []
    for pivot_x, pivot_y in zip(x[:, 0], y, strict=True):
        slope = _best_slope(x[:, 0] - pivot_x, y - pivot_y)
        lines.append(np.array([slope, pivot_y - slope * pivot_x]))
    return min(lines, key=lambda line: absolute_loss(line, x, y))


def _best_slope(across: Array, up: Array) -> float:
    """The best slope through (0, 0): the median of the slopes to the points, far ones counting for more."""
    away = across != 0
    if not away.any():
        raise ValueError("x never changes, so every slope fits equally well.")
    slopes = up[away] / across[away]
    order = np.argsort(slopes, kind="stable")
    votes = np.cumsum(abs(across[away])[order])
    return float(slopes[order][np.searchsorted(votes, votes[-1] / 2)])
