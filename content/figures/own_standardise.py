"""The ground that descent must cross, once the flipper lengths have been through your function."""

from collections.abc import Callable

import numpy as np
from figures.penguins import FLIPPER, MASS

from pycore import Array, best_fit, curvature, descend, loss, loss_ring, with_intercept
from pycore.drawing import Axis, LearnerFunction, Plot, Readout, Scene, Slider, figure

STEPS = 10
RING_GAP = 1500  # from one ring to the next, a line strays this many more grams from the best fit
SHORTEST_FIRST = np.argsort(FLIPPER, kind="stable")


def draw_bowl(plot: Plot, inputs: Array, mass: Array) -> float:
    """Draws the rings and a short descent, and gives the bowl's length ÷ width."""
    x = with_intercept(inputs)
    best, shape = np.asarray(best_fit(x, mass)), curvature(x)
    first_ring = loss_ring(loss(best, x, mass) + RING_GAP**2, x, mass) - best
    for size in (1, 2, 3):
        plot.polygon(*(best + size * first_ring).T, colour="accent", opacity=0.07)
    plot.points(*best, colour="ink", shape="diamond")
    run = descend([0, 0], x, mass, rate=shape.edge / 4, steps=STEPS)
    plot.path(*np.transpose([step.w for step in run]), width=0.7, dots=True)
    return shape.stretch


def story(stretch: float) -> str:
    if stretch < 1.005:
        return "A round bowl."
    if stretch < 2:
        return "An oval bowl, not quite round."
    return "A canyon." if stretch < 100 else "A canyon, as thin as a hair."


@figure(
    standardise=LearnerFunction(shape=len),
    count=Slider("penguins", stops=[4, 10, 30, 100, len(MASS)]),
)
def own_standardise(standardise: Callable[..., Array], count: int) -> Scene:
    """A map of the loss for a line through some penguins, with ten steps of descent. Raw flipper lengths
    make a thin canyon. Standardised ones make a round bowl, and descent walks straight to its bottom."""
    birds = SHORTEST_FIRST[np.linspace(0, len(MASS) - 1, count).astype(int)]
    inputs = standardise(FLIPPER[birds])

    across = Axis("slope", -12_000, 12_000, ticks=[-5000, 0, 5000])
    up = Axis("intercept", -5500, 9500)
    plot = Plot(across, up, grid=False, equal=True, height=0.7)
    if inputs.min() == inputs.max():
        status = "Every bird gets the same number, so there is no bowl."
    else:
        status = story(draw_bowl(plot, inputs, MASS[birds]))
    readouts = {
        "mean": Readout(inputs.mean(), "your mean", decimals=2),
        "spread": Readout(inputs.std(), "your spread", decimals=2),
    }
    return Scene(plot, readouts=readouts, status=status)
