"""Why the winner's validation accuracy cannot be trusted: a contest between models that toss coins."""

from functools import cache

import numpy as np
from figures.rush_hour import FINAL, UNSEEN

from pycore import Array, uniform
from pycore.drawing import Axis, Plot, Readout, Scene, Slider, figure

SKILL = 0.5  # every model's chance of being right about a trip. A coin's is one half
TRIED = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000]
VALIDATION_TRIPS, TEST_TRIPS = 20, 200
SEED = 8  # another number gives other luck


@cache
def percent_right(models: int, trips: int, seed: int) -> Array:
    """The accuracy of each of the first models. Asking for more leaves those as they were."""
    is_right = uniform(models * trips, seed=seed).reshape(-1, trips) < SKILL
    return np.asarray(100 * is_right.sum(axis=1) / trips)


def winners_accuracy(tried: int) -> tuple[float, float]:
    """Choose among the first models by validation, and only then give the winner the test."""
    validation = percent_right(tried, VALIDATION_TRIPS, seed=SEED)
    winner = int(validation.argmax())
    return validation[winner], percent_right(winner + 1, TEST_TRIPS, seed=SEED + 1)[winner]


@figure(tried=Slider("models tried", stops=TRIED, start=10))
def lucky_winner(tried: int) -> Scene:
    """Models that guess by tossing a coin. The more of them are tried, the better the best one's
    validation accuracy looks. Its test accuracy stays near 50%."""
    validation, test = winners_accuracy(tried)
    possible = 100 * np.arange(VALIDATION_TRIPS + 1) / VALIDATION_TRIPS
    counts = (percent_right(tried, VALIDATION_TRIPS, seed=SEED)[:, None] == possible).sum(axis=0)
    crowd = Plot(
        Axis("validation accuracy (%)", 0, 100), Axis("models", 0, max(4, 1.25 * counts.max()), whole=True)
    )
    some = counts > 0
    crowd.bars(
        possible[some],
        counts[some],
        width=80 / VALIDATION_TRIPS,
        colour=[UNSEEN if each == validation else "soft" for each in possible[some]],
    )
    crowd.rule(x=validation, label="winner", colour=UNSEEN)

    so_far = [count for count in TRIED if count <= tried]
    on_validation, on_test = zip(*map(winners_accuracy, so_far), strict=True)
    winner = Plot(
        Axis("models tried", 0.8, 1.3 * TRIED[-1], log=True), Axis("winner’s accuracy (%)", 30, 100)
    )
    winner.path(so_far, on_validation, colour=UNSEEN, width=0.8, dashed=True, legend="validation")
    winner.path(so_far, on_test, colour=FINAL, width=0.8, legend="test")
    winner.points(tried, validation, colour=UNSEEN, shape="diamond")
    winner.points(tried, test, colour=FINAL, shape="square")
    readouts = {
        "validation": Readout(validation, "winner on validation", decimals=0, unit="%", colour=UNSEEN),
        "test": Readout(test, "winner on the test", decimals=0, unit="%", colour=FINAL),
    }
    return Scene([crowd, winner], readouts=readouts)
