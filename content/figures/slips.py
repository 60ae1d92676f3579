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

# Each way to descend: its rate, and what it uses for the gradient. Add one of your own.
WAYS = {
    "None": (0.05, gradient),
    "Adding": (0.05, lambda w, x, y: -gradient(w, x, y)),
    "Rate 0.3": (0.3, gradient),
    "Rate 0.001": (0.001, gradient),
    "No input": (0.05, lambda w, x, y: 2 * errors(w, x, y).mean()),
    "Sum": (0.05, lambda w, x, y: len(y) * gradient(w, x, y)),
}


def run_with(mistake: str) -> list[Step]:
    rate, slope = WAYS[mistake]
    run = descend(0, KM, MINUTES, rate, STEPS, model=Model(predict, loss, slope))
    last = next((step.number for step in run if abs(step.w) > RUNAWAY), STEPS)
    return run[: last + 1]


def story(ws: list[float]) -> str:
    """What to notice about a run that took w through these values."""
    moves, progress = np.diff(ws), ws[-1] / BEST  # progress is 0 at the start, and 1 at the best fit
    if not moves.any():
        return "w never leaves its start."
    if abs(progress - 1) < 0.02:
        return "w settles on the best fit."
    if abs(moves[-1]) < 0.01 * abs(moves[0]):
        return "w settles, but in the wrong place."
    speeds_up = abs(moves[-1]) > abs(moves[0])
    if all(moves * BEST < 0):
        return "w runs the wrong way, faster and faster." if speeds_up else "w heads the wrong way."
    if len(moves) < 3 and abs(progress) > 10:
        return "The steps are so long that they blow up at once."
    if len(moves) > 1 and moves[-1] * moves[-2] < 0:
        return "Each step overshoots by more than the last." if speeds_up else "w swings from side to side."
    if 0 < progress < 0.3:
        return "w heads the right way, but it has barely begun."
    return "w has gone past the best fit." if progress > 1 else "w has not reached the best fit yet."


@figure(mistake=Choice("mistake", list(WAYS)))
def slips(mistake: str) -> Scene:
    """Descent on twenty trips: the path of w, and the line that it ends with.

    Done rightly, w settles on the best fit. Each mistake makes it run away, crawl or settle elsewhere.
    """
    run = run_with(mistake)
    status, ran_away = story([float(step.w) for step in run]), abs(run[-1].w) > RUNAWAY
    if ran_away:
        status += f" By step {run[-1].number}, w is more than {RUNAWAY} from zero."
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
