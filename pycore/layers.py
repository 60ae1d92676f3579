"""A neural network's maths: forward through the layers, then backward for the gradient."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pycore import linear
from pycore.checks import Array


class Layer(NamedTuple):
    """A row of units. `weights` has a row for each input and a column for each unit."""

    weights: Array
    biases: Array


class Activation(NamedTuple):
    """The bend in a hidden unit, and its slope, worked out from the unit's output."""

    bend: Callable[[Array], Array]
    slope: Callable[[Array], Array]


def relu(score: Array) -> Array:
    """A hinge: 0 if the score is negative, else the score."""
    return np.maximum(score, 0)


def relu_slope(output: Array) -> Array:
    """1 where the unit is on, and 0 where it is off."""
    return output > 0


def tanh_slope(output: Array) -> Array:
    """tanh is a smooth step from −1 to 1: steepest in the middle, and flat at both ends."""
    return 1 - output**2


ACTIVATIONS = {"relu": Activation(relu, relu_slope), "tanh": Activation(np.tanh, tanh_slope)}


def forward(
    layers: list[Layer],
    x: Array,
    activation: Activation,
) -> list[Array]:
    """The inputs, each hidden layer's outputs, the last scores."""
    values = [x]
    for weights, biases in layers[:-1]:
        scores = values[-1] @ weights + biases
        values.append(activation.bend(scores))
    weights, biases = layers[-1]  # the last layer has no bend
    return [*values, values[-1] @ weights + biases]


def backward(
    layers: list[Layer],
    values: list[Array],
    slope: Array,
    activation: Activation,
) -> list[Layer]:
    """Pass the loss's slope back, by the chain rule."""
    gradients: list[Layer] = []
    for depth in reversed(range(len(layers))):
        inputs = values[depth]
        for_weights = inputs.T @ slope
        for_biases = slope.sum(axis=0)
        gradients.insert(0, Layer(for_weights, for_biases))
        if depth > 0:
            slope = slope @ layers[depth].weights.T
            slope = slope * activation.slope(inputs)
    return gradients


def squared_error(scores: Array, y: Array) -> tuple[float, Array]:
    """For one output: the mean squared error, and its slope for each example's score."""
    as_a_line = scores[:, 0], np.ones(len(y)), y  # each score is a weight whose input is 1
    return linear.loss(*as_a_line), linear.example_gradients(*as_a_line)[:, None] / len(y)


def softmax(scores: Array) -> Array:
    """Turn a score for each class into probabilities that add up to 1."""
    sizes = np.exp(scores - scores.max(axis=-1, keepdims=True))  # the same shares, and no overflow
    return sizes / sizes.sum(axis=-1, keepdims=True)


def softmax_log_loss(scores: Array, y: Array) -> tuple[float, Array]:
    """For one output per class: the log loss, and its slope for each example's scores."""
    truth = y.reshape(-1, 1) == np.arange(scores.shape[1])  # 1 for the right class, 0 for the rest
    probabilities = softmax(scores)
    # −log(the right class's probability), measured from the likeliest class so as never to take log(0).
    surprise = scores.max(axis=1) - scores[truth] - np.log(probabilities.max(axis=1))
    return surprise.sum() / len(y), (probabilities - truth) / len(y)
