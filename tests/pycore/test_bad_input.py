"""Bad input gets an error in a learner's words, which names the argument."""

import re
from math import inf, nan

import numpy as np
import pytest

import pycore
from pycore import LOGISTIC, SQUARED, Network, Penalised, best_fit, descend, loss, with_intercept

pytestmark = pytest.mark.filterwarnings("error")

CALLS = {
    **{
        name: getattr(pycore, name)
        for name in ["loss", "gradient", "errors", "example_gradients", "gradient_by_nudging"]
    },
    "absolute_gradient": pycore.absolute_gradient,
    "log_loss": pycore.log_loss,
    "descend": lambda w, x, y: descend(w, x, y, rate=0.1, steps=2),
    "mini-batches": lambda w, x, y: descend(w, x, y, rate=0.1, steps=0, batch_size=1),
    "losses": lambda w, x, y: pycore.losses([w], x, y),
    "best_fit": lambda w, x, y: best_fit(x, y),
    "best_absolute_fit": lambda w, x, y: pycore.best_absolute_fit(x, y),
    "split": lambda w, x, y: pycore.split(x, y),
    "network": lambda w, x, y: Network(1, 1).loss([w, 0], x, y),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, 3, 5], [0, 1], "x has 3 examples but y has 2 answers."),
        ([1, 3], [1], "x has 2 examples but y has 1 answer."),
        ([1, 3], [[0], [1]], "y must be a flat list of numbers, but it is a table of 2 rows and 1 column."),
        ([1, 3], 1, "y must be a flat list of numbers, but it is a single number."),
        (1, [1], "x must be a list with a number or a row for each example"),
        ([], [], "x is empty."),
        ([1, "3"], [0, 1], "x[1] is the text '3', not a number."),
        ([1, 3], "01", "y is the text '01', not a number."),
        ([1, 3], [0, None], "y[1] is None"),
        ([1, 3j], [0, 1], "x[1] is a complex."),
        ({1, 3}, [0, 1], "x is a set."),
        ([[1, 2], [3]], [0, 1], "The rows of x have different lengths."),
        ([1, nan], [0, 1], "x[1] is NaN"),
        ([inf, 3], [0, 1], "x[0] is infinite"),
        ([0, 3], [nan, 1], "y[0] is NaN"),
        ([1, 10**400], [0, 1], "x[1] is too large"),
    ],
)
def test_bad_examples(call, x, y, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        CALLS[call](0, x, y)


@pytest.mark.parametrize("call", [loss, pycore.gradient, pycore.errors, CALLS["descend"]])
@pytest.mark.parametrize("bad", [nan, inf])
@pytest.mark.parametrize("rows", [2, 5000])
def test_a_zero_never_hides_a_nan(call, bad, rows):
    x, y = np.zeros((rows, 2)), np.zeros(rows)
    with pytest.raises(ValueError, match=r"w\[1\] is"):
        call([0, bad], x, y)
    x[1, 0] = bad
    with pytest.raises(ValueError, match=r"x\[1\]\[0\] is"):
        call([0, 0], x, y)


X, Y = [1, 3], [3, 9]
LARGE, SMALL = 1e6 + np.array([0.1, 0.7, 0.3, 0.9, 0.4]), np.array([0.3, 0.1, 0.2, 0.6, 0.7])
MESSAGES = {
    "For a slope and an intercept, pass with_intercept(x).": lambda: loss([1, 2], X, Y),
    "each row of x has 2 numbers, but w is a single": lambda: loss(1, with_intercept(X), Y),
    "but w is a table of 2 rows and 1 column": lambda: loss([[1], [2]], with_intercept(X), Y),
    "each row of x has 1 number, but w is a single": lambda: loss(1, [[1], [3]], Y),
    "w is the text '2'": lambda: loss("2", X, Y),
    "w is NaN": lambda: pycore.predict(nan, X),
    "it has blown up": lambda: loss(1e200, X, Y),
    "too large for a computer to hold": lambda: descend(1e200, X, Y, rate=0.1, steps=1),
    "rate must be 0 or more, but it is -1.": lambda: descend(0, X, Y, rate=-1, steps=1),
    "rate is NaN": lambda: descend(0, X, Y, rate=nan, steps=1),
    "steps must be a whole number, 0 or more, but it is 2.5.": lambda: descend(0, X, Y, rate=1, steps=2.5),
    "momentum must be between 0 and 1": lambda: descend(0, X, Y, 1, 1, momentum=9),
    "batch_size must be a whole number, 1 or more": lambda: descend(0, X, Y, 1, 1, batch_size=0),
    "model must be SQUARED": lambda: descend(0, X, Y, 1, 1, model=loss),
    "y[0] is 3, but each class must be 0 or 1.": lambda: descend(0, X, Y, 1, 1, model=LOGISTIC),
    "y[1] is 9, but each class must be a whole number from 0 to 3.": lambda: Network(1, 4).loss(
        [0] * 8, X, Y
    ),
    "For one example, pass [x].": lambda: Network(2, 1).predict([0, 0, 0], X),
    "Network(1, 2, 1) has 7 parameters, but w is a single number.": lambda: Network(1, 2, 1).predict(0, X),
    "needs weights of shape (2, 3)": lambda: Network(2, 3).pack((np.zeros((3, 2)), [0, 0, 0])),
    "the last column of x must be all ones": lambda: Penalised(SQUARED, 1).loss(0, X, Y),
    "x is all zeros": lambda: best_fit([0, 0], Y),
    "x has a column that never changes": lambda: best_fit(with_intercept([0.1] * 3), [1, 2, 3]),
    "x has 2 columns but only 1 example": lambda: best_fit(with_intercept([1]), [1]),
    "Column 1 of x can be made from": lambda: best_fit(np.c_[SMALL, SMALL * 1.609], LARGE),
    "Column 2 of x can be made from": lambda: best_fit(np.c_[LARGE, LARGE + SMALL, SMALL], SMALL),
    "The best w is too large": lambda: best_fit([1e-300], [1e300]),
    "for up to 2,000 examples": lambda: pycore.best_absolute_fit(with_intercept(range(2001)), range(2001)),
    "leave none of the 2 examples to train on": lambda: pycore.split(X, Y),
    "folds is 5, which is more than the 2 examples": lambda: pycore.cross_validate(X, Y),
    "use classify": lambda: pycore.accuracy([0.2, 0.9], [0, 1]),
    "Scale x first.": lambda: pycore.polynomial([1e200], 2),
}


@pytest.mark.parametrize("message", MESSAGES)
def test_each_message(message):
    with pytest.raises(ValueError, match=re.escape(message)):
        MESSAGES[message]()


def test_a_missing_argument_names_the_function_that_was_called():
    with pytest.raises(TypeError, match=r"^loss\(\) missing 1 required positional argument: 'y'"):
        loss(0, X)
    assert loss(y=Y, x=X, w=0) == 45
