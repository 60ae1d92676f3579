"""Handwritten digits, as a network meets them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from figures.handwriting import (
    ANSWERS,
    BATCH_SIZE,
    EPOCHS,
    HELD_OUT,
    MOMENTUM,
    NETWORK,
    PIXELS,
    RATE,
    STEPS_PER_EPOCH,
    TRAINING,
    as_inputs,
    as_pictures,
)
from figures.ink import picture_of

from pycore import Array, Step, accuracy, classify, descend
from pycore.drawing import (
    Axis,
    Button,
    Changes,
    Held,
    Images,
    Play,
    Plot,
    Readout,
    Reset,
    Scene,
    Slider,
    Stroke,
    Together,
    figure,
)

STEPS_AT_ONCE, STEPS_BETWEEN_TESTS = 5, 15
SHOWN = as_pictures(HELD_OUT.x[:8])
BLANK = np.zeros((8, 8))
SMALLEST_DRAWING = 0.04  # of the pad's side
# For a lecturer who has only a clicker to draw with.
SEVEN = (((0.28, 0.82), (0.72, 0.82), (0.42, 0.15)), ((0.38, 0.48), (0.75, 0.48)))
TWO = (((0.3, 0.72), (0.4, 0.84), (0.56, 0.84), (0.64, 0.68), (0.32, 0.17), (0.74, 0.17)),)


def square(title: str, width: float = 1) -> Plot:
    return Plot(Axis("", 0, 1), Axis("", 0, 1), title=title, axes=False, equal=True, width=width)


def framed(title: str, picture: Array, width: float = 1, numbers: bool = False) -> Plot:
    plot = square(title, width).image(picture, most=16, numbers=numbers)
    return plot.rectangles(0, 0, 1, 1, colour="soft", opacity=0)


@figure(example=Slider("example", 1, 60, start=4, step=1))
def pixels(example: int) -> Scene:
    """A handwritten digit as a picture of 8 by 8 pixels, and as the 64 numbers that the network gets.
    Blank paper is 0, and solid ink is 16."""
    picture = PIXELS[example - 1].reshape(8, 8)
    return Scene(
        [framed("What you see", picture), framed("What the network gets", picture, numbers=True)],
        readouts={"truth": Readout(int(ANSWERS[example - 1]), "true digit", colour="data")},
    )


class Learner(NamedTuple):
    """Where descent has got to, its latest guesses at the held-out digits, and its accuracy so far."""

    step: Step
    guesses: Array
    accuracies: tuple[float, ...]


def tested(step: Step, accuracies: tuple[float, ...] = ()) -> Learner:
    guesses = classify(NETWORK.predict(step.w, HELD_OUT.x))
    return Learner(step, guesses, (*accuracies, 100 * accuracy(guesses, HELD_OUT.y)))


def untrained() -> Learner:
    return tested(Step(NETWORK.start(), np.nan, np.nan))


def train(learner: Learner) -> Changes:
    if learner.step.number >= EPOCHS * STEPS_PER_EPOCH:
        return None
    step = descend(
        learner.step, *TRAINING, RATE, STEPS_AT_ONCE, model=NETWORK, momentum=MOMENTUM, batch_size=BATCH_SIZE
    )[-1]
    if step.number % STEPS_BETWEEN_TESTS:
        return {"learner": learner._replace(step=step)}
    return {"learner": tested(step, learner.accuracies)}


class Drawing(NamedTuple):
    strokes: tuple[Stroke, ...] = ()

    @property
    def picture(self) -> Array:
        return scanned(self.strokes)


@lru_cache(maxsize=2)
def scanned(strokes: tuple[Stroke, ...]) -> Array:
    is_large_enough = strokes and np.ptp(np.vstack(strokes), axis=0).max() >= SMALLEST_DRAWING
    return picture_of(strokes) if is_large_enough else BLANK


def add_stroke(drawing: Drawing, stroke: Stroke) -> Changes:
    return {"drawing": Drawing((*drawing.strokes, stroke))}


def progress(learner: Learner) -> Together:
    across, up = Axis("epochs", 0, EPOCHS), Axis("", 0, 100)
    curve = Plot(across, up, title="Held-out accuracy (%)", height=0.55)
    epochs = np.arange(len(learner.accuracies)) * STEPS_BETWEEN_TESTS / STEPS_PER_EPOCH
    curve.path(epochs, learner.accuracies).points(epochs[-1], learner.accuracies[-1], colour="model")
    guesses = learner.guesses[: len(SHOWN)]
    right = guesses == HELD_OUT.y[: len(SHOWN)]
    labels = [f"{guess}" if good else f"{guess} ×" for guess, good in zip(guesses, right, strict=True)]
    title, colours = "Guesses (× is wrong)", np.where(right, "right", "wrong")
    return Together(curve, Images(SHOWN, labels, title=title, columns=4, label_colour=colours, most=16))


def story(steps: int, drawing: Drawing, probabilities: Array) -> str:
    if drawing.strokes and not drawing.picture.any():
        return "That is too small to read. Draw a little larger."
    if not steps:
        if drawing.strokes:
            return "It has not been trained, so this guess comes from random weights. Press Train."
        return "The weights are random, so it is right about one time in ten. Press Train."
    if steps < EPOCHS * STEPS_PER_EPOCH:
        return "Its training is not finished, so its answers may change."
    if not drawing.strokes:
        return "Trained. Now draw a digit on the pad."
    second, first = np.argsort(probabilities)[-2:]
    doubt = f", but it might be {second}" if probabilities[first] < 0.8 else ""
    return f"It reads your drawing as {first}{doubt}. Clear the pad to try another."


@figure(
    learner=Held(untrained),
    drawing=Held(Drawing()),
    buttons=[
        Play(train, "Train", per_second=60),
        Button("Clear the pad", lambda: {"drawing": Drawing()}),
        Reset("Forget the training", keep=["drawing"]),
    ],
    tour=["Train", {"drawing": Drawing(SEVEN)}, {"drawing": Drawing(TWO)}, "Forget the training"],
)
def digits(learner: Learner, drawing: Drawing) -> Scene:
    """A network trains on handwritten digits, and its accuracy on held-out ones climbs past 95%. Below is
    a pad to draw on, the 8 by 8 picture that the network gets, and its probability for each digit."""
    pad = square("Draw a digit here", width=1.6)
    pad.pad("Draw a digit", drawing.strokes, lambda stroke: add_stroke(drawing, stroke), pen=0.04)
    inked = drawing.picture.any()
    probabilities = NETWORK.predict(learner.step.w, as_inputs(drawing.picture))[0] if inked else np.zeros(10)
    guess = int(np.argmax(probabilities))

    up = Axis("", 0, 118, ticks=[0, 50, 100])
    bars = Plot(Axis("", -0.6, 9.6, ticks=range(10)), up, title="Probability (%)", height=0.75, width=2)
    labels = [f"{100 * each:.0f}" if each >= 0.05 else "" for each in probabilities]
    bars.bars(range(10), 100 * probabilities, labels=labels)
    return Scene(
        progress(learner),
        [Together(pad, framed("What it gets", drawing.picture)), bars],
        readouts={
            "steps": learner.step.number,
            "accuracy": Readout(learner.accuracies[-1], "held-out accuracy", decimals=1, unit="%"),
            "reads": Readout(guess if inked else "—", "it reads", colour="model"),
        },
        status=story(learner.step.number, drawing, probabilities),
    )
