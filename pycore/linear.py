"""The straight-line model, and two losses for it: squared error and absolute error.

A loss averages along axis 0, over the examples. So given a column of weights for each of many lines, it
gives the loss of each.
"""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

import numpy as np

from pycore.checks import Array, Weights


def predict(w: Weights, x: Array) -> Array:
    """The prediction for each example: each input times its weight, added up."""
    return x * w if x.ndim == 1 else x @ w


def errors(w: Weights, x: Array, y: Array) -> Array:
    """Each example's error: prediction − truth. It is positive where the prediction is too high."""
    return predict(w, x) - y


def loss(w: Weights, x: Array, y: Array) -> float:
    """The mean squared error: square each error, then take the average."""
    return (errors(w, x, y) ** 2).sum(axis=0) / len(y)


def gradient(w: Weights, x: Array, y: Array) -> Weights:
    """The slope of the loss: the average of 2 × error × input."""
    return 2 * (errors(w, x, y) @ x) / len(y)


def example_gradients(w: Weights, x: Array, y: Array) -> Array:
    """Each example's own slope, 2 × error × input. Their average is the gradient."""
    return (2 * errors(w, x, y) * x.T).T


def absolute_loss(w: Weights, x: Array, y: Array) -> float:
    """The mean absolute error: drop each error's sign, then take the average."""
    return np.mean(abs(errors(w, x, y)), axis=0)


def absolute_gradient(w: Weights, x: Array, y: Array) -> Weights:
    """The slope of the absolute loss. Only the sign of each error counts, not its size."""
    return np.sign(errors(w, x, y)) @ x / len(y)
