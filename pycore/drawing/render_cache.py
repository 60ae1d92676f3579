"""Keeps the last picture's parts, so that one whose inputs have not changed is not drawn again."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np

from pycore.drawing.axis import Axis
from pycore.drawing.layouts import Layout
from pycore.drawing.plot_area import Label, Obstacles, PlotArea

T = TypeVar("T")
_OWN_KEYS = frozenset({str, float, int, bool, type(None), np.float64, Label, Layout, Obstacles, PlotArea})
_CONTENTS = attrgetter("cell_contents")


class RenderCache:
    def __init__(self) -> None:
        self._last: dict[Hashable, Any] = {}
        self._current: dict[Hashable, Any] = {}

    def next_picture(self) -> None:
        """Forget whatever the last picture did not use, so that memory stays flat."""
        self._last, self._current = self._current, {}

    def get(self, draw: Callable[..., T], *inputs: Any) -> T:
        """`draw(*inputs)`. `draw` is the toolkit's own, and reads only its inputs and its closure."""
        key = draw.__code__, _key([*map(_CONTENTS, draw.__closure__ or ()), *inputs])
        result: T = self._last.get(key) or self._current.get(key) or draw(*inputs)
        self._current[key] = result
        return result


def _key(value: Any) -> Hashable:
    """Equal only for equal data. Anything else, such as a function, equals nothing."""
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, value.tobytes()
    if isinstance(value, (list, tuple)):
        if len(value) > 16 and _OWN_KEYS.issuperset(map(type, value)):
            return tuple(value)
        return tuple([each if type(each) in _OWN_KEYS else _key(each) for each in value])
    if isinstance(value, Axis):
        return _key([*vars(value).values()])
    return object()
