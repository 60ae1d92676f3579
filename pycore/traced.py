"""The array that `gradient_of` hands to a function: it acts like NumPy's, and records what is done to it.

NumPy passes its calls here through `__array_ufunc__` and `__array_function__`. Each is rewritten in terms
of the operations in `autodiff.py`, or refused by name.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any, NoReturn

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from pycore import autodiff
from pycore.autodiff import Link

Call = Callable[..., Any]


class Unsupported(TypeError):
    """Something whose slope `gradient_of` does not know."""

    def __str__(self) -> str:
        return f"gradient_of cannot find a slope through {' '.join(self.args)}"


class _UnsupportedAttribute(Unsupported, AttributeError):
    """Also an AttributeError, so that `hasattr` works."""


SECOND_GRADIENT = "a value from another call of gradient_of.", "It finds first slopes only."
STORING = "np.array, np.asarray or storing into an ordinary array.", "Leave it out, or join with np.stack."


def apply(operation: Call, a: Any, *settings: Any) -> Any:
    """Run an operation on its one input's value, and add it to the record."""
    if type(a) is not Traced and type(a := gather(a)) is not Traced:
        return operation(a, *settings)[0]
    answer, pass_back = operation(a._value, *settings)
    record = a._record
    number = len(record)
    record.append((number, a._number, a.shape, pass_back))
    return Traced(answer, record, number)


def _with_two_inputs(operation: Call) -> Call:
    """As `apply`. It has no loop over the inputs, which would cost as much as a small array's arithmetic."""

    def call(a: Any, b: Any) -> Any:
        left = type(a) is Traced or type(a := _operand(a)) is Traced
        right = type(b) is Traced or type(b := _operand(b)) is Traced
        answer, to_a, to_b = operation(a._value if left else a, b._value if right else b)
        if not (left or right):
            return answer
        record = a._record if left else b._record
        number = len(record)
        if left:
            record.append((number, a._number, a.shape, to_a))
        if right:
            if b._record is not record:
                raise Unsupported(*SECOND_GRADIENT)
            record.append((number, b._number, b.shape, to_b))
        return Traced(answer, record, number)

    return call


def _operand(value: Any) -> Any:
    """Traced numbers as one array. Of a constant, a copy: the function may change its own before the walk."""
    if type(value) is np.ndarray and value.dtype.kind in "fiub":
        return value.copy("K") if value.flags.writeable or value.base is not None else value
    if type(value) is int or type(value) is float:
        return value
    if isinstance(value, (list, tuple)) and any(type(each) is Traced for each in value):
        return _stack(value)
    array = np.array(value)
    if array.dtype.kind == "O" and any(type(each) is Traced for each in array.flat):
        return _stack(list(value)) if array.ndim else array[()]
    if array.dtype.kind not in "fiub" or (isinstance(value, np.ndarray) and hasattr(value, "mask")):
        raise Unsupported(f"{type(value).__name__} {value!r:.40}.", "Use real numbers, with no mask.")
    return array


def gather(value: Any) -> Any:
    """One array, from a list or an object array that may hold traced numbers."""
    if type(value) is Traced:
        return value
    return np.asarray(value) if type(value) in (int, float) else _operand(value)


def _untraced(value: Any) -> Any:
    return value._value if type(value) is Traced else value


def _view(operation: Call, a: Any, setting: Any) -> Any:
    """An operation whose answer may share its input's memory, so that changing one would change both."""
    answer = apply(operation, a, setting)
    if type(a) is Traced and np.may_share_memory(a._value, answer._value):
        a._shared = answer._shared = True
    return answer


def _reshape(a: Any, shape: Any) -> Any:
    return _view(autodiff.reshape, a, shape)


def _transpose(a: Any, axes: Any = None) -> Any:
    order = range(a.ndim)[::-1] if axes is None else axes
    return _view(autodiff.transpose, a, normalize_axis_tuple(order, a.ndim))


def _swapaxes(a: Any, axis1: int, axis2: int) -> Any:
    axes = list(range(a.ndim))
    axes[axis1], axes[axis2] = axes[axis2], axes[axis1]
    return _transpose(a, axes)


def _reshaped_by(function: Call) -> Call:
    return lambda a, axis=None: _reshape(a, function(_untraced(a), axis).shape)


def _pick(a: Any, choose: Call) -> Any:
    """Choosing from an array of a's places, counted from 0, shows where each chosen number comes from."""
    every_place = np.arange(a.size).reshape(a.shape)
    places = choose(every_place)
    if places.base is None or not np.may_share_memory(places, every_place):
        return apply(autodiff.pick, a, places)
    answer = apply(autodiff.pick, a, places.copy())
    a._shared = answer._shared = True  # NumPy would have given a view
    return answer


def _picked_by(function: Call) -> Call:
    def call(a: Any, *args: Any, **named: Any) -> Any:
        if "out" in named or any(type(each) is Traced for each in (*args, *named.values())):
            raise Unsupported(f"np.{function.__name__} with these arguments.")
        return _pick(a, lambda places: function(places, *args, **named))

    return call


def _reduction(operation: Call) -> Call:
    return lambda a, axis=None, *, keepdims=False: apply(operation, a, axis, keepdims)


def _var(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return ((a - a.mean(axis, keepdims=True)) ** 2).mean(axis, keepdims=keepdims)


_any_power, _tables_matmul = map(_with_two_inputs, (autodiff.power, autodiff.matmul))


def _power(a: Any, b: Any) -> Any:
    return apply(autodiff.square, a) if type(b) is int and b == 2 else _any_power(a, b)


def _matmul(a: Any, b: Any) -> Any:
    if type(a) not in _ARRAYS or type(b) not in _ARRAYS:
        a, b = gather(a), gather(b)
    left, right = a.shape, b.shape
    if len(left) == 2 == len(right) and left[1] == right[0]:
        return _tables_matmul(a, b)
    if not (left and right) or left[-1] != right[-2:][0]:
        raise ValueError(f"Shapes {left} and {right} do not fit together for @.")
    if len(left) > 1 and len(right) > 2:
        return _tables_matmul(a, b)
    if b.ndim > 2:
        return _matmul(a[None], b)[..., 0, :]
    # All the rows as one table: a single large product, with no stack of slopes to add up for b.
    rows = apply(autodiff.reshape, a, (-1, a.shape[-1]))
    columns = b if b.ndim == 2 else apply(autodiff.reshape, b, (-1, 1))
    return apply(autodiff.reshape, _tables_matmul(rows, columns), a.shape[:-1] + b.shape[1:])


def _dot(a: Any, b: Any) -> Any:
    a, b = gather(a), gather(b)
    if b.ndim > 2:
        raise Unsupported("np.dot of stacked tables.", "Use @.")
    return _matmul(a, b) if a.ndim and b.ndim else a * b


def _where(condition: Any, a: Any, b: Any) -> Any:
    choose = partial(autodiff.where, condition=np.array(_untraced(condition), dtype=bool))
    return _with_two_inputs(choose)(a, b)


def _clip(a: Any, a_min: Any = None, a_max: Any = None) -> Any:
    a = a if a_min is None else np.maximum(a, a_min)
    return a if a_max is None else np.minimum(a, a_max)


def _concatenate(arrays: Sequence[Any], axis: int | None = 0) -> Any:
    parts = [gather(each).ravel() if axis is None else gather(each) for each in arrays]
    answer, *pass_back = autodiff.concatenate(*map(_untraced, parts), axis=axis or 0)  # type: ignore[no-untyped-call]
    traced = [(part, back) for part, back in zip(parts, pass_back, strict=True) if type(part) is Traced]
    if not traced:
        return answer
    record = traced[0][0]._record
    if any(part._record is not record for part, _ in traced):
        raise Unsupported(*SECOND_GRADIENT)
    number = len(record)
    record.extend((number, part._number, part.shape, back) for part, back in traced)
    return Traced(answer, record, number)


def _stack(arrays: Sequence[Any], axis: int = 0) -> Any:
    return _concatenate([np.expand_dims(gather(each), axis) for each in arrays], axis)


def _at_least(dimensions: int, arrays: Sequence[Any]) -> list[Any]:
    return [a.reshape((1,) * (dimensions - a.ndim) + a.shape) for a in map(gather, arrays)]


def _hstack(arrays: Sequence[Any]) -> Any:
    parts = _at_least(1, arrays)
    return _concatenate(parts, 0 if parts[0].ndim == 1 else 1)


def _split(a: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    return [a.take(places, axis) for places in np.split(np.arange(a.shape[axis]), indices_or_sections)]


_ONE_INPUT = "negative", "absolute", "exp", "log", "log1p", "sqrt", "square", "tanh", "sin", "cos"
_TWO_INPUTS = "add", "subtract", "multiply", "divide", "power", "maximum", "minimum", "logaddexp"
ELEMENTWISE = _ONE_INPUT + _TWO_INPUTS
_PICKING = np.take, np.take_along_axis, np.repeat, np.tile, np.roll, np.flip, np.moveaxis, np.broadcast_to
CALLS: dict[Any, Call] = {
    **{getattr(np, name): partial(apply, getattr(autodiff, name)) for name in _ONE_INPUT},
    **{getattr(np, name): _with_two_inputs(getattr(autodiff, name)) for name in _TWO_INPUTS},
    **{function: _picked_by(function) for function in (*_PICKING, np.diagonal)},
    **{function: _reshaped_by(function) for function in (np.expand_dims, np.squeeze)},
    **dict.fromkeys((np.positive, np.copy), lambda a: a * 1),
    **dict.fromkeys((np.max, np.amax), _reduction(autodiff.largest)),
    **dict.fromkeys(
        (np.min, np.amin), lambda a, axis=None, *, keepdims=False: -(-a).max(axis, keepdims=keepdims)
    ),
    np.power: _power,
    np.matmul: _matmul,
    np.dot: _dot,
    np.outer: lambda a, b: gather(a).reshape(-1, 1) * gather(b).ravel(),
    np.where: _where,
    np.clip: _clip,
    np.tril: lambda a, k=0: _where(np.tril(np.ones(a.shape), k), a, 0),
    np.triu: lambda a, k=0: _where(np.triu(np.ones(a.shape), k), a, 0),
    np.sum: _reduction(autodiff.total),
    np.mean: _reduction(autodiff.mean),
    np.var: _var,
    np.std: lambda a, axis=None, *, keepdims=False: np.sqrt(_var(a, axis, keepdims=keepdims)),
    np.reshape: _reshape,
    np.ravel: lambda a: _reshape(a, -1),
    np.transpose: _transpose,
    np.swapaxes: _swapaxes,
    np.concatenate: _concatenate,
    np.append: lambda a, values, axis=None: _concatenate([a, values], axis),
    np.stack: _stack,
    np.hstack: _hstack,
    np.vstack: lambda arrays: _concatenate(_at_least(2, arrays)),
    np.column_stack: lambda arrays: _concatenate(
        [a if a.ndim > 1 else a.reshape(-1, 1) for a in map(gather, arrays)], 1
    ),
    np.split: _split,
}
# A small nudge does not change what these give, so their answers are ordinary arrays.
NO_SLOPE = {
    *(np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal, np.isclose, np.allclose),
    *(np.sign, np.isnan, np.isinf, np.isfinite, np.argmax, np.argmin, np.argsort, np.any, np.all),
    *(np.shape, np.ndim, np.size, np.zeros_like, np.ones_like),
}


@cache
def _traced_version(function: Call) -> Call:
    """What stands in for one of NumPy's functions when an argument is traced."""
    if function in NO_SLOPE:
        return lambda *args, **named: function(
            *map(_untraced, args), **{name: _untraced(each) for name, each in named.items()}
        )
    if function not in CALLS:
        raise Unsupported(f"np.{function.__name__}.", "help(gradient_of) lists what it knows.")
    ours = CALLS[function]

    def call(*args: Any, **named: Any) -> Any:
        try:
            return ours(*args, **named)
        except TypeError:
            try:
                inspect.signature(ours).bind(*args, **named)
            except TypeError as problem:
                raise Unsupported(f"np.{function.__name__} with these arguments:", f"{problem}.") from None
            raise

    return call


def _operators(operation: Call, symbol: str) -> tuple[Call, Call, Call]:
    """The methods for `a + b`, for `b + a` and for `a += b`."""

    def in_place(a: "Traced", b: Any) -> Any:
        answer = operation(a, b)
        if not a.ndim:
            return answer
        if a._shared:
            raise Unsupported(f"{symbol}= on an array that shares its numbers.", f"Write a = a {symbol} b.")
        a._value, a._number, a.shape = answer._value, answer._number, answer.shape
        return a

    return operation, lambda a, b: operation(b, a), in_place


def _refuse(*words: str) -> Call:
    def refuse(*args: Any) -> NoReturn:
        raise Unsupported(*words)

    return refuse


class Traced:
    """A number or an array that depends on the argument whose gradient is wanted."""

    __slots__ = ("_number", "_record", "_shared", "_value", "shape")

    def __init__(self, value: Any, record: list[Link], number: int) -> None:
        self._value, self._record, self._number = value, record, number
        self.shape, self._shared = value.shape, False

    __add__, __radd__, __iadd__ = _operators(CALLS[np.add], "+")
    __sub__, __rsub__, __isub__ = _operators(CALLS[np.subtract], "-")
    __mul__, __rmul__, __imul__ = _operators(CALLS[np.multiply], "*")
    __truediv__, __rtruediv__, __itruediv__ = _operators(CALLS[np.divide], "/")
    __pow__, __rpow__, __ipow__ = _operators(CALLS[np.power], "**")
    __matmul__, __rmatmul__, __imatmul__ = _operators(_matmul, "@")
    __neg__, __pos__, __abs__ = map(_traced_version, (np.negative, np.positive, np.absolute))
    __lt__, __le__, __gt__, __ge__ = map(
        _traced_version, (np.less, np.less_equal, np.greater, np.greater_equal)
    )
    __eq__, __ne__ = _traced_version(np.equal), _traced_version(np.not_equal)
    sum, mean, max = _traced_version(np.sum), _traced_version(np.mean), _traced_version(np.max)
    __copy__ = copy = _traced_version(np.copy)

    __float__ = item = tolist = _refuse(
        "float(), .item(), .tolist() or the math module:", "a plain number forgets its slope. Use NumPy."
    )
    __int__ = __round__ = __floor__ = __ceil__ = __trunc__ = _refuse("int(), round() or other rounding.")
    __mod__ = __rmod__ = __floordiv__ = __rfloordiv__ = _refuse("% or //.")
    __setitem__ = _refuse("a[…] = b.", "Make a new array with np.where, np.stack or np.concatenate.")

    ndim = property(lambda self: self._value.ndim)
    size = property(lambda self: self._value.size)
    T = property(_transpose)
    mT = property(lambda self: _swapaxes(self, -1, -2))

    def reshape(self, *shape: Any) -> Any:
        return _reshape(self, shape[0] if len(shape) == 1 else shape)

    def transpose(self, *axes: Any) -> Any:
        return _transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def flatten(self) -> Any:
        return self.copy().reshape(-1)

    def __getattr__(self, name: str) -> Any:
        """Methods such as `.std`. On an array of traced numbers, NumPy also looks for `.exp` and the like."""
        function = vars(np).get(name)
        if (
            name.startswith("_")
            or not callable(function)
            or (function not in CALLS and function not in NO_SLOPE)
        ):
            raise _UnsupportedAttribute(f".{name}.")
        return partial(_traced_version(function), self)

    def __getitem__(self, index: Any) -> Any:
        return _pick(self, itemgetter(index))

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
            return (CALLS.get(ufunc) or _traced_version(ufunc))(*inputs)
        if "out" in named:
            raise Unsupported("out=, or += and the like on an ordinary array.", "Write a = a + b.")
        if method != "__call__":
            raise Unsupported(f"np.{ufunc.__name__}.{method}.")
        raise Unsupported(f"np.{ufunc.__name__} with {', '.join(named)}=.")

    def __array_function__(self, function: Call, types: Any, args: Any, named: Any) -> Any:
        return _traced_version(function)(*args, **named)


_ARRAYS = Traced, np.ndarray
