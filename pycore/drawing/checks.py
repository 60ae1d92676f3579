"""Checks on what an author hands to the toolkit, with errors in the author's terms."""

import math
from collections.abc import Callable, Collection, Sequence
from inspect import CO_VARARGS
from types import FunctionType
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Point = tuple[float, float]
T = TypeVar("T")


class FigureError(ValueError):
    """A mistake in a figure. `culprit` is the author's function to blame when it has already returned."""

    def __init__(self, message: str, culprit: Callable[..., Any] | None = None) -> None:
        super().__init__(message)
        self.culprit = culprit


def one_of(what: str, value: T, known: Collection[T], culprit: Callable[..., Any] | None = None) -> T:
    if isinstance(value, (str, int)) and value in known:
        return value
    from difflib import get_close_matches

    names = [str(name) for name in known]
    close = get_close_matches(str(value), names, n=1)
    advice = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names) or 'nothing yet'}."
    raise FigureError(f"There is no {what} {value!r}. {advice}", culprit)


def finite(what: str, value: Any) -> float:
    if isinstance(value, (int, float, np.integer, np.floating)) and math.isfinite(value):
        return float(value)
    raise FigureError(f"`{what}` must be a finite number, not {value!r:.60}.")


def positive(what: str, value: Any) -> None:
    if finite(what, value) <= 0:
        raise FigureError(f"`{what}` must be more than zero, not {value}.")


def text(what: str, value: Any) -> str:
    if not isinstance(value, str):
        raise FigureError(f"`{what}` must be text in quotes, not {value!r}.")
    return value


def function(what: str, value: T) -> T:
    if not callable(value):
        raise FigureError(f"`{what}` must be a function, not {value!r}.")
    return value


def callback(what: str, value: T, parameters: tuple[str, ...]) -> T:
    """A function that the toolkit will call later, when the author's line is no longer on the stack."""
    if isinstance(function(what, value), FunctionType):
        code, defaults = value.__code__, value.__defaults__ or ()  # type: ignore[attr-defined]
        most = len(parameters) if code.co_flags & CO_VARARGS else code.co_argcount
        if not code.co_argcount - len(defaults) <= len(parameters) <= most:
            count = f"{len(parameters)} argument{'s' * (len(parameters) > 1)}"
            raise FigureError(f"`{what}` must take {count}, as in `lambda {', '.join(parameters)}: …`.")
    return value


def point(what: str, value: Any) -> Point:
    try:
        x, y = value
        return float(x), float(y)
    except (TypeError, ValueError):
        raise FigureError(f"`{what}` must be two numbers, (x, y), not {value!r:.60}.") from None


def numbers(what: str, value: ArrayLike) -> Floats:
    """A copy, because marks are drawn after the author's function has returned."""
    try:
        if value is not None:
            return np.array(value, dtype=float)
    except (TypeError, ValueError):
        pass
    raise FigureError(f"`{what}` must be numbers, not {value!r:.60}.")


def columns(**given: ArrayLike) -> list[Floats]:
    """Lists of one length. A single number stands for the same value all the way along."""
    arrays = [numbers(name, value) for name, value in given.items()]
    shapes = {array.shape for array in arrays} - {()}
    shape = shapes.pop() if shapes else (1,)
    if shapes or len(shape) > 1:
        _refuse_columns(dict(zip(given, arrays, strict=True)))
    return [array if array.ndim else array.repeat(shape[0]) for array in arrays]


def _refuse_columns(arrays: dict[str, Floats]) -> NoReturn:
    for name, array in arrays.items():
        if array.ndim > 1:
            raise FigureError(f"`{name}` must be a number or a flat list, but its shape is {array.shape}.")
    found = ", ".join(f"`{name}` has {len(array)}" for name, array in arrays.items() if array.ndim)
    raise FigureError(f"These lists must be equally long, but {found}.")


def texts(what: str, value: Sequence[str] | None, count: int) -> list[str]:
    if value is None:
        return [""] * count
    if isinstance(value, str) or len(value) != count:
        raise FigureError(f"`{what}` must be a list of {count} texts, not {value!r:.60}.")
    return [str(each) for each in value]


def evaluate(formula: Callable[..., Any], *inputs: Floats) -> Floats:
    """A formula at many places: in one call if it takes arrays, and otherwise one place at a time."""
    count = len(inputs[0])
    try:
        values = np.asarray(formula(*inputs), dtype=float)
        if values.shape[:1] == (count,):
            return values
    except (TypeError, ValueError, IndexError):
        pass  # A real mistake raises again below, with plain numbers in its message.
    results = [formula(*place) for place in zip(*(each.tolist() for each in inputs), strict=True)]
    if results[0] is None or isinstance(results[0], str):
        raise FigureError(f"This function must return a number, not {results[0]!r}.", formula)
    return np.array(results, dtype=float)
