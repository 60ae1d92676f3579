"""Right answers where the numbers are huge, nearly equal or hidden, and no silent mismatch."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import pycore
from pycore import ABSOLUTE, LOGISTIC, SQUARED, Model, Penalised, descend, noise, standardise, with_intercept

pytestmark = pytest.mark.filterwarnings("error")
X = noise(20)
CLASSES = X + noise(20, 1.5, seed=1) > 0


@pytest.mark.parametrize("penalty", [0, 0.05])
def test_cross_validation_fits_the_model_that_it_scores(penalty):
    theirs = LogisticRegression(C=1 / (2 * 19 * penalty) if penalty else np.inf, tol=1e-12)
    chances = cross_val_predict(theirs, X[:, None], CLASSES, cv=LeaveOneOut(), method="predict_proba")
    expected = -np.log(chances[np.arange(20), CLASSES * 1]).mean()
    model = Penalised(LOGISTIC, penalty) if penalty else LOGISTIC
    assert pycore.cross_validate(with_intercept(X), CLASSES, model=model, folds=20) == approx(expected)


def test_cross_validation_of_absolute_error_ignores_an_outlier():
    assert pycore.cross_validate([1] * 5, [2, 2, 2, 2, 102], model=ABSOLUTE) == approx(20)


@pytest.mark.parametrize("unit", [1e-200, 1, 2.0**70])
def test_values_that_differ_only_by_rounding_are_constant(unit):
    assert list(standardise(np.array([0.1 + 0.2, 0.3, 0.3]) * unit)) == [0, 0, 0]


def test_a_small_spread_on_a_large_value_is_kept():
    assert standardise(1e15 + np.array([0, 1, 1])) == approx(standardise([0, 1, 1]))


@pytest.mark.parametrize(
    ("model", "w", "x", "y"),
    [
        (SQUARED, [0, 0], X + 2, 3e10 + X),
        (SQUARED, [0.5, 3e10], X + 2, 3e10 + 2 * X),
        (ABSOLUTE, [1, 1], X + 2, 3e10 + X),
        (SQUARED, [0, 0], X * 1e-12, 1 + X),
        (SQUARED, [0, 0], X, 1e-12 * (1 + X)),
        (SQUARED, [1, 0], 1.7e9 + X, X),
        (LOGISTIC, [0, 0], X * 1e9, CLASSES),
        (LOGISTIC, [1e-9, 1], X * 1e9, CLASSES),
    ],
)
def test_nudging_at_any_scale(model, w, x, y):
    arguments = w, with_intercept(x), y
    expected = approx(model.gradient(*arguments), rel=1e-4, abs=0)
    assert pycore.gradient_by_nudging(*arguments, model=model) == expected


def test_nudging_a_dict():
    model = Model(loss=lambda w, x, y: np.mean((w["a"] * x - y) ** 2))
    assert pycore.gradient_by_nudging({"a": 0}, [1, 3], [3, 9], model=model) == {"a": approx(-30)}


@pytest.mark.parametrize("offset", [1e5, 1.7e9])
def test_the_bowl_for_inputs_like_timestamps(offset):
    x, y = with_intercept(offset + np.arange(20)), X
    height = pycore.loss(pycore.best_fit(x, y), x, y) + 5
    assert pycore.losses(pycore.loss_ring(height, x, y), x, y) == approx(height, rel=1e-6)
    gentlest, sharpest = pycore.curvature(x)
    assert gentlest * sharpest == approx(4 * np.var(np.arange(20)))  # the determinant


def test_exact_kinds_of_number_are_still_taken():
    assert pycore.loss(Fraction(0), [Decimal(1), 3], np.ma.array([3, 9])) == 45


MASKED = np.ma.array([1, 3, -999], mask=[0, 0, 1])
TABLE = [0, 0], with_intercept([1, 3]), [3, 9]


def with_gradient(gradient):
    return Model(pycore.predict, pycore.loss, gradient)


MESSAGES = {
    "x[2] is masked": lambda: pycore.loss(0, MASKED, [1, 2, 3]),
    "y[2] is masked": lambda: pycore.best_fit([1, 2, 3], MASKED),
    "x[1][2] is masked": lambda: standardise([np.ones(3), MASKED]),
    "list of 2 numbers, but it is a single number": lambda: descend(
        *TABLE, 0.1, 1, model=with_gradient(lambda w, x, y: 1.0)
    ),
    "but it is a table of 2 rows and 1 column": lambda: with_gradient(lambda w, x, y: [[1], [1]]).gradient(
        *TABLE
    ),
    "gradient is None": lambda: descend(*TABLE, 0.1, 1, model=with_gradient(lambda w, x, y: None)),
    "loss must be one number": lambda: descend(
        *TABLE, 0.1, 1, model=Model(pycore.predict, pycore.errors, pycore.gradient)
    ),
    "new w must have a number for each weight": lambda: descend(*TABLE, 0.1, 1, optimiser=lambda *_: (0, {})),
    "return w, memory": lambda: descend(*TABLE, 0.1, 1, optimiser=lambda w, *_: w),
    "rate(0) must be 0 or more": lambda: descend(*TABLE, lambda number: -1, 1),
    "the names that w has: 'a'": lambda: pycore.adam({"a": 1}, {"b": 1}, 0.1, {}),
    "y must be a flat list": lambda: Model(loss=pycore.loss).loss(0, [1, 3], [[3], [9]]),
    "made from a loss alone": lambda: Model(loss=pycore.loss).predict(0, [1]),
    "Pass fit=": lambda: pycore.cross_validate(X, X, model=pycore.Network(1, 1)),
    "none is best": lambda: pycore.cross_validate(with_intercept(X), X > 0, model=LOGISTIC),
}


@pytest.mark.parametrize("message", MESSAGES)
def test_each_message(message):
    with pytest.raises(ValueError, match=re.escape(message)):
        MESSAGES[message]()
