"""From one error to a loss."""

import numpy as np
from figures.seedlings import EXAMPLES, HEIGHT, WEEKS, draw_fit, garden

from pycore import errors, loss, predict
from pycore.drawing import Axis, Plot, Readout, Reset, Scene, Slider, Value, figure

CHOSEN = 3  # which seedling, counting from 0
SLOPE = 0.6  # of the line that makes the prediction
LARGEST_ERROR = 4


@figure(
    prediction=Value(0, 13, start=8, step=0.1),
    buttons=[Reset()],
    tour=[{"prediction": height} for height in (6, HEIGHT[CHOSEN], 3, 1.5)],
)
def one_error(prediction: float) -> Scene:
    """A line passes above or below the four-week seedling. An upright bar joins the point to the line.

    The error is positive when the line is above the point, and negative when it is below.
    """
    week, truth = WEEKS[CHOSEN], HEIGHT[CHOSEN]
    line = np.array([SLOPE, prediction - SLOPE * week])
    error = round(errors(line, EXAMPLES, HEIGHT)[CHOSEN], 9)
    sign = "high" if error > 0 else "low" if error < 0 else "ink"

    plot = garden(-2, 14)
    plot.points(WEEKS, HEIGHT, opacity=0.25)
    plot.line(*line)
    plot.segments(week, truth, week, predict(line, EXAMPLES)[CHOSEN], colour=sign, width=1.6)
    plot.points(week, truth, size=1.3)
    plot.handle("Prediction", (week, prediction), lambda x, y: {"prediction": y}, along="y", step=0.1)
    plot.label("prediction", (week, prediction), colour="model", side="above" if error >= 0 else "below")
    plot.label("truth", (week, truth), colour="data", side="below" if error >= 0 else "above")
    readouts = {
        "prediction": Readout(prediction, decimals=1, unit="cm", colour="model"),
        "truth": Readout(truth, decimals=1, unit="cm", colour="data"),
        "error": Readout(error, decimals=1, unit="cm", colour=sign),
    }
    status = f"The prediction is too {sign}." if error else "The prediction is exactly right."
    return Scene(plot, readouts=readouts, status=status)


@figure(
    slope=Slider("slope", -1.5, 2.3, start=0, step=0.05),
    buttons=[Reset()],
    tour=[{"slope": slope} for slope in (0.6, 1.2, 2.3, -0.7, -1.5)],
)
def cancel(slope: float) -> Scene:
    """A line turns about the middle of eight points. Beside it, its errors are piled up by sign.

    However badly the line fits, the pile of errors that are too high matches the pile that are too low.
    """
    across, up = WEEKS.mean(), HEIGHT.mean()  # the point that the line turns about
    plot = garden(-4, 16)
    plot.width = 2.2
    error = draw_fit(plot, np.array([slope, up - slope * across]))
    plot.handle(
        "Tilt the line",
        (across + 4, up + slope * 4),
        lambda x, y: {"slope": (y - up) / 4},
        along="y",
        step=0.2,
    )

    piles = Plot(
        Axis("", 0, 2, ticks={0.5: "too high", 1.5: "too low"}), Axis("errors, piled up (cm)", 0, 24)
    )
    for left, colour, sizes in ((0.2, "high", error[error > 0]), (1.2, "low", -error[error < 0])):
        tops = np.cumsum(sizes)
        piles.rectangles(left, tops - sizes, left + 0.6, tops, colour=colour)
    readouts = {
        "high": Readout(error[error > 0].sum(), "too high", decimals=2, colour="high"),
        "low": Readout(error[error < 0].sum(), "too low", decimals=2, colour="low"),
        "total": Readout(error.sum(), "total error", decimals=2),
    }
    return Scene([plot, piles], readouts=readouts)


@figure(
    error=Slider("error", -LARGEST_ERROR, LARGEST_ERROR, start=2, step=0.5),
    tour=[{"error": error} for error in (1, 2, 4, -1, -2, -4)],
)
def error_area(error: float) -> Scene:
    """A square of tiles stands on a number line. Its side is the error.

    An error of 1 covers one tile, 2 covers four and 4 covers sixteen. A negative error covers just as many.
    """
    side, sign = abs(error), "high" if error > 0 else "low"
    area = loss(1, [error], [0])  # one prediction, where the truth is 0
    most = LARGEST_ERROR
    columns, rows = np.arange(-most, most + 1), np.arange(1, most + 1)
    across = Axis("error", -most - 0.5, most + 0.5, ticks=columns.tolist())
    up = Axis("", 0, most + 0.4, hidden=True)
    plot = Plot(across, up, equal=True, grid=False, height=0.7)
    plot.segments(-most, rows, most, rows, width=0.3, opacity=0.35)
    plot.segments(columns, 0, columns, most, width=0.3, opacity=0.35)
    plot.rectangles(0, 0, error, side, colour=sign, opacity=0.3)
    joints = np.arange(1, side)  # between the square's tiles
    plot.segments(
        np.sign(error) * joints, 0, np.sign(error) * joints, side, colour=sign, width=0.4, opacity=0.6
    )
    plot.segments(0, joints, error, joints, colour=sign, width=0.4, opacity=0.6)
    plot.segments(0, 0, error, 0, colour=sign, width=1.6)
    plot.handle(
        "Corner of the square", (error, side), lambda x, y: {"error": x}, along="x", step=0.5, colour=sign
    )
    return Scene(
        plot,
        readouts={"error": Readout(error, decimals=1, colour=sign), "area": Readout(area, "cost (area)")},
    )
