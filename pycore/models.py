"""A model is three functions that belong together: predict, loss and gradient."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

from collections.abc import Callable
from functools import wraps
from types import FunctionType

import numpy as np

from pycore import checks, exact, linear, logistic
from pycore.checks import Array, Numbers, Weights
from pycore.gradients import differentiate, gradient_of
from pycore.weights import Packing

Measure = Callable[[Weights, Array, Array], tuple[float, Weights]]
_EXAMPLES_ARE_FIXED = "A loss cannot change x or y in place. Write x = x - 1, and not x -= 1."


class Model:
    """What `descend` trains: `predict(w, x)`, `loss(w, x, y)` and `gradient(w, x, y)`.

    Make your own from any three functions. They are handed float64 arrays that have been checked,
    with one weight for each column of x.

    Or give only a loss, as Model(loss=huber), and `gradient_of` finds the gradient. Then w may be a
    number, any array or a dict of arrays, x and y may have any shape, and whole numbers stay whole.
    """

    def __init__(
        self,
        predict: Callable[[Weights, Array], Array] | None = None,
        loss: Callable[[Weights, Array, Array], float] | None = None,
        gradient: Callable[[Weights, Array, Array], Weights] | None = None,
    ) -> None:
        if loss is None:
            raise TypeError("A Model needs a loss: Model(loss=my_loss), or Model(predict, loss, gradient).")
        self.is_automatic = gradient is None
        self._loss = _giving_one_number(loss)
        self._gradient = _giving_a_slope_for_each_weight(gradient or gradient_of(loss))
        self._bare_loss = loss
        self.predict = checks.checked(predict or _no_predict, self.check_inputs)
        self.loss = checks.checked(self._loss, self.check)
        self.gradient = checks.checked(self._gradient, self.check)

    def measure(self, w: Weights, x: Array, y: Array) -> tuple[float, Weights]:
        """The loss and the gradient, for arguments that have been through `check`."""
        return self._loss(w, x, y), self._gradient(w, x, y)

    def measure_packed(self, packing: Packing) -> Measure:
        """`measure`, for weights that come and go packed. Only an automatic gradient takes a dict."""
        if not self.is_automatic:
            return self.measure

        def measure(packed: Weights, x: Array, y: Array) -> tuple[float, Weights]:
            x.setflags(write=False)  # so that the record need not copy it
            y.setflags(write=False)
            try:
                return differentiate(self._bare_loss, packing, packed, x, y)
            except ValueError as problem:
                if "read-only" in str(problem):
                    problem.args = (f"{problem}. {_EXAMPLES_ARE_FIXED}",)
                raise

        return measure

    def best_fit(self, x: Array, y: Array, penalty: float = 0) -> Weights:
        """The w with the lowest loss, for a model that can find it with no settings to choose."""
        raise ValueError(
            "This model's best w cannot be found directly. Pass fit=, a function of x and y that gives a w, "
            "such as lambda x, y: descend(start, x, y, rate, steps, model=model)[-1].w"
        )

    def measure_many(self, candidates: Array, x: Array, y: Array) -> Array:
        """The loss of each candidate w, for arguments that have been through `check`."""
        return np.array([self._loss(w, x, y) for w in candidates])

    def penalised_weights(self, w: Weights, x: Array) -> Array:
        """w with 0 in place of the intercept, which a penalty leaves alone."""
        if self.is_automatic:
            raise ValueError("Only you know which of this model's weights to penalise. Add it to the loss.")
        checks.require_intercept(x, "A penalty leaves the intercept alone")
        return np.append(w[:-1], 0)

    def check_inputs(self, w: Numbers, x: Numbers) -> tuple[Weights, Array]:
        """w and x as arrays, or an error that says what is wrong with them."""
        if self.is_automatic:
            return checks.any_weights(w), checks.any_examples("x", x)
        x = checks.inputs(x)
        w = checks.line_weights(w, x)
        checks.require_finite(w=w, x=x)
        return w, x

    def check(self, w: Numbers, x: Numbers, y: Numbers) -> tuple[Weights, Array, Array]:
        """w, x and y as arrays, or an error that says what is wrong with them."""
        w, x = self.check_inputs(w, x)
        y = checks.one_each(checks.any_examples("y", y), x) if self.is_automatic else checks.answers(y, x)
        if y.shape[1:] == (1,):
            checks.flat("y", y)
        checks.require_finite(y=y)
        return w, x, y


def _no_predict(w: Weights, x: Array) -> Array:
    raise ValueError("This model was made from a loss alone. To predict, make it as Model(predict, loss).")


def _giving_one_number(loss: Callable[..., Numbers]) -> Callable[..., float]:
    @wraps(loss)
    def call(w: Weights, x: Array, y: Array) -> Numbers:
        answer = loss(w, x, y)
        if not isinstance(answer, float) and (array := checks.floats("The model's loss", answer)).ndim:
            raise ValueError(f"The model's loss must be one number, but it is {checks.describe(array)}.")
        return answer

    return call


def _giving_a_slope_for_each_weight(gradient: Callable[..., Numbers]) -> Callable[..., Weights]:
    return wraps(gradient)(lambda w, x, y: checks.shaped_like(w, "The model's gradient", gradient(w, x, y)))


class _Line(Model):
    """A model whose loss can take a column of weights for each of many lines."""

    def measure_many(self, candidates: Array, x: Array, y: Array) -> Array:
        lines, table = candidates.reshape(len(candidates), -1), x.reshape(len(x), -1)
        at_once = max(1, 50_000 // len(y))  # keeps the table of errors small
        batches = (lines[first : first + at_once] for first in range(0, len(lines), at_once))
        return np.concatenate([self._bare_loss(batch.T, table, y[:, None]) for batch in batches], axis=None)


class _Absolute(_Line):
    def best_fit(self, x: Array, y: Array, penalty: float = 0) -> Weights:
        return super().best_fit(x, y) if penalty else exact.best_absolute_fit(x, y)


class _Squared(_Line):
    def measure_packed(self, packing: Packing) -> Measure:
        """Runs the code of `linear.loss` and `linear.gradient`, but finds the errors once for both."""
        names = dict(vars(linear))
        loss, gradient = (FunctionType(each.__code__, names) for each in (linear.loss, linear.gradient))

        def measure(w: Weights, x: Array, y: Array) -> tuple[float, Weights]:
            errors = linear.errors(w, x, y)
            names["errors"] = lambda w, x, y: errors
            return loss(w, x, y), gradient(w, x, y)

        return measure

    def best_fit(self, x: Array, y: Array, penalty: float = 0) -> Weights:
        return exact.best_fit(x, y, penalty)

    def check(self, w: Numbers, x: Numbers, y: Numbers) -> tuple[Weights, Array, Array]:
        # Searching for NaN would cost as much as the maths. Here any NaN or infinity reaches the answer,
        # so the search waits until an answer shows one.
        x = checks.inputs(x)
        return checks.line_weights(w, x), x, checks.answers(y, x)


class _Logistic(_Line):
    def best_fit(self, x: Array, y: Array, penalty: float = 0) -> Weights:
        return exact.best_logistic_fit(x, y, penalty)

    def check(self, w: Numbers, x: Numbers, y: Numbers) -> tuple[Weights, Array, Array]:
        w, x, y = super().check(w, x, y)
        checks.require_classes("y", y, 2)
        return w, x, y


SQUARED: Model = _Squared(linear.predict, linear.loss, linear.gradient)
ABSOLUTE: Model = _Absolute(linear.predict, linear.absolute_loss, linear.absolute_gradient)
LOGISTIC: Model = _Logistic(logistic.probability, logistic.log_loss, logistic.log_gradient)


class Penalised(Model):
    """Another model, with a price on large weights: its loss + penalty × the sum of the squared weights.

    Intercepts and biases are free.
    """

    def __init__(self, model: Model, penalty: float) -> None:
        self.model, self.penalty = require_model(model), checks.number("penalty", penalty, least=0)
        super().__init__(model.predict, self.penalised_loss, self.penalised_gradient)

    def penalised_loss(self, w: Weights, x: Array, y: Array) -> float:
        weights = self.penalised_weights(w, x)
        return self.model._loss(w, x, y) + self.penalty * (weights**2).sum()

    def penalised_gradient(self, w: Weights, x: Array, y: Array) -> Weights:
        weights = self.penalised_weights(w, x)
        return self.model._gradient(w, x, y) + self.penalty * 2 * weights

    def best_fit(self, x: Array, y: Array, penalty: float = 0) -> Weights:
        return self.model.best_fit(x, y, self.penalty + penalty)

    def penalised_weights(self, w: Weights, x: Array) -> Array:
        return self.model.penalised_weights(w, x)

    def check_inputs(self, w: Numbers, x: Numbers) -> tuple[Weights, Array]:
        return self.model.check_inputs(w, x)

    def check(self, w: Numbers, x: Numbers, y: Numbers) -> tuple[Weights, Array, Array]:
        return self.model.check(w, x, y)


def require_model(model: Model) -> Model:
    if not isinstance(model, Model):
        raise ValueError(f"model must be SQUARED, ABSOLUTE, LOGISTIC, a Network or a Model, not {model!r}.")
    return model
