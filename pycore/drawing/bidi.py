"""Keeps numbers reading left to right inside Arabic, Hebrew and other right-to-left text."""

import re

# Compiling a pattern as the page starts would cost every reader some milliseconds.
_NUMBER = r"(?:[<>] )?(?:−|(?<!\d)[-+])?\d+(?:[.,]\d+)*(?: ?× ?10)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*"
_LEFT_TO_RIGHT_ISOLATE, _FIRST_STRONG_ISOLATE, _END_ISOLATE = "\u2066", "\u2068", "\u2069"


def isolate_numbers(words: str) -> str:
    """Otherwise −0.10 shows as 0.10−. Text with no right-to-left letter is returned as it is."""
    if words.isascii() or not any(map(_is_right_to_left, set(words))):
        return words
    isolated = re.sub(_NUMBER, rf"{_LEFT_TO_RIGHT_ISOLATE}\g<0>{_END_ISOLATE}", words)
    return f"{_FIRST_STRONG_ISOLATE}{isolated}{_END_ISOLATE}"


def _is_right_to_left(letter: str) -> bool:
    return "\u0590" <= letter <= "\u08ff" or "\ufb1d" <= letter <= "\ufdff" or "\ufe70" <= letter <= "\ufefc"
