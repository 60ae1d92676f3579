"""A line with a slope and an intercept, and the bowl that its loss makes. The four trips are made up."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from figures.journey import Journey, places

from pycore import best_fit, loss, loss_grid, predict, with_intercept
from pycore.drawing import Axis, Button, Plot, Readout, Reset, Scene, Together, Value, Values, figure
from pycore.drawing import format_number as show

KM, MINUTES = np.array([0.0, 1, 2, 3]), np.array([5.0, 6, 9, 14])
TRIPS = with_intercept(KM)
BEST = np.asarray(best_fit(TRIPS, MINUTES))
LOWEST = loss(BEST, TRIPS, MINUTES)
RATE, MOST_STEPS = 0.05, 300
LOW, HIGH = -1, 8  # the range of both parameters. The map shows more, since a path can swing wide
TICKS = range(-2, 9, 2)
RINGS = LOWEST + np.array([0.5, 1.5, 3, 4.5, 6, 7.5, 9, 10.5, 12, 13.5]) ** 2

Line = Sequence[float]


def line_on_trips(line: Line) -> Plot:
    predicted = predict(line, TRIPS)
    across = Axis("distance (km)", -0.2, 3.3, whole=True)
    up = Axis("time (minutes)", min(-2, predicted[-1] - 1), max(20, predicted[-1] + 1))
    plot = Plot(across, up, height=1.15)
    plot.segments(KM, MINUTES, KM, predicted, colour=np.where(predicted > MINUTES, "high", "low"))
    return plot.line(*line, width=1.2).points(KM, MINUTES)


def map_of_loss() -> Plot:
    across, up = Axis("slope, w", -2, 9, ticks=TICKS), Axis("intercept, b", -2.5, 9.5, ticks=TICKS)
    plot = Plot(across, up, grid=False, height=1.15, width=1.5)
    return plot.contour(lambda ws, bs: loss_grid(ws, bs, TRIPS, MINUTES), levels=RINGS, grid=True)


def readouts_for(line: Line, height: float) -> dict[str, Readout]:
    return {
        "slope": Readout(float(line[0]), "slope, w", decimals=2, colour="model"),
        "intercept": Readout(float(line[1]), "intercept, b", decimals=2, colour="model"),
        "loss": Readout(height, decimals=2),
    }


def spoken(line: Line) -> str:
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
    height = loss([w, b], TRIPS, MINUTES)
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
def journey_from(start: tuple[float, ...]) -> Journey:
    return Journey(start, TRIPS, MINUTES, RATE)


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
    path = journey_from(start).until(steps)
    now, trail = path[-1], places(path)

    ground = map_of_loss()
    ground.points(*BEST, colour="ink", shape="diamond", size=0.8)
    ground.path(*trail, width=0.7).points(*trail[:, 1:8], colour="model", size=0.6)
    ground.arrow(tuple(now.w), tuple(now.w - RATE * now.gradient))
    ground.points(*now.w, colour="model")
    ground.handle("Start", start, lambda x, y: {"start": (x, y)}, step=0.1, says=spoken(start))
    ground.label("start", start, colour="model", side="right")

    across = Axis("step", 0, max(25, steps), whole=True)
    history = Plot(across, Axis("loss over time", 0, 1.1 * max(path[0].loss, 5)), height=1.15)
    history.path(range(steps + 1), [step.loss for step in path]).points(steps, now.loss, colour="model")

    if steps == MOST_STEPS:
        status = (
            f"At the bottom. The figure stops at {MOST_STEPS} steps: drag the start, or Reset, to go again."
        )
    elif now.loss - LOWEST < 0.01:
        status = "At the bottom, or as good as. Drag the start somewhere else, and go again."
    else:
        for_w, for_b = (show(slope, 2) for slope in now.gradient)
        status = f"The gradient here is {for_w} for w and {for_b} for b. The next step goes the opposite way."
    readouts = readouts_for(now.w, now.loss) | {"steps": Readout(steps)}
    return Scene([Together(line_on_trips(now.w), history), ground], readouts=readouts, status=status)
