"""Some made-up seedlings: the age of each, and its height in cm."""

import numpy as np

from pycore import Array, Numbers, best_fit, errors, predict, with_intercept
from pycore.drawing import Axis, Plot

WEEKS = np.array([1.0, 2, 3, 4, 5, 6, 7, 8])
HEIGHT = np.array([0.6, 2.9, 6.0, 4.7, 7.2, 9.9, 10.1, 7.9])
EXAMPLES = with_intercept(WEEKS)  # a row for each seedling: its age, and a 1 for the intercept

START = np.array([-0.1, 4.0])  # a poor line, as [slope, intercept]
FLAT = np.array([0.0, HEIGHT.mean()])  # a level line, as [slope, intercept]
BEST = np.asarray(best_fit(EXAMPLES, HEIGHT))


def twin_of(line: Numbers) -> Array:
    """The line that lies as far from the best fit on its other side, which has the same loss."""
    return np.asarray(2 * BEST - np.asarray(line))


def garden(low: float, high: float, title: str = "", height: float = 1) -> Plot:
    """An empty plot, for heights from `low` to `high`."""
    x, y = Axis("age (weeks)", 0, WEEKS.max() + 1, whole=True), Axis("height (cm)", low, high)
    return Plot(x, y, title=title, height=height)


def draw_fit(plot: Plot, line: Array) -> Array:
    """Draws the seedlings, the line and a bar for each error, and gives the errors."""
    error, predicted = errors(line, EXAMPLES, HEIGHT), predict(line, EXAMPLES)
    for colour, chosen in (("high", error > 0), ("low", error <= 0)):
        weeks = WEEKS[chosen]
        plot.segments(
            weeks, HEIGHT[chosen], weeks, predicted[chosen], colour=colour, width=1.3, legend=f"too {colour}"
        )
    plot.line(*line)
    plot.points(WEEKS, HEIGHT)
    return error
