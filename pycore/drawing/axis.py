"""An axis as the author declares it, and the scale that maps it onto the picture."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pycore.drawing import checks
from pycore.drawing.checks import FigureError, Floats
from pycore.formatting import format_number, power_of_ten

Ticks = list[tuple[float, str]]
# Moves values off exact halves, where two Pythons' last bits could round differently.
_TIE_BREAK = 1e-6


class Axis:
    """A title and a range. An end that is left out is fitted to what is drawn.

    `ticks` is a list of places, or a dict from place to text. A `hidden` axis has a range and no ink.
    """

    def __init__(
        self,
        title: str = "",
        low: float | None = None,
        high: float | None = None,
        *,
        log: bool = False,
        ticks: Iterable[float] | Mapping[Any, str] | None = None,
        whole: bool = False,
        hidden: bool = False,
    ) -> None:
        self.title = checks.text("title", title)
        self.low = None if low is None else checks.finite("low", low)
        self.high = None if high is None else checks.finite("high", high)
        self.log, self.whole, self.hidden = log, whole, hidden
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise FigureError(f"An axis runs from low to high, but this one runs from {low} to {high}.")
        if log and any(end is not None and end <= 0 for end in (self.low, self.high)):
            raise FigureError("A log axis cannot reach zero. Start it at a small number, such as 0.01.")
        self.ticks: Ticks | None = None
        if isinstance(ticks, Mapping):
            self.ticks = [(checks.finite("ticks", place), str(words)) for place, words in ticks.items()]
        elif ticks is not None:
            self.ticks = [(checks.finite("ticks", place), format_number(place)) for place in ticks]

    def span(self, drawn: Sequence[Floats], margin_share: float = 0.06) -> tuple[float, float]:
        """The declared range, with any missing end a little beyond the values drawn."""
        if self.low is not None and self.high is not None:
            return self.low, self.high
        values = np.concatenate([*drawn, [end for end in (self.low, self.high) if end is not None]])
        values = values[(np.abs(values) < 1e300) & ((values > 1e-140) | (not self.log))]
        if self.log:
            values = np.log10(values)
        least, most = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
        size = max(-least, most)
        if most - least > max(1e-9 * size, 1e-198):
            margin = margin_share * (most - least)
        else:
            margin = 0.1 * size if size > 1e-199 else 1.0
        low, high = least - margin, most + margin
        if self.log:
            low, high = 10.0 ** min(max(low, -150), 149), 10.0 ** min(high, 150)
        return low if self.low is None else self.low, high if self.high is None else self.high

    def ticks_between(self, low: float, high: float, most: int) -> Ticks:
        if self.hidden:
            return []
        if self.ticks is not None:
            return [tick for tick in self.ticks if low <= tick[0] <= high]
        if self.log and high / low >= 8:
            return _log_ticks(low, high, most)
        step = round_step((high - low) / max(most, 2))
        if len(_multiples(step, low, high)) < 2:  # one tick gives no scale
            step = round_step(step / 2.5)
        if self.whole:
            step = max(step, 1)
        multiples = _multiples(step, low, high)
        in_powers = not 1e-3 <= max(-low, high) < 1e6
        return [(n * step, _in_powers(n * step) if in_powers else format_number(n * step)) for n in multiples]


def round_step(at_least: float) -> float:
    """The first of 1, 2, 5, 10, 20, … (and so on downwards) that is at least this large."""
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(size * power for size in (1, 2, 5, 10) if size * power >= at_least * (1 - 1e-9))


def _multiples(step: float, low: float, high: float) -> range:
    return range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)


def _log_ticks(low: float, high: float, most: int) -> Ticks:
    first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
    if math.log10(high / low) * 3 < most or last <= first:
        places = [size * 10.0**power for power in range(first - 1, last + 1) for size in (1, 2, 5)]
        places = [place for place in places if low * (1 - 1e-9) <= place <= high * (1 + 1e-9)]
    else:
        stride = math.ceil((last - first + 1) / (max(most, 2) + 1))
        places = [10.0**power for power in range(first, last + 1) if power % stride == 0]
    in_powers = any(not 9e-4 < place < 2e4 for place in places)
    return [(place, _in_powers(place) if in_powers else format_number(place)) for place in places]


def _in_powers(value: float) -> str:
    if abs(value) in (0, 1, 10):
        return format_number(value)
    digits, exponent = f"{value:.6e}".split("e")
    factor = "" if float(digits) == 1 else f"{format_number(float(digits))}×"
    return factor + power_of_ten(int(exponent))


class Scale(NamedTuple):
    """Maps the values `low` to `high` onto the positions `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def place(self, values: Any) -> Any:
        """The position of a number, or of each number in an array."""
        low, high = self.low, self.high
        if self.log:
            values, low, high = np.log10(np.maximum(values, 1e-300)), math.log10(low), math.log10(high)
        return (values - low) * ((self.end - self.start) / (high - low)) + (self.start + _TIE_BREAK)

    def value(self, positions: Any) -> Any:
        share = (positions - self.start - _TIE_BREAK) / (self.end - self.start)
        if self.log:
            return self.low * (self.high / self.low) ** share
        return self.low + share * (self.high - self.low)

    def spread(self, count: int) -> Floats:
        """Values that are evenly spaced in the picture, from end to end."""
        shares = np.arange(count) / (count - 1)
        if self.log:
            return np.asarray(self.low * (self.high / self.low) ** shares)
        return np.asarray(self.low + shares * (self.high - self.low))

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)
