"""Mini-batches on many made-up trips: rough gradients, and how far they get."""

from functools import cache

import numpy as np
from figures.remembered_run import remembered_map

from pycore import (
    Array,
    best_fit,
    descend,
    gradient,
    loss,
    losses,
    noise,
    shuffled,
    with_intercept,
)
from pycore.drawing import Axis, Button, Plot, Readout, Scene, Slider, Value, figure

COUNT = 1000  # of trips
TRIPS = with_intercept(noise(COUNT, seed=3))  # the distances, already standardised
MINUTES = TRIPS @ [6, 12] + noise(COUNT, 3.5, seed=4)  # a slope of 6 and an intercept of 12, give or take 3.5
START = (-2.0, 7.0)  # a slope and an intercept
SIZES = [size for size in (1, 2, 5, 10, 20, 50, 100, 200, 500) if size < COUNT] + [COUNT]
RATE, STEPS = 0.08, 40
POLLS = 12  # how many batches are asked

BEST = best_fit(TRIPS, MINUTES)
TRUE_GRADIENT = gradient(START, TRIPS, MINUTES)
HEIGHTS = remembered_map(TRIPS, MINUTES)


def loss_map() -> Plot:
    plot = Plot(Axis("slope", -6, 12), Axis("intercept", 2, 17), equal=True, grid=False)
    return plot.contour(HEIGHTS, grid=True, detail=40)


def mark_ends(plot: Plot) -> None:
    plot.points(*BEST, colour="ink", shape="diamond").label("best fit", BEST, side="above right")
    plot.points(*START, colour="model").label("start", START, side="below")


def polled_gradients(size: int, draw: int) -> Array:
    """The gradient at the start, as each of several random batches sees it."""
    order = shuffled(COUNT, seed=draw)
    batches = (order[np.arange(each * size, (each + 1) * size) % COUNT] for each in range(POLLS))
    return np.array([gradient(START, TRIPS[batch], MINUTES[batch]) for batch in batches])


@figure(
    size=Slider("batch size", stops=SIZES, start=2),
    draw=Value(0, 99, start=0, step=1),
    buttons=[Button("Ask again", lambda draw: {"draw": (draw + 1) % 100})],
)
def poll(size: int, draw: int) -> Scene:
    """A map of the loss, with an arrow downhill for each of twelve random batches. Batches of one or two
    point all over the place. Batches of fifty agree closely with the arrow from all 1,000 trips."""
    gradients = polled_gradients(size, int(draw))
    plot = loss_map()
    for each in gradients:
        plot.arrow(START, tuple(START - 0.25 * each), width=0.5, legend="one batch")
    plot.arrow(
        START, tuple(START - 0.25 * TRUE_GRADIENT), colour="ink", width=1.2, legend=f"all {COUNT:,} trips"
    )
    mark_ends(plot)
    miss = np.hypot(*(gradients - TRUE_GRADIENT).T).mean() / np.hypot(*TRUE_GRADIENT)
    return Scene(
        plot,
        readouts={
            "off": Readout(100 * miss, "typically off by", decimals=0, unit="%", colour="gradient"),
            "work": Readout(100 * size / COUNT, "share of the work", decimals=1, unit="%"),
        },
    )


@cache
def walk(size: int) -> tuple[Array, Array]:
    """Where each step lands, and the loss there on all the trips."""
    batch_size = size if size < COUNT else None
    path = np.array([step.w for step in descend(START, TRIPS, MINUTES, RATE, STEPS, batch_size=batch_size)])
    return path, losses(path, TRIPS, MINUTES)


GOOD_ENOUGH = 1.25 * loss(BEST, TRIPS, MINUTES)


def examples_needed(size: int) -> int | str:
    """How many examples descent has read when its loss is first good enough."""
    good_steps = np.flatnonzero(walk(size)[1] < GOOD_ENOUGH)
    return size * int(good_steps[0]) if len(good_steps) else "not there yet"


@figure(size=Slider("batch size", stops=SIZES, start=COUNT))
def batches(size: int) -> Scene:
    """Forty steps of descent on a map of the loss, and the loss against the number of examples read.
    A small batch staggers about, but it nears the bottom after reading far fewer examples."""
    path, heights = walk(size)
    ground = loss_map().path(*path.T, width=0.8, dots=True)
    mark_ends(ground)
    steps = np.arange(1, STEPS + 1)
    progress = Plot(
        Axis("examples read", 1, 1.25 * COUNT * STEPS, log=True), Axis("loss on all the trips", 0, 120)
    )
    progress.rule(y=GOOD_ENOUGH, legend="good enough")
    progress.path(COUNT * steps, walk(COUNT)[1][1:], colour="soft", width=0.8, legend="all trips")
    progress.path(size * steps, heights[1:], legend="batches")
    return Scene(
        [ground, progress],
        readouts={
            "needed": Readout(examples_needed(size), "examples read to get there"),
            "loss": Readout(heights[-1], "final loss", colour="model"),
        },
    )
