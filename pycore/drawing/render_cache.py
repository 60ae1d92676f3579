"""Keeps the last picture's parts, so that one whose inputs have not changed is not drawn again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from pycore.drawing.axis import Axis

T = TypeVar("T")
_PLAIN = frozenset({str, float, int, bool, type(None), np.float64})


class RenderCache:
    def __init__(self) -> None:
        self._last: dict[Hashable, Any] = {}
        self._current: dict[Hashable, Any] = {}

    def next_picture(self) -> None:
        """Forget whatever the last picture did not use, so that memory stays flat."""
        self._last, self._current = self._current, {}

    def get(self, draw: Callable[..., T], *inputs: Any) -> T:
        """`draw(*inputs)`. `draw` is the toolkit's own, and reads only its inputs and its closure."""
        closure = [cell.cell_contents for cell in draw.__closure__ or ()]
        key = draw.__code__, _key(closure), _key(inputs)
        result: T = self._current.get(key) or self._last.get(key) or draw(*inputs)
        self._current[key] = result
        return result


def _key(value: Any) -> Hashable:
    """Equal only for equal data. Anything else, such as a function, equals nothing."""
    if type(value) in _PLAIN:
        return value  # type: ignore[no-any-return]
    if isinstance(value, (list, tuple)):
        return tuple(value if _PLAIN.issuperset(map(type, value)) else map(_key, value))
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.char, value.tobytes()
    if isinstance(value, Axis):
        return _key(list(vars(value).values()))
    return object()
