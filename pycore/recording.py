"""Runs the operations of `autodiff.py`, and keeps the record of them that `walk_back` reads."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pycore import autodiff
from pycore.autodiff import ONE, Link

Call = Callable[..., Any]


class Unsupported(TypeError):
    """Something whose slope `gradient_of` does not know."""

    def __str__(self) -> str:
        return f"gradient_of cannot find a slope through {' '.join(self.args)}"


SECOND_GRADIENT = "a value from another call of gradient_of.", "It finds first slopes only."


class Recorded:
    """A value, and its number in a record. An operation's answer has the class of its input."""

    __slots__ = ("_number", "_picker", "_record", "_shared", "_value", "_views", "shape")
    _views: dict[tuple[Call, str], Any]  # set with the first, since few arrays have any

    def __init__(self, value: Any, record: list[Link], number: int) -> None:
        self._value, self._record, self._number = value, record, number
        self.shape = value.shape
        self._shared = False  # whether NumPy would keep its numbers in another array's memory
        self._picker: Picker | None = None


def value_of(a: Any) -> Any:
    return a._value if isinstance(a, Recorded) else a


def apply(operation: Call, a: Any, *settings: Any) -> Any:
    """Run an operation on its one input's value, and add it to the record."""
    if not isinstance(a, Recorded) and not isinstance(a := gather(a), Recorded):
        return operation(a, *settings)[0]
    answer, pass_back = operation(a._value, *settings)
    record = a._record
    number = len(record)
    record.append((number, a._number, a.shape, pass_back))
    return type(a)(answer, record, number)


def with_two_inputs(operation: Call) -> Call:
    """As `apply`. It has no loop over the inputs, which would cost as much as a small array's arithmetic."""

    def call(a: Any, b: Any) -> Any:
        left = isinstance(a, Recorded) or isinstance(a := _operand(a), Recorded)
        right = isinstance(b, Recorded) or isinstance(b := _operand(b), Recorded)
        answer, to_a, to_b = operation(a._value if left else a, b._value if right else b)
        if not (left or right):
            return answer
        first = a if left else b
        record = first._record
        number = len(record)
        if left:
            record.append((number, a._number, a.shape, to_a))
        if right:
            if b._record is not record:
                raise Unsupported(*SECOND_GRADIENT)
            record.append((number, b._number, b.shape, to_b))
        return type(first)(answer, record, number)

    return call


def _operand(value: Any) -> Any:
    """Recorded numbers as one array. A constant is copied: the function may change it before the walk."""
    if type(value) is np.ndarray and value.dtype.kind in "fiub":
        return value.copy("K") if value.flags.writeable or value.base is not None else value
    if type(value) is int or type(value) is float:
        return value
    if isinstance(value, (list, tuple)) and any(isinstance(each, Recorded) for each in value):
        return stack(value)
    array = np.array(value)
    if array.dtype.kind == "O" and any(isinstance(each, Recorded) for each in array.flat):
        return stack(list(value)) if array.ndim else array[()]
    if array.dtype.kind not in "fiub" or (isinstance(value, np.ndarray) and hasattr(value, "mask")):
        raise Unsupported(f"{type(value).__name__} {value!r:.40}.", "Use real numbers, with no mask.")
    return array


def gather(value: Any) -> Any:
    """One array, from a list or an object array that may hold recorded numbers."""
    if isinstance(value, Recorded):
        return value
    return np.asarray(value) if type(value) in (int, float) else _operand(value)


def concatenate(arrays: Sequence[Any], axis: int | None = 0) -> Any:
    parts = [apply(autodiff.reshape, each, -1) if axis is None else gather(each) for each in arrays]
    answer, *pass_back = autodiff.concatenate(*map(value_of, parts), axis=axis or 0)  # type: ignore[no-untyped-call]
    inputs = [(part, back) for part, back in zip(parts, pass_back, strict=True) if isinstance(part, Recorded)]
    if not inputs:
        return answer
    first = inputs[0][0]
    record = first._record
    if any(part._record is not record for part, _ in inputs):
        raise Unsupported(*SECOND_GRADIENT)
    number = len(record)
    record.extend((number, part._number, part.shape, back) for part, back in inputs)
    return type(first)(answer, record, number)


def stack(arrays: Sequence[Any], axis: int = 0) -> Any:
    parts = [apply(autodiff.reshape, a, np.expand_dims(value_of(a), axis).shape) for a in map(gather, arrays)]
    return concatenate(parts, axis)


def view(operation: Call, a: Any, setting: Any) -> Any:
    """An operation whose answer may share its input's memory, so that changing one would change both.

    Neither can then change, so the answer is made once. A loop over w.T[i] picks from that one array.
    """
    views, key = getattr(a, "_views", {}), (operation, repr(setting))
    if key in views:
        return views[key]
    answer = apply(operation, a, setting)
    if isinstance(a, Recorded) and np.may_share_memory(a._value, answer._value):
        a._shared = answer._shared = True
        a._views, views[key] = views, answer
    return answer


def overwrite(a: Recorded, answer: Recorded, symbol: str) -> None:
    """What `a += b` does with a + b. Other arrays that share a's numbers could not follow."""
    if a._shared:
        raise Unsupported(f"{symbol}= on an array that shares its numbers.", f"Write a = a {symbol} b.")
    a._value, a._number, a.shape, a._picker = answer._value, answer._number, answer.shape, None


def picker_of(a: Recorded) -> "Picker":
    if a._picker is None:
        a._picker = Picker(a.shape, a._value.size)
    return a._picker


class Picker:
    """Chooses numbers from one array. Choosing from `places` in the same way shows where each comes from.

    A pick's slope is as large as the whole array, so a loop over w[i] would take quadratic time. The picks
    after the first therefore only set their slopes aside, and one link passes them all back as a single pick.
    """

    __slots__ = ("_link", "_numbers", "_picks", "_waiting", "places")

    def __init__(self, shape: tuple[int, ...], size: int) -> None:
        self.places = np.arange(size).reshape(shape)
        self._picks = 0

    def pick(self, a: Recorded, places: Any) -> Any:
        self._picks += 1
        if self._picks == 2:
            self._add_shared_link(a)
        answer = apply(autodiff.pick, a, places) if self._picks == 1 else self._pick_again(a, places)
        if places.base is not None and np.may_share_memory(places, self.places):
            a._shared = answer._shared = True  # NumPy would have given a view
        return answer

    def _add_shared_link(self, a: Recorded) -> None:
        """It is recorded before the picks that use it, so the walk reaches it after them."""
        self._link, self._numbers = len(a._record), a._value.ravel()
        self._waiting: list[tuple[Any, Any]] = []
        a._record.append((self._link, a._number, a.shape, self._pass_all_back))

    def _pick_again(self, a: Recorded, places: Any) -> Recorded:
        def set_aside(slope: Any) -> Any:
            self._waiting.append((places, slope))
            return ONE  # any slope will do, to make the walk stop at the shared link

        number = len(a._record)
        a._record.append((number, self._link, (), set_aside))
        return type(a)(self._numbers.take(places), a._record, number)

    def _pass_all_back(self, _: Any) -> Any:
        places, slopes = (np.concatenate(each, None) for each in zip(*self._waiting, strict=True))
        self._waiting.clear()  # the record may be walked again
        _, pass_back = autodiff.pick(self._numbers, places)  # type: ignore[no-untyped-call]
        return pass_back(slopes).reshape(self.places.shape)
