"""Descent across the bowl, by the step that you write."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from figures.deliveries import KM, MINUTES, TRIPS

from pycore import Array, best_fit, loss, loss_ring, losses
from pycore.drawing import (
    Axis,
    Changes,
    LearnerFunction,
    Play,
    Plot,
    Readout,
    Reset,
    Scene,
    Slider,
    Step,
    Value,
    Values,
    figure,
)

MOST_STEPS = 40
BLOWN_UP = 1000  # a run is stopped once a parameter is this far from zero

BEST = np.asarray(best_fit(TRIPS, MINUTES))
LOWEST = loss(BEST, TRIPS, MINUTES)
RINGS = [loss_ring(LOWEST + miss**2, TRIPS, MINUTES).T for miss in (0.5, 1.5, 3, 4.5, 6, 7.5, 9)]

Line = Sequence[float]  # w and b
YourStep = Callable[..., Array]


@lru_cache(maxsize=4 * MOST_STEPS)  # each picture walks from the start again
def next_line(step: YourStep, w: float, b: float, rate: float) -> Line:
    return list(step(w, b, KM, MINUTES, rate).tolist())


def walk(step: YourStep, start: Line, rate: float, steps: int) -> Array:
    """A row of w and b for the start, and one for each step."""
    path = [start]
    while len(path) <= steps and max(map(abs, path[-1])) < BLOWN_UP:
        path.append(next_line(step, *path[-1], rate))
    return np.array(path)


def one_more(step: YourStep, start: Line, rate: float, steps: int) -> Changes:
    path = walk(step, start, rate, steps + 1)
    if steps == MOST_STEPS or len(path) < steps + 2 or (path[-1] == path[-2]).all():
        return None
    return {"steps": steps + 1}


def story(here: Array, ahead: Array) -> str:
    before, after = losses([here, ahead], TRIPS, MINUTES)
    if abs(here).max() >= BLOWN_UP:
        return "Blown up, far off the map."
    if (here == ahead).all():
        return "Your step does not move from here."
    if max(before, after) - LOWEST < 0.01:
        return "At the bottom, or as good as."
    return f"Your next step {'lowers' if after < before else 'does not lower'} the loss."


@figure(
    step=LearnerFunction(shape=2),
    start=Values(-1, 8, start=[7, 7], resets=["steps"]),
    steps=Value(0, MOST_STEPS, step=1),
    rate=Slider("rate", 0.01, 0.25, start=0.15, step=0.01),
    buttons=[Step(one_more), Play(one_more, per_second=5), Reset()],
    tour=["Step", "Step", "Step", "Play", {"start": (0, 0)}, "Step", "Play"],
)
def own_step(step: YourStep, start: Line, steps: int, rate: float) -> Scene:
    """A map of the loss on four trips, with the best line at slope 3 and intercept 4. A point crosses it by
    your function, and an arrow shows its next step."""
    path = walk(step, start, rate, steps + 1)
    here, ahead = path[: steps + 1][-1], path[-1]

    plot = Plot(Axis("slope, w", -2, 10), Axis("intercept, b", -2, 10), grid=False, height=0.7)
    for ring in RINGS:
        plot.polygon(*ring, colour="accent", opacity=0.07, outline=False)
    plot.points(*BEST, colour="ink", shape="diamond", size=0.8)
    plot.path(*path[: steps + 1].T, width=0.7, dots=True)
    plot.arrow(tuple(here), tuple(ahead))
    plot.handle("Start", (start[0], start[1]), lambda x, y: {"start": (x, y)}, step=0.1)

    readouts = {
        "w": Readout(here[0], colour="model"),
        "b": Readout(here[1], colour="model"),
        "loss": Readout(loss(here, TRIPS, MINUTES)),
    }
    return Scene(plot, readouts=readouts, status=story(here, ahead))
