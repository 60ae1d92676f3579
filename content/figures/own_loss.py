"""The curve that your loss draws. The three trips are made up, and no line fits them exactly."""

from collections.abc import Callable

import numpy as np

from pycore import Array
from pycore.drawing import Axis, Held, LearnerFunction, Plot, Readout, Scene, Value, figure
from pycore.drawing import format_number as show

KM = [1, 2, 3]
MINUTES = [7, 4, 9]
EVERY_W = np.linspace(0, 6, 61)

Loss = Callable[..., float]


def loss_at_every_w(loss: Loss) -> Array:
    return np.array([loss(w, KM, MINUTES) for w in EVERY_W.tolist()])


def story(heights: Array) -> str:
    if heights.min() == heights.max():
        return "Your loss is flat, so no w beats another."
    if heights.min() < 0:
        return "Your loss goes below zero."
    return f"Your curve’s lowest point is {show(heights.min(), 1)}."


@figure(
    loss=LearnerFunction(),
    heights=Held(loss_at_every_w),
    w=Value(0, 6, start=1.5, step=0.1),
    tour=[{"w": w} for w in (0, 1, 2, 3, 4, 5, 6)],
)
def own_loss(loss: Loss, heights: Array, w: float) -> Scene:
    """Your loss on three trips, for every w from 0 to 6. The mean squared error makes a valley. Its bottom
    is at w = 3, and stays above zero."""
    height = loss(w, KM, MINUTES)
    plot = Plot(Axis("w, in minutes per km", 0, 6), Axis("loss", -12, 60), height=0.7)
    plot.rule(y=0, dashed=False)
    plot.path(EVERY_W, heights, colour="model")
    plot.handle("Current w", (w, height), lambda x, y: {"w": x}, along="x", step=0.1, says=f"w {show(w, 1)}")
    readouts = {"w": Readout(float(w), decimals=1, colour="model"), "loss": Readout(height, decimals=2)}
    return Scene(plot, readouts=readouts, status=story(heights))
