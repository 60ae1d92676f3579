"""Descent places the hinges: with more and more units, and from different starts."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from figures.house import HOUR, POWER

from pycore import Network, Scaling, Step, descend
from pycore.drawing import Axis, Changes, Held, Play, Plot, Readout, Reset, Scene, Slider, figure

RATE, MOMENTUM = 0.03, 0.9
STEPS, STEPS_AT_ONCE = 600, 4  # in all, and between one picture and the next
SEED = 7  # another number gives another random start
DIP_UNITS = 6  # how many hidden units the network has
FLAT = 0.15  # where the gradient is smaller than this, the ground counts as level
BLOWN_UP = "The run has blown up. Try a smaller RATE."

# The network trains on standardised numbers.
CLOCK, METER = Scaling(HOUR), Scaling(POWER)
INPUTS, ANSWERS = CLOCK.apply(HOUR), METER.apply(POWER)


@cache
def network_of(units: int) -> Network:
    return Network(1, units, 1)


class Training(NamedTuple):
    """Where descent has got to, and its losses on the way."""

    units: int
    step: Step
    losses: tuple[float, ...]
    blew_up: bool = False

    @property
    def network(self) -> Network:
        return network_of(self.units)

    @property
    def done(self) -> bool:
        return self.blew_up or self.step.number >= STEPS

    @property
    def follows_the_shape(self) -> bool:
        """Luck sends neighbouring errors either way. A missed bend sends them the same way."""
        errors = self.network.predict(self.step.w, INPUTS) - ANSWERS
        return bool(np.mean(errors[1:] * errors[:-1]) < 0.04)


@cache
def begin(units: int, seed: int) -> Training:
    network = network_of(units)
    step = descend(network.start(seed), INPUTS, ANSWERS, rate=0, steps=0, model=network)[0]
    return Training(units, step, (step.loss,))


def train(run: Training) -> Changes:
    if run.done:
        return None
    step = descend(run.step, INPUTS, ANSWERS, RATE, STEPS_AT_ONCE, model=run.network, momentum=MOMENTUM)[-1]
    if step.number < run.step.number + STEPS_AT_ONCE or step.loss > 1000 * run.losses[0]:
        return {"run": run._replace(blew_up=True)}
    return {"run": Training(run.units, step, (*run.losses, step.loss))}


def fit_plot(run: Training) -> Plot:
    """The network is straight between its hinges, so they are all that needs drawing."""
    hidden = run.network.unpack(run.step.w)[0]
    hinges = CLOCK.undo(-hidden.biases / hidden.weights[0])  # where each unit's score is zero
    corners = [0, *sorted(hinges[(hinges > 0) & (hinges < 24)]), 24]
    heights = METER.undo(run.network.predict(run.step.w, CLOCK.apply(corners)))
    plot = Plot(Axis("hour", 0, 24, ticks=range(0, 25, 6)), Axis("power (kW)", -0.5, 4.5), height=0.85)
    plot.points(HOUR, POWER, size=0.65, opacity=0.7, legend="readings")
    plot.path(corners, heights, width=1.2, legend="network")
    return plot.points(corners[1:-1], heights[1:-1], colour="model", hollow=True, size=0.8, legend="hinge")


def loss_plot(run: Training, earlier: tuple[float, ...] = ()) -> Plot:
    plot = Plot(Axis("steps", 0, STEPS), Axis("loss", 0.01, 10, log=True), height=0.42)
    plot.segments(0, earlier, STEPS, earlier, dashed=True, width=0.5)
    plot.path(range(0, run.step.number + 1, STEPS_AT_ONCE), run.losses)
    return plot.points(run.step.number, run.step.loss, colour="model", size=0.8)


def readouts(run: Training) -> dict[str, Readout]:
    return {"steps": Readout(run.step.number), "loss": Readout(run.step.loss, decimals=3, colour="model")}


@figure(
    units=Slider("hidden units", stops=[1, 2, 4, 6, 10, 20], start=2),
    run=Held(lambda units: begin(units, SEED)),
    buttons=[Play(train, "Train", per_second=45), Reset(keep=["units"])],
)
def grow(run: Training) -> Scene:
    """A network learns a day's electricity, which has two peaks. Descent slides its hinges into place.
    A few units can follow only part of the shape, and ten follow all of it."""
    if run.blew_up:
        status = BLOWN_UP
    elif not run.step.number:
        status = "The parameters start at random, so the hinges could be anywhere. Press Train."
    elif not run.done:
        status = "Every step moves all the parameters at once."
    elif run.follows_the_shape:
        status = "It follows the whole shape, and nobody told it where to bend."
    else:
        status = (
            f"After {STEPS} steps it still misses part of the shape. Give it more units, and train again."
        )
    counted = readouts(run) | {"parameters": Readout(run.network.parameters)}
    return Scene(fit_plot(run), loss_plot(run), readouts=counted, status=status)


def train_and_record(run: Training, start: int, ends: dict[int, float]) -> Changes:
    changes = train(run)
    if changes and changes["run"].step.number >= STEPS:
        return {**changes, "ends": ends | {start: changes["run"].step.loss}}
    return changes


@figure(
    start=Slider("random start", 1, 5, start=1, step=1),
    run=Held(lambda start: begin(DIP_UNITS, seed=start - 1)),
    ends=Held({}),
    buttons=[Play(train_and_record, "Train", per_second=60), Reset()],
)
def dips(run: Training, ends: dict[int, float]) -> Scene:
    """The same network of six units, trained on the same readings from five random starts. Some runs find
    both peaks. Others settle at a much higher loss, with a peak missing."""
    if run.blew_up:
        status = BLOWN_UP
    elif not run.step.number:
        status = "The network and the readings are the same each time. Only the start differs. Press Train."
    elif not run.done:
        status = "Descent heads for a dip near where it began."
    elif run.follows_the_shape:
        status = "A deep dip: from this start it follows the whole shape."
    elif math.hypot(*run.step.gradient) > FLAT:
        status = f"Part of the shape is missing, but after {STEPS} steps descent has not settled in a dip."
    else:
        status = "Stuck in a shallow dip. Part of the shape is missing, yet the loss has almost levelled off."
    best = Readout(min(ends.values(), default="—"), "best so far", decimals=3)
    losses = loss_plot(run, tuple(ends.values()))
    return Scene(fit_plot(run), losses, readouts=readouts(run) | {"best": best}, status=status)
