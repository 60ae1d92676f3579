"""Four scores share one cake, by the softmax that you write."""

from collections.abc import Callable

import numpy as np

from pycore import Array
from pycore.drawing import Axis, LearnerFunction, Plot, Readout, Scene, Slider, figure
from pycore.drawing import format_number as show

OTHER_SCORES = [1, 0, -1]  # the slider sets the first


def story(slices: Array) -> str:
    if slices.min() < 0:
        return "A negative slice runs backwards."
    if abs(slices.sum() - 100) < 0.05:
        return "Your slices share out exactly one cake."
    return "You gave out more than the whole cake." if slices.sum() > 100 else "Some cake is left over."


@figure(
    softmax=LearnerFunction(shape=len),
    first=Slider("first score", -3, 4, start=2, step=0.5),
    tour=[{"first": score} for score in (3, 4, 1, -1, -3)],
)
def own_softmax(softmax: Callable[..., Array], first: float) -> Scene:
    """A slice for each of four scores, as long as the probability that your function gives it. Each begins
    where the last one ended. Together they should just fill the cake, from 0 to 100%."""
    scores = [first, *OTHER_SCORES]
    slices = 100 * softmax(scores)
    ends, rows = np.cumsum(slices), -np.arange(len(scores))

    across = Axis("probability (%)", min(0, ends.min()) - 4, 1.04 * max(110, ends.max()))
    names = {row: show(score) for row, score in zip(rows.tolist(), scores, strict=True)}
    plot = Plot(across, Axis("score", rows[-1] - 0.6, 1.2, ticks=names), grid=False, height=0.7)
    plot.area([0, 100], 1.2, rows[-1] - 0.6, colour="accent", opacity=0.12)
    plot.text("the cake", (0, 0.8), colour="accent", align="left")
    colours = np.where(slices < 0, "wrong", "model")
    plot.rectangles(ends - slices, rows - 0.3, ends, rows + 0.3, colour=colours, opacity=0.6)

    readouts = {
        "first": Readout(slices[0], "first slice", decimals=1, unit="%", colour="model"),
        "total": Readout(slices.sum(), decimals=1, unit="%"),
    }
    return Scene(plot, readouts=readouts, status=story(slices))
