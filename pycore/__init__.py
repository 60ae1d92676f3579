"""The maths of how models learn: models, losses, gradients and descent.

    >>> from pycore import loss, gradient, descend
    >>> km, minutes = [1, 3], [3, 9]
    >>> loss(0, km, minutes), gradient(0, km, minutes)
    (45.0, -30.0)
    >>> [step.w for step in descend(0, km, minutes, rate=0.05, steps=3)]
    [0.0, 1.5, 2.25, 2.625]

x holds the examples' inputs, y their true answers and w the model's parameters. Lists, tuples and
arrays all work. Try help(loss), or print(inspect.getsource(loss)) to read the code.
"""

from pycore import checks, layers, linear, logistic, optimisers
from pycore.chance import noise, shuffled, uniform
from pycore.checks import Array, Numbers, Weights
from pycore.descent import Run, Step, descend
from pycore.evaluation import Examples, accuracy, classify, confusion, cross_validate, mistakes, split
from pycore.exact import best_absolute_fit, best_fit
from pycore.features import Scaling, polynomial, standardise, with_intercept
from pycore.gradients import gradient_of, loss_and_gradient_of
from pycore.landscape import gradient_by_nudging, loss_grid, losses, search
from pycore.models import ABSOLUTE, LOGISTIC, SQUARED, Model, Penalised
from pycore.network import Network, softmax_loss
from pycore.optimisers import falling
from pycore.shape import curvature, loss_ring

# The plain functions of linear.py, logistic.py and layers.py, with input checks around them.
predict, loss, gradient = SQUARED.predict, SQUARED.loss, SQUARED.gradient
errors = checks.checked(linear.errors, SQUARED.check)
example_gradients = checks.checked(linear.example_gradients, SQUARED.check)
absolute_loss, absolute_gradient = ABSOLUTE.loss, ABSOLUTE.gradient
probability, log_loss, log_gradient = LOGISTIC.predict, LOGISTIC.loss, LOGISTIC.gradient
sigmoid = checks.checked(logistic.sigmoid, lambda score: (checks.finite("score", score),))
relu = checks.checked(layers.relu, lambda score: (checks.finite("score", score),))
# A score of −∞ is how a mask rules a class out. Any other infinity or NaN shows in the answer.
softmax = checks.checked(layers.softmax, lambda scores: (checks.floats("scores", scores),))
plain_step, adam = map(optimisers.checked_optimiser, (optimisers.plain_step, optimisers.adam))

__all__ = [
    "ABSOLUTE",
    "LOGISTIC",
    "SQUARED",
    "Array",
    "Examples",
    "Model",
    "Network",
    "Numbers",
    "Penalised",
    "Run",
    "Scaling",
    "Step",
    "Weights",
    "absolute_gradient",
    "absolute_loss",
    "accuracy",
    "adam",
    "best_absolute_fit",
    "best_fit",
    "classify",
    "confusion",
    "cross_validate",
    "curvature",
    "descend",
    "errors",
    "example_gradients",
    "falling",
    "gradient",
    "gradient_by_nudging",
    "gradient_of",
    "log_gradient",
    "log_loss",
    "loss",
    "loss_and_gradient_of",
    "loss_grid",
    "loss_ring",
    "losses",
    "mistakes",
    "noise",
    "plain_step",
    "polynomial",
    "predict",
    "probability",
    "relu",
    "search",
    "shuffled",
    "sigmoid",
    "softmax",
    "softmax_loss",
    "split",
    "standardise",
    "uniform",
    "with_intercept",
]
