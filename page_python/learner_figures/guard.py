"""Stands between a figure and a learner's function, so that the figure only ever sees sound numbers."""

import contextlib
import math
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

from page_python.practice.cases import FORMS, Form
from pycore.drawing import LearnerFunction, format_number

_NUMBERS = frozenset({int, float, np.int32, np.intc, np.int64, np.float64})
_CONTAINERS = np.ndarray, list, tuple, dict


class LearnerError(TypeError):
    """The learner's code is at fault, not the figure's. `key` and `slots` choose a sentence of words.yml.

    It is a TypeError so that a curve, which first offers its formula whole arrays, tries single numbers.
    """

    def __init__(self, key: str, **slots: str) -> None:
        super().__init__(key, slots)
        self.key, self.slots = key, slots
        self.find_line: Callable[[], int | None] = lambda: None


class Guarded:
    """Calls `function` with copies of its arguments, as lists or as arrays, whichever it was written for."""

    def __init__(self, name: str, function: Callable[..., Any], declared: LearnerFunction) -> None:
        self._name, self._function, self._declared = name, function, declared
        self._form: Form = FORMS[0]

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        shape = self._declared.shape
        wanted = shape(*arguments, **named) if callable(shape) else shape
        wanted = (wanted,) if isinstance(wanted, int) else wanted
        failures: dict[Form, LearnerError] = {}
        for form in dict.fromkeys((self._form, *FORMS)):
            try:
                result = self._checked(self._call(form, arguments, named), wanted)
            except LearnerError as failure:
                failures[form] = failure
            else:
                self._form = form
                return result
        # A bad result says more than an error that may only come of the arguments' form.
        form = next((form for form, each in failures.items() if not each.__cause__), self._form)
        failures[form].find_line = lambda: self._line_of_return(form, arguments, named)
        raise failures[form]

    def _call(self, form: Form, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        given = [form(_copied(each)) for each in arguments]
        given_by_name = {name: form(_copied(each)) for name, each in named.items()}
        try:
            return self._function(*given, **given_by_name)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            raise LearnerError("figure_code_raised") from error

    def _checked(self, value: Any, wanted: tuple[int, ...] | None) -> Any:
        name, limit = self._name, self._declared.limit
        if value is None:
            raise LearnerError("figure_code_none", name=name)
        if wanted is None:
            return value
        if wanted == () and type(value) in _NUMBERS and -limit <= value <= limit:
            return float(value)
        # A value that `gradient_of` is following must reach it unconverted.
        if not isinstance(value, (np.ndarray, np.generic)) and hasattr(value, "shape"):
            self._check_shape(tuple(value.shape), wanted)
            return value
        numbers = _as_numbers(value)
        if numbers is None:
            raise LearnerError("figure_code_not_numbers", name=name, value=f"{value!r:.60}")
        self._check_shape(numbers.shape, wanted)
        largest = float(np.abs(numbers).max(initial=0))
        if math.isnan(largest):
            raise LearnerError("figure_code_nan", name=name)
        if largest > limit:
            raise LearnerError("figure_code_huge", name=name, size=format_number(largest, 0))
        return numbers if wanted else float(numbers)

    def _check_shape(self, found: tuple[int, ...], wanted: tuple[int, ...]) -> None:
        if found != wanted:
            key = "figure_code_many" if not wanted else "figure_code_shape" if found else "figure_code_single"
            found_size, wanted_size = (" × ".join(map(str, shape)) for shape in (found, wanted))
            raise LearnerError(key, name=self._name, found=found_size, wanted=wanted_size)

    def _line_of_return(self, form: Form, arguments: tuple[Any, ...], named: dict[str, Any]) -> int | None:
        """Calls it once more, to see where it ends."""
        code, lines = getattr(self._function, "__code__", None), []

        def note(frame: FrameType, event: str, value: Any) -> None:
            if event == "return" and frame.f_code is code:
                lines.append(frame.f_lineno)

        profiler = sys.getprofile()
        sys.setprofile(note)
        try:
            with contextlib.suppress(LearnerError):
                self._call(form, arguments, named)
        finally:
            sys.setprofile(profiler)
        return lines[-1] if lines else None


def _copied(value: Any) -> Any:
    """So that `km *= 2` in a learner's function does not change the figure's data."""
    if type(value) in _NUMBERS:
        return value
    if isinstance(value, np.ndarray):
        return value.copy()
    if type(value) in (list, tuple):
        is_nested = any(issubclass(kind, _CONTAINERS) for kind in set(map(type, value)))
        return type(value)(map(_copied, value) if is_nested else value)
    if type(value) is dict:
        return {key: _copied(each) for key, each in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(_copied, value))
    return value


def _as_numbers(value: Any) -> Any:
    """An array of floats, or None. NumPy alone would read text, and take None for NaN."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":
            return np.array([_as_float(each) for each in array.flat]).reshape(array.shape)
    except (TypeError, ValueError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _as_float(value: Any) -> float:
    try:
        return float(+value)
    except OverflowError:
        return math.inf
