"""A line with a slope and an intercept, and the bowl that its loss makes."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from figures.deliveries import KM, MINUTES, TRIPS
from figures.remembered_run import RememberedRun, remembered_map

import pycore
from pycore import predict
from pycore.drawing import Axis, Button, Plot, Readout, Reset, Scene, Together, Value, Values, figure
from pycore.drawing import format_number as show

MODEL = pycore.SQUARED  # the line and its loss. Try pycore.ABSOLUTE
RATE, MOST_STEPS = 0.05, 300

BEST = np.asarray(MODEL.best_fit(TRIPS, MINUTES))
LOWEST = MODEL.loss(BEST, TRIPS, MINUTES)
LOW, HIGH = -1, 8  # the range of both parameters. The map shows more, since a path can swing wide
TICKS = range(-2, 9, 2)
RINGS = LOWEST + np.array([0.5, 1.5, 3, 4.5, 6, 7.5, 9, 10.5, 12, 13.5]) ** 2  # the loss on each ring
HEIGHTS = remembered_map(TRIPS, MINUTES, MODEL)

Line = Sequence[float]  # w and b


def line_on_trips(line: Line) -> Plot:
    predicted = predict(line, TRIPS)
    across = Axis("distance (km)", -0.2, KM.max() + 0.3, whole=True)
    up = Axis("time (minutes)", min(-2, predicted[-1] - 1), max(20, MINUTES.max() + 1, predicted[-1] + 1))
    plot = Plot(across, up, height=1.15)
    plot.segments(KM, MINUTES, KM, predicted, colour=np.where(predicted > MINUTES, "high", "low"))
    return plot.line(*line, width=1.2).points(KM, MINUTES)


def map_of_loss() -> Plot:
    across, up = Axis("slope, w", -2, 9, ticks=TICKS), Axis("intercept, b", -2.5, 9.5, ticks=TICKS)
    plot = Plot(across, up, grid=False, height=1.15, width=1.5)
    return plot.contour(HEIGHTS, levels=RINGS, grid=True)


def readouts_for(line: Line, height: float) -> dict[str, Readout]:
    return {
        "slope": Readout(float(line[0]), "slope, w", decimals=2, colour="model"),
        "intercept": Readout(float(line[1]), "intercept, b", decimals=2, colour="model"),
        "loss": Readout(height, decimals=2),
    }


def spoken(line: Line) -> str:
    """For a screen reader."""
    return f"slope {show(line[0], 2)}, intercept {show(line[1], 2)}"


@figure(
    w=Value(LOW, HIGH, start=1, step=0.1),
    b=Value(LOW, HIGH, start=1, step=0.1),
    buttons=[Reset(glide=True)],
    tour=[{"w": 6}, {"w": 3}, {"b": 7}, {"w": BEST[0], "b": BEST[1]}],
)
def loss_map(w: float, b: float) -> Scene:
    """A line on four trips. Beside it is a contour map of the loss, where that line is one dot. The rings are
    ovals around the best line, which has slope 3 and intercept 4."""
    height = MODEL.loss([w, b], TRIPS, MINUTES)
    ground = map_of_loss()
    ground.handle("This line", (w, b), lambda x, y: {"w": x, "b": y}, step=0.1, says=spoken((w, b)))
    if height - LOWEST < 0.005:
        status = "The very bottom of the bowl. No line fits these trips better."
    elif height < RINGS[0]:
        status = "You are inside the lowest ring. The best line is very near."
    else:
        status = "Across tilts the line. Up and down slides it. Stronger shading is lower loss."
    return Scene([line_on_trips((w, b)), ground], readouts=readouts_for((w, b), height), status=status)


@lru_cache(maxsize=1)
def run_from(start: tuple[float, ...]) -> RememberedRun:
    return RememberedRun(start, TRIPS, MINUTES, RATE, MODEL)


@figure(
    start=Values(LOW, HIGH, start=[0, 0], resets=["steps"]),
    steps=Value(0, MOST_STEPS, step=1),
    buttons=[
        Button("1 step", lambda steps: {"steps": steps + 1}),
        Button("25 steps", lambda steps: {"steps": steps + 25}),
        Button("100 steps", lambda steps: {"steps": steps + 100}),
        Reset(),
    ],
    tour=["1 step", "1 step", "1 step", "25 steps", "100 steps", {"start": (7, 7)}, "25 steps", "100 steps"],
)
def bowl(start: tuple[float, float], steps: int) -> Scene:
    """One descent, shown three ways: as a line among the trips, a falling loss and a path across the map.
    From any start it drops quickly to the floor of the bowl, then creeps along to the same best line."""
    path = run_from(start).until(steps)
    now, trail = path[-1], np.transpose([step.w for step in path])

    ground = map_of_loss()
    ground.points(*BEST, colour="ink", shape="diamond", size=0.8)
    ground.path(*trail, width=0.7).points(*trail[:, 1:8], colour="model", size=0.6)
    ground.arrow(tuple(now.w), tuple(now.w - RATE * now.gradient))
    ground.points(*now.w, colour="model")
    ground.handle("Start", start, lambda x, y: {"start": (x, y)}, step=0.1, says=spoken(start))
    ground.label("start", start, colour="model", side="right")

    across = Axis("step", 0, max(25, steps), whole=True)
    history = Plot(across, Axis("loss over time", 0, 1.1 * max(path[0].loss, 5)), height=1.15)
    history.path(range(len(path)), [step.loss for step in path]).points(steps, now.loss, colour="model")

    arrived = now.loss - LOWEST < 0.01
    if steps == MOST_STEPS:
        status = "At the bottom." if arrived else "Not at the bottom."
        status += f" The figure stops at {MOST_STEPS} steps: drag the start, or Reset, to go again."
    elif arrived:
        status = "At the bottom, or as good as. Drag the start somewhere else, and go again."
    else:
        for_w, for_b = (show(slope, 2) for slope in now.gradient)
        status = f"The gradient here is {for_w} for w and {for_b} for b. The next step goes the opposite way."
    readouts = readouts_for(now.w, now.loss) | {"steps": Readout(steps)}
    return Scene([Together(line_on_trips(now.w), history), ground], readouts=readouts, status=status)
