"""Lesson 1: set the courier's w by hand, then let a search do it."""

import numpy as np
from figures.courier import KM, MINUTES

from pycore import ABSOLUTE, absolute_loss, errors, predict, search
from pycore.drawing import (
    Axis,
    Changes,
    Play,
    Plot,
    Readout,
    Reset,
    Scene,
    Slider,
    Step,
    Value,
    figure,
    format_number,
)

CANDIDATES = np.arange(1, 11) / 2
average_gap = absolute_loss  # the lesson's name for it, since a loss is not explained until lesson 2


def trips_and_line(w: float) -> Plot:
    plot = Plot(x=Axis("distance (km)", 0, 4, whole=True), y=Axis("time (minutes)", 0, 20))
    signs = np.where(errors(w, KM, MINUTES) > 0, "high", "low")
    plot.segments(KM, MINUTES, KM, predict(w, KM), colour=signs, width=1.3)
    plot.line(w, legend="the model")
    plot.points(KM, MINUTES, size=1.2, legend="past trips")
    return plot


@figure(
    w=Slider("w, in minutes per km", 0, 5, start=1, step=0.1),
    buttons=[Reset()],
    tour=[{"w": w} for w in (2, 3, 4, 5)],
)
def dial(w: float) -> Scene:
    """Two trips, 1 km in 3 minutes and 3 km in 9, and the line minutes = w × km.

    A larger w makes the line steeper. At w = 3 it passes through both trips.
    """
    plot = trips_and_line(w)
    plot.handle("Tilt the line", (3.7, 3.7 * w), lambda x, y: {"w": y / 3.7}, along="y", step=0.37)
    short, long = predict(w, KM)
    gap = average_gap(w, KM, MINUTES)
    if gap < 1e-9:
        status = "Both predictions are exactly right."
    else:
        status = f"Both predictions are too {'high' if long > MINUTES[1] else 'low'}."
    readouts = {
        "short": Readout(short, "1 km predicted", decimals=1, unit="min", colour="model"),
        "long": Readout(long, "3 km predicted", decimals=1, unit="min", colour="model"),
        "gap": Readout(gap, "average gap", decimals=1, unit="min"),
    }
    return Scene(plot, readouts=readouts, status=status)


def try_next(tried: int) -> Changes:
    return {"tried": tried + 1} if tried < len(CANDIDATES) else None


@figure(
    tried=Value(1, len(CANDIDATES), step=1),
    buttons=[Step(try_next), Play(try_next, per_second=1.5), Reset()],
)
def trial_and_error(tried: int) -> Scene:
    """A search tries ten values of w in turn, from 0.5 to 5. A bar shows the average gap for each.

    The bars shrink to nothing at w = 3, then grow again.
    """
    so_far = CANDIDATES[:tried]
    best = search(so_far, KM, MINUTES, model=ABSOLUTE)
    bars = Plot(x=Axis("candidate w", 0, 5.5, whole=True), y=Axis("average gap (minutes)", 0, 6))
    bars.bars(so_far, best.losses, width=0.34, colour=np.where(so_far == so_far[-1], "model", "soft"))
    bars.points(best.w, best.loss, colour="right", shape="diamond", size=1.3, legend="best so far")

    status = f"Trying w = {format_number(so_far[-1])}. "
    if tried == len(CANDIDATES):
        status = f"All tried. The winner is w = {format_number(best.w)}."
    else:
        status += "The best so far." if so_far[-1] == best.w else "No better."
    readouts = {
        "tried": Readout(tried, "candidates tried"),
        "best": Readout(best.w, "best w so far", decimals=1, colour="model"),
        "gap": Readout(best.loss, "its average gap", decimals=1, unit="min"),
    }
    return Scene([trips_and_line(so_far[-1]), bars], readouts=readouts, status=status)
