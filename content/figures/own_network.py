"""The house's electricity, predicted by the network that you write."""

from collections.abc import Callable

import numpy as np
from figures.house import ENERGY, TEMPERATURE

from pycore import Array, loss
from pycore.drawing import Axis, LearnerFunction, Plot, Readout, Scene, Slider, figure

# A folding ruler, laid from left to right. It starts level at C, and each unit bends it by that unit's V.
W = [1, 1, 1]
B = [0, -10, -22]
V = [-2, 2, 3]
C = 26
EVERY_X = np.arange(-4.0, 31)


def story(curve: Array, predicted: Array, miss: float) -> str:
    if miss < 1:
        return "Your network follows the house."
    if np.allclose(np.diff(curve), curve[1] - curve[0]):
        return "Your network is one straight line."
    if (predicted > ENERGY).all() or (predicted < ENERGY).all():
        return f"It bends, but is too {'high' if predicted[0] > ENERGY[0] else 'low'} on every day."
    return "It bends, but misses some of the days."


@figure(
    network=LearnerFunction(),
    units=Slider("hidden units", 1, len(W), start=len(W), step=1),
    tour=[{"units": units + 1} for units in range(len(W))],
)
def own_network(network: Callable[..., float], units: int) -> Scene:
    """The house's days, and your network's prediction at every temperature. With all three units, a right
    network falls until 10 degrees, stays level until 22, and then rises, as the days do."""
    curve = np.array([network(x, W[:units], B[:units], V[:units], C) for x in EVERY_X.tolist()])
    predicted = np.interp(TEMPERATURE, EVERY_X, curve)
    miss = loss(1, predicted, ENERGY)

    up = Axis("kWh a day", min(0, curve.min()) - 3, max(33, curve.max()) + 3)
    plot = Plot(Axis("temperature outside (°C)", EVERY_X[0], EVERY_X[-1]), up, height=0.7)
    plot.points(TEMPERATURE, ENERGY, size=0.6).path(EVERY_X, curve, width=1.2)
    readouts = {"loss": Readout(miss, decimals=2, colour="model")}
    return Scene(plot, readouts=readouts, status=story(curve, predicted, miss))
