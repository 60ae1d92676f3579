"""A descent that remembers its steps, so that a figure need not take them again for each picture."""

from pycore import SQUARED, Model, Numbers, Step, descend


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
