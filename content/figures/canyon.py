"""The penguins' loss is a thin canyon, until their flipper lengths are centred and scaled."""

from functools import cache

import numpy as np
from figures.penguins import FLIPPER, INPUT, MASS
from figures.remembered_run import RememberedRun

from pycore import Array, Run, Scaling, Weights, best_fit, curvature, descend, loss, loss_ring, with_intercept
from pycore.drawing import Axis, Changes, Choice, Play, Plot, Readout, Reset, Scene, Toggle, Value, figure
from pycore.drawing import format_number as show

RATES = ["0.00001", "0.00002", "0.00003"]
MOST_STEPS, FEW_STEPS = 1000, 20
BLOWN_UP = 1e9  # a loss beyond all hope

RAW = with_intercept(FLIPPER)
BEST = np.asarray(best_fit(RAW, MASS))
LOWEST = loss(BEST, RAW, MASS)
RUNS = {rate: RememberedRun([0, 0], RAW, MASS, float(rate)) for rate in RATES}


def line_on_penguins(line: Array, height: float = 1) -> Plot:
    plot = Plot(
        Axis(f"{INPUT} (mm)", FLIPPER.min() - 4, FLIPPER.max() + 4),
        Axis("mass (g)", -600, 7000, ticks=range(0, 7000, 2000)),
        height=height,
    )
    plot.points(FLIPPER, MASS, size=0.5, opacity=0.45)
    plot.line(*BEST, colour="ink", dashed=True, width=0.7, legend="best fit")
    return plot.line(*line, width=1.3, legend="descent")


@cache
def inputs(centre: bool, scale: bool) -> Array:
    """What descent is given in place of the raw lengths."""
    return with_intercept(Scaling(FLIPPER, centre=centre, scale=scale).apply(FLIPPER))


@cache
def landmarks(centre: bool, scale: bool, misses: tuple[int, ...]) -> tuple[Array, list[Array]]:
    """The best line, and a ring of lines for each typical number of grams by which they stray from it."""
    x = inputs(centre, scale)
    return np.asarray(best_fit(x, MASS)), [loss_ring(LOWEST + miss**2, x, MASS).T for miss in misses]


def draw_ground(plot: Plot, best: Array, rings: list[Array], ws: list[Weights]) -> None:
    trail = np.transpose(ws)
    for ring in rings:
        plot.polygon(*ring, colour="accent", opacity=0.065, outline=False)
        plot.path(*np.column_stack([ring, ring[:, 0]]), colour="accent", width=0.36, opacity=0.5)
    plot.points(*best, colour="ink", shape="diamond", size=1.3).label("best fit", tuple(best), side="right")
    plot.path(*trail, width=0.7, dots=True).points(*trail[:, -1], colour="model")
    plot.label("start", (0, 0), colour="model", side="left")


def go_on(rate: str, steps: int) -> Changes:
    """One step at a time at first, and then in strides."""
    if steps >= MOST_STEPS or RUNS[rate].until(steps)[-1].loss > BLOWN_UP:
        return None
    return {"steps": steps + (1 if steps < FEW_STEPS else 20)}


@figure(
    rate=Choice("learning rate", RATES, resets=["steps"]),
    steps=Value(0, MOST_STEPS, step=1),
    buttons=[Play(go_on, per_second=10), Reset(keep=["rate"])],
)
def canyon(rate: str, steps: int) -> Scene:
    """A line on 342 penguins, and a map of its loss: a long, thin canyon. Descent drops to the canyon's floor
    in a few steps, then stalls far from the best fit. A slightly larger rate blows up."""
    path = RUNS[rate].until(steps)
    now = path[-1]
    across = Axis("slope", min(-15, 1.5 * BEST[0]), max(75, 1.5 * BEST[0]))
    ground = Plot(across, Axis("intercept", -9000, max(3000, 1.5 * BEST[1])), grid=False, height=0.9)
    best, rings = landmarks(centre=False, scale=False, misses=(150, 500, 1200, 2400, 4200))
    draw_ground(ground, best, rings, [step.w for step in [*path[:FEW_STEPS], now]])

    if steps == 0:
        status = "Descent starts with a flat line, which says that every penguin weighs nothing. Press Play."
    elif now.loss > path[0].loss:
        status = "Blowing up: each step lands higher on the canyon’s far wall. This rate is over the edge."
    elif steps < FEW_STEPS:
        status = "Down the steep wall, and onto the canyon’s floor."
    else:
        status = f"The intercept has crept to {show(now.w[1], 2)}. It needs to reach {show(BEST[1], 0)}."
    readouts = {
        "steps": Readout(now.number),
        "slope": Readout(now.w[0], colour="model"),
        "loss": Readout(now.loss, decimals=0),
        "best": Readout(LOWEST, "lowest loss", decimals=0),
    }
    return Scene([line_on_penguins(now.w, height=0.9), ground], readouts=readouts, status=status)


def describe_ground(stretch: float) -> str:
    if stretch < 1.5:
        return "A round bowl. Downhill points straight at the bottom."
    if stretch < 50:
        return "A bowl, but a narrow one."
    return "Still a canyon." if stretch < 1000 else "True to scale, the canyon is as thin as a hair."


def describe_run(run: Run, line: Array) -> str:
    slope_is_right, intercept_is_right = np.isclose(line, BEST, rtol=0.01)
    if run.blew_up or run[-1].loss > run[0].loss:
        return "The rate is over the edge, and descent blows up."
    if slope_is_right and intercept_is_right:
        return "Descent reaches the best fit."
    if slope_is_right:
        return "Descent finds the right slope, but the intercept lags."
    return f"After {run[-1].number} steps, descent has not found the best fit."


@cache
def short_run(centre: bool, scale: bool) -> tuple[Run, Array, float, float]:
    """The run, its last line in millimetres and grams, its rate, and the stretch of its bowl."""
    shape = curvature(inputs(centre, scale))
    rate = shape.edge / 4
    run = descend([0, 0], inputs(centre, scale), MASS, rate, FEW_STEPS)
    line = Scaling(FLIPPER, centre=centre, scale=scale).original_line(run[-1].w)
    return run, line, rate, shape.stretch


@figure(
    centre=Toggle("Centre"),
    scale=Toggle("Scale"),
    tour=[
        {"centre": False, "scale": True},
        {"centre": True, "scale": False},
        {"centre": True, "scale": True},
    ],
)
def reshape(centre: bool, scale: bool) -> Scene:
    """Twenty steps of descent on the penguins, with the flipper lengths centred, scaled, both or neither.
    Only both together make the bowl round, and only then does descent reach the best fit."""
    run, line, rate, stretch = short_run(centre, scale)
    across, up = Axis("slope", -9500, 9500), Axis("intercept", -7000, 9000)
    ground = Plot(across, up, grid=False, equal=True)
    draw_ground(ground, *landmarks(centre, scale, (1400, 2800, 4200, 5600, 7000)), [step.w for step in run])
    readouts = {
        "stretch": Readout(stretch, "length ÷ width", decimals=0),
        "rate": Readout(show(float(f"{rate:.2g}"))),
        "loss": Readout(run[-1].loss, decimals=0),
        "slope": Readout(line[0], "slope, g per mm", decimals=3, colour="model"),
        "intercept": Readout(line[1], "intercept, g", colour="model"),
    }
    status = f"{describe_ground(stretch)} {describe_run(run, line)}"
    return Scene([line_on_penguins(line), ground], readouts=readouts, status=status)
