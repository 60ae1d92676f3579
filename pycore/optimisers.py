"""Ways to take one step downhill.

Each takes the weights, their gradient, the rate, and a dict of what it remembers, which starts empty.
It gives the new weights, and what to remember for the next step.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

import numpy as np

from pycore import checks
from pycore.checks import Weights
from pycore.weights import Packing

Memory: TypeAlias = dict[str, Any]
Optimiser: TypeAlias = Callable[..., tuple[Weights, Memory]]


def plain_step(
    w: Weights, gradient: Weights, rate: float, memory: Memory, momentum: float = 0
) -> tuple[Weights, Memory]:
    """Step against the gradient, and carry on with a share of the last step."""
    velocity = momentum * memory.get("velocity", 0) + gradient  # with no momentum, just the gradient
    return w - rate * velocity, {"velocity": velocity}


def adam(
    w: Weights, gradient: Weights, rate: float, memory: Memory, momentum: float = 0.9, decay: float = 0.999
) -> tuple[Weights, Memory]:
    """Step against each weight's recent slope, divided by the recent size of that slope."""
    steps = memory.get("steps", 0) + 1
    average = momentum * memory.get("average", 0) + (1 - momentum) * gradient
    squares = decay * memory.get("squares", 0) + (1 - decay) * gradient**2
    # Both averages start from 0, so at first they are too small by a known share.
    direction = average / (1 - momentum**steps)
    size = np.sqrt(squares / (1 - decay**steps))
    return w - rate * direction / (size + 1e-8), {"steps": steps, "average": average, "squares": squares}


def falling(rate: float, steps: int) -> Callable[[int], float]:
    """A rate for each step's number. It falls in a straight line from `rate` to 0, over `steps` steps."""
    rate, steps = checks.number("rate", rate, least=0), checks.whole("steps", steps, least=1)
    return lambda number: rate * max(0, 1 - number / steps)


def checked_optimiser(optimiser: Optimiser) -> Optimiser:
    """`optimiser` for use on its own: it also takes lists and dicts of arrays, and explains bad input."""

    @wraps(optimiser)
    def step(w: Any, gradient: Any, rate: float, memory: Memory, *args: float, **named: float) -> Any:
        w = checks.any_weights(w)
        gradient = checks.shaped_like(w, "gradient", gradient)
        checks.require_finite(gradient=gradient)
        packing, rate = Packing(w), checks.number("rate", rate, least=0)
        with np.errstate(all="ignore"):
            moved, memory = optimiser(packing.pack(w), packing.pack(gradient), rate, memory, *args, **named)
        if not checks.is_finite(moved):
            checks.explain_not_finite(w=w, gradient=gradient)
        return checks.plain(packing.unpack(moved)), memory

    return step
