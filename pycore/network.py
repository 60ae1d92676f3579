"""A neural network as a model. All its weights and biases sit in one flat w, so `descend` can train it."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from pycore import checks
from pycore.chance import noise
from pycore.checks import Array, Numbers
from pycore.layers import ACTIVATIONS, Layer, backward, forward, softmax, softmax_log_loss, squared_error
from pycore.models import Model
from pycore.recording import apply


class Network(Model):
    """Layers of units, from the inputs to the outputs: Network(64, 32, 10) has one hidden layer of 32.

    With one output it predicts a number, and its loss is the mean squared error. With several it gives
    a probability for each class, and its loss is the log loss. `activation` is "relu" or "tanh".
    """

    def __init__(self, *sizes: int, activation: str = "relu") -> None:
        if len(sizes) < 2:
            raise ValueError(
                "A Network needs the size of each layer, inputs first, such as Network(1, 2, 1)."
            )
        if activation not in ACTIVATIONS:
            raise ValueError(f"activation must be {' or '.join(map(repr, ACTIVATIONS))}, not {activation!r}.")
        self.sizes = tuple(checks.whole("A layer's size", size, least=1) for size in sizes)
        self.activation = ACTIVATIONS[activation]
        self.parameters = sum((inputs + 1) * units for inputs, units in pairwise(self.sizes))
        self._has_classes = self.sizes[-1] > 1
        self._judge = softmax_log_loss if self._has_classes else squared_error
        super().__init__(self._predict, self._loss_alone, self._gradient_alone)

    def __repr__(self) -> str:
        return f"Network({', '.join(map(str, self.sizes))})"

    def start(self, seed: int = 0) -> Array:
        """A random w to begin from. Units that began alike would stay alike."""
        w = noise(self.parameters, seed=seed)
        for weights, biases in self._layers(w):
            spread = 1 / np.sqrt(len(weights))  # keeps the scores about as large as the inputs
            weights *= spread
            biases *= spread
        return w

    def measure(self, w: Array, x: Array, y: Array) -> tuple[float, Array]:
        """The loss and the gradient: forward to the scores, judge them, then backward."""
        layers = self._layers(w)
        values = forward(layers, x, self.activation)
        loss, slope = self._judge(values[-1], y)
        return loss, _flatten(backward(layers, values, slope, self.activation))

    def values(self, w: Numbers, x: Numbers) -> list[Array]:
        """The inputs, each hidden layer's outputs and the final scores, each with a row per example."""
        return self._values(*self.check_inputs(w, x))

    def unpack(self, w: Numbers) -> list[Layer]:
        """A flat w, or its gradient, as layers with `.weights` and `.biases`."""
        return self._layers(self._check_weights(w).copy())

    def pack(self, *layers: tuple[Numbers, Numbers]) -> Array:
        """A flat w from each layer's (weights, biases). With one input or one unit, weights can be a list."""
        if len(layers) != len(self.sizes) - 1:
            raise ValueError(
                f"{self} needs {checks.count(len(self.sizes) - 1, 'pair')} of (weights, biases)."
            )
        arrays = [
            Layer(checks.finite("weights", pair[0]), checks.finite("biases", pair[1])) for pair in layers
        ]
        for (weights, biases), shape in zip(arrays, pairwise(self.sizes), strict=True):
            if (
                weights.squeeze().shape != tuple(size for size in shape if size > 1)
                or biases.size != shape[1]
            ):
                raise ValueError(
                    f"A layer from {shape[0]} to {shape[1]} needs weights of shape {shape} "
                    f"and biases of shape {shape[1:]}, not {weights.shape} and {biases.shape}."
                )
        return _flatten(arrays)

    def penalised_weights(self, w: Array, x: Array) -> Array:
        """w with 0 in place of every bias."""
        return _flatten([Layer(weights, 0 * biases) for weights, biases in self._layers(w)])

    def check_inputs(self, w: Numbers, x: Numbers) -> tuple[Array, Array]:
        x = checks.inputs(checks.finite("x", x))
        rows = x.reshape(len(x), -1)
        if rows.shape[1] != self.sizes[0]:
            raise ValueError(
                f"{self} needs a row of {checks.count(self.sizes[0], 'input')} for each example, but x is "
                f"{checks.describe(x)}."
                + (" For one example, pass [x]." if x.shape == self.sizes[:1] else "")
            )
        return self._check_weights(w), rows

    def check(self, w: Numbers, x: Numbers, y: Numbers) -> tuple[Array, Array, Array]:
        w, x, y = super().check(w, x, y)
        if self._has_classes:
            checks.require_classes("y", y, self.sizes[-1])
        return w, x, y

    def _check_weights(self, w: Numbers) -> Array:
        array = checks.finite("w", w)
        if array.shape != (self.parameters,):
            raise ValueError(
                f"{self} has {self.parameters:,} parameters, but w is {checks.describe(array)}. "
                "The network's start() makes a w that fits."
            )
        return array

    def _layers(self, w: Array) -> list[Layer]:
        layers = []
        for inputs, units in pairwise(self.sizes):
            weights, w = w[: inputs * units], w[inputs * units :]
            biases, w = w[:units], w[units:]
            layers.append(Layer(weights.reshape(inputs, units), biases))
        return layers

    def _values(self, w: Array, x: Array) -> list[Array]:
        return forward(self._layers(w), x, self.activation)

    def _predict(self, w: Array, x: Array) -> Array:
        """A number for each example or, with several outputs, a row of probabilities."""
        scores = self._values(w, x)[-1]
        return softmax(scores) if self._has_classes else scores[:, 0]

    def _loss_alone(self, w: Array, x: Array, y: Array) -> float:
        """The mean squared error or, with several outputs, the log loss."""
        return self._judge(self._values(w, x)[-1], y)[0]

    def _gradient_alone(self, w: Array, x: Array, y: Array) -> Array:
        """The slope of the loss for every weight and bias, by backpropagation."""
        return self.measure(w, x, y)[1]


def softmax_loss(scores: Numbers, y: Numbers) -> float:
    """The log loss of softmax(scores). The last axis holds a score for each class, and y the true classes.

    `gradient_of` takes its slope from `softmax_log_loss`, in one operation.
    """
    scores, y = checks.floats("scores", scores), checks.class_numbers("y", y)
    if not scores.ndim or scores.shape[:-1] != y.shape:
        raise ValueError(
            f"scores needs a row for each answer in y, but it is {checks.describe(scores)} "
            f"and y is {checks.describe(y)}."
        )
    y = y.ravel()
    checks.require_classes("y", y, scores.shape[-1])
    loss: float = checks.plain(apply(_softmax_operation, scores, y))
    if not checks.is_finite(loss):
        checks.explain_not_finite(scores=scores)
    return loss


@np.errstate(all="ignore")
def _softmax_operation(scores: Array, y: Array) -> tuple[float, Callable[[Array], Array]]:
    loss, slopes = softmax_log_loss(scores.reshape(len(y), -1), y)
    return loss, lambda slope: slope * slopes.reshape(scores.shape)


def _flatten(layers: Sequence[Layer]) -> Array:
    return np.concatenate([part.ravel() for layer in layers for part in layer])
