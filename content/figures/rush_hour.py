"""Made-up trips along one route, which takes longer in the morning rush."""

import numpy as np

from pycore import Array, Examples, Numbers, best_fit, loss, noise, polynomial, uniform

# The hour of setting off, and the minutes taken.
TRAINING = Examples(np.arange(6.0, 16), np.array([29.0, 30, 40, 45, 41, 37, 32, 20, 27, 23]))
LUCK = 3  # in new trips, the typical minutes of delay that no model could foresee
MOST_DEGREE = 9
UNSEEN, FINAL = 8, 5  # the colours of validation and of the test


def usual_minutes(hour: Array) -> Array:
    """The pattern that new trips are made from. No model is ever shown it."""
    return np.asarray(30 + 9 * np.sin((hour - 6) * np.pi / 6))


def new_trips(count: int, seed: int) -> Examples:
    hours = uniform(count, 6, 15, seed=seed)
    return Examples(hours, np.round(usual_minutes(hours) + noise(count, LUCK, seed=seed)))


VALIDATION = new_trips(30, seed=1000)
TEST = new_trips(30, seed=2000)


def powers(hours: Numbers, degree: int) -> Array:
    """A polynomial's inputs. The hours are first centred and scaled to run from −1 to 1."""
    return polynomial((np.atleast_1d(hours) - 10.5) / 4.5, degree)


def fit(trips: Examples, degree: int, penalty: float = 0) -> Array:
    """The weights of the best curve of this degree."""
    return np.asarray(best_fit(powers(trips.x, degree), trips.y, penalty))


def loss_on(trips: Examples, w: Array) -> float:
    """A curve's mean squared error on some trips."""
    return loss(w, powers(trips.x, len(w) - 1), trips.y)
