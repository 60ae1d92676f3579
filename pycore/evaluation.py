"""Judging a model fairly: on examples it has not seen, and by the mistakes it makes."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pycore import checks
from pycore.chance import shuffled
from pycore.checks import Array, Numbers, Weights
from pycore.models import SQUARED, Model, Penalised, require_model


class Examples(NamedTuple):
    """Inputs and their answers. `loss(w, *examples)` passes both."""

    x: Array
    y: Array


class Split(NamedTuple):
    """Fit on `train`, make choices on `validation`, and open `test` once, at the end."""

    train: Examples
    validation: Examples
    test: Examples


def split(x: Numbers, y: Numbers, *, validation: float = 0.2, test: float = 0.2, seed: int = 0) -> Split:
    """Shuffle the examples, and set aside a share for validation and a share for the test."""
    x, y = checks.examples(x, y)
    for_test = _share_of(len(y), "test", test)
    held_out = for_test + _share_of(len(y), "validation", validation)
    if held_out >= len(y):
        raise ValueError(
            f"validation and test leave none of the {checks.count(len(y), 'example')} to train on."
        )
    order = shuffled(len(y), seed=seed)
    parts = order[held_out:], order[for_test:held_out], order[:for_test]
    return Split(*(Examples(x[part], y[part]) for part in parts))


def _share_of(total: int, name: str, share: float) -> int:
    return max(1, round(total * share)) if checks.number(name, share, 0, 1) else 0


def cross_validate(
    x: Numbers,
    y: Numbers,
    *,
    fit: Callable[[Array, Array], Weights] | None = None,
    model: Model = SQUARED,
    folds: int = 5,
    seed: int = 0,
) -> float:
    """The loss on unseen examples: deal them into folds, and score each fold with a fit to the others.

    The fit is the model's own best, unless `fit` gives another. A penalty shapes the fit but is not scored.
    """
    x, y = checks.examples(x, y)
    fit = fit or require_model(model).best_fit
    while isinstance(model, Penalised):
        model = model.model
    folds = checks.whole("folds", folds, least=2)
    if folds > len(y):
        raise ValueError(f"folds is {folds}, which is more than the {checks.count(len(y), 'example')} in x.")
    fold_of = shuffled(len(y), seed=seed) % folds
    average = 0.0
    for fold in range(folds):
        unseen = fold_of == fold
        w = fit(x[~unseen], y[~unseen])
        average += require_model(model).loss(w, x[unseen], y[unseen]) * np.mean(unseen)
    return float(average)


def classify(probabilities: Numbers, threshold: float = 0.5) -> Array:
    """Turn probabilities into guesses: 1 at or above the threshold, and 0 below it.

    Given a row of probabilities for each example, guess the likeliest class.
    """
    probabilities = checks.finite("probabilities", probabilities)
    if probabilities.ndim == 2 and probabilities.shape[1] > 1:
        return np.argmax(probabilities, axis=1).astype(np.int64)
    guesses = checks.flat("probabilities", probabilities) >= checks.number("threshold", threshold, 0, 1)
    return guesses.astype(np.int64)


def accuracy(guesses: Numbers, y: Numbers) -> float:
    """The share of guesses that are right, from 0 to 1."""
    guesses, y = _guesses_and_answers(guesses, y)
    return float(np.mean(guesses == y))


class Mistakes(NamedTuple):
    """The two ways that a yes-or-no guess can be wrong."""

    false_alarms: int  # guessed 1, truly 0
    misses: int  # guessed 0, truly 1


def mistakes(guesses: Numbers, y: Numbers) -> Mistakes:
    """Count the false alarms and the misses."""
    table = confusion(guesses, y, classes=2)
    return Mistakes(false_alarms=int(table[0, 1]), misses=int(table[1, 0]))


def confusion(guesses: Numbers, y: Numbers, *, classes: int = 2) -> Array:
    """A table of counts, with a row for each true class and a column for each guess."""
    guesses, y = _guesses_and_answers(guesses, y)
    classes = checks.whole("classes", classes, least=2)
    checks.require_classes("guesses", guesses, classes)
    checks.require_classes("y", y, classes)
    cells = (y * classes + guesses).astype(int)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes).astype(np.int64)


def _guesses_and_answers(guesses: Numbers, y: Numbers) -> tuple[Array, Array]:
    guesses = checks.flat("guesses", checks.finite("guesses", guesses))
    if (guesses != np.floor(guesses)).any():
        raise ValueError("guesses must be whole numbers. To turn probabilities into guesses, use classify.")
    return guesses, checks.answers(checks.finite("y", y), guesses, beside="guesses")
