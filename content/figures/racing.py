"""Plain descent, momentum and Adam race over made-up ground. In the exercise, the learner writes Adam."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from figures.grounds import FAR, GROUNDS, RACE_STEPS, arrival, map_of, path_of, race_path

from pycore import Array
from pycore.drawing import (
    Changes,
    Choice,
    LearnerFunction,
    Play,
    Readout,
    Reset,
    Scene,
    Value,
    Values,
    figure,
)

RACERS: dict[str, tuple[str | int, str]] = {
    "plain": ("soft", "square"),
    "momentum": (4, "triangle"),
    "Adam": ("model", "circle"),
}

Place = tuple[float, float]
AdamStep = Callable[..., Array]


def go_on(steps: int) -> Changes:
    return {"steps": min(steps + (1 if steps < 60 else 3), RACE_STEPS)} if steps < RACE_STEPS else None


def start_of(ground: str, moved: tuple[float, ...]) -> Place:
    a, b = GROUNDS[ground].start
    return min(max(a + moved[0], -5), 5), min(max(b + moved[1], -3), 3)


def race_scene(ground: str, start: Place, steps: int, paths: dict[str, Array], small: bool = False) -> Scene:
    plot = map_of(ground, height=0.7, detail=60) if small else map_of(ground, height=1.2)
    readouts, arrived = {}, {}
    for (name, path), (colour, _) in zip(paths.items(), RACERS.values(), strict=True):
        result: str | int = "—"
        if steps:
            so_far, at = path[: steps + 1], arrival(ground, path)
            plot.path(*so_far.T, colour=colour, width=0.6, opacity=0.5 if name == "momentum" else 0.9)
            if abs(so_far[-1]).max() >= FAR:
                result = "blew up"
            elif at is not None and at <= steps:
                result = arrived[name] = at
        readouts[name.lower()] = Readout(result, name, colour=colour)
    for (name, path), (colour, shape) in zip(paths.items(), RACERS.values(), strict=True):
        plot.points(*path[: steps + 1][-1], colour=colour, shape=shape, size=1.2, legend=name)
    usual_a, usual_b = GROUNDS[ground].start
    plot.handle("Start", start, lambda x, y: {"moved": (x - usual_a, y - usual_b)}, step=0.1, colour="ink")
    if not small:
        plot.label("start", start, side="above left")

    winners = [name for name, at in arrived.items() if at == min(arrived.values())]
    if not steps:
        status = "Press Race, or drag the start."
    elif winners:
        status = f"Step {steps}. First to arrive: {' and '.join(winners)}."
    else:
        status = f"Step {steps}. Nobody has arrived."
    return Scene(plot, readouts=readouts, status=status)


def rivals(ground: str, start: Place, steps: int, names: list[str]) -> dict[str, Array]:
    return {name: race_path(ground, start, name) if steps else np.array([start]) for name in names}


def race_state() -> dict[str, Any]:
    return {
        "ground": Choice("ground", list(GROUNDS), resets=["steps", "moved"]),
        "moved": Values(-10, 10, start=[0, 0], resets=["steps"]),
        "steps": Value(0, RACE_STEPS, step=1),
        "buttons": [Play(go_on, "Race", per_second=25), Reset(keep=["ground"])],
    }


TOUR = [stop for ground in GROUNDS for stop in ({"ground": ground}, "Race")]


@figure(**race_state(), tour=TOUR)
def three_ways(ground: str, moved: tuple[float, ...], steps: int) -> Scene:
    """Plain descent, momentum and Adam race across a map of a loss. Adam arrives first in the canyon and on
    the saddle. Momentum arrives first in the curved valley, and in the canyon once it is turned."""
    start = start_of(ground, moved)
    return race_scene(ground, start, steps, rivals(ground, start, steps, list(RACERS)))


@lru_cache(maxsize=4)
def own_path(adam_step: AdamStep, ground: str, start: Place) -> Array:
    def step(w: Any, slopes: Any, rate: float, memory: dict[str, Any]) -> tuple[Array, dict[str, Any]]:
        """The learner's step, for a and then for b."""
        t, kept = memory.get("t", 0) + 1, memory.get("kept", [(0.0, 0.0)] * 2)
        parameters = zip(w.tolist(), slopes.tolist(), kept, strict=True)
        after = np.array([adam_step(each, slope, rate, *own, t) for each, slope, own in parameters])
        return after[:, 0], {"t": t, "kept": after[:, 1:].tolist()}

    return path_of(ground, start, step, GROUNDS[ground].rates[-1], RACE_STEPS)


@figure(adam_step=LearnerFunction(shape=3, limit=1e30), **race_state(), tour=TOUR)
def own_adam(adam_step: AdamStep, ground: str, moved: tuple[float, ...], steps: int) -> Scene:
    """Your step races plain descent and momentum across a map of a loss, from a start that you can drag."""
    start = start_of(ground, moved)
    paths = rivals(ground, start, steps, ["plain", "momentum"])
    paths["yours"] = own_path(adam_step, ground, start) if steps else np.array([start])
    return race_scene(ground, start, steps, paths, small=True)
