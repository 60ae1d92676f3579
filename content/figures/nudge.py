"""What a nudge to w does to one example's squared error."""

from pycore import errors, example_gradients, loss
from pycore.drawing import Axis, Plot, Readout, Scene, Slider, figure

KM, MINUTES = [3], [9]  # one trip
W = 4  # too high, so that the error is positive
NUDGES = [0.001, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5]

(LONGEST_SIDE,) = errors(W + max(NUDGES), KM, MINUTES)


@figure(h=Slider("nudge h", stops=NUDGES, start=max(NUDGES)))
def nudge(h: float) -> Scene:
    """A square whose side is the error e grows by two strips and a small corner when w is nudged by h.

    As h shrinks, the corner fades faster than the strips, and the growth divided by h nears 2 × e × x.
    """
    (e,), (side,) = errors(W, KM, MINUTES), errors(W + h, KM, MINUTES)
    gap = LONGEST_SIDE / 15  # between the square and the words beside it
    across = Axis("", -2.7 * gap, LONGEST_SIDE + 3.7 * gap)
    up = Axis("", -1.8 * gap, LONGEST_SIDE + 0.7 * gap)
    plot = Plot(across, up, axes=False, equal=True)
    plot.rectangles(0, 0, e, e, colour="high", legend="old square")
    plot.rectangles(
        [e, 0], [0, e], [side, e], [e, side], colour="gradient", opacity=0.35, legend="two strips"
    )
    plot.rectangles(e, e, side, side, colour="soft", opacity=0.35, legend="corner")
    plot.text("e²", (e / 2, e / 2), bold=True)
    plot.text("e", (e / 2, -gap))
    plot.text("e", (-gap, e / 2))
    plot.text("h x", ((e + side) / 2, -gap))
    plot.text("h x", (-gap / 2, (e + side) / 2), align="right")
    if side - e > 3.5 * gap:
        plot.text("e h x", (e / 2, (e + side) / 2), bold=True)
        plot.text("e h x", ((e + side) / 2, e / 2), bold=True)
        plot.text("h² x²", ((e + side) / 2, (e + side) / 2), bold=True)

    growth = loss(W + h, KM, MINUTES) - loss(W, KM, MINUTES)
    (slope,) = example_gradients(W, KM, MINUTES)
    readouts = {
        "growth": Readout(growth, "growth", decimals=3),
        "corner": Readout(100 * (side - e) ** 2 / growth, "corner’s share", unit="%"),
        "measured": Readout(growth / h, "growth ÷ h", decimals=2),
        "slope": Readout(slope, "2 × e × x", decimals=2, colour="gradient"),
    }
    return Scene(plot, readouts=readouts)
