"""Descent on some made-up trips, done rightly and with each common mistake."""

import numpy as np

from pycore import Model, Step, best_fit, descend, errors, gradient, loss, noise, predict, uniform
from pycore.drawing import Axis, Choice, Plot, Readout, Scene, figure

# Each delivery also takes about three minutes at the door, which minutes = w × km cannot express.
KM = np.round(uniform(20, 0.3, 4, seed=3), 1)  # 20 distances, from 0.3 km to 4
MINUTES = np.round(2 * KM + 3 + noise(len(KM), 0.9, seed=3), 1)
BEST = float(best_fit(KM, MINUTES))
STEPS = 30
RUNAWAY = 100  # a run is stopped once w is this far from zero

# Each way to descend: its rate, what it uses for the gradient, and what to notice. Add one of your own.
WAYS = {
    "None": (0.05, gradient, "w settles on the best fit."),
    "Adding": (0.05, lambda w, x, y: -gradient(w, x, y), "w runs the wrong way, faster and faster."),
    "Rate 0.3": (0.3, gradient, "Each step overshoots by more than the last."),
    "Rate 0.001": (0.001, gradient, "w heads the right way, but it has barely begun."),
    "No input": (0.05, lambda w, x, y: 2 * errors(w, x, y).mean(), "w settles, but in the wrong place."),
    "Sum": (
        0.05,
        lambda w, x, y: len(y) * gradient(w, x, y),
        f"Steps {len(KM)} times too long blow up at once.",
    ),
}


def run_with(mistake: str) -> list[Step]:
    rate, slope, _ = WAYS[mistake]
    run = descend(0, KM, MINUTES, rate, STEPS, model=Model(predict, loss, slope))
    last = next((step.number for step in run if abs(step.w) > RUNAWAY), STEPS)
    return run[: last + 1]


@figure(mistake=Choice("mistake", list(WAYS)))
def slips(mistake: str) -> Scene:
    """Descent on twenty trips: the path of w, and the line that it ends with.

    Done rightly, w settles on the best fit. Each mistake makes it run away, crawl or settle elsewhere.
    """
    run = run_with(mistake)
    status, ran_away = WAYS[mistake][2], len(run) <= STEPS
    if ran_away:
        status += f" By step {run[-1].number}, the line is off the plot."
    path = Plot(x=Axis("step", 0, STEPS, whole=True), y=Axis("w") if ran_away else Axis("w", 0, BEST + 1.2))
    path.rule(y=BEST, label="best w")
    path.path(range(len(run)), [step.w for step in run], dots=True)

    trips = Plot(x=Axis("distance (km)", 0, 4.2, whole=True), y=Axis("time (minutes)", 0, 15))
    trips.line(BEST, colour="soft", dashed=True, width=0.55, legend="best fit")
    trips.line(float(run[-1].w), legend="final line")
    trips.points(KM, MINUTES, legend="trips")
    readouts = {
        "w": Readout(float(run[-1].w), "final w", colour="model"),
        "best": Readout(BEST, "best w"),
        "loss": Readout(run[-1].loss, "final loss"),
    }
    return Scene([path, trips], readouts=readouts, status=status)
