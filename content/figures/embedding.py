"""Each letter is two numbers, and descent moves the letters about."""

from typing import NamedTuple

import numpy as np
from figures.britain import ALPHABET, HELD_OUT, LETTERS, TRAINING

from pycore import Step, adam, descend, falling, standardise
from pycore.drawing import Axis, Changes, Held, Play, Plot, Readout, Reset, Scene, figure
from pycore.language import Window

MODEL = Window(len(ALPHABET), size=3, width=2)
EXAMPLES, UNSEEN = ALPHABET.windows(TRAINING, 3), ALPHABET.windows(HELD_OUT, 3)
STEPS, STEPS_AT_ONCE, STEPS_BETWEEN_TESTS, SEED = 600, 10, 50, 4
IS_VOWEL = np.array([letter in "aeiou" for letter in LETTERS])


class Progress(NamedTuple):
    step: Step
    held_out: float


def untrained() -> Progress:
    w = MODEL.start(SEED)
    return Progress(Step(w, np.nan, np.nan), MODEL.loss(w, *UNSEEN))


def train(progress: Progress) -> Changes:
    if progress.step.number >= STEPS:
        return None
    rate = falling(0.04, STEPS)
    step = descend(
        progress.step, *EXAMPLES, rate, STEPS_AT_ONCE, model=MODEL, optimiser=adam, batch_size=128
    )[-1]
    held_out = progress.held_out if step.number % STEPS_BETWEEN_TESTS else MODEL.loss(step.w, *UNSEEN)
    return {"progress": Progress(step, held_out)}


@figure(progress=Held(untrained), buttons=[Play(train, "Train", per_second=None), Reset()])
def embedding(progress: Progress) -> Scene:
    """Each letter is a point, placed by its two numbers. They start at random. As the network trains, the
    vowels gather in one part of the plot, away from the other letters."""
    across, up = standardise(progress.step.w["letters"]).T
    plot = Plot(Axis("", -2.6, 2.6), Axis("", -2.6, 2.6), axes=False, height=1.3)
    plot.rectangles(-2.6, -2.6, 2.6, 2.6, colour="soft", opacity=0)
    plot.points(across[IS_VOWEL], up[IS_VOWEL], colour="high", shape="diamond", legend="vowels")
    plot.points(across[~IS_VOWEL], up[~IS_VOWEL], colour="soft", size=0.6, legend="the rest")
    for letter, x, y, is_vowel in zip(["dot", *LETTERS[1:]], across, up, IS_VOWEL, strict=True):
        plot.label(letter, (x, y), colour="high" if is_vowel else "ink")
    status = "Each letter starts at a random place. Press Train."
    if progress.step.number:
        status = (
            "Descent is moving the letters." if progress.step.number < STEPS else "Trained. Where did y go?"
        )
    return Scene(
        plot,
        readouts={
            "steps": progress.step.number,
            "held_out": Readout(progress.held_out, "held-out loss", colour="model"),
        },
        status=status,
    )
