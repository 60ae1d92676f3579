import math

import numpy as np
import pytest

from pycore.drawing import Readout
from pycore.formatting import format_number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (45.0, "45"),
        (-7.5, "−7.5"),
        (0.1 + 0.2, "0.3"),
        (0.5**40, "9.09495 × 10⁻¹³"),
        (-(0.5**60), "−8.67362 × 10⁻¹⁹"),
        (5e-324, "4.94066 × 10⁻³²⁴"),
        (0.0439453125, "0.0439453125"),
        (np.float64(-5780.83), "−5780.83"),
        (np.int64(1_000_000), "1,000,000"),
        (10**20, "1 × 10²⁰"),
        (6.626e-34, "6.626 × 10⁻³⁴"),
        (math.nan, "—"),
        (math.inf, "> 10³⁰⁸"),
        (-(10**400), "< −10³⁰⁸"),
    ],
)
def test_a_number_takes_the_digits_it_needs(value, text):
    assert format_number(value) == text


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (17.80875, 2, "17.81"),
        (2.625, 2, "2.63"),
        (-1.875, 2, "−1.88"),
        (1.005, 2, "1.01"),
        (-0.001, 2, "0.00"),
        (4, 2, "4.00"),
        (12345.6, 0, "12,346"),
        (-3.456e12, 2, "−3.46 × 10¹²"),
    ],
)
def test_fixed_decimals_round_as_people_do(value, decimals, text):
    assert format_number(value, decimals) == text


def test_a_readout_shows_a_tiny_number_unless_its_decimals_are_fixed():
    readouts = [Readout(0.5**40), Readout(-0.00123), Readout(0.0), Readout(0.5**40, decimals=2)]
    assert [readout.text for readout in readouts] == ["9.1 × 10⁻¹³", "−0.0012", "0.00", "0.00"]
