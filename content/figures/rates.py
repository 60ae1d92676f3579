"""What the learning rate does to descent, on the courier's valley."""

from functools import cache

import numpy as np
from figures.courier import KM, MINUTES

from pycore import Run, best_fit, descend, losses
from pycore.drawing import (
    Axis,
    Changes,
    Choice,
    Play,
    Plot,
    Readout,
    Reset,
    Scene,
    Slider,
    Step,
    Value,
    figure,
)

# The rates in the race, and what becomes of each.
RUNNERS = {0.01: "crawls", 0.1: "lands", 0.15: "overshoots", 0.2: "bounces", 0.25: "blows up"}
COLOURS = [0, 2, 3, 4, 5, 6, 7, 8, 9, 1]
STEPS = 10
TOP = 125  # of the race's plots
# Where each word is written, on the plot of the loss over time.
PLACES = {
    "crawls": (4.6, 29),
    "lands": (0.6, -11),
    "overshoots": (1.9, 11),
    "bounces": (4.6, 55),
    "blows up": (1.4, 105),
}

BEST_W = float(best_fit(KM, MINUTES))
# The trips to choose from, and how many times longer than usual they are.
ROUNDS = {" and ".join(str(longer * km) for km in KM) + " km": longer for longer in (1, 2)}


@cache
def run_at(rate: float, longer: int = 1) -> Run:
    return descend(0, longer * np.array(KM), longer * np.array(MINUTES), rate, STEPS)


def valley_plot(top: float, longer: int = 1) -> Plot:
    plot = Plot(Axis("w", BEST_W - 5, BEST_W + 5), Axis("loss in the valley", -0.176 * top, top))
    km, minutes = longer * np.array(KM), longer * np.array(MINUTES)
    return plot.curve(lambda ws: losses(ws, km, minutes), colour="ink", width=0.8)


def beside(w: float, height: float) -> tuple[float, float]:
    """Room for a word near a point on the valley: outside the curve, unless that is off the plot."""
    outward = np.sign(round(w - BEST_W, 9))
    return (w - 1.8 * outward, height + 2) if abs(w - BEST_W) > 4 else (w + 0.75 * outward, height - 11)


def advance(steps: int) -> Changes:
    return {"steps": steps + 1} if steps < STEPS else None


@figure(steps=Value(0, STEPS, step=1), buttons=[Step(advance), Play(advance, per_second=1.5), Reset()])
def race(steps: int) -> Scene:
    """Five rates set off from w = 0 on the same valley. At 0.01 descent crawls, at 0.1 it lands in one step,
    at 0.15 it overshoots but settles, at 0.2 it bounces for ever, and at 0.25 it blows up."""
    valley = valley_plot(TOP)
    history = Plot(Axis("step", 0, STEPS + 0.3, whole=True), Axis("loss over time", -22, TOP))
    readouts, ends, gone = {}, [], []
    for number, (rate, fate) in enumerate(RUNNERS.items()):
        path, colour = run_at(rate)[: steps + 1], COLOURS[number]
        shown = next((step.number for step in path if step.loss > TOP), steps) + 1  # until it leaves the plot
        ws, heights = [step.w for step in path[:shown]], [step.loss for step in path[:shown]]
        valley.path(ws, heights, colour=colour, width=0.7)
        ends.append((ws[-1], heights[-1]))
        history.path(range(shown), heights, colour=colour, width=0.8)
        if steps:
            valley.text(str(rate), beside(ws[1], heights[1]), colour=colour, bold=True)
        if steps >= 3 and fate in PLACES:
            history.text(fate, PLACES[fate], colour=colour, align="left", bold=True)
        if heights[-1] > TOP:
            gone.append(str(rate))
        readouts[fate.split()[0]] = Readout(path[-1].loss, f"loss at {rate}", decimals=1, colour=colour)
    valley.points(*np.transpose(ends), colour=COLOURS[: len(ends)] if steps else "ink", size=1.2)
    if steps == 0:
        valley.label("start", (0, heights[0]), side="right")
        status = "They are all at the start, where w is 0. Which will reach the bottom first?"
    elif gone:
        status = f"Step {steps}. At {' and '.join(gone)}, the loss has climbed off the top of both plots."
    else:
        status = "Same start, same gradient, different landings."
    return Scene([valley, history], readouts=readouts, status=status)


def story(factor: float) -> str:
    """What becomes of a run whose steps each multiply the offset by this."""
    if factor > 0.75:
        return "It crawls: each step shrinks the offset only a little."
    if factor > 0:
        return "It closes in from one side."
    if factor == 0:
        return "It lands on the answer in one step."
    if factor > -1:
        return "It overshoots, but the offset still shrinks."
    if factor == -1:
        return "This is the edge. It bounces between the same two places for ever."
    return "Over the edge: the offset grows at every step, and the run blows up."


@figure(
    rate=Slider("learning rate", 0.005, 0.3, start=0.03, step=0.005),
    trips=Choice("trips", list(ROUNDS)),
    tour=[
        *({"rate": rate} for rate in (0.06, 0.1, 0.15, 0.2, 0.22, 0.06)),
        {"trips": list(ROUNDS)[1]},
        {"rate": 0.05},
        {"rate": 0.025},
    ],
)
def edge(rate: float, trips: str) -> Scene:
    """Ten steps of descent at a rate that you choose. On the usual trips it settles at any rate below 0.2. On
    trips twice as long the valley is steeper, and it settles only below 0.05."""
    run = run_at(rate, ROUNDS[trips])
    factor = round((run[1].w - BEST_W) / (run[0].w - BEST_W), 9)
    shown = run[: next((step.number for step in run if abs(step.w - BEST_W) > 7), STEPS) + 1]
    ws = [step.w for step in shown]

    valley = valley_plot(200, ROUNDS[trips])
    valley.path(ws, [step.loss for step in shown], width=0.7, dots=True)
    history = Plot(Axis("step", 0, STEPS + 0.3, whole=True), Axis("w over time", BEST_W - 7, BEST_W + 7))
    history.rule(y=BEST_W, label="best w").path(range(len(ws)), ws, width=0.8, dots=True)
    readouts = {
        "loss": Readout(run[-1].loss, f"loss after {STEPS} steps", decimals=2),
        "factor": Readout(factor, "offset multiplied by", decimals=2),
    }
    return Scene([valley, history], readouts=readouts, status=story(factor))
