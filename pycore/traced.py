"""The array that `gradient_of` hands to a function: it acts like NumPy's, and records what is done to it.

Its operators, its methods and NumPy's calls on it all go to the rewritten functions in `numpy_calls.py`.
"""

from collections.abc import Iterator
from typing import Any, NoReturn

import numpy as np

from pycore.numpy_calls import AS_INDEX, CALLS, ELEMENTWISE, NO_SLOPE, reshape, rewritten, swapaxes, transpose
from pycore.recording import Call, Recorded, Unsupported, overwrite, picker_of

STORING = "np.array, np.asarray or storing into an ordinary array.", "Leave it out, or join with np.stack."


class _UnsupportedAttribute(Unsupported, AttributeError):
    """Also an AttributeError, so that `hasattr` works."""


def _operators(operation: Call, symbol: str) -> tuple[Call, Call, Call]:
    """The methods for `a + b`, for `b + a` and for `a += b`."""

    def in_place(a: "Traced", b: Any) -> Any:
        answer = operation(a, b)
        if not a.ndim:
            return answer
        overwrite(a, answer, symbol)
        return a

    return operation, lambda a, b: operation(b, a), in_place


def _refuse(*words: str) -> Call:
    def refuse(*args: Any) -> NoReturn:
        raise Unsupported(*words)

    return refuse


class Traced(Recorded):
    """A number or an array that depends on the argument whose gradient is wanted."""

    __slots__ = ()

    __add__, __radd__, __iadd__ = _operators(CALLS[np.add], "+")
    __sub__, __rsub__, __isub__ = _operators(CALLS[np.subtract], "-")
    __mul__, __rmul__, __imul__ = _operators(CALLS[np.multiply], "*")
    __truediv__, __rtruediv__, __itruediv__ = _operators(CALLS[np.divide], "/")
    __pow__, __rpow__, __ipow__ = _operators(CALLS[np.power], "**")
    __matmul__, __rmatmul__, __imatmul__ = _operators(CALLS[np.matmul], "@")
    __neg__, __pos__, __abs__ = map(rewritten, (np.negative, np.positive, np.absolute))
    __lt__, __le__, __gt__, __ge__ = map(rewritten, (np.less, np.less_equal, np.greater, np.greater_equal))
    __eq__, __ne__ = rewritten(np.equal), rewritten(np.not_equal)
    __copy__ = copy = rewritten(np.copy)

    __float__ = item = tolist = _refuse(
        "float(), .item(), .tolist() or the math module:", "a plain number forgets its slope. Use NumPy."
    )
    __int__ = __round__ = __floor__ = __ceil__ = __trunc__ = _refuse("int(), round() or other rounding.")
    __index__ = _refuse(*AS_INDEX)
    __mod__ = __rmod__ = __floordiv__ = __rfloordiv__ = _refuse("% or //.")
    __setitem__ = _refuse("a[…] = b.", "Make a new array with np.where, np.stack or np.concatenate.")

    ndim = property(lambda self: self._value.ndim)
    size = property(lambda self: self._value.size)
    T = property(transpose)
    mT = property(lambda self: swapaxes(self, -1, -2))

    def reshape(self, *shape: Any) -> Any:
        return reshape(self, shape[0] if len(shape) == 1 else shape)

    def transpose(self, *axes: Any) -> Any:
        return transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def flatten(self) -> Any:
        return self.copy().reshape(-1)

    def __getitem__(self, index: Any) -> Any:
        picker = picker_of(self)
        try:
            places = picker.places[index]
        except (Unsupported, IndexError):
            if any(isinstance(each, Traced) for each in (index if type(index) is tuple else [index])):
                raise Unsupported(*AS_INDEX) from None
            raise
        return picker.pick(self, places)

    def __len__(self) -> int:
        return len(self._value)

    def __iter__(self) -> Iterator[Any]:
        return (self[row] for row in range(len(self)))

    def __bool__(self) -> bool:
        return bool(self._value)

    def __repr__(self) -> str:
        return str(self._value)

    def __format__(self, style: str) -> str:
        return format(self._value, style)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        """Single numbers can go into an array as objects, which is how np.mean([a, b]) works."""
        if self.ndim or dtype not in (None, object):
            raise Unsupported(*STORING)
        holder = np.empty((), dtype=object)
        holder[()] = self
        return holder

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **named: Any) -> Any:
        if method == "__call__" and not named:
            return (CALLS.get(ufunc) or rewritten(ufunc))(*inputs)
        if "out" in named:
            raise Unsupported("out=, or += and the like on an ordinary array.", "Write a = a + b.")
        if method != "__call__":
            raise Unsupported(f"np.{ufunc.__name__}.{method}.")
        raise Unsupported(f"np.{ufunc.__name__} with {', '.join(named)}=.")

    def __array_function__(self, function: Call, types: Any, args: Any, named: Any) -> Any:
        return rewritten(function)(*args, **named)


def _method(name: str) -> Call | property:
    function = vars(np).get(name)
    if callable(function) and (function in CALLS or function in NO_SLOPE):
        return rewritten(function)

    def refuse(self: Traced) -> NoReturn:
        raise _UnsupportedAttribute(f".{name}.")

    return property(refuse)


# An array's other methods, and `.exp` and the like, which NumPy looks for on an array of traced numbers.
# A `__getattr__` would be shorter, but it slows every use of an attribute.
for _name in {*dir(np.ndarray), *ELEMENTWISE} - set(dir(Traced)):
    if not _name.startswith("_"):
        setattr(Traced, _name, _method(_name))
