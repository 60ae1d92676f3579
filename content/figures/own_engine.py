"""The house's network of two units, trained by the walk back that the learner writes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from figures.house import ENERGY, TEMPERATURE, TWO_UNITS
from figures.record import Node, relu

from pycore import Array, Scaling, loss, plain_step
from pycore.drawing import Axis, Changes, Held, LearnerFunction, Play, Plot, Readout, Reset, Scene, figure

THERMOMETER, METER = Scaling(TEMPERATURE), Scaling(ENERGY)
DAYS = list(zip(THERMOMETER.apply(TEMPERATURE).tolist(), METER.apply(ENERGY).tolist(), strict=True))
START, RATE, MOMENTUM, STEPS = TWO_UNITS.start(seed=3), 0.03, 0.9, 100
GOOD_LOSS, BLOWN_UP = 1, 10_000


class Training(NamedTuple):
    w: Array
    slopes: Array
    memory: dict[str, Any]
    steps: int
    loss: float  # in kWh
    record: list[Node] | None = None  # kept between the way forward and the way back


def record_of_loss(run: Training) -> list[Node]:
    """The seven parameters come first. They outlast a step, and so do the slopes that it left on them."""
    record: list[Node] = []
    w1, w2, b1, b2, v1, v2, c = parameters = [Node(record, value) for value in run.w.tolist()]
    for node, slope in zip(parameters, run.slopes.tolist(), strict=True):
        node.slope = slope
    errors = [v1 * relu(w1 * x + b1) + v2 * relu(w2 * x + b2) + c + -y for x, y in DAYS]
    sum(error * error for error in errors) * (1 / len(DAYS))  # the loss, which ends the record
    return record


def predicted(w: Array, temperature: Array) -> Array:
    return METER.undo(TWO_UNITS.predict(w, THERMOMETER.apply(temperature)))


def loss_in_kwh(w: Array) -> float:
    return loss(1, predicted(w, TEMPERATURE), ENERGY)


def train(walk_back: Callable[[list[Node]], Array], run: Training) -> Changes:
    if run.steps == STEPS or run.loss > BLOWN_UP:
        return None
    if run.record is None:  # both ways at once would take longer than a frame
        return {"run": run._replace(record=record_of_loss(run))}
    slopes = walk_back(run.record)[: len(run.w)]
    w, memory = plain_step(run.w, slopes, RATE, run.memory, MOMENTUM)
    return {"run": Training(np.asarray(w), slopes, memory, run.steps + 1, loss_in_kwh(w))}


@figure(
    walk_back=LearnerFunction(shape=len),
    run=Held(Training(START, np.zeros_like(START), {}, 0, loss_in_kwh(START))),
    buttons=[Play(train, "Train", per_second=None), Reset()],
)
def own_engine(run: Training) -> Scene:
    """A house's electricity against the temperature, and a network of two units that your slopes train.
    With the right slopes, its two hinges slide to about 10 and 22 degrees."""
    now = run.loss
    plot = Plot(Axis("temperature (°C)", 0, 30), Axis("kWh a day", -3, 37), height=0.7)
    plot.points(TEMPERATURE, ENERGY, size=0.7).curve(lambda x: predicted(run.w, x), width=1.2)
    if not run.steps:
        status = "The parameters start at random. Press Train."
    elif now > BLOWN_UP:
        status = "These slopes blew the run up."
    elif np.array_equal(run.w, START):
        status = "All seven slopes are 0, so nothing moves."
    elif run.steps < STEPS:
        status = "Forward, back, step, and again."
    elif now < GOOD_LOSS:
        status = "It has found the heater and the cooler."
    else:
        status = "These slopes did not lead to a good fit."
    readouts = {"steps": Readout(run.steps), "loss": Readout(now, colour="model")}
    return Scene(plot, readouts=readouts, status=status)
