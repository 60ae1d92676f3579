"""Descent with momentum and without, on the seedlings' narrow bowl."""

from functools import cache

import numpy as np
from figures.remembered_run import remembered_map
from figures.seedlings import BEST, EXAMPLES, HEIGHT, START

from pycore import Run, descend, loss
from pycore.drawing import Axis, Plot, Readout, Scene, Slider, figure

RATE, STEPS = 0.03, 40
LOWEST = loss(BEST, EXAMPLES, HEIGHT)
RINGS = LOWEST + np.array([0.3, 0.8, 1.5, 2.5, 3.7, 5, 6.5, 8]) ** 2  # the loss on each ring
HEIGHTS = remembered_map(EXAMPLES, HEIGHT)


@cache
def run_with(share: float) -> Run:
    return descend(START, EXAMPLES, HEIGHT, RATE, STEPS, momentum=share)


@figure(
    share=Slider("momentum", 0, 0.95, start=0.5, step=0.05),
    tour=[{"share": share} for share in (0, 0.3, 0.6, 0.8, 0.95)],
)
def momentum(share: float) -> Scene:
    """Forty steps across a narrow bowl, with and without momentum. Plain descent gets less than halfway along
    the floor. Momentum near 0.8 reaches the bottom, and much more than that swings past it."""
    plain, rolling = run_with(0), run_with(share)
    ground = Plot(Axis("slope", -0.6, 2.4), Axis("intercept", -2.5, 4.8), grid=False)
    ground.contour(HEIGHTS, levels=RINGS, grid=True, detail=72)
    ground.points(*BEST, colour="ink", shape="diamond", size=0.8)
    history = Plot(Axis("step", 0, STEPS, whole=True), Axis("loss over time", 0, 25))
    history.rule(y=LOWEST, legend="lowest loss")
    for run, colour, name in ((plain, "soft", "plain"), (rolling, "model", "momentum")):
        trail = np.transpose([step.w for step in run])
        ground.path(*trail, colour=colour, width=0.7).points(*run[-1].w, colour=colour)
        history.path(range(len(run)), [step.loss for step in run], colour=colour, width=0.8, legend=name)
    ground.points(*START, colour="ink", size=0.8).label("start", tuple(START), side="below")
    ground.label("plain", tuple(plain[-1].w), colour="soft", side="right")

    if rolling[-1].loss - LOWEST < 0.03:
        status = "It gathers speed along the floor, and reaches the bottom."
    elif rolling[-1].loss > rolling[0].loss:
        status = "It has ended higher than it began."
    elif share > 0.8:
        status = "Too much. It swings from wall to wall and past the bottom, and is slow to calm down."
    elif share > 0:
        status = "Still short of the bottom. Try more."
    else:
        status = "With no momentum, this is plain descent."
    readouts = {
        "plain": Readout(plain[-1].loss, "plain loss"),
        "loss": Readout(rolling[-1].loss, "with momentum", colour="model"),
        "best": Readout(LOWEST, "lowest loss"),
    }
    return Scene([ground, history], readouts=readouts, status=status)
