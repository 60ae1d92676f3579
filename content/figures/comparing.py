"""What a loss hides, and what it cares about."""

import numpy as np
from figures.seedlings import EXAMPLES, FLAT, HEIGHT, WEEKS, draw_fit, garden, twin_of

from pycore import best_absolute_fit, best_fit, loss
from pycore.drawing import Readout, Reset, Scene, Value, figure

LEFT, RIGHT = 0.5, 8.5  # the ages at which the two handles sit


@figure(
    left=Value(-3, 8, start=FLAT[1]),
    right=Value(4, 16, start=FLAT[1]),
    buttons=[Reset()],
    tour=[{"left": 0, "right": 8}, {"left": 7, "right": 14}, {"left": -2, "right": 15}],
)
def twins(left: float, right: float) -> Scene:
    """Two different lines through the same eight points. Line A starts flat, and line B starts steep.

    Their errors fall on different points, yet their losses are always equal.
    """
    slope = (right - left) / (RIGHT - LEFT)
    line = np.array([slope, left - slope * LEFT])
    a, b = garden(-7, 20, "Line A"), garden(-7, 20, "Line B")
    draw_fit(a, line)
    draw_fit(b, twin_of(line))
    a.handle("Left end of line A", (LEFT, left), lambda x, y: {"left": y}, along="y", step=0.2)
    a.handle("Right end of line A", (RIGHT, right), lambda x, y: {"right": y}, along="y", step=0.2)
    readouts = {
        "a": Readout(loss(line, EXAMPLES, HEIGHT), "loss of A"),
        "b": Readout(loss(twin_of(line), EXAMPLES, HEIGHT), "loss of B"),
    }
    return Scene([a, b], readouts=readouts)


@figure(last=Value(0, 40, start=HEIGHT[-1], step=0.1), buttons=[Reset()])
def outlier(last: float) -> Scene:
    """Two fitted lines, one for squared error and one for absolute error. The last point can be dragged.

    As the point rises, the first line keeps following it. The second soon stops, and stays with the rest.
    """
    heights = np.append(HEIGHT[:-1], last)
    squared = np.asarray(best_fit(EXAMPLES, heights))
    absolute = np.asarray(best_absolute_fit(EXAMPLES, heights))
    plot = garden(-8, 42, height=1.15)
    plot.line(*squared, legend="best for squared error")
    plot.line(*absolute, colour="ink", dashed=True, width=0.8, legend="best for absolute error")
    plot.points(WEEKS, heights)
    plot.handle(
        "The last point", (WEEKS[-1], last), lambda x, y: {"last": y}, along="y", step=0.5, colour="data"
    )
    readouts = {
        "squared": Readout(squared[0], "slope, squared error", decimals=2, colour="model"),
        "absolute": Readout(absolute[0], "slope, absolute error", decimals=2),
    }
    return Scene(plot, readouts=readouts)
