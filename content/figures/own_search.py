"""A search among six candidates, by the function that you write. The three trips are made up."""

from collections.abc import Callable

import numpy as np

from pycore import ABSOLUTE, absolute_loss, losses
from pycore.drawing import Axis, LearnerFunction, Plot, Readout, Scene, Slider, figure
from pycore.drawing import format_number as show

CANDIDATES = [1, 2, 3, 4, 5, 6]
KM = np.array([1, 2, 4])
DELAYS = np.array([2, -1, 1])  # the minutes that each trip loses or gains in traffic


def story(pick: float, gap: float, shortest: float) -> str:
    if pick not in CANDIDATES:
        return f"You gave {show(pick, 2)}, which is not a candidate."
    if gap > shortest + 1e-9:
        return "There is a shorter bar than your pick."
    return "No bar is shorter than your pick."


@figure(
    best_candidate=LearnerFunction(),
    pace=Slider("courier’s pace", 1, 6, start=3, step=0.5, unit="min/km"),
    tour=[{"pace": pace} for pace in (4, 5, 6, 2, 1)],
)
def own_search(best_candidate: Callable[..., float], pace: float) -> Scene:
    """A bar shows the average gap for each candidate. An arrow points at the one that your function picks.
    A different pace makes a different bar the shortest."""
    minutes = pace * KM + DELAYS
    gaps = losses(CANDIDATES, KM, minutes, model=ABSOLUTE)
    pick = best_candidate(CANDIDATES, KM, minutes)
    gap = absolute_loss(pick, KM, minutes)

    across = Axis("candidate w", min(CANDIDATES) - 1.5, max(CANDIDATES) + 1, ticks=CANDIDATES)
    tallest = gaps.max()
    plot = Plot(across, Axis("average gap", 0, 1.5 * tallest), height=0.7)
    plot.bars(CANDIDATES, gaps, colour="model", opacity=0.35)
    tip = 0.0
    if pick in CANDIDATES:
        plot.bars([pick], [gap], colour="model", width=0.7)
        tip = gap
    else:
        plot.points(pick, 0, colour="wrong", shape="cross")
    plot.arrow((pick, tip + 0.45 * tallest), (pick, tip + 0.08 * tallest), colour="model")

    readouts = {
        "pick": Readout(pick, "your pick", decimals=2, colour="model"),
        "gap": Readout(gap, "its average gap", decimals=2),
    }
    return Scene(plot, readouts=readouts, status=story(pick, gap, gaps.min()))
