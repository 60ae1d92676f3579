"""Softmax: ten scores become ten probabilities."""

from collections.abc import Sequence

import numpy as np

from pycore import softmax
from pycore.drawing import Axis, Button, Changes, Plot, Readout, Reset, Scene, Values, figure
from pycore.layers import softmax_log_loss

SCORES = [-1, 1, 0.5, -0.5, 0, -2, -2.5, 2, -1, 2.5]  # one for each digit
TRUTH = 7
LOWEST, HIGHEST = -4, 6  # how far a score can be dragged
DIGITS = range(len(SCORES))
ACROSS = Axis("digit", -0.6, DIGITS[-1] + 0.6, ticks=DIGITS)


def with_score(scores: Sequence[float], digit: int, score: float) -> list[float]:
    return [*scores[:digit], score, *scores[digit + 1 :]]


def raise_all(scores: tuple[float, ...]) -> Changes:
    return {"scores": [score + 1 for score in scores]} if max(scores) + 1 <= HIGHEST else None


@figure(
    scores=Values(LOWEST, HIGHEST, start=SCORES),
    buttons=[Button("Add 1 to every score", raise_all, glide=True), Reset(glide=True)],
    tour=[
        "Add 1 to every score",
        {"scores": SCORES},
        {"scores": with_score(SCORES, TRUTH, 5)},
        {"scores": with_score(SCORES, DIGITS[-1], 5.5)},
    ],
)
def shares(scores: tuple[float, ...]) -> Scene:
    """A score for each digit, and the probability that softmax gives it. Raising one score takes
    probability from all the others, so the total is always 100%. The true digit is 7."""
    probabilities = softmax(scores)
    colours = ["right" if digit == TRUTH else "model" for digit in DIGITS]
    before = Plot(ACROSS, Axis("score", LOWEST - 0.6, HIGHEST + 0.6), height=1.1)
    before.segments(DIGITS, 0, DIGITS, scores, colour=colours)

    def handle(digit: int) -> None:
        def move(x: float, y: float) -> Changes:
            return {"scores": with_score(scores, digit, y)}

        at = (digit, scores[digit])
        before.handle(f"Score for {digit}", at, move, along="y", step=0.1, colour=colours[digit])

    for digit in DIGITS:
        handle(digit)
    after = Plot(ACROSS, Axis("probability (%)", 0, 112, ticks=[0, 50, 100]), height=1.1)
    labels = [f"{100 * each:.0f}" for each in probabilities]
    after.bars(DIGITS, 100 * probabilities, colour=colours, labels=labels)
    loss, _ = softmax_log_loss(np.array([scores]), np.array([TRUTH]))
    highest = max(scores)
    leaders = [digit for digit in DIGITS if highest - scores[digit] < 1e-5]
    lead = f"belongs to {leaders[0]}" if len(leaders) == 1 else "is shared"
    status = f"The truth is {TRUTH}, and the highest score {lead}."
    if highest + 1 > HIGHEST:
        status += " There is no room to add 1."
    return Scene(
        [before, after],
        readouts={
            "truth": Readout(
                100 * probabilities[TRUTH], f"given to {TRUTH}", decimals=0, unit="%", colour="right"
            ),
            "total": Readout(100 * probabilities.sum(), decimals=0, unit="%"),
            "loss": Readout(loss, "log loss"),
        },
        status=status,
    )
