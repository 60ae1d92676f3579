"""Training a network with any loss and any step. It is given the training rows, and no others."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from pycore import Array, Examples, Model, Network, Step, descend, falling
from pycore.optimisers import Optimiser

_STRIDE = 20
_EARLY_STEPS, _CHECKPOINTS = 200, 20


class Recipe(NamedTuple):
    layers: Sequence[int] = (32, 32)  # the units in each hidden layer
    activation: str = "relu"
    rate: float = 0.01  # at the start; it falls to 0
    steps: int = 1500
    batch_size: int = 64
    seed: int = 0

    def is_checkpoint(self, number: int) -> bool:
        """Whether the model is measured after this many steps: often at first, when it changes fastest."""
        gap = _STRIDE if number <= _EARLY_STEPS else _STRIDE * math.ceil(self.steps / _STRIDE / _CHECKPOINTS)
        return number % gap == 0 or number == self.steps


def scores_of(network: Network, w: Array, x: Array) -> Array:
    """A number for each example or, with classes, a row of scores."""
    scores = network.values(w, x)[-1]
    return scores if network.sizes[-1] > 1 else scores[:, 0]


def train(
    network: Network, examples: Examples, recipe: Recipe, loss: Callable[..., Any], step: Optimiser
) -> Iterator[Step]:
    """The start, and then where descent has got to after every few steps. It ends early if it blows up.

    `loss(scores, y, w)` is differentiated automatically, and `step` is an optimiser such as `adam`.
    """
    model = Model(loss=lambda w, x, y: loss(scores_of(network, w, x), y, w))
    rate, last = falling(recipe.rate, recipe.steps), Step(network.start(recipe.seed), math.nan, math.nan)
    yield last
    while last.number < recipe.steps:
        run = descend(
            last,
            *examples,
            rate,
            min(_STRIDE, recipe.steps - last.number),
            model=model,
            optimiser=step,
            batch_size=recipe.batch_size,
            seed=recipe.seed,
            keep_path=False,
        )
        if run.blew_up:
            return
        yield (last := run[-1])
