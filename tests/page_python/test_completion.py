"""What the editor offers at the caret."""

import pytest

from page_python.practice.completion import assistance


class Trap:
    @property
    def sprung(self):
        raise AssertionError("completion ran the learner's code")


NAMESPACE = {"minutes": [3, 9], "trap": Trap()}
OTHERS = "import numpy as np\nfrom pycore import loss\nmiles = 2"


@pytest.mark.parametrize(
    ("before", "first"),
    [
        ("x = minu", ["minutes"]),
        ("mi", ["miles", "minutes", "min"]),
        ("np.linsp", ["linspace"]),
        ("minutes.app", ["append"]),
        ("import math\nmath.sq", ["sqrt"]),
        ("total = 0\nfor each in minutes:\n    tot", ["total"]),
        ("    retu", ["return"]),
        ("minutes", []),
        ("# minu", []),
        ("print('minu", []),
        ("def minu", []),
        ("x = 3.", []),
        ("unknown.", []),
        ("trap.sprung.", []),
    ],
)
def test_names(before, first):
    assert assistance(before, OTHERS, NAMESPACE)["names"] == first


@pytest.mark.parametrize(
    ("before", "signature", "about"),
    [
        ("loss(3, [1, (2)], ", "loss(w, x, y", "squared error"),
        ("print(len(", "len(obj, /)", "number of items"),
        ("np.mean(')', ", "np.mean(a, axis=None", "arithmetic mean"),
        (
            'def half(x: float, by=2) -> float:\n    """Halves it."""\n\nhalf(',
            "half(x: float, by=2)",
            "Halves it.",
        ),
    ],
)
def test_help(before, signature, about):
    result = assistance(before, OTHERS, NAMESPACE)
    assert result["signature"].startswith(signature)
    assert about in result["help"]


@pytest.mark.parametrize("before", ["len(minutes) + ", "def len(", "(1 + ", "minutes("])
def test_no_help_outside_a_call(before):
    assert "signature" not in assistance(before, OTHERS, NAMESPACE)
