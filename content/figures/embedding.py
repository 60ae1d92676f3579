"""Each letter is two numbers, and descent moves the letters about."""

from typing import NamedTuple

import numpy as np
from figures.britain import ALPHABET, HELD_OUT, LETTERS, TRAINING_ROWS
from figures.small_jobs import LossInParts, Shares, one_step

from pycore import Step, falling, standardise
from pycore.drawing import Axis, Changes, Held, Play, Plot, Readout, Reset, Scene, figure
from pycore.language import Window
from pycore.language.letters import windows_of

MODEL = Window(len(ALPHABET), size=3, width=2)
EXAMPLES, TEST = windows_of(TRAINING_ROWS, 3), LossInParts(MODEL, ALPHABET.windows(HELD_OUT, 3), size=600)
STEPS, STEPS_BETWEEN_TESTS, SEED = 600, 50, 4
RATE = falling(0.04, STEPS)
IS_VOWEL = np.array([letter in "aeiou" for letter in LETTERS])


class Progress(NamedTuple):
    step: Step
    held_out: float
    testing: Shares | None = None  # what a test that is under way has found so far


def untrained() -> Progress:
    w = MODEL.start(SEED)
    return Progress(Step(w, np.nan, np.nan), TEST.at_once(w))


def train(progress: Progress) -> Changes:
    step, held_out, testing = progress
    if testing is not None:
        testing = TEST.one_more(step.w, testing)
        is_over = TEST.is_complete(testing)
        return {"progress": Progress(step, sum(testing)) if is_over else Progress(step, held_out, testing)}
    if step.number >= STEPS or not (after := one_step(step, MODEL, EXAMPLES, RATE(step.number), 128)):
        return None
    return {"progress": Progress(after, held_out, None if after.number % STEPS_BETWEEN_TESTS else ())}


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
