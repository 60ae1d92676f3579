"""The courier's model, minutes = w × km, and how far it is from the trips."""

import numpy as np
from figures.courier import KM, MINUTES

from pycore import absolute_loss, errors, predict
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

CANDIDATES = [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5]
average_gap = absolute_loss  # the measure: any function of w, km and minutes will do
GAPS = [average_gap(w, KM, MINUTES) for w in CANDIDATES]
FURTHEST, SLOWEST = max(KM) + 1, max(20, max(MINUTES) + 2)  # the edges of the plot


def trips_and_line(w: float) -> Plot:
    plot = Plot(x=Axis("distance (km)", 0, FURTHEST, whole=True), y=Axis("time (minutes)", 0, SLOWEST))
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
    grip = FURTHEST - 0.3  # where the handle sits on the line
    plot.handle("Tilt the line", (grip, grip * w), lambda x, y: {"w": y / grip}, along="y", step=grip / 10)
    predicted, gap = predict(w, KM), average_gap(w, KM, MINUTES)
    too_high, too_low = predicted > MINUTES, predicted < MINUTES
    if gap < 1e-9:
        status = "The predictions are exactly right."
    elif too_high.all() or too_low.all():
        status = f"The predictions are too {'high' if too_high.all() else 'low'}."
    else:
        status = "The line suits some trips better than others."
    readouts = {
        "short": Readout(predicted[0], f"{KM[0]} km predicted", decimals=1, unit="min", colour="model"),
        "long": Readout(predicted[-1], f"{KM[-1]} km predicted", decimals=1, unit="min", colour="model"),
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
    so_far, gaps = CANDIDATES[:tried], GAPS[:tried]
    best_gap = min(gaps)
    best = so_far[gaps.index(best_gap)]

    across = Axis("candidate w", 0, max(CANDIDATES) + 0.5, whole=True)
    bars = Plot(across, Axis("average gap (minutes)", 0, 1.2 * max(GAPS)))
    bars.bars(so_far, gaps, width=0.34, colour=["soft"] * (tried - 1) + ["model"])
    bars.points(best, best_gap, colour="right", shape="diamond", size=1.3, legend="best so far")

    if tried == len(CANDIDATES):
        status = f"All tried. The winner is w = {format_number(best)}."
    else:
        verdict = "The best so far." if so_far[-1] == best else "No better."
        status = f"Trying w = {format_number(so_far[-1])}. {verdict}"
    readouts = {
        "tried": Readout(tried, "candidates tried"),
        "best": Readout(best, "best w so far", decimals=1, colour="model"),
        "gap": Readout(best_gap, "its average gap", decimals=1, unit="min"),
    }
    return Scene([trips_and_line(so_far[-1]), bars], readouts=readouts, status=status)
