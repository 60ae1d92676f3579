"""One cell of a table as a number: 1234.5, 1.234,5, $1,200, (35), 12 %, −7 kg, 450 sq ft, 25:30."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

_GAP = "[ '’_\u00a0\u2009\u202f]"
_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺₪₫฿]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr\.?|Rs\.?|Fr\."
_WORD = r"[^\d\s.,;:|()+\-\"][^\d\s,;:|()+\-\"]{0,11}"
_UNIT = rf"(?:[ckm]?m|ft|in|yd|mi)\^?[23]|(?:(?i:sq|square|cu|cubic|fl)\.? )?{_WORD}(?: per {_WORD})?"
TIME = ":"  # the unit of 25:30 and of 1:02:10
_TIME = re.compile(r"(?:(\d{1,4}):(?=[0-5]\d:))?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)(?: ?(?:mins?|h|hrs?))?")
_DECORATED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY})? ?(?P<late_sign>-?) ?"
    rf"(?P<digits>[.,]?\d+(?:(?:[.,]|{_GAP})\d+)*\.?)(?P<power>[eE][-+]?\d+)?(?P<last_sign>-?)"
    rf" ?(?P<after>{_UNIT})?"
)
# Excel saves a short date as 5-Jan, 5 Jan or 05. Mrz, which would pass for a number and its unit.
_SHORT_DATE = re.compile(
    r"\d\d?(?:(?:-|\. )[^\W\d_]{3,}\.?| (?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|"
    r"aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?))",
    re.IGNORECASE,
)
# An accountant's minus is ($5) or $(5), and their zero is "$ -".
_IN_BRACKETS = re.compile(rf"({_CURRENCY})? ?\((.*)\)")
_ACCOUNTS_ZERO = re.compile(rf"({_CURRENCY}) ?-|- ?({_CURRENCY})")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
# Dashes typed for a minus, and the full-width characters of East Asian keyboards.
_TO_ASCII = str.maketrans("−–‐‑", "----", _INVISIBLE) | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_MISSING = frozenset(
    ["", "-", "--", "–", "—", ".", "..", "?", "na", "n/a", "n.a.", "nan", "null", "none", "\\n"]
)


def _convention(mark: str, separator: str) -> re.Pattern[str]:
    """Digits with this decimal mark, perhaps grouped in thousands or, as in India, in lakhs."""
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{separator}]|{_GAP})\d\d\d?(?=\D))*(?:[{separator}]|{_GAP})\d\d\d"
    return re.compile(rf"(\d*|{grouped})(?:[{mark}](\d*))?")


_NOT_DIGIT = re.compile(r"\D")
_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}[.,]\d\d\d")
_WITH_POINT, _WITH_COMMA = _convention(".", ","), _convention(",", ".")


class Reading(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma. None where that makes no sense."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""


@lru_cache(maxsize=4096)  # most columns repeat their values
def read_cell(cell: str) -> Reading | None:
    """The ways to read a cell as a number, or None if there is none."""
    return _read_plain(cell) or _read_decorated(cell)


def is_missing(cell: str) -> bool:
    """Whether a cell is one of the usual ways to write "no value". Excel's errors start with #."""
    cell = cell.strip().lower()
    return cell in _MISSING or (cell.startswith("#") and cell.endswith(("!", "?", "n/a")))


def _read_plain(cell: str) -> Reading | None:
    """The quick way, for most cells: digits with at most one mark."""
    if not cell[-1:].isdigit() or "_" in cell:
        return None
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return None
    if not math.isfinite(value):
        return None
    # Read the other way, the mark separates thousands.
    other = float(cell[:-4] + cell[-3:]) if cell[-4:-3] in (".", ",") and _THOUSANDS.fullmatch(cell) else None
    return Reading(other if "," in cell else value, other if "." in cell else value)


def _read_decorated(cell: str) -> Reading | None:
    if len(cell) > 100:
        return None
    if not cell.isascii():
        cell = cell.translate(_TO_ASCII)
    # Spreadsheets mark a number that should stay text as '12 or ="12".
    text = " ".join(cell.split()).lstrip("=").strip("'\"")
    if time := _TIME.fullmatch(text):
        hours, minutes, seconds = (float(part.replace(",", ".")) for part in time.groups("0"))
        value = 60 * hours + minutes + seconds / 60
        return Reading(value, value, TIME)
    in_brackets = _IN_BRACKETS.fullmatch(text)
    parts = _DECORATED.fullmatch("".join(in_brackets.groups("")) if in_brackets else text)
    if not parts:
        zero = _ACCOUNTS_ZERO.fullmatch(text)
        return Reading(0.0, 0.0, zero[1] or zero[2]) if zero else None
    if parts["after"] and _SHORT_DATE.fullmatch(text):
        return None
    sign, before, late_sign, digits, power, last_sign, after = parts.groups("")
    negative = bool(in_brackets) or "-" in (sign, late_sign, last_sign)
    with_point, with_comma = (
        _value(_WITH_POINT, digits, power, negative),
        _value(_WITH_COMMA, digits, power, negative),
    )
    if with_point is None and with_comma is None:
        return None
    return Reading(with_point, with_comma, before + _one_spelling(after))


@lru_cache(maxsize=256)
def _one_spelling(unit: str) -> str:
    """So that "1 hour" and "2 Hours" have one unit, as do m2 and m². Short ones keep their case: mW, MW."""
    unit = re.sub(r"[. ^]", "", unit.replace("²", "2").replace("³", "3"))
    if len(unit) <= 2 or is_currency(unit):
        return unit.lower() if unit.lower() in ("kg", "km", "cm") else unit
    unit = re.sub(r"(?<=ch)es$|s$", "", unit.lower().replace("square", "sq").replace("cubic", "cu"))
    unit = re.sub(r"f(oo|ee)t$", "ft", unit)
    return {"hour": "h", "hr": "h", "minute": "min", "second": "s", "sec": "s", "year": "yr"}.get(unit, unit)


def _value(convention: re.Pattern[str], digits: str, power: str, negative: bool) -> float | None:
    parts = convention.fullmatch(digits)
    if not parts:
        return None
    whole, fraction = parts.groups("")
    if not whole.isdigit():
        whole = _NOT_DIGIT.sub("", whole)
    value = float(f"{whole}.{fraction}{power}")
    return (-value if negative else value) if math.isfinite(value) else None


def is_currency(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None
