"""Keeps numbers reading left to right inside Arabic, Hebrew and other right-to-left text."""

import re

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_NUMBER = re.compile(r"(?:[<>] )?(?:−|(?<!\d)[-+])?\d+(?:[.,]\d+)*(?: ?× ?10)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*")
_LEFT_TO_RIGHT_ISOLATE, _FIRST_STRONG_ISOLATE, _END_ISOLATE = "\u2066", "\u2068", "\u2069"


def isolate_numbers(words: str) -> str:
    """Otherwise −0.10 shows as 0.10−. Text with no right-to-left letter is returned as it is."""
    if not _RIGHT_TO_LEFT.search(words):
        return words
    isolated = _NUMBER.sub(rf"{_LEFT_TO_RIGHT_ISOLATE}\g<0>{_END_ISOLATE}", words)
    return f"{_FIRST_STRONG_ISOLATE}{isolated}{_END_ISOLATE}"
