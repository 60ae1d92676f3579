"""Automatic gradients: each operation beside its slope, and the walk back through a record of them.

An operation gives its answer, and then one function for each of its inputs. That function is handed the
loss's slope for the answer, and gives the loss's slope for the input. This is the chain rule, one link
at a time. `recording.py` makes the record while your function runs.
"""

# Every operation has the one signature described above, and annotations would bury the maths.
# mypy: allow-untyped-defs, allow-untyped-calls
# ruff: noqa: ANN001, ANN002, ANN201, ANN202

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any, TypeAlias

import numpy as np

from pycore.matrix_product import add_along, product

# The record numbers each answer, and has a link from it to each input: the answer's number, the input's
# number and shape, and the operation's function for that input.
Link: TypeAlias = tuple[int, int, tuple[int, ...], Callable[[Any], Any]]

ONE = np.float64(1)


def walk_back(record: list[Link], loss: int) -> dict[int, Any]:
    """The slope of answer number `loss`, for each input that was given and not worked out.

    An answer is only used by later ones. So by the time the walk gets to it, its slope is complete.
    """
    slopes: dict[int, Any] = {loss: ONE}
    reached = slope = None
    for answer, source, shape, pass_back in reversed(record):
        if answer != reached:
            reached, slope = answer, slopes.pop(answer, None)
        if slope is not None:
            share = pass_back(slope)  # multiply along a path
            if share.shape != shape:
                share = undo_broadcasting(share, shape)
            slopes[source] = slopes[source] + share if source in slopes else share  # add where paths meet
    return slopes


def undo_broadcasting(slope, shape):
    """NumPy repeats a small input to match a large one. The slopes of all the repeats add up."""
    while slope.ndim > len(shape):
        slope = add_along(slope, 0)[0]
    axis = 0
    while slope.shape != shape:
        if shape[axis] == 1:
            slope = add_along(slope, axis)
        axis += 1
    return slope


# Arithmetic


def add(a, b):
    return a + b, lambda slope: slope, lambda slope: slope


def subtract(a, b):
    return a - b, lambda slope: slope, lambda slope: -slope


def negative(a):
    return -a, lambda slope: -slope


def multiply(a, b):
    return a * b, lambda slope: slope * b, lambda slope: slope * a


def divide(a, b):
    answer = a / b
    return answer, lambda slope: slope / b, lambda slope: slope * answer / -b


def square(a):
    return a * a, lambda slope: slope * 2 * a


def power(a, b):
    answer = a**b
    # The comparisons keep 0 ** −1 and log(0) out of slopes that are plainly 0.
    return (
        answer,
        lambda slope: slope * b * a ** (b - 1 * (b != 0)),
        lambda slope: slope * answer * np.log(a + (a == 0)),
    )


def matmul(a, b):
    """a @ b, for two tables or two stacks of tables."""
    return product(a, b), lambda slope: product(slope, b.mT), lambda slope: product(a.mT, slope)


# Curves


def exp(a):
    answer = np.exp(a)
    return answer, lambda slope: slope * answer


def log(a):
    return np.log(a), lambda slope: slope / a


def log1p(a):
    return np.log1p(a), lambda slope: slope / (1 + a)


def logaddexp(a, b):
    answer = np.logaddexp(a, b)
    return answer, lambda slope: slope * np.exp(a - answer), lambda slope: slope * np.exp(b - answer)


def sqrt(a):
    answer = np.sqrt(a)
    return answer, lambda slope: slope / (2 * answer)


def tanh(a):
    answer = np.tanh(a)
    return answer, lambda slope: slope * (1 - answer**2)


def sin(a):
    return np.sin(a), lambda slope: slope * np.cos(a)


def cos(a):
    return np.cos(a), lambda slope: slope * -np.sin(a)


# Choices. The slope goes to whatever was chosen, and a tie shares it equally.


def absolute(a):
    return abs(a), lambda slope: slope * np.sign(a)


def maximum(a, b):
    return np.maximum(a, b), lambda slope: if_larger(slope, a, b), lambda slope: if_larger(slope, b, a)


def minimum(a, b):
    return np.minimum(a, b), lambda slope: if_larger(slope, b, a), lambda slope: if_larger(slope, a, b)


def if_larger(slope, a, b):
    share, tied = slope * (a > b), a == b
    return share + slope * tied / 2 if np.count_nonzero(tied) else share


def where(a, b, condition):
    return (
        np.where(condition, a, b),
        lambda slope: np.where(condition, slope, 0),
        lambda slope: np.where(condition, 0, slope),
    )


# Many numbers into one


def total(a, axis, keepdims):
    if axis is None and not keepdims:
        return np.add.reduce(a, None), lambda slope: spread(slope, a.shape)
    sums = add_along(a, axis)
    return sums if keepdims else sums.squeeze(axis), lambda slope: spread(slope.reshape(sums.shape), a.shape)


def mean(a, axis, keepdims):
    sums, pass_back = total(a, axis, keepdims)
    count = a.size / (sums.size or 1)
    return sums / count, lambda slope: pass_back(slope / count)


def largest(a, axis, keepdims):
    top = np.maximum.reduce(a, axis, keepdims=True)

    def pass_back(slope):
        winners, slope = a == top, slope.reshape(top.shape)
        if np.count_nonzero(winners) > top.size:
            slope = slope / winners.sum(axis, keepdims=True)
        return slope * winners

    return top if keepdims else top.squeeze(axis), pass_back


def spread(slope, shape):
    """Every number in a sum gets the whole of the sum's slope."""
    copies = np.empty(shape)
    copies[...] = slope
    return copies


# Moving numbers about. Each slope goes back to the place that its number came from.


def reshape(a, shape):
    return a.reshape(shape), lambda slope: slope.reshape(a.shape)


def transpose(a, axes):
    return a.transpose(axes), lambda slope: slope.transpose([axes.index(axis) for axis in range(a.ndim)])


def pick(a, places):
    """Indexing, or any other way to choose from an array. A number chosen twice collects both slopes."""
    if not places.size:  # np.bincount would give whole numbers
        return a.take(places), lambda slope: np.zeros(a.shape)
    return a.take(places), lambda slope: np.bincount(places.ravel(), slope.ravel(), a.size).reshape(a.shape)


def concatenate(*parts, axis):
    def piece(start, end):
        return lambda slope: slope.swapaxes(0, axis)[start:end].swapaxes(0, axis)

    answer = np.concatenate(parts, axis)
    edges = accumulate((part.shape[axis] for part in parts), initial=0)
    return answer, *(piece(start, end) for start, end in pairwise(edges))
