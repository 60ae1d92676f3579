"""Compares and shows answers, so that a list, a tuple and an array of the same numbers are one answer."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from numbers import Number, Real
from typing import Any

import numpy as np

RELATIVE_TOLERANCE = 1e-6
DEFAULT_TOLERANCE = 1e-9
_MAX_ITEMS = 12
_MAX_CHARACTERS = 400


def plain(value: Any) -> Any:
    """A copy of `value` made of lists, dicts and Python's own numbers, as far as that is possible."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return set(value) if isinstance(value, set | frozenset) else value


def same(one: Any, other: Any, tolerance: float = DEFAULT_TOLERANCE) -> bool:
    """Whether two `plain` values agree."""
    if isinstance(one, Real) and isinstance(other, Real):
        if one == other or (one != one and other != other):
            return True
        if isinstance(one, int) and isinstance(other, int):
            return abs(one - other) <= tolerance
        try:
            return math.isclose(one, other, rel_tol=RELATIVE_TOLERANCE, abs_tol=tolerance)
        except OverflowError:
            return False
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(same(*pair, tolerance) for pair in zip(one, other, strict=True))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key], tolerance) for key in one)
    return type(one) is type(other) and (one is other or (one == other) is True)


def shape(value: Any) -> tuple[int, ...] | None:
    """The shape of a number or of a grid of numbers; None for anything else."""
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
