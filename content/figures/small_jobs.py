"""Training and testing in jobs of a few milliseconds, so that a figure can be drawn between any two."""

import numpy as np

from pycore import Examples, Model, Step, Weights
from pycore.checks import is_finite
from pycore.descent import mini_batches
from pycore.language.letters import PADDING
from pycore.optimisers import adam
from pycore.weights import Packing

Shares = tuple[float, ...]


def one_step(step: Step, model: Model, examples: Examples, rate: float, batch_size: int) -> Step | None:
    """The step that `descend` takes with Adam, without measuring where it lands. None is a blow-up."""
    batch = next(mini_batches(*examples, batch_size, seed=0, skip=step.number))
    packing = Packing(step.w)
    w = packing.pack(step.w)
    with np.errstate(all="ignore"):
        _, gradient = model.measure_packed(packing)(w, *batch)
        w, memory = adam(w, gradient, rate, step.memory or {})
    return Step(packing.unpack(w), np.nan, np.nan, step.number + 1, memory) if is_finite(w) else None


class LossInParts:
    """A model's loss on some examples, as a share from each `size` of them. The shares add up to the loss."""

    def __init__(self, model: Model, examples: Examples, size: int) -> None:
        x, y = examples
        letters = (y != PADDING).reshape(len(y), -1).sum(axis=1)
        parts = (slice(first, first + size) for first in range(0, len(y), size))
        self._model = model
        self._parts = [(x[part], y[part], float(letters[part].sum() / letters.sum())) for part in parts]

    def is_complete(self, shares: Shares) -> bool:
        return len(shares) == len(self._parts)

    def one_more(self, w: Weights, shares: Shares) -> Shares:
        x, y, weight = self._parts[len(shares)]
        return *shares, weight * self._model.loss(w, x, y)

    def at_once(self, w: Weights) -> float:
        return sum(weight * self._model.loss(w, x, y) for x, y, weight in self._parts)
