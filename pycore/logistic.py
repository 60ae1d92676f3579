"""Logistic regression: a line's score, squashed into the probability that the answer is 1."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

import numpy as np

from pycore.checks import Array, Weights
from pycore.linear import predict


def sigmoid(score: Array) -> Array:
    """Squash any score into a probability between 0 and 1. A score of 0 gives 0.5."""
    return 1 / (1 + np.exp(-score))


def probability(w: Weights, x: Array) -> Array:
    """For each example, the probability that its answer is 1."""
    return sigmoid(predict(w, x))


def surprise(score: Array, y: Array) -> Array:
    """Each example's cost: −log of the probability that its true answer was given."""
    score_for_truth = np.where(y == 1, score, -score)
    # This is −log(sigmoid(score_for_truth)), in a form that never takes the log of 0.
    return np.logaddexp(0, -score_for_truth)


def log_loss(w: Weights, x: Array, y: Array) -> float:
    """The average surprise. Being sure and wrong costs a great deal."""
    return np.mean(surprise(predict(w, x), y), axis=0)


def log_gradient(w: Weights, x: Array, y: Array) -> Weights:
    """The slope of the log loss: the average of error × input."""
    error = probability(w, x) - y
    return error @ x / len(y)
