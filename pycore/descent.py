"""Gradient descent: one loop that trains every model."""

import math
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import lru_cache, partial
from itertools import count, islice, repeat
from typing import NamedTuple

import numpy as np

from pycore import checks
from pycore.chance import shuffled
from pycore.checks import Array, Numbers, Weights
from pycore.models import SQUARED, Measure, Model, require_model
from pycore.optimisers import Memory, Optimiser, adam, plain_step
from pycore.weights import Packing

# A figure carries on a few steps at a time, and shuffling again would cost more than those.
_shuffled = lru_cache(maxsize=1)(shuffled)


class Step(NamedTuple):
    """One place on the way down. With mini-batches, `loss` and `gradient` are those of one batch."""

    w: Weights
    loss: float
    gradient: Weights
    number: int = 0  # how many steps led here
    memory: Memory | None = None  # what the optimiser carries on from the last step, such as its velocity

    def __repr__(self) -> str:
        return f"Step {self.number}: w={self.w}, loss={self.loss}, gradient={self.gradient}"


class Run(list[Step]):
    """The steps of a descent, the start first. `blew_up` says whether it had to stop early."""

    blew_up = False

    @property
    def message(self) -> str:
        """How the run ended, in words."""
        last = self[-1]
        if self.blew_up:
            return (
                f"Blew up after step {last.number}: the numbers grew too large to hold. Try a smaller rate."
            )
        return f"After {checks.count(last.number, 'step')} the loss is {last.loss:.6g}."

    def __repr__(self) -> str:
        shown = self if len(self) <= 12 else [*self[:5], "…", *self[-5:]]
        return "\n".join([*map(str, shown), self.message]) if self else "[]"


def descend(
    w: Numbers,
    x: Numbers,
    y: Numbers,
    rate: float | Callable[[int], float],
    steps: int,
    *,
    model: Model = SQUARED,
    optimiser: Optimiser = plain_step,
    momentum: float | None = None,
    batch_size: int | None = None,
    seed: int = 0,
    keep_path: bool = True,
) -> Run:
    """Start at w and take `steps` steps downhill, each of `rate` × the gradient.

    Gives a list of steps, the start first, each with `.w`, `.loss` and `.gradient`. If the numbers
    blow up, the list ends at the last finite step and its `.blew_up` is True.

    w           where to start; or the last step of an earlier run, to carry on from there
    rate        a number; or a function of the step's number, such as falling(0.01, 600)
    model       what to train: SQUARED, ABSOLUTE, LOGISTIC, a Network, or a Model of your own
    optimiser   how to step: plain_step, adam, or a function of your own like them
    momentum    the share of each step that is carried into the next, from 0 to 1
    batch_size  how many examples each step looks at (all of them if None), shuffled by `seed`
    keep_path   False keeps only the last step, to save memory
    """
    start = w if isinstance(w, Step) else Step(w, math.nan, math.nan)
    w, x, y = require_model(model).check(start.w, x, y)
    if batch_size is None:
        # An automatic model makes its examples read-only, which must not happen to the caller's own.
        examples = (x.copy(), y.copy()) if model.is_automatic else (x, y)
        batches: Iterator[tuple[Array, Array]] = repeat(examples)
    else:
        checks.require_finite(x=x, y=y)  # a bad example in a later batch would pass for a blow-up
        batches = mini_batches(x, y, checks.whole("batch_size", batch_size, least=1), seed, start.number)

    packing = Packing(w)
    packed = start._replace(w=packing.pack(w).copy())
    path = walk(
        packed, batches, model.measure_packed(packing), _stepper(optimiser, momentum), _schedule(rate)
    )
    kept: list[Step] = []
    run = Run()
    with np.errstate(all="ignore"):
        for step in islice(path, checks.whole("steps", steps) + 1):
            if not all(map(checks.is_finite, (step.w, step.loss, step.gradient))):
                run.blew_up = True
                break
            if not keep_path:
                kept.clear()
            kept.append(step)
    if not kept:
        model.gradient(w, x, y)  # which says what is wrong, if it knows
        checks.explain_not_finite(w=w, x=x, y=y)
    for step in kept:
        w, gradient = (checks.plain(packing.unpack(part)) for part in (step.w, step.gradient))
        run.append(Step(w, float(step.loss), gradient, step.number, step.memory))
    return run


def walk(
    start: Step,
    batches: Iterator[tuple[Array, Array]],
    measure: Measure,
    optimiser: Optimiser,
    rate: Callable[[int], float],
) -> Iterator[Step]:
    """The training loop: measure the slope, step against it, and repeat."""
    w, memory = start.w, start.memory or {}
    for number, (x, y) in enumerate(batches, start.number):
        loss, gradient = measure(w, x, y)
        yield Step(w, loss, gradient, number, memory)
        w, memory = optimiser(w, gradient, rate(number), memory)


def mini_batches(x: Array, y: Array, size: int, seed: int, skip: int = 0) -> Iterator[tuple[Array, Array]]:
    """Shuffle the examples and deal them out `size` at a time. When they run out, shuffle again."""
    starts = range(0, len(y), size)
    epochs_done, skip = divmod(skip, len(starts))
    for epoch in count(epochs_done):
        order = _shuffled(len(y), seed=checks.whole("seed", seed), epoch=epoch)
        for first in starts[skip:]:
            chosen = order[first : first + size]
            yield x[chosen], y[chosen]
        skip = 0


def _schedule(rate: float | Callable[[int], float]) -> Callable[[int], float]:
    if callable(rate):
        return lambda number: checks.number(f"rate({number})", rate(number), least=0)
    fixed = checks.number("rate", rate, least=0)
    return lambda number: fixed


def _stepper(optimiser: Optimiser, momentum: float | None) -> Optimiser:
    """The optimiser with its momentum set and, if it is not one of ours, its answers checked."""
    if not callable(optimiser):
        raise ValueError(f"optimiser must be plain_step, adam or a function like them, not {optimiser!r}.")
    settings = {} if momentum is None else {"momentum": checks.number("momentum", momentum, 0, 1)}
    if (bare := getattr(optimiser, "__wrapped__", optimiser)) in (plain_step, adam):
        return partial(bare, **settings)

    def step(w: Weights, gradient: Weights, rate: float, memory: Memory) -> tuple[Weights, Memory]:
        # Copies, so that `w -= …` cannot rewrite the steps that were already taken.
        answer = optimiser(w.copy(), gradient.copy(), rate, deepcopy(memory), **settings)
        if not (isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[1], dict)):
            raise ValueError("An optimiser must return the new w and a dict, as in: return w, memory")
        return checks.shaped_like(w, "The optimiser's new w", answer[0]), answer[1]

    return step
