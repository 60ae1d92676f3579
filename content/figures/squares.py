"""A line to fit by hand, with each of its errors drawn as a square."""

import numpy as np
from figures.seedlings import BEST, EXAMPLES, HEIGHT, START, WEEKS, garden

from pycore import Array, errors, loss
from pycore.drawing import Axis, Button, Changes, Plot, Readout, Reset, Scene, Value, figure, format_number

BEST_LOSS = loss(BEST, EXAMPLES, HEIGHT)

LEFT, RIGHT = 1.5, 7.5  # the ages at which the two handles sit
STRIP_REACH, STRIP_HEIGHT, GAP = 28, 7.5, 0.25  # the room for the squares, and between them, in cm


def fit_best() -> Changes:
    return {"slope": BEST[0], "intercept": BEST[1]}


def line_through(left_height: float, right_height: float) -> Changes:
    slope = (right_height - left_height) / (RIGHT - LEFT)
    return {"slope": slope, "intercept": left_height - slope * LEFT}


def strip_of_squares(error: Array, colours: list[str]) -> Plot:
    """The squares in a row from a centre mark: too low to the left, too high to the right."""
    side, high = np.abs(error), error > 0
    outer_edge = np.where(high, np.cumsum((side + GAP) * high), -np.cumsum((side + GAP) * ~high))
    zoom = max(1, np.abs(outer_edge).max() / STRIP_REACH, side.max() / STRIP_HEIGHT)
    reach, height = zoom * STRIP_REACH, zoom * STRIP_HEIGHT

    strip = Plot(
        Axis("", -reach, reach, ticks={-reach / 2: "← line too low", reach / 2: "line too high →"}),
        Axis("", 0, height, hidden=True),
        title="Each error, squared" + (f" (zoomed out {format_number(zoom, 1)}×)" if zoom >= 1.05 else ""),
        equal=True,
    )
    strip.squares(outer_edge - side * high, 0, side, colour=colours, link="error")
    strip.rule(x=0, dashed=False)
    return strip


def verdict(average_area: float) -> str:
    if average_area - BEST_LOSS < 1e-9:
        return "This is the best fit: no line has a smaller average square."
    if average_area - BEST_LOSS < 0.005:
        return "As good as the best fit: no line does noticeably better."
    if average_area < 1.25 * BEST_LOSS:
        return "Very close. A little more can still be shaved off."
    return "Drag the line to move it, or a handle to tilt it. Shrink the squares."


@figure(
    slope=Value(-6, 6, start=START[0]),
    intercept=Value(-20, 30, start=START[1]),
    buttons=[Button("Best fit", fit_best, glide=True), Reset(glide=True)],
)
def squares(slope: float, intercept: float) -> Scene:
    """Eight points that rise from left to right, and a line to fit to them. An upright bar joins each
    point to the line. Below, each bar is the side of a square, and the loss is their average area.
    """
    error = errors([slope, intercept], EXAMPLES, HEIGHT)
    average_area = loss([slope, intercept], EXAMPLES, HEIGHT)
    colours = ["high" if each > 0 else "low" for each in error]
    left, right = slope * LEFT + intercept, slope * RIGHT + intercept

    plot = garden(0, max(12, HEIGHT.max() + 1), height=0.9)
    plot.segments(WEEKS, HEIGHT, WEEKS, HEIGHT + error, colour=colours, width=1.1, link="error")
    plot.line(slope, intercept, width=1.2)
    plot.points(WEEKS, HEIGHT, link="error")
    plot.drag_line(
        "The line",
        (0, intercept),
        (WEEKS.max() + 1, (WEEKS.max() + 1) * slope + intercept),
        drag=lambda dx, dy: {"intercept": intercept + dy},
        along="y",
        step=0.05,
        says=f"intercept {format_number(intercept, 2)}",
    )
    tilt = f"slope {format_number(slope, 2)}"
    plot.handle(
        "Left handle", (LEFT, left), lambda x, y: line_through(y, right), along="y", step=0.06, says=tilt
    )
    plot.handle(
        "Right handle", (RIGHT, right), lambda x, y: line_through(left, y), along="y", step=0.06, says=tilt
    )

    return Scene(
        plot,
        strip_of_squares(error, colours),
        readouts={
            "loss": Readout(average_area, "loss (average area)", decimals=2),
            "slope": Readout(slope, decimals=2, colour="model"),
            "intercept": Readout(intercept, decimals=2, colour="model"),
            "best": Readout(BEST_LOSS, "lowest loss possible"),
        },
        status=verdict(average_area),
    )
