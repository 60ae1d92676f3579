"""Made-up losses of two parameters, a and b, and the ways to step across them."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from pycore import Array, gradient_of
from pycore.drawing import Axis, Plot
from pycore.optimisers import Optimiser, adam, plain_step

RACE_STEPS = 150
NEAR, FAR = 0.2, 20  # a run this near a bottom has arrived, and one this far out has blown up
STEPPERS: dict[str, Optimiser] = {
    "plain": plain_step,
    "momentum": partial(plain_step, momentum=0.9),
    "Adam": adam,
}


class Ground(NamedTuple):
    loss: Callable[[Any, Any], Any]
    start: tuple[float, float]
    bottoms: tuple[tuple[float, float], ...]
    rings: tuple[float, ...]
    rates: tuple[float, ...]  # for each stepper, the best from `start` of 1, 1.5, 2, 3, 5, 7 × a power of ten


def canyon_loss(a: Any, b: Any) -> Any:
    return a**2 + 1000 * b**2


def turned_loss(a: Any, b: Any) -> Any:
    """The canyon, turned about its bottom by 37 degrees."""
    return canyon_loss(0.8 * a + 0.6 * b, 0.8 * b - 0.6 * a)


def saddle_loss(a: Any, b: Any) -> Any:
    return (a**2 - 9) ** 2 / 100 + 50 * b**2


def curved_loss(a: Any, b: Any) -> Any:
    return (a - 3) ** 2 / 10 + 10 * (b - a**2 / 4 + 1.5) ** 2


WALLS = (30, 250, 1000, 2500, 5000)
GROUNDS = {
    "canyon": Ground(canyon_loss, (-4, 1), ((0, 0),), WALLS, (0.0007, 0.0015, 0.2)),
    "saddle": Ground(
        saddle_loss, (0.1, 2), ((3, 0), (-3, 0)), (0.6, 3, 15, 50, 140, 300), (0.015, 0.03, 0.3)
    ),
    "curved": Ground(curved_loss, (-3, 2), ((3, 0.75),), (0.5, 2, 6, 20, 60, 150), (0.03, 0.03, 2)),
    "turned": Ground(turned_loss, (-3.8, -1.6), ((0, 0),), WALLS, (0.0007, 0.0015, 1.5)),
}


def path_of(ground: str, start: tuple[float, float], step: Optimiser, rate: Any, steps: int) -> Array:
    """A row for each place on the way. It ends early if the run blows up."""
    slopes = gradient_of(lambda w: GROUNDS[ground].loss(w[0], w[1]))
    path: list[Any] = [np.array(start, dtype=float)]
    memory: dict[str, Any] = {}
    while len(path) <= steps and abs(path[-1]).max() < FAR:
        w, memory = step(path[-1], slopes(path[-1]), rate, memory)
        path.append(w)
    return np.array(path)


@lru_cache(maxsize=12)
def race_path(ground: str, start: tuple[float, float], name: str) -> Array:
    rate = GROUNDS[ground].rates[list(STEPPERS).index(name)]
    return path_of(ground, start, STEPPERS[name], rate, RACE_STEPS)


def arrival(ground: str, path: Array) -> int | None:
    """The step from which a run stays near a bottom, if it ends near one."""
    away = np.hypot(*(path[:, None] - GROUNDS[ground].bottoms).T).min(axis=0) > NEAR
    return None if away[-1] else int(np.flatnonzero(away).max(initial=-1)) + 1


def map_of(ground: str, height: float = 1, detail: int = 80) -> Plot:
    plot = Plot(Axis("a", -5, 5), Axis("b", -3, 3), grid=False, height=height)
    plot.contour(GROUNDS[ground].loss, levels=GROUNDS[ground].rings, detail=detail)
    return plot.points(*np.transpose(GROUNDS[ground].bottoms), colour="ink", shape="diamond")
