"""Random tables of weights for a model to start from."""

import math

from pycore import checks
from pycore.chance import noise
from pycore.checks import Array

Tables = dict[str, Array]
Plan = dict[str, tuple[int, int, float]]  # each table's rows, columns and spread


def random_tables(plan: Plan, seed: int) -> Tables:
    first = len(plan) * checks.whole("seed", seed)
    return {
        name: noise(rows * columns, spread, seed=first + number).reshape(rows, columns)
        for number, (name, (rows, columns, spread)) in enumerate(plan.items())
    }


def layer(inputs: int, outputs: int, gain: float = 1) -> tuple[int, int, float]:
    """A table whose outputs start about `gain` times as large as its inputs."""
    return inputs, outputs, gain / math.sqrt(inputs)


def size_of(plan: Plan) -> int:
    return sum(rows * columns for rows, columns, _ in plan.values())
