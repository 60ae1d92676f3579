"""The array that `gradient_of` hands to a function: it acts like NumPy's, and records what is done to it.

NumPy passes its calls here through `__array_ufunc__` and `__array_function__`. Each is rewritten in terms
of the operations in `autodiff.py`, or refused by name.
"""

import copy
import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NoReturn

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from pycore import autodiff
from pycore.autodiff import Entry, Input

Call = Callable[..., Any]


class Unsupported(TypeError):
    """Something whose slope `gradient_of` does not know."""

    def __str__(self) -> str:
        return f"gradient_of cannot find a slope through {' '.join(self.args)}"


class _UnsupportedAttribute(Unsupported, AttributeError):
    """Also an AttributeError, so that `hasattr` works."""


SECOND_GRADIENT = "a value from another call of gradient_of.", "It finds first slopes only."
STORING = "np.array, np.asarray or storing into an ordinary array.", "Leave it out, or join with np.stack."


def apply(operation: Call, *inputs: Any, **settings: Any) -> Any:
    """Run an operation on the inputs' values, and add it to their record."""
    record, values, sources = None, [], []
    for each in inputs:
        if type(each) is Traced:
            if record is not None and each._record is not record:
                raise Unsupported(*SECOND_GRADIENT)
            record = each._record
            values.append(each._value)
            sources.append((each._entry, each.shape, len(values)))
        elif (constant := _constant(each)) is None:
            return apply(operation, *map(gather, inputs), **settings)
        else:
            values.append(constant)
    results = operation(*values, **settings)
    return results[0] if record is None else Traced(results[0], record, sources, results)


def _constant(value: Any) -> Any:
    """A copy, since the function may change its own before the walk back. None if it holds traced numbers."""
    if type(value) in (int, float):
        return value
    if type(value) is np.ndarray and value.dtype.kind in "fiub":
        return value.copy("K")
    if isinstance(value, list | tuple) and any(type(each) is Traced for each in value):
        return None
    array = np.array(value)
    if array.dtype.kind == "O" and any(type(each) is Traced for each in array.flat):
        return None
    if array.dtype.kind not in "fiub" or (isinstance(value, np.ndarray) and hasattr(value, "mask")):
        raise Unsupported(f"{type(value).__name__} {value!r:.40}.", "Use real numbers, with no mask.")
    return array


def gather(value: Any) -> Any:
    """One array, from a list or an object array that may hold traced numbers."""
    if type(value) is Traced:
        return value
    constant = _constant(value)
    if constant is not None:
        return np.asarray(constant)
    return gather(value[()]) if getattr(value, "shape", None) == () else _stack(list(value))


def _untraced(value: Any) -> Any:
    return value._value if type(value) is Traced else value


def _view(operation: Call, a: Any, **settings: Any) -> Any:
    """An operation whose answer may share its input's memory, so that changing one would change both."""
    answer = apply(operation, a, **settings)
    if type(a) is Traced and np.may_share_memory(a._value, answer._value):
        a._shared = answer._shared = True
    return answer


def _reshape(a: Any, shape: Any) -> Any:
    return _view(autodiff.reshape, a, shape=shape)


def _transpose(a: Any, axes: Any = None) -> Any:
    order = range(a.ndim)[::-1] if axes is None else axes
    return _view(autodiff.transpose, a, axes=normalize_axis_tuple(order, a.ndim))


def _swapaxes(a: Any, axis1: int, axis2: int) -> Any:
    axes = list(range(a.ndim))
    axes[axis1], axes[axis2] = axes[axis2], axes[axis1]
    return _transpose(a, axes)


def _reshaped_by(function: Call) -> Call:
    return lambda a, axis=None: _reshape(a, function(_untraced(a), axis).shape)


def _picked_by(function: Call) -> Call:
    def call(a: Any, *args: Any, **named: Any) -> Any:
        if "out" in named or any(type(each) is Traced for each in (*args, *named.values())):
            raise Unsupported(f"np.{function.__name__} with these arguments.")
        args, named = copy.deepcopy((args, named))
        return _view(autodiff.pick, a, choose=lambda array: function(array, *args, **named))

    return call


def _reduction(operation: Call) -> Call:
    return lambda a, axis=None, *, keepdims=False: apply(operation, a, axis=axis, keepdims=keepdims)


def _var(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return ((a - a.mean(axis, keepdims=True)) ** 2).mean(axis, keepdims=keepdims)


def _power(a: Any, b: Any) -> Any:
    return apply(autodiff.square, a) if type(b) is int and b == 2 else apply(autodiff.power, a, b)


def _matmul(a: Any, b: Any) -> Any:
    if type(a) not in (Traced, np.ndarray) or type(b) not in (Traced, np.ndarray):
        a, b = gather(a), gather(b)
    left, right = a.shape, b.shape
    if not (left and right) or left[-1] != right[-2:][0]:
        raise ValueError(f"Shapes {left} and {right} do not fit together for @.")
    if len(left) == len(right) == 2 or (len(left) > 1 and len(right) > 2):
        return apply(autodiff.matmul, a, b)
    if b.ndim > 2:
        return _matmul(a[None], b)[..., 0, :]
    # All the rows as one table: a single large product, with no stack of slopes to add up for b.
    rows = apply(autodiff.reshape, a, shape=(-1, a.shape[-1]))
    columns = b if b.ndim == 2 else apply(autodiff.reshape, b, shape=(-1, 1))
    return apply(autodiff.reshape, apply(autodiff.matmul, rows, columns), shape=a.shape[:-1] + b.shape[1:])


def _dot(a: Any, b: Any) -> Any:
    a, b = gather(a), gather(b)
    if b.ndim > 2:
        raise Unsupported("np.dot of stacked tables.", "Use @.")
    return _matmul(a, b) if a.ndim and b.ndim else a * b


def _where(condition: Any, a: Any, b: Any) -> Any:
    return apply(autodiff.where, a, b, condition=np.array(_untraced(condition), dtype=bool))


def _clip(a: Any, a_min: Any = None, a_max: Any = None) -> Any:
    a = a if a_min is None else np.maximum(a, a_min)
    return a if a_max is None else np.minimum(a, a_max)


def _concatenate(arrays: Sequence[Any], axis: int | None = 0) -> Any:
    parts = [gather(each).ravel() if axis is None else gather(each) for each in arrays]
    return apply(autodiff.concatenate, *parts, axis=axis or 0)


def _stack(arrays: Sequence[Any], axis: int = 0) -> Any:
    return _concatenate([np.expand_dims(gather(each), axis) for each in arrays], axis)


def _at_least(dimensions: int, arrays: Sequence[Any]) -> list[Any]:
    return [a.reshape((1,) * (dimensions - a.ndim) + a.shape) for a in map(gather, arrays)]


def _hstack(arrays: Sequence[Any]) -> Any:
    parts = _at_least(1, arrays)
    return _concatenate(parts, 0 if parts[0].ndim == 1 else 1)


def _split(a: Any, indices_or_sections: Any, axis: int = 0) -> list[Any]:
    return [a.take(places, axis) for places in np.split(np.arange(a.shape[axis]), indices_or_sections)]


ELEMENTWISE = (
    *("add", "subtract", "negative", "multiply", "divide", "power", "absolute", "maximum", "minimum"),
    *("exp", "log", "log1p", "logaddexp", "sqrt", "square", "tanh", "sin", "cos"),
)
_PICKING = np.take, np.take_along_axis, np.repeat, np.tile, np.roll, np.flip, np.moveaxis, np.broadcast_to
CALLS: dict[Any, Call] = {
    **{getattr(np, name): partial(apply, getattr(autodiff, name)) for name in ELEMENTWISE},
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
_signature = cache(inspect.signature)


def _call(function: Call, args: Sequence[Any], named: dict[str, Any]) -> Any:
    """What one of NumPy's functions gives for traced arguments."""
    ours = CALLS.get(function)
    if ours is None:
        if function in NO_SLOPE:
            return function(*map(_untraced, args), **{name: _untraced(each) for name, each in named.items()})
        raise Unsupported(f"np.{function.__name__}.", "help(gradient_of) lists what it knows.")
    try:
        return ours(*args, **named)
    except TypeError:
        try:
            _signature(ours).bind(*args, **named)
        except TypeError as problem:
            raise Unsupported(f"np.{function.__name__} with these arguments:", f"{problem}.") from None
        raise


def _operators(operation: Call, symbol: str) -> tuple[Call, Call, Call]:
    """The methods for `a + b`, for `b + a` and for `a += b`."""

    def in_place(a: "Traced", b: Any) -> Any:
        answer = operation(a, b)
        if not a.ndim:
            return answer
        if a._shared:
            raise Unsupported(f"{symbol}= on an array that shares its numbers.", f"Write a = a {symbol} b.")
        a._value, a._entry, a.shape = answer._value, answer._entry, answer.shape
        return a

    return lambda a, b: operation(a, b), lambda a, b: operation(b, a), in_place


def _method(function: Call) -> Call:
    return lambda *args, **named: _call(function, args, named)


def _refuse(*words: str) -> Call:
    def refuse(*args: Any) -> NoReturn:
        raise Unsupported(*words)

    return refuse


class Traced:
    """A number or an array that depends on the argument whose gradient is wanted."""

    __slots__ = ("_entry", "_record", "_shared", "_value", "shape")

    def __init__(
        self, value: Any, record: list[Entry], inputs: Sequence[Input] = (), rules: Any = ()
    ) -> None:
        self._value, self._record, self._entry = value, record, len(record)
        self.shape, self._shared = value.shape, False
        record.append((inputs, rules))

    __add__, __radd__, __iadd__ = _operators(CALLS[np.add], "+")
    __sub__, __rsub__, __isub__ = _operators(CALLS[np.subtract], "-")
    __mul__, __rmul__, __imul__ = _operators(CALLS[np.multiply], "*")
    __truediv__, __rtruediv__, __itruediv__ = _operators(CALLS[np.divide], "/")
    __pow__, __rpow__, __ipow__ = _operators(CALLS[np.power], "**")
    __matmul__, __rmatmul__, __imatmul__ = _operators(_matmul, "@")
    __neg__, __pos__, __abs__ = map(_method, (np.negative, np.positive, np.absolute))
    __lt__, __le__, __gt__, __ge__ = map(_method, (np.less, np.less_equal, np.greater, np.greater_equal))
    __eq__, __ne__ = _method(np.equal), _method(np.not_equal)
    sum, mean, max = _method(np.sum), _method(np.mean), _method(np.max)
    __copy__ = copy = _method(np.copy)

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
        return partial(_method(function), self)

    def __getitem__(self, index: Any) -> Any:
        parts = index if type(index) is tuple else (index,)
        kept = tuple([part.copy() if type(part) in (np.ndarray, list) else part for part in parts])
        return _view(autodiff.pick, self, choose=lambda array: array[kept])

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
        if "out" in named:
            raise Unsupported("out=, or += and the like on an ordinary array.", "Write a = a + b.")
        if method != "__call__":
            raise Unsupported(f"np.{ufunc.__name__}.{method}.")
        if named:
            raise Unsupported(f"np.{ufunc.__name__} with {', '.join(named)}=.")
        return _call(ufunc, inputs, named)

    def __array_function__(self, function: Call, types: Any, args: Any, named: Any) -> Any:
        return _call(function, args, named)
