"""Descent down the courier's valley, by the gradient that the learner writes."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from figures.courier import KM, MINUTES

from pycore import best_fit, loss, losses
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
    figure,
)
from pycore.drawing import format_number as show

# Each trip twice makes the same valley, but a total is then four times an average.
TRIPS = np.tile(KM, 2), np.tile(MINUTES, 2)
BEST_W = float(best_fit(KM, MINUTES))
MOST_STEPS = 40
BLOWN_UP = 10_000  # a loss beyond all hope

Gradient = Callable[..., float]


@lru_cache(maxsize=4 * MOST_STEPS)  # each picture walks from the start again
def w_after(gradient: Gradient, w: float, rate: float) -> float | None:
    """None once the run has blown up."""
    return w - rate * gradient(w, *TRIPS) if loss(w, KM, MINUTES) < BLOWN_UP else None


def walk(gradient: Gradient, start: float, rate: float, steps: int) -> list[float]:
    path = [start]
    while len(path) <= steps and (w := w_after(gradient, path[-1], rate)) is not None:
        path.append(w)
    return path


def step(gradient: Gradient, start: float, rate: float, steps: int) -> Changes:
    path = walk(gradient, start, rate, steps + 1)
    if steps == MOST_STEPS or len(path) < steps + 2 or abs(path[-1] - path[-2]) < 0.0001:
        return None
    return {"steps": steps + 1}


def story(path: list[float], heights: list[float], slope: float) -> str:
    if abs(path[-1] - BEST_W) < 0.005 and abs(slope) < 0.1:
        return "This is the bottom of the valley."
    if slope == 0:
        return "Your gradient is 0 here, so w stays put."
    if len(path) == 1:
        return f"Your gradient sends w to the {'right' if slope < 0 else 'left'}."
    if heights[-1] >= BLOWN_UP:
        return f"Blown up after {len(path) - 1} steps."
    change = round(heights[-1] - heights[-2], 9)
    outcome = "fell" if change < 0 else "rose" if change > 0 else "did not change"
    return f"At step {len(path) - 1} the loss {outcome}."


@figure(
    gradient=LearnerFunction(),
    start=Value(-1, 7, start=0, step=0.05, resets=["steps"]),
    steps=Value(0, MOST_STEPS, step=1),
    rate=Slider("rate", 0.01, 0.2, start=0.05, step=0.01),
    buttons=[Step(step), Play(step, per_second=3), Reset()],
)
def own_gradient(gradient: Gradient, start: float, steps: int, rate: float) -> Scene:
    """The courier's valley, with its minimum at w = 3. A point steps along it by your gradient. An arrow
    shows the next step, and a short line has the slope that your function gives.
    """
    path = walk(gradient, start, rate, steps)
    heights = losses(path, KM, MINUTES).tolist()
    w, height, slope = path[-1], heights[-1], gradient(path[-1], *TRIPS)
    next_w = w - rate * slope

    across = Axis("w", min(-2, min(path) - 1), max(8, max(path) + 1))
    plot = Plot(across, Axis("loss", -10, max(120, 1.2 * max(heights))), height=0.6)
    plot.curve(lambda ws: losses(ws, KM, MINUTES), colour="ink", width=0.8)
    plot.path([w - 1, w + 1], [height - slope, height + slope], colour="gradient", width=1.3)
    plot.path(path, heights, width=0.6, dashed=True, dots=True).points(w, height, colour="model", size=1.4)
    plot.arrow((w, height), (next_w, height), colour="model")
    plot.handle(
        "Current w",
        (w, height),
        lambda x, y: {"start": x, "steps": 0},
        along="x",
        step=0.1,
        says=f"w {show(w, 2)}",
    )

    readouts = {
        "w": Readout(w, colour="model"),
        "loss": Readout(height),
        "gradient": Readout(slope, colour="gradient"),
    }
    return Scene(plot, readouts=readouts, status=story(path, heights, slope))
