"""The courier's loss as a valley, and gradient descent walking down it."""

from functools import lru_cache

import numpy as np
from figures.courier import KM, MINUTES

import pycore
from pycore import losses
from pycore.drawing import Axis, Changes, Play, Plot, Readout, Reset, Scene, Slider, Step, Values, figure
from pycore.drawing import format_number as show

MODEL = pycore.SQUARED  # the line and its loss. Try pycore.ABSOLUTE
MOST_STEPS = 60
BLOWN_UP = 10_000  # a loss beyond all hope

BEST_W = float(MODEL.best_fit(np.array(KM), np.array(MINUTES)))
REACH = 3  # the plot shows this far to each side of the minimum, unless the path goes further
TOP = losses([BEST_W - REACH, BEST_W + REACH], KM, MINUTES, model=MODEL).max() / 0.9
CROWDED = 6  # the zoom at which the first step is too near the start to label


@lru_cache(maxsize=2 * MOST_STEPS)
def ground_at(w: float) -> tuple[float, float]:
    """The loss and its gradient. Each frame asks again about the places on the path."""
    return MODEL.loss(w, KM, MINUTES), float(MODEL.gradient(w, KM, MINUTES))


def at_bottom(w: float) -> bool:
    return abs(ground_at(w)[1]) < 0.005


def next_w(w: float, rate: float) -> float:
    """One step of gradient descent."""
    return w - rate * ground_at(w)[1]


def step(path: tuple[float, ...], rate: float) -> Changes:
    w = path[-1]
    if at_bottom(w) or len(path) > MOST_STEPS or ground_at(w)[0] > BLOWN_UP:
        return None
    return {"path": (*path, next_w(w, rate))}


def is_level(before: float, after: float) -> bool:
    return abs(after - before) < 1e-9 * after


def outlook(w: float, rate: float) -> str:
    """What the slider's rate will do from here, which may not be the rate of the last step."""
    before, after = ground_at(w)[0], ground_at(next_w(w, rate))[0]
    if is_level(before, after):
        return "At this rate it will never settle."
    return "At this rate the run blows up." if after > before else "At the new rate the loss will fall."


def story(path: tuple[float, ...], heights: list[float], slope: float, rate: float) -> str:
    """The sentence under the plot."""
    steps = len(path) - 1
    if at_bottom(path[-1]):
        return "This is the bottom. The gradient is zero here, so descent stays put."
    if steps == 0:
        return f"The ground falls to the {'right' if slope < 0 else 'left'}, so that is where a step will go."
    if heights[-1] > BLOWN_UP:
        return f"Blown up after {steps} steps. Reset, and try a smaller rate."
    if steps == MOST_STEPS:
        return f"Still short of the bottom after {steps} steps. Reset, and try another rate."
    if is_level(heights[-2], heights[-1]):
        return f"Step {steps} bounced across to the same height. {outlook(path[-1], rate)}"
    if heights[-1] > heights[-2]:
        return f"Step {steps} overshot so far that the loss rose. {outlook(path[-1], rate)}"
    if (path[-1] - BEST_W) * (path[-2] - BEST_W) < 0:
        return f"Step {steps} overshot the bottom, but the loss still fell."
    return f"Step {steps} moved w from {show(path[-2], 2)} to {show(path[-1], 2)}, and the loss fell."


@figure(
    path=Values(-500, 500, start=[0], most=MOST_STEPS + 1),
    rate=Slider("learning rate", 0.001, 0.3, start=0.05, step=0.001),
    buttons=[Step(step), Play(step, per_second=2.5), Reset()],
    tour=[
        {"path": [5]},
        {"path": [0]},
        "Step",
        "Step",
        "Step",
        "Play",
        {"path": [0], "rate": 0.15},
        "Play",
        {"path": [0], "rate": 0.21},
        "Play",
    ],
)
def valley(path: tuple[float, ...], rate: float) -> Scene:
    """The courier's loss as w goes from 0 to 6: a valley with its minimum at w = 3. A point on the curve
    carries its tangent, and each step of gradient descent leaves a mark.
    """
    w, heights = path[-1], [ground_at(each)[0] for each in path]
    height, slope = ground_at(w)
    zoom = max(1, *(round(abs(each - BEST_W) / REACH, 9) for each in path))
    reach = REACH * zoom

    def start_at(x: float, y: float) -> Changes:
        """A drag begins a new path, and so brings the plot back to its usual range."""
        return {"path": [round(20 * (BEST_W + (x - BEST_W) / zoom)) / 20]}

    plot = Plot(Axis("w, in minutes per km", BEST_W - reach, BEST_W + reach), Axis("loss", 0, TOP * zoom**2))
    plot.curve(lambda ws: losses(ws, KM, MINUTES, model=MODEL), colour="ink", width=0.9)
    run = reach / 4
    plot.path(
        [w - run, w + run],
        [height - slope * run, height + slope * run],
        colour="gradient",
        width=1.3,
        legend="tangent: its slope is the gradient",
    )
    plot.path(path, heights, width=0.6, dashed=True, dots=True, legend="path")

    first = path[1] if len(path) > 1 else next_w(w, rate)
    first_at = (first, ground_at(first)[0])
    plot.points(BEST_W, ground_at(BEST_W)[0], colour="ink", shape="diamond", size=0.8)
    plot.points(*first_at, colour="model", hollow=len(path) == 1, size=0.9)
    plot.label("start", (path[0], heights[0]), colour="model", side="right")
    if at_bottom(first) and not at_bottom(path[0]):
        plot.label("first step: the minimum", first_at, colour="model", side="above")
    else:
        plot.label("minimum", (BEST_W, ground_at(BEST_W)[0]), side="above")
    if not at_bottom(first) and zoom < CROWDED:
        plot.label("first step", first_at, colour="model", side="above right")
    plot.handle("Current w", (w, height), start_at, along="x", step=0.05 * zoom, says=f"w {show(w, 2)}")

    return Scene(
        plot,
        readouts={
            "w": Readout(w, decimals=2, colour="model"),
            "loss": Readout(height, decimals=2),
            "gradient": Readout(slope, decimals=2, colour="gradient"),
        },
        status=story(path, heights, slope, rate),
    )
