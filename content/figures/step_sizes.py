"""How long a step should be: a rate for each parameter, Adam's three parts, and a rate that falls."""

from functools import cache
from typing import Any

import numpy as np
from figures.batches import BEST, MINUTES, START, TRIPS
from figures.grounds import GROUNDS, arrival, map_of, path_of

from pycore import Array, descend, falling, loss, losses
from pycore.drawing import Axis, Choice, Plot, Readout, Scene, Slider, Toggle, figure
from pycore.drawing import format_number as show
from pycore.optimisers import adam, plain_step

FEW_STEPS = 40
PATTERNS = {
    "steady": np.ones(FEW_STEPS),
    "fading": np.where(np.arange(FEW_STEPS) < 5, 1, 0.25),
    "zigzag": (-1.0) ** np.arange(FEW_STEPS),
}


@figure(
    rate=Slider("rate", stops=[0.0001, 0.0003, 0.0005, 0.0009, 0.001, 0.0011], start=0.0003),
    boost=Slider("boost for a", stops=[1, 10, 100, 1000]),
    tour=[
        {"rate": 0.0009},
        {"rate": 0.0011},
        {"rate": 0.0005},
        {"boost": 10},
        {"boost": 100},
        {"boost": 1000},
    ],
)
def two_rates(rate: float, boost: int) -> Scene:
    """Forty steps of plain descent in a canyon that is steep along b and gentle along a. With one rate, a
    barely moves before b blows up. With a far larger rate for a alone, descent reaches the bottom."""
    start = GROUNDS["canyon"].start
    path = path_of("canyon", start, plain_step, np.array([boost * rate, rate]), FEW_STEPS)
    plot = map_of("canyon").path(*path.T, width=0.7, dots=True).points(*path[-1], colour="model", size=1.2)
    plot.label("start", start, side="above right")
    if abs(path[-1, 1]) > 1.01:
        status = "Too bold for b, which blows up."
    elif abs(path[-1, 1]) > 0.99:
        status = "This is the edge for b, which bounces from wall to wall."
    elif (steps := arrival("canyon", path)) is not None:
        status = f"With a rate each, both arrive by step {steps}."
    else:
        status = "b has reached the floor, but a is still on its way."
    readouts = {
        "rate_a": Readout(show(boost * rate), "a’s rate"),
        "a": Readout(path[-1, 0], decimals=2, colour="model"),
        "b": Readout(path[-1, 1], decimals=2, colour="model"),
    }
    return Scene(plot, readouts=readouts, status=status)


def moves_for(slopes: Array, **settings: float) -> tuple[Array, Array]:
    """How far Adam steps for each slope in turn, at a rate of 1, and the size that it divided by."""
    memory: dict[str, Any] = {}
    moves, sizes = [], []
    for slope in slopes:
        w, memory = adam(0, slope, 1, memory, **settings)
        moves.append(-w)
        sizes.append(np.sqrt(memory["squares"] / (1 - settings["decay"] ** memory["steps"])))
    return np.array(moves), np.array(sizes)


@figure(
    loudness=Slider("first slope", stops=[1, 2, 4, 8], start=2),
    pattern=Choice("slopes", list(PATTERNS)),
    averaged=Toggle("Average the slopes"),
    tour=[
        {"loudness": 8},
        {"pattern": "fading"},
        {"pattern": "zigzag"},
        {"averaged": True},
        {"pattern": "steady"},
    ],
)
def recent_size(loudness: int, pattern: str, averaged: bool) -> Scene:
    """One parameter's slopes over forty steps, and the steps that come of dividing them by their recent size.
    Larger slopes give the same steps. Averaging the slopes first makes a zigzag all but cancel."""
    slopes, numbers = loudness * PATTERNS[pattern], np.arange(1, FEW_STEPS + 1)
    moves, sizes = moves_for(slopes, momentum=0.9 * averaged, decay=0.9)
    given = Plot(Axis("", 0, FEW_STEPS + 1, hidden=True), Axis("slope", -9, 9), height=0.5)
    given.bars(numbers, slopes, colour="gradient").path(numbers, sizes, colour="ink", legend="recent size")
    taken = Plot(
        Axis("step", 0, FEW_STEPS + 1), Axis("step ÷ rate", -1.2, 1.2, ticks=[-1, 0, 1]), height=0.55
    )
    taken.bars(numbers, moves, colour="model")
    status = {
        "steady": "Every step is one rate long, however large the slope.",
        "fading": "The steps shrink with the slope, then grow again as the size catches up.",
        "zigzag": "The zigzag all but cancels." if averaged else "A full step each way, for ever.",
    }[pattern]
    readouts = {
        "size": Readout(sizes[-1], "last size", decimals=2),
        "step": Readout(abs(moves[-1]), "last step ÷ rate", decimals=2, colour="model"),
    }
    return Scene(given, taken, readouts=readouts, status=status)


EARLY_STEPS = 3000


@cache
def early_moves(corrected: bool) -> Array:
    """All at once. After n slopes of 1, an average that keeps a share s of itself has reached 1 − sⁿ."""
    before = np.arange(EARLY_STEPS)
    # Uncorrected, it is as if so many steps had passed that there is nothing to correct.
    memory = {
        "steps": before if corrected else 10**9,
        "average": 1 - 0.9**before,
        "squares": 1 - 0.999**before,
    }
    return np.asarray(-adam(0, 1, 1, memory, momentum=0.9, decay=0.999)[0])


@figure(corrected=Toggle("Correct the averages"))
def first_steps(corrected: bool) -> Scene:
    """Adam's steps on a slope that never changes. Without the correction they swell to over six times the
    rate, and take thousands of steps to settle. With it, every step is one rate long."""
    moves = early_moves(corrected)
    numbers = np.array(sorted({round(EARLY_STEPS ** (place / 79)) for place in range(80)}))
    plot = Plot(
        Axis("step", 1, EARLY_STEPS, log=True, ticks=[1, 10, 100, 1000]),
        Axis("step ÷ rate", 0, 7),
        height=0.8,
    )
    plot.rule(y=1).path(numbers, moves[numbers - 1], width=1.3)
    readouts = {
        "first": Readout(moves[0], "first step ÷ rate", decimals=1),
        "longest": Readout(moves.max(), "longest ÷ rate", decimals=1, colour="model"),
    }
    status = "One rate long from the very start." if corrected else "Far too long, just when we know least."
    return Scene(plot, readouts=readouts, status=status)


LONG_RUN, BATCH_SIZE = 300, 10
RATES = {"high": lambda number: 0.5, "low": lambda number: 0.02, "falling": falling(0.5, LONG_RUN)}
LOWEST = loss(BEST, TRIPS, MINUTES)


@cache
def excess_losses(rate: str) -> Array:
    run = descend(START, TRIPS, MINUTES, RATES[rate], LONG_RUN, optimiser=adam, batch_size=BATCH_SIZE)
    return np.asarray(losses([step.w for step in run], TRIPS, MINUTES) - LOWEST)


@figure(rate=Choice("rate", list(RATES)))
def slowing_down(rate: str) -> Scene:
    """Adam on small batches, with three plans for the rate. A high rate gets near the lowest loss quickly
    and then jitters. A low one is too slow. One that falls from high to zero ends lowest."""
    numbers, excess = np.arange(LONG_RUN + 1), excess_losses(rate)
    plan = Plot(Axis("", 0, LONG_RUN, hidden=True), Axis("rate", 0, 0.6, ticks=[0, 0.5]), height=0.35)
    plan.path(numbers, [RATES[rate](number) for number in numbers], colour="ink")
    marks = {mark: show(mark) for mark in (0.001, 0.01, 0.1, 1, 10, 100)}
    above = Axis("loss above the lowest", 0.0002, 200, log=True, ticks=marks)
    history = Plot(Axis("step", 0, LONG_RUN), above, height=0.9)
    history.path(numbers, excess, width=0.8)
    status = {
        "high": "Quick to get close, but each batch knocks it about.",
        "low": "Smooth, but time runs out long before the bottom.",
        "falling": "Quick at first, and then it settles.",
    }[rate]
    left = Readout(excess[-20:].mean(), "average of the last 20 steps", decimals=3, colour="model")
    return Scene(plan, history, readouts={"left": left}, status=status)
