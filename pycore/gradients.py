"""`gradient_of`: run a function on traced arrays, then walk back through the record."""

import inspect
import math
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import numpy as np

from pycore import checks
from pycore.autodiff import Link, walk_back
from pycore.checks import Array, Weights
from pycore.numpy_calls import ELEMENTWISE
from pycore.recording import SECOND_GRADIENT, Unsupported, gather
from pycore.traced import STORING, Traced
from pycore.weights import Packing


def gradient_of(f: Callable[..., Any]) -> Callable[..., Weights]:
    """A function with f's arguments, that gives the gradient of f by its first.

        >>> gradient_of(lambda w: w**2 + 3 * w)(5)
        13.0

    f returns one number. Its first argument is a number, an array or a dict of arrays, and the gradient
    has the same form. f may use comparisons, `if`, `for`, indexing, + - * / ** @, and these of NumPy's:

        abs exp log log1p logaddexp sqrt square tanh sin cos sign
        maximum minimum where clip tril triu
        sum mean max min var std dot outer
        reshape ravel squeeze expand_dims transpose swapaxes moveaxis broadcast_to
        take take_along_axis repeat tile roll flip diagonal split
        concatenate append stack hstack vstack column_stack

    Anything else is an error that names it.
    """
    both = loss_and_gradient_of(f)
    return wraps(f, assigned=())(lambda *args, **named: both(*args, **named)[1])


def loss_and_gradient_of(f: Callable[..., Any]) -> Callable[..., tuple[float, Weights]]:
    """As `gradient_of`, but it gives f's own answer and then the gradient, for the price of one."""
    if not callable(f):
        raise TypeError(f"gradient_of needs a function, as in gradient_of(loss)(w, x, y), not {f!r:.40}.")

    @wraps(f, assigned=())
    def both(*args: Any, **named: Any) -> tuple[float, Weights]:
        if not args:
            call = inspect.signature(f).bind(**named)
            call.apply_defaults()
            args, named = call.args, call.kwargs
        w = checks.any_weights(args[0])
        packing = Packing(w)
        with np.errstate(all="ignore"):
            loss, gradient = differentiate(partial(f, **named), packing, packing.pack(w), *args[1:])
        if not (checks.is_finite(loss) and checks.is_finite(gradient)):
            raise ValueError(
                f"There is no gradient here, where the function gives {loss:g}. Look for the log or "
                "square root of a number that is 0 or less, a division by 0, or numbers that have blown up."
            )
        return loss, checks.plain(packing.unpack(gradient))

    return both


def differentiate(
    f: Callable[..., Any], packing: Packing, packed: Weights, *args: Any
) -> tuple[float, Weights]:
    """f(w, *args) and its gradient, which is packed as the weights are. Either may be NaN."""
    if type(packed) is Traced:
        raise Unsupported(*SECOND_GRADIENT)
    record: list[Link] = []
    try:
        # The weights are numbered −1, −2 and so on, since the record numbers its answers from 0.
        loss = f(packing.unpack(packed, lambda part, n: Traced(part, record, ~n)), *args)
        if type(loss) is not Traced or loss.shape:
            loss = _one_number(loss)
    except ValueError as problem:
        if isinstance(problem.__cause__, Unsupported):  # NumPy rewords it as "setting an array element…"
            raise Unsupported(*STORING).with_traceback(problem.__traceback__) from None
        raise
    if type(loss) is not Traced:
        return float(loss), np.zeros_like(packed)
    if loss._record is not record:
        raise Unsupported(*SECOND_GRADIENT)
    gradient = _gradient(record, loss, packing)
    flat = gradient.ravel()
    if math.isnan(flat.dot(flat)):  # the quickest search for a NaN
        gradient = _gradient([(*link[:3], _keeping_zeros(link[3])) for link in record], loss, packing)
    return float(loss._value), gradient


def _gradient(record: list[Link], loss: Traced, packing: Packing) -> Weights:
    slopes = walk_back(record, loss._number)
    return packing.join(
        [slopes[~n] if ~n in slopes else np.zeros(shape) for n, shape in enumerate(packing.shapes)]
    )


def _one_number(answer: Any) -> Any:
    need = "To have a gradient, a function must return one number"
    if answer is None or isinstance(answer, (str, dict, tuple)):
        raise ValueError(f"{need}, not {answer!r:.40}.")
    answer = gather(answer)
    if answer.shape != ():
        raise ValueError(f"{need}, not {checks.describe(answer)}. Take the np.mean or the np.sum.")
    return answer


def _keeping_zeros(pass_back: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """A slower rule, in which 0 × NaN is 0. The branch that np.where did not choose may hold a NaN."""
    if pass_back.__qualname__.partition(".")[0] not in ELEMENTWISE:
        return pass_back
    return lambda slope: np.where(slope == 0, 0, pass_back(slope))
