"""Numbers as a reader should see them, in prose and in figures alike."""

import math
from functools import lru_cache
from typing import SupportsFloat

MINUS = "−"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNIFICANT_DIGITS = 10


def format_number(value: SupportsFloat, decimals: int | None = None) -> str:
    """Write a number with a true minus sign.

    With `decimals` it has exactly that many; without, as many as it needs, up to ten significant
    digits. Huge and tiny numbers get a power of ten, and a value that is no number becomes a dash.
    Nothing can tell a tiny number from rounding error, so round a value that should cancel to 0.
    """
    try:
        number = float(value)
    except OverflowError:
        number = -math.inf if str(value).startswith("-") else math.inf
    if math.isnan(number):
        return "—"
    if math.isinf(number):
        return f"> {power_of_ten(308)}" if number > 0 else f"< {MINUS}{power_of_ten(308)}"
    digits = _with_decimals(abs(number), decimals) if decimals is not None else _shortest(abs(number))
    return MINUS + digits if number < 0 and digits.strip("0.") else digits


def format_briefly(value: SupportsFloat) -> str:
    """Two decimals; or two significant digits, for a number that those would show as 0."""
    number = float(value)
    return format_number(float(f"{number:.2g}")) if 0 < abs(number) < 0.005 else format_number(number, 2)


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def _with_decimals(size: float, decimals: int) -> str:
    if size >= 1e9:
        return _scientific(size, 2)
    # The nudge rounds a half up, as people do: 2.625 is 2.63, where Python gives 2.62.
    return _plain(size * (1 + 4e-16), decimals)


@lru_cache(maxsize=256)  # every picture writes its ticks again
def _shortest(size: float) -> str:
    if size == 0:
        return "0"
    if not 1e-6 <= size < 1e15:
        digits, power = _scientific(size, 5).split(" ", 1)
        return f"{digits.rstrip('0').rstrip('.')} {power}"
    decimals = max(0, _SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(size)))
    text = _plain(size, decimals)
    return text.rstrip("0").rstrip(".") if decimals else text


def _plain(size: float, decimals: int) -> str:
    return f"{size:,.{decimals}f}" if size >= 10_000 else f"{size:.{decimals}f}"


def _scientific(size: float, decimals: int) -> str:
    digits, exponent = f"{size:.{decimals}e}".split("e")
    return f"{digits} × {power_of_ten(int(exponent))}"
