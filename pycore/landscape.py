"""Exploring a loss without its gradient: try candidates, map the valley, nudge a weight."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from pycore import checks
from pycore.checks import Array, Numbers, Weights
from pycore.models import SQUARED, Model, require_model
from pycore.weights import Packing


def losses(candidates: Numbers, x: Numbers, y: Numbers, *, model: Model = SQUARED) -> Array:
    """The loss of each w in a list of candidates, all worked out at once."""
    candidates = checks.finite("candidates", candidates)
    if candidates.ndim == 0:
        raise ValueError("candidates must be a list of values for w, but it is a single number.")
    _, x, y = require_model(model).check(candidates[0], x, y)
    with np.errstate(all="ignore"):
        found = model.measure_many(candidates, x, y)
    if not checks.is_finite(found):
        checks.explain_not_finite(candidates=candidates, x=x, y=y)
    return found


class Search(NamedTuple):
    """The best candidate, its loss, and the loss of every candidate in the order given."""

    w: Weights
    loss: float
    losses: Array


def search(candidates: Numbers, x: Numbers, y: Numbers, *, model: Model = SQUARED) -> Search:
    """Try every candidate w and keep the one with the lowest loss: the first, if there is a tie."""
    tried = losses(candidates, x, y, model=model)
    best = int(np.argmin(tried))
    return Search(candidates[best], float(tried[best]), tried)


def loss_grid(across: Numbers, up: Numbers, x: Numbers, y: Numbers, *, model: Model = SQUARED) -> Array:
    """A map of the loss for two parameters: row i, column j holds the loss at w = [across[j], up[i]]."""
    across = checks.flat("across", checks.finite("across", across))
    up = checks.flat("up", checks.finite("up", up))
    pairs = np.column_stack([np.tile(across, len(up)), np.repeat(up, len(across))])
    return losses(pairs, x, y, model=model).reshape(len(up), len(across))


def gradient_by_nudging(
    w: Numbers, x: Numbers, y: Numbers, *, model: Model = SQUARED, nudge: float | None = None
) -> Weights:
    """Measure the gradient with no formula: nudge each weight both ways and see how the loss changes.

    The nudge suits the size of each weight, unless you give one. It grows if rounding would hide its effect.
    """
    w, x, y = require_model(model).check(w, x, y)
    if nudge is not None and checks.number("nudge", nudge, least=0) == 0:
        raise ValueError("nudge must be more than 0, or the loss would not change.")
    packing, loss = Packing(w), abs(model.loss(w, x, y))
    weights, largest_input = np.array(packing.pack(w)), float(abs(x).max())
    # An error is the difference of numbers this large, and is only as exact as they are.
    largest = abs(y).max() + largest_input * abs(weights).max()
    rounding = 4 * np.finfo(float).eps * (loss + largest * max(1, np.sqrt(loss)))

    def height(index: tuple[int, ...], weight: float) -> float:
        nudged = weights.copy()
        nudged[index] = weight
        return model.loss(packing.unpack(nudged), x, y)

    slopes = np.zeros(weights.shape)
    for index, weight in np.ndenumerate(weights):
        first = nudge or 1e-6 * max(abs(weight), 1 / max(1, largest_input))
        slopes[index] = _slope_above_rounding(partial(height, index), weight, first, rounding)
    return checks.plain(packing.unpack(slopes))


def _slope_above_rounding(height: Callable[[float], float], w: float, nudge: float, rounding: float) -> float:
    """Try larger nudges while rounding matters, and while each agrees with the last as far as it can tell."""
    slope: float = slope_by_nudging(height, w, nudge)
    for _ in range(12):
        doubt = rounding / nudge
        if doubt <= 1e-7 * abs(slope):
            break
        nudge *= 100
        try:
            wider = slope_by_nudging(height, w, nudge)
        except ValueError:  # so far away, the loss overflows or has no value
            break
        if abs(wider - slope) > doubt:  # the nudge has gone round a bend
            break
        slope = wider
    return slope


def slope_by_nudging(height: Callable[[Weights], float], w: Weights, nudge: float) -> Weights:
    """Rise over run, for each weight in turn."""
    slopes = np.zeros(np.shape(w))
    for index in np.ndindex(slopes.shape):
        change = np.zeros(slopes.shape)
        change[index] = nudge
        slopes[index] = (height(w + change) - height(w - change)) / (2 * nudge)
    return slopes if slopes.ndim else float(slopes)
