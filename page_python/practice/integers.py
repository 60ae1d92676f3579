"""NumPy as a learner imports it: with 64-bit integers, where WebAssembly's default is 32.

It is a copy of the module, so NumPy's own code still gets the integers that it was compiled for.
"""

import functools
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

# Each function that makes an array, and where `dtype` stands among its arguments.
_MAKERS = {
    "array": 1,
    "asarray": 1,
    "asanyarray": 1,
    "arange": 3,
    "full": 2,
    "zeros": 1,
    "ones": 1,
    "empty": 1,
}
# Each function that refuses 64-bit counts or positions, and where they stand.
_COUNTERS = {"bincount": 0, "repeat": 1, "take": 1, "put": 1, "choose": 0}


def _widened(make: Callable[..., Any], dtype_at: int) -> Callable[..., Any]:
    @functools.wraps(make)
    def call(*arguments: Any, **named: Any) -> Any:
        dtype = arguments[dtype_at] if len(arguments) > dtype_at else named.get("dtype")
        if dtype is int and len(arguments) > dtype_at:
            return make(*arguments[:dtype_at], np.int64, *arguments[dtype_at + 1 :], **named)
        if dtype is int:
            return make(*arguments, **{**named, "dtype": np.int64})
        array = make(*arguments, **named)
        chosen = dtype is not None or (arguments and isinstance(arguments[0], np.ndarray))
        return array.astype(np.int64) if array.dtype == np.int32 and not chosen else array

    return call


def _narrowed(count: Callable[..., Any], counts_at: int) -> Callable[..., Any]:
    @functools.wraps(count)
    def call(*arguments: Any, **named: Any) -> Any:
        given = list(arguments)
        if len(given) > counts_at and getattr(given[counts_at], "dtype", None) == np.int64:
            given[counts_at] = given[counts_at].astype(np.intp)
        return count(*given, **named)

    return call


def _wide_numpy() -> ModuleType:
    module = ModuleType(np.__name__)
    vars(module).update(vars(np))
    vars(module).update({name: _widened(getattr(np, name), at) for name, at in _MAKERS.items()})
    vars(module).update({name: _narrowed(getattr(np, name), at) for name, at in _COUNTERS.items()})
    return module


WIDE_NUMPY = _wide_numpy() if np.dtype(int) == np.int32 else np
