"""Learning rates on the courier's valley: a race between five, and a hunt for the edge."""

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

BEST_W = float(best_fit(KM, MINUTES))
STEPS = 10
# Each rate in the race: its colour, where to write the rate, what becomes of it, and where to write that.
RUNNERS = {
    0.01: (0, (-0.4, 26), "crawls", (4.6, 29)),
    0.1: (2, (3, -13), "lands", (0.6, -11)),
    0.15: (3, (5.3, 3), "overshoots", (1.9, 11)),
    0.2: (4, (6.7, 36), "bounces", (4.6, 55)),
    0.25: (5, (5.7, 103), "blows up", (1.4, 105)),
}
ROUNDS = {"1 and 3 km": 1, "2 and 6 km": 2}  # how many times longer the trips are


@cache
def run_at(rate: float, longer: int = 1) -> Run:
    return descend(0, longer * np.array(KM), longer * np.array(MINUTES), rate, STEPS)


def valley_plot(top: float, longer: int = 1) -> Plot:
    plot = Plot(Axis("w", -2, 8), Axis("loss in the valley", -0.176 * top, top))
    km, minutes = longer * np.array(KM), longer * np.array(MINUTES)
    return plot.curve(lambda ws: losses(ws, km, minutes), colour="ink", width=0.8)


def advance(steps: int) -> Changes:
    return {"steps": steps + 1} if steps < STEPS else None


@figure(steps=Value(0, STEPS, step=1), buttons=[Step(advance), Play(advance, per_second=1.5), Reset()])
def race(steps: int) -> Scene:
    """Five rates set off from w = 0 on the same valley. At 0.01 descent crawls, at 0.1 it lands in one step,
    at 0.15 it overshoots but settles, at 0.2 it bounces for ever, and at 0.25 it blows up."""
    valley = valley_plot(125)
    history = Plot(Axis("step", 0, STEPS + 0.3, whole=True), Axis("loss over time", -22, 125))
    readouts, ends, colours = {}, [], []
    for rate, (colour, landing, fate, place) in RUNNERS.items():
        path = run_at(rate)[: steps + 1]
        ws, heights = [step.w for step in path], [step.loss for step in path]
        shown = next((step.number for step in path if step.loss > 125), steps) + 1
        valley.path(ws[:shown], heights[:shown], colour=colour, width=0.7)
        ends.append((ws[shown - 1], heights[shown - 1]))
        colours.append(colour)
        history.path(range(shown), heights[:shown], colour=colour, width=0.8)
        if steps:
            valley.text(str(rate), landing, colour=colour, bold=True)
        if steps >= 3:
            history.text(fate, place, colour=colour, align="left", bold=True)
        readouts[fate.split()[0]] = Readout(heights[-1], f"loss at {rate}", decimals=1, colour=colour)
    valley.points(*np.transpose(ends), colour=colours if steps else "ink", size=1.2)
    if steps == 0:
        valley.label("start", (0, run_at(0.1)[0].loss), side="right")
        status = "All five are at the start, where w is 0. Which will reach the bottom first?"
    elif steps == 1:
        status = "Same place, same gradient, five different landings."
    else:
        status = f"Step {steps}. The run at 0.25 has climbed off the top of both plots, and is still rising."
    return Scene([valley, history], readouts=readouts, status=status)


def fate(factor: float) -> str:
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
        {"trips": "2 and 6 km"},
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
    history = Plot(Axis("step", 0, STEPS + 0.3, whole=True), Axis("w over time", -4, 10))
    history.rule(y=BEST_W, label="best w").path(range(len(ws)), ws, width=0.8, dots=True)
    readouts = {
        "loss": Readout(run[-1].loss, f"loss after {STEPS} steps", decimals=2),
        "factor": Readout(factor, "offset multiplied by", decimals=2),
    }
    return Scene([valley, history], readouts=readouts, status=fate(factor))
