"""NumPy's functions, each rewritten in terms of recorded operations or refused by name.

Parameters have NumPy's own names, so that a call may give any of them by name.
"""

import inspect
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from pycore import autodiff
from pycore.recording import (
    Call,
    Recorded,
    Unsupported,
    apply,
    concatenate,
    gather,
    picker_of,
    stack,
    value_of,
    view,
    with_two_inputs,
)

AS_INDEX = "an index, a count or an axis that depends on the weights.", "Use whole numbers that do not."


def reshape(a: Any, shape: Any) -> Any:
    return view(autodiff.reshape, a, shape)


def transpose(a: Any, axes: Any = None) -> Any:
    order = range(a.ndim)[::-1] if axes is None else axes
    return view(autodiff.transpose, a, normalize_axis_tuple(order, a.ndim))


def swapaxes(a: Any, axis1: int, axis2: int) -> Any:
    axes = list(range(a.ndim))
    axes[axis1], axes[axis2] = axes[axis2], axes[axis1]
    return transpose(a, axes)


def _reshaped_by(function: Call) -> Call:
    return lambda a, axis=None: reshape(a, function(value_of(a), axis).shape)


def _picked_by(function: Call) -> Call:
    """For a function that only moves its first argument's numbers about, into one array or a list of them."""

    def call(*args: Any, **named: Any) -> Any:
        a, *settings = args or [named.pop(next(iter(inspect.signature(function).parameters)))]
        if "out" in named:
            raise Unsupported(f"np.{function.__name__} with out=.")
        if not isinstance(a, Recorded) or any(isinstance(x, Recorded) for x in (*settings, *named.values())):
            raise Unsupported(f"np.{function.__name__} with", *AS_INDEX)
        picker = picker_of(a)
        places = function(picker.places, *settings, **named)
        return [picker.pick(a, each) for each in places] if type(places) is list else picker.pick(a, places)

    return call


def _reduction(operation: Call) -> Call:
    return lambda a, axis=None, *, keepdims=False: apply(operation, a, axis, keepdims)


def _var(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    return ((a - a.mean(axis, keepdims=True)) ** 2).mean(axis, keepdims=keepdims)


_any_power, _tables_matmul = map(with_two_inputs, (autodiff.power, autodiff.matmul))
_ARRAYS = Recorded, np.ndarray


def _power(a: Any, b: Any) -> Any:
    return apply(autodiff.square, a) if type(b) is int and b == 2 else _any_power(a, b)


def _matmul(a: Any, b: Any) -> Any:
    if not (isinstance(a, _ARRAYS) and isinstance(b, _ARRAYS)):
        a, b = gather(a), gather(b)
    left, right = a.shape, b.shape
    if len(left) == 2 == len(right) and left[1] == right[0]:
        return _tables_matmul(a, b)
    if not (left and right) or left[-1] != right[-2:][0]:
        raise ValueError(f"Shapes {left} and {right} do not fit together for @.")
    if len(left) > 1 and len(right) > 2:
        return _tables_matmul(a, b)
    if len(right) > 2:
        return _matmul(a[None], b)[..., 0, :]
    # All the rows as one table: a single large product, with no stack of slopes to add up for b.
    rows = apply(autodiff.reshape, a, (-1, left[-1]))
    columns = b if len(right) == 2 else apply(autodiff.reshape, b, (-1, 1))
    return apply(autodiff.reshape, _tables_matmul(rows, columns), left[:-1] + right[1:])


def _dot(a: Any, b: Any) -> Any:
    a, b = gather(a), gather(b)
    if b.ndim > 2:
        raise Unsupported("np.dot of stacked tables.", "Use @.")
    return _matmul(a, b) if a.ndim and b.ndim else a * b


def _where(condition: Any, a: Any, b: Any) -> Any:
    choose = partial(autodiff.where, condition=np.array(value_of(condition), dtype=bool))
    return with_two_inputs(choose)(a, b)


def _clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Any:
    for bound, keep_within in (
        (a_min, np.maximum),
        (min, np.maximum),
        (a_max, np.minimum),
        (max, np.minimum),
    ):
        a = a if bound is None else keep_within(a, bound)
    return a


def _at_least(dimensions: int, arrays: Sequence[Any]) -> list[Any]:
    return [apply(autodiff.reshape, a, (1,) * (dimensions - a.ndim) + a.shape) for a in map(gather, arrays)]


def _hstack(tup: Sequence[Any]) -> Any:
    parts = _at_least(1, tup)
    return concatenate(parts, 0 if parts[0].ndim == 1 else 1)


def _column_stack(tup: Sequence[Any]) -> Any:
    return concatenate(
        [a if a.ndim > 1 else apply(autodiff.reshape, a, (-1, 1)) for a in map(gather, tup)], 1
    )


_ONE_INPUT = "negative", "absolute", "exp", "log", "log1p", "sqrt", "square", "tanh", "sin", "cos"
_TWO_INPUTS = "add", "subtract", "multiply", "divide", "power", "maximum", "minimum", "logaddexp"
ELEMENTWISE = _ONE_INPUT + _TWO_INPUTS
_PICKING = np.take, np.take_along_axis, np.repeat, np.tile, np.roll, np.flip, np.moveaxis, np.broadcast_to
CALLS: dict[Any, Call] = {
    **{getattr(np, name): partial(apply, getattr(autodiff, name)) for name in _ONE_INPUT},
    **{getattr(np, name): with_two_inputs(getattr(autodiff, name)) for name in _TWO_INPUTS},
    **{function: _picked_by(function) for function in (*_PICKING, np.diagonal, np.split)},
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
    np.tril: lambda m, k=0: _where(np.tril(np.ones(m.shape), k), m, 0),
    np.triu: lambda m, k=0: _where(np.triu(np.ones(m.shape), k), m, 0),
    np.sum: _reduction(autodiff.total),
    np.mean: _reduction(autodiff.mean),
    np.var: _var,
    np.std: lambda a, axis=None, *, keepdims=False: np.sqrt(_var(a, axis, keepdims=keepdims)),
    np.reshape: reshape,
    np.ravel: lambda a: reshape(a, -1),
    np.transpose: transpose,
    np.swapaxes: swapaxes,
    np.concatenate: concatenate,
    np.append: lambda arr, values, axis=None: concatenate([arr, values], axis),
    np.stack: stack,
    np.hstack: _hstack,
    np.vstack: lambda tup: concatenate(_at_least(2, tup)),
    np.column_stack: _column_stack,
}
# A small nudge does not change what these give, so their answers are ordinary arrays.
NO_SLOPE = {
    *(np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal, np.isclose, np.allclose),
    *(np.sign, np.isnan, np.isinf, np.isfinite, np.argmax, np.argmin, np.argsort, np.any, np.all),
    *(np.shape, np.ndim, np.size, np.zeros_like, np.ones_like),
}


@cache
def rewritten(function: Call) -> Call:
    """What stands in for one of NumPy's functions when an argument is recorded."""
    if function in NO_SLOPE:
        return lambda *args, **named: function(
            *map(value_of, args), **{name: value_of(each) for name, each in named.items()}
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
