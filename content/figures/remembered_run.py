"""A descent and a map that are remembered, so that a figure need not work them out for each picture."""

from collections.abc import Callable
from functools import lru_cache

from pycore import SQUARED, Array, Model, Numbers, Step, descend, loss_grid


class RememberedRun:
    def __init__(self, start: Numbers, x: Numbers, y: Numbers, rate: float, model: Model = SQUARED) -> None:
        self.x, self.y, self.rate, self.model = x, y, rate, model
        self.steps: list[Step] = descend(start, x, y, rate, steps=0, model=model)

    def until(self, number: int) -> list[Step]:
        """The start, and every step up to this one."""
        last = self.steps[-1]
        if number > last.number:
            self.steps += descend(last, self.x, self.y, self.rate, number - last.number, model=self.model)[1:]
        return self.steps[: number + 1]


def remembered_map(x: Numbers, y: Numbers, model: Model = SQUARED) -> Callable[[Array, Array], Array]:
    """`loss_grid` for these examples, as the formula of a contour map."""
    heights = lru_cache(maxsize=4)(lambda across, up: loss_grid(across, up, x, y, model=model))
    return lambda across, up: heights(tuple(across.tolist()), tuple(up.tolist()))
