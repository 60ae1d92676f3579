"""How a computed value reads in a sentence."""

import math
import numbers


def show(value: object, decimals: int | None = None) -> str:
    from pycore.formatting import format_number  # with NumPy, which a course of prose alone never needs

    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(show(each, decimals) for each in value)}]"
    if value is None:
        raise ValueError("this value is None, so there is nothing to show")
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, int):
        return str(value).replace("-", "−")
    if not math.isfinite(value):
        raise ValueError(f"this value is {value}, which a lesson never shows")
    return format_number(float(value), decimals)
