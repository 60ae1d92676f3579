"""Products and sums of tables, by NumPy's quickest route. The routes differ only in rounding."""

import sys
from functools import lru_cache
from typing import Any

import numpy as np

_HAS_BLAS = sys.platform != "emscripten"
_FITS_IN_CACHE = 4096
_WIDE, _LONG = 20, 100
_ones = lru_cache(maxsize=16)(np.ones)


def product(a: Any, b: Any) -> Any:
    """For two tables, or two stacks of tables."""
    if _HAS_BLAS:
        return a.dot(b) if a.ndim == 2 == b.ndim else a @ b  # for small tables, `@` takes longer to set up
    if a.ndim == 2 == b.ndim and len(b) >= _LONG and b.shape[1] >= _WIDE:
        return np.einsum("ij,jk->ik", a, b)  # it reads b along its rows, where `@` would go down long columns
    # The browser's `@` reads each row of a once for each column of b, so a large a should be in row order.
    return (a.copy() if a.size > _FITS_IN_CACHE and b.shape[-1] > 1 and not a.flags.c_contiguous else a) @ b


def add_along(a: Any, axis: Any) -> Any:
    """a.sum(axis, keepdims=True)"""
    if _HAS_BLAS and a.ndim == 2 and a.size <= _FITS_IN_CACHE:
        if axis == 0:
            return _ones((1, len(a))).dot(a)
        if axis == 1:
            return a.dot(_ones((a.shape[1], 1)))
    return np.add.reduce(a, axis, keepdims=True)
