"""Compares and shows answers, so that a list, a tuple and an array of the same numbers are one answer."""

import cmath
import dataclasses
import math
from collections.abc import Mapping, Sequence
from numbers import Complex, Number
from typing import Any

import numpy as np

from page_python.practice.frames import Labelled, is_pandas, labelled

RELATIVE_TOLERANCE = 1e-6
DEFAULT_TOLERANCE = 0.0
ZERO_TOLERANCE = 1e-9
"""How far off an answer may be where it should be 0, which has no scale of its own."""
_MAX_ITEMS = 12
_MAX_CHARACTERS = 400


def plain(value: Any) -> Any:
    """A copy of `value` made of lists, dicts and Python's own numbers, as far as that is possible."""
    if type(value) in (float, int, str):
        return value
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if is_pandas(value, "DataFrame", "Series"):
        table = labelled(value)
        return Labelled(plain(table.columns), plain(table.index), plain(table.values), table.original)
    if is_pandas(value, "Index", "Categorical"):
        return plain(list(value))
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return set(value) if isinstance(value, set | frozenset) else value


def same(given: Any, wanted: Any, tolerance: float = DEFAULT_TOLERANCE) -> bool:
    """Whether one `plain` value will do for another."""
    if isinstance(given, Complex) and isinstance(wanted, Complex):
        return _same_number(given, wanted, tolerance)
    if isinstance(given, Labelled) and isinstance(wanted, Labelled):
        labels = same([given.columns, given.index], [wanted.columns, wanted.index])
        return labels and same(given.values, wanted.values, tolerance)
    if isinstance(given, Labelled):
        return same(given.values, wanted, tolerance)
    if isinstance(wanted, Labelled):
        return wanted.is_plain_list and same(given, wanted.values, tolerance)
    if isinstance(given, list) and isinstance(wanted, list):
        pairs = zip(given, wanted, strict=True)
        return len(given) == len(wanted) and all(same(*pair, tolerance) for pair in pairs)
    if isinstance(given, dict) and isinstance(wanted, dict):
        return given.keys() == wanted.keys() and all(same(given[k], wanted[k], tolerance) for k in given)
    return type(given) is type(wanted) and (given is wanted or (given == wanted) is True)


def _same_number(given: Any, wanted: Any, tolerance: float) -> bool:
    if given == wanted or (given != given and wanted != wanted):
        return True
    if isinstance(given, int) and isinstance(wanted, int):
        return abs(given - wanted) <= tolerance
    slack = tolerance if wanted else max(tolerance, ZERO_TOLERANCE)
    try:
        return cmath.isclose(given, wanted, rel_tol=RELATIVE_TOLERANCE, abs_tol=slack)
    except OverflowError:
        return False


def shape(value: Any) -> tuple[int, ...] | None:
    """The shape of a number or of a grid of numbers; None for anything else."""
    if isinstance(value, Labelled):
        return shape(value.values)
    if not isinstance(value, list):
        return () if isinstance(value, Number) else None
    inner = {shape(item) for item in value} or {()}
    only = inner.pop()
    return None if inner or only is None else (len(value), *only)


def is_finite(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)


def show(value: Any) -> str:
    """A `plain` value as a learner would type it, without float noise and cut to a readable length."""
    if isinstance(value, Labelled):
        return value.text()
    if isinstance(value, list):
        items = [show(item) for item in value[:_MAX_ITEMS]] + ["…"] * (len(value) > _MAX_ITEMS)
        text = f"[{', '.join(items)}]"
    elif isinstance(value, dict):
        text = "{" + ", ".join(f"{key!r}: {show(item)}" for key, item in value.items()) + "}"
    elif isinstance(value, float):
        text = f"{value + 0.0:.8g}"
    elif isinstance(value, int) and value.bit_length() > 1000:
        text = "…"
    else:
        text = "..." if value is ... else repr(value)
    return text if len(text) <= _MAX_CHARACTERS else text[:_MAX_CHARACTERS] + "…"
