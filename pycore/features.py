"""Ways to prepare the inputs before a model sees them."""

import numpy as np

from pycore import checks
from pycore.checks import Array, Numbers


def with_intercept(x: Numbers) -> Array:
    """x with a last column of ones, so that a line is [slope, intercept]."""
    x = checks.inputs(checks.finite("x", x))
    return np.column_stack([x, np.ones(len(x))])


def polynomial(x: Numbers, degree: int) -> Array:
    """The powers of x as columns, highest first: for degree 2, x², x and 1.

    A straight-line model of these columns is a curve in x. The last column is the intercept.
    """
    x = checks.flat("x", checks.finite("x", x))
    with np.errstate(over="ignore"):
        powers = np.vander(x, checks.whole("degree", degree) + 1)
    if not checks.is_finite(powers):
        raise ValueError(f"x to the power {degree} is too large for a computer to hold. Scale x first.")
    return powers


class Scaling:
    """Learns each column's mean and spread from x, to treat x and any later inputs alike.

    `centre=False` leaves the mean in, and `scale=False` leaves the spread as it is.
    """

    def __init__(self, x: Numbers, *, centre: bool = True, scale: bool = True) -> None:
        x = checks.inputs(checks.finite("x", x))
        unit = np.ldexp(0.5, np.frexp(abs(x).max(axis=0))[1])  # so that huge and tiny values can be squared
        scaled = x / unit
        # Values that differ only in the last bit or two, as 0.1 + 0.2 and 0.3 do, are one value.
        rounding = 4 * np.finfo(float).eps * abs(scaled).max(axis=0)
        self.constant = np.ptp(scaled, axis=0) <= rounding
        mean = np.where(self.constant, scaled[0], scaled.mean(axis=0))
        spread = np.where(self.constant, 1, (scaled - mean).std(axis=0) * unit)
        self.mean = (mean * unit)[()] if centre else 0 * mean
        self.spread = spread[()] if scale else 0 * spread + 1
        # For values like 10¹⁵ + 1 and 10¹⁵ + 2, what the mean lost to rounding is a fair share of the spread.
        self._rest_of_mean = np.where(self.constant, 0, (scaled - mean).mean(axis=0) * unit) * centre
        self._rounding = rounding * unit * self.constant * centre

    def apply(self, x: Numbers) -> Array:
        """Centre, then scale: subtract the mean and divide by the spread."""
        centred = self._check(x) - self.mean - self._rest_of_mean
        scaled: Array = np.where(abs(centred) <= self._rounding, 0, centred) / self.spread
        return scaled

    def undo(self, x: Numbers) -> Array:
        """Scaled values, back in their own units."""
        original: Array = self._check(x) * self.spread + self._rest_of_mean + self.mean
        return original

    def original_line(self, w: Numbers) -> Array:
        """Turn a line fitted to with_intercept(apply(x)) into the same line for with_intercept(x)."""
        w = checks.line_weights(checks.finite("w", w), np.ones((1, np.size(self.mean) + 1)))
        slopes = w[:-1] / self.spread
        return np.append(slopes, w[-1] - np.sum(slopes * self.mean))

    def _check(self, x: Numbers) -> Array:
        array = checks.finite("x", x)
        if np.ndim(self.mean) and array.shape[-1:] != self.mean.shape:
            columns = checks.count(len(self.mean), "column")
            raise ValueError(f"This scaling was made for {columns}, but x is {checks.describe(array)}.")
        return array


def standardise(x: Numbers) -> Array:
    """x centred and then scaled, so that each column has a mean of 0 and a spread of 1."""
    return Scaling(x).apply(x)
