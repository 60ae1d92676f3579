"""Input checks, kept apart so that the maths can be read without them.

The maths modules assume tidy float64 arrays. `checked` wraps one of their functions so that it takes
lists and tuples too, and explains bad input in a learner's words.
"""

import inspect
import math
from collections.abc import Callable
from functools import wraps
from numbers import Real
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from pycore.traced import Traced

Array: TypeAlias = np.ndarray
Numbers: TypeAlias = Any  # a number, or a list, tuple or array of them
Weights: TypeAlias = Any  # a number for each parameter: one number, an array, or a dict of arrays
Rule: TypeAlias = Callable[..., tuple[Any, ...]]  # takes a function's arguments and returns them tidied
Result = TypeVar("Result")
_FLOAT = np.dtype(np.float64)


def checked(maths: Callable[..., Result], rule: Rule) -> Callable[..., Result]:
    """`maths`, with its arguments tidied by `rule` and its answer sure to be finite."""

    quietly = np.errstate(all="ignore")(maths)

    @wraps(maths)
    def call(*args: Any, **named: Any) -> Any:
        try:
            tidy = rule(*args, **named)
        except TypeError as problem:  # a missing or unknown argument: name the function that was called
            raise TypeError(str(problem).replace(rule.__qualname__, maths.__name__)) from None
        answer = quietly(*tidy)
        if isinstance(answer, float) and math.isfinite(answer):
            return float(answer)
        if not is_finite(answer):
            explain_not_finite(**dict(zip(inspect.signature(rule).parameters, tidy, strict=True)))
        return plain(answer)

    return call


def plain(value: Any) -> Any:
    """Python's floats in place of NumPy's, which print as np.float64(1.5)."""
    if isinstance(value, dict):
        return {name: plain(part) for name, part in value.items()}
    return float(value) if isinstance(value, (np.floating, np.ndarray)) and not value.ndim else value


def is_finite(value: Any) -> bool:
    """Whether there is no NaN and no infinity in a number, an array or a dict of them."""
    if isinstance(value, np.ndarray):
        # For a short array, searching the bytes is several times quicker than `all`.
        return (
            b"\0" not in np.isfinite(value).tobytes() if value.size < 1000 else bool(np.isfinite(value).all())
        )
    if isinstance(value, dict):
        return all(map(is_finite, value.values()))
    return not isinstance(value, float) or math.isfinite(value)


def explain_not_finite(**inputs: Any) -> None:
    """Raise the reason for an answer of NaN or infinity: a bad input, or else an overflow."""
    require_finite(**inputs)
    raise ValueError(
        f"The answer is too large for a computer to hold, because the numbers in {' or '.join(inputs)} "
        "are huge. If they came from descent, it has blown up: try a smaller rate."
    )


def require_finite(**inputs: Any) -> None:
    """Refuse NaN and infinity, and say where the first one is."""
    for name, value in inputs.items():
        if isinstance(value, dict):
            require_finite(**{f"{name}[{key!r}]": part for key, part in value.items()})
        elif not is_finite(value):
            array = np.asarray(value)
            index = tuple(np.argwhere(~np.isfinite(array))[0])
            what = "NaN (not a number)" if np.isnan(array[index]) else "infinite"
            raise ValueError(f"{place(name, index)} is {what}. Replace it with an ordinary number.")


def place(name: str, index: tuple[int, ...]) -> str:
    """How a learner would write one entry, such as x[2][0]."""
    return name + "".join(f"[{i}]" for i in index)


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}" + ("" if number == 1 else "s")


def describe(array: Array) -> str:
    if array.ndim == 0:
        return "a single number"
    if array.ndim == 1:
        return f"a list of {count(len(array), 'number')}"
    if array.ndim == 2:
        return f"a table of {count(array.shape[0], 'row')} and {count(array.shape[1], 'column')}"
    return f"an array of shape {array.shape}"


def floats(name: str, value: Numbers) -> Array:
    """`value` as a float64 array. An array that is one already is not copied."""
    if type(value) is np.ndarray and value.dtype == _FLOAT and value.size:
        return value
    if type(value) is float:
        return np.array(value)
    if isinstance(value, Traced):
        return cast(Array, value)  # so that gradient_of can see through pycore's own functions
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"The rows of {name} have different lengths. Make them all the same.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty. It needs at least one number.")
    _refuse_masked(name, value)
    if array.ndim > 1 and isinstance(value, (list, tuple)):
        for position, row in enumerate(value):
            if isinstance(row, np.ndarray):
                _refuse_masked(f"{name}[{position}]", row)
    if array.dtype.kind not in "fiub":
        # The entries as they were given: NumPy turns every number in [1, "a"] into text.
        for index, entry in np.ndenumerate(np.asarray(value, dtype=object)):
            _require_number(place(name, index), entry)
    return array.astype(np.float64, copy=False)


def _refuse_masked(name: str, value: Numbers) -> None:
    """np.asarray drops a mask, and would bring back the very numbers that it hides."""
    mask = getattr(value, "mask", None) if isinstance(value, np.ndarray) else None
    if mask is not None and mask.any():
        raise ValueError(
            f"{place(name, tuple(np.argwhere(mask)[0]))} is masked. Leave that example out of both x and y, "
            "or fill it in with .filled(number)."
        )


def _require_number(where: str, entry: Any) -> None:
    if isinstance(entry, (str, bytes)):
        raise ValueError(f"{where} is the text {entry[:40]!r}, not a number. Write numbers without quotes.")
    if entry is None:
        raise ValueError(f"{where} is None, not a number.")
    try:
        float(entry)
    except OverflowError:
        raise ValueError(f"{where} is too large for a computer to do arithmetic with.") from None
    except (TypeError, ValueError):
        kind = type(entry).__name__
        raise ValueError(f"{where} is a {kind}. Give a number, or a list or array of numbers.") from None


def finite(name: str, value: Numbers) -> Array:
    """`value` as a float64 array with no NaN or infinity in it."""
    array = floats(name, value)
    require_finite(**{name: array})
    return array


def flat(name: str, array: Array) -> Array:
    """Refuse all but a plain list. Set against a list, a column would pair every entry with every other."""
    if array.ndim != 1:
        fix = f" Flatten it with np.ravel({name})." if array.ndim == 2 and 1 in array.shape else ""
        raise ValueError(f"{name} must be a flat list of numbers, but it is {describe(array)}.{fix}")
    return array


def number(name: str, value: Numbers, least: float = -math.inf, most: float = math.inf) -> float:
    """One finite number within a range."""
    array = finite(name, value)
    if array.ndim:
        raise ValueError(f"{name} must be a single number, but it is {describe(array)}.")
    if not least <= array <= most:
        allowed = f"{least:g} or more" if most == math.inf else f"between {least:g} and {most:g}"
        raise ValueError(f"{name} must be {allowed}, but it is {float(array):g}.")
    return float(array)


def whole(name: str, value: Any, least: int = 0) -> int:
    """One whole number. 3.0 counts, since sliders give floats."""
    if not isinstance(value, Real) or not math.isfinite(value) or value != math.floor(value) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(cast(float, value))


def inputs(x: Numbers) -> Array:
    """The examples' inputs: one number each, or one row each."""
    array = floats("x", x)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"x must be a list with a number or a row for each example, but it is {describe(array)}."
        )
    return array


def answers(y: Numbers, x: Array, beside: str = "x") -> Array:
    """The examples' true answers: one number for each entry of x."""
    return one_each(flat("y", floats("y", y)), x, beside)


def one_each(y: Array, x: Array, beside: str = "x") -> Array:
    if len(y) != len(x):
        raise ValueError(
            f"{beside} has {count(len(x), 'example')} but y has {count(len(y), 'answer')}. "
            "Each example needs exactly one answer."
        )
    return y


def any_examples(name: str, value: Numbers) -> Array:
    """An array of any shape, with an entry for each example. Whole numbers stay whole, to be indexes."""
    array = finite(name, value)
    if not array.ndim:
        raise ValueError(f"{name} must have an entry for each example, but it is a single number.")
    given = np.asarray(value)
    return given.astype(np.int64, copy=False) if np.can_cast(given.dtype, np.int64) else array


def any_weights(w: Numbers) -> Weights:
    """A finite number, an array of any shape, or a dict of them."""
    if not isinstance(w, dict):
        return finite("w", w)[()]
    if not w:
        raise ValueError("w is empty. It needs at least one number.")
    return {name: finite(f"w[{name!r}]", part) for name, part in w.items()}


def shaped_like(w: Weights, name: str, value: Numbers) -> Weights:
    """One number for each weight. NumPy would silently repeat too few to fit."""
    if isinstance(w, dict):
        if not isinstance(value, dict) or value.keys() != w.keys():
            raise ValueError(f"{name} must be a dict with the names that w has: {', '.join(map(repr, w))}.")
        return {key: shaped_like(part, f"{name}[{key!r}]", value[key]) for key, part in w.items()}
    array = value if type(value) in (np.ndarray, np.float64) else floats(name, value)[()]
    if array.shape != w.shape:
        raise ValueError(
            f"{name} must have a number for each weight, so it must be {describe(w)}, "
            f"but it is {describe(array)}."
        )
    return array


def examples(x: Numbers, y: Numbers) -> tuple[Array, Array]:
    """Inputs and answers that match, all finite."""
    x = inputs(x)
    y = answers(y, x)
    require_finite(x=x, y=y)
    return x, y


def line_weights(w: Numbers, x: Array) -> Weights:
    """One weight for each input of an example."""
    array = floats("w", w)
    if array.shape == x.shape[1:]:
        return array if array.ndim else array[()]
    if x.ndim == 1:
        fix = " For a slope and an intercept, pass with_intercept(x)." if array.shape == (2,) else ""
        if array.ndim == 1:
            fix += f" For one example, give x a row of {count(len(array), 'number')}, in double brackets."
        raise ValueError(
            "x and w do not fit together: x has one number for each example, "
            f"but w is {describe(array)}.{fix}"
        )
    raise ValueError(
        f"x and w do not fit together: each row of x has {count(x.shape[1], 'number')}, "
        f"but w is {describe(array)}. They need one input for each weight."
    )


def class_numbers(name: str, value: Numbers) -> Array:
    """As `floats`, but an array of whole numbers stays one."""
    return (
        value if type(value) is np.ndarray and value.dtype.kind == "i" and value.size else floats(name, value)
    )


def require_classes(name: str, labels: Array, classes: int) -> None:
    """Refuse any label but 0, 1, … up to `classes` − 1."""
    if labels.dtype.kind == "i" and labels[labels.argmin()] >= 0 and labels[labels.argmax()] < classes:
        return  # a training loop checks every batch, and this is several times quicker
    wrong = (labels != np.floor(labels)) | (labels < 0) | (labels >= classes)
    if wrong.any():
        first = int(wrong.argmax())
        allowed = "0 or 1" if classes == 2 else f"a whole number from 0 to {classes - 1}"
        raise ValueError(f"{name}[{first}] is {labels[first]:g}, but each class must be {allowed}.")


def require_intercept(x: Array, reason: str) -> None:
    if x.ndim != 2 or (x[:, -1] != 1).any():
        raise ValueError(f"{reason}, so the last column of x must be all ones. Pass with_intercept(x).")
