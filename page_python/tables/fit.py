"""A line for any two columns, found by descent with no settings to choose, and a check on its worth."""

from dataclasses import dataclass

import numpy as np

from page_python.tables.problem import TableProblem
from pycore import Array, Scaling, best_fit, cross_validate, descend, with_intercept

# Once x is standardised the valley is round, and this rate halves the distance to the bottom at each step.
RATE, STEPS = 0.25, 60
FOLDS = 5


@dataclass(frozen=True)
class Fit:
    """All in the table's own units. The last three need a y that varies, and a row for each fold."""

    slope: float
    intercept: float
    loss: float
    unseen_loss: float | None = None
    guessing_loss: float | None = None  # of always guessing the mean, on the same unseen rows
    gain: float | None = None  # the share of that loss which the line removes


def fit_line(x: Array, y: Array) -> Fit:
    """Standardise both columns, descend, and turn the line back into the table's units."""
    across, up = Scaling(x), Scaling(y)
    with np.errstate(all="ignore"):
        scaled_x, scaled_y = across.apply(x), up.apply(y)
        _require_in_range(scaled_x, scaled_y)
        inputs = with_intercept(scaled_x)
        end = descend([0, 0], inputs, scaled_y, rate=RATE, steps=STEPS, keep_path=False)[-1]
        # Below these sizes there is only rounding error, which would show as a slope of 10⁻¹⁷.
        slope = _unless_below(end.w[0], 1e-14) * up.spread / across.spread
        level, shift = up.mean + end.w[1] * up.spread, slope * across.mean
        intercept = _unless_below(level - shift, 1e-14 * max(abs(shift), abs(level)))

        def in_own_units(scaled_loss: float) -> float:
            loss = float(_unless_below(scaled_loss, 1e-24) * up.spread * up.spread)
            _require_in_range(loss)
            return loss

        _require_in_range(slope, intercept)
        line = float(slope), float(intercept), in_own_units(end.loss)
        if len(y) < FOLDS or not scaled_y.any():
            return Fit(*line)
        unseen, guessing = (
            cross_validate(inputs, scaled_y, fit=fit, folds=FOLDS) for fit in (_line, _flat_line)
        )
        return Fit(*line, in_own_units(unseen), in_own_units(guessing), gain=1 - unseen / guessing)


def _line(inputs: Array, y: Array) -> Array:
    """A fold can hold every row that differs in x, which leaves the rest with no slope to find."""
    try:
        return np.asarray(best_fit(inputs, y))
    except ValueError:
        return _flat_line(inputs, y)


def _flat_line(inputs: Array, y: Array) -> Array:
    return np.array([0, y.mean()])


def _unless_below(value: float, least: float) -> float:
    return 0.0 if abs(value) < least else value


def _require_in_range(*values: float | Array) -> None:
    if not all(np.isfinite(value).all() for value in values):
        raise TableProblem("out_of_range")
