"""a @ b, by whichever of NumPy's routes is the quickest. They differ only in rounding."""

import sys
from typing import Any

_HAS_BLAS = sys.platform != "emscripten"
_FITS_IN_CACHE = 4096


def product(a: Any, b: Any) -> Any:
    """For two tables, or two stacks of tables."""
    if _HAS_BLAS:
        return a.dot(b) if a.ndim == 2 == b.ndim else a @ b  # for small tables, `@` takes longer to set up
    # The browser's NumPy reads each row of a once for each column of b, so a large a should be in row order.
    return (a.copy() if a.size > _FITS_IN_CACHE and b.shape[-1] > 1 and not a.flags.c_contiguous else a) @ b
