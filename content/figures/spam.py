"""A spam filter: its boundary, to place by hand and then train, and its threshold."""

import math

import numpy as np
from figures.inbox import CAPITALS, IS_SPAM, LINKS, MESSAGES

from pycore import LOGISTIC, Array, classify, descend, log_loss, mistakes, probability
from pycore.drawing import Axis, Changes, Play, Plot, Readout, Reset, Scene, Value, Values, figure
from pycore.drawing import format_number as show

RATE, MOST_STEPS = 0.2, 1000
BY_HAND = 0.5  # how fast the score rises beyond a boundary that you have placed
SURE = math.log(9)  # the score whose probability is 0.9
REAL, SPAM = 6, 5  # the colours of the two classes
CENTRE, ARM = np.array([4, 3.5]), 2.5  # training keeps the handles this far to each side of the middle

# The trained filter. Momentum only gets it to the bottom sooner.
TRAINED = np.asarray(descend([0, 0, 0], MESSAGES, IS_SPAM, 0.3, 150, model=LOGISTIC, momentum=0.9)[-1].w)
CHANCES = probability(TRAINED, MESSAGES)

Ends = tuple[float, ...]  # the places of the two handles: x and y, then x and y


def draw_messages(plot: Plot, x: Array, y: Array, guesses: Array) -> None:
    spam, wrong = IS_SPAM == 1, guesses != IS_SPAM
    plot.points(x[wrong], y[wrong], colour="ink", size=2, hollow=True, legend="mistake")
    plot.points(x[~spam], y[~spam], colour=REAL, legend="real mail")
    plot.points(x[spam], y[spam], colour=SPAM, shape="triangle", legend="spam")


def weights_of(ends: Ends, sureness: float) -> Array:
    """The weights whose score is zero at both handles, and rises by `sureness` for each unit beyond."""
    x0, y0, x1, y1 = ends
    angle = math.atan2(y1 - y0, x1 - x0)
    across, up = -math.sin(angle), math.cos(angle)
    return np.asarray(sureness * np.array([across, up, -across * x0 - up * y0]))


def where_score_is(scores: list[float], w: Array, reach: float = 10) -> Array:
    """For each score, the line of places that get it, out to `reach` from the middle: x0, y0, x1, y1."""
    sureness = math.hypot(w[0], w[1])
    across, up, bias = w / sureness
    distances = np.array(scores) / sureness - bias - CENTRE @ [across, up]
    x, y = CENTRE[0] + distances * across, CENTRE[1] + distances * up
    return np.array([x - reach * up, y + reach * across, x + reach * up, y - reach * across])


def train(ends: Ends, sureness: float, steps: int) -> Changes:
    """A few steps of descent, and more at a time as they get shorter."""
    if steps >= MOST_STEPS:
        return None
    count = min(1 + steps // 12, 12, MOST_STEPS - steps)
    w = np.asarray(descend(weights_of(ends, sureness), MESSAGES, IS_SPAM, RATE, count, model=LOGISTIC)[-1].w)
    handles = where_score_is([0], w, ARM).ravel()
    return {"ends": handles, "sureness": math.hypot(w[0], w[1]), "steps": steps + count}


def by_hand(x0: float, y0: float, x1: float, y1: float) -> Changes:
    """Moving the boundary yourself forgets the training."""
    too_close = math.dist((x0, y0), (x1, y1)) < 0.5
    return None if too_close else {"ends": (x0, y0, x1, y1), "sureness": BY_HAND, "steps": 0}


@figure(
    ends=Values(-1000, 1000, start=[1.5, 1.2, 6.5, 3.8]),
    sureness=Value(0.001, 20, start=BY_HAND),
    steps=Value(0, MOST_STEPS, step=1),
    buttons=[Play(train, "Train", per_second=30), Reset()],
)
def boundary(ends: Ends, sureness: float, steps: int) -> Scene:
    """Thirty messages, placed by their links and their words in capitals. Spam has more of both. A straight
    boundary parts the two guesses. Training turns it to run between the groups, which overlap a little."""
    w = weights_of(ends, sureness)
    guesses = classify(probability(w, MESSAGES))
    wrong = sum(mistakes(guesses, IS_SPAM))
    x0, y0, x1, y1 = ends

    plot = Plot(
        Axis("links", -0.5, LINKS.max() + 0.5, whole=True),
        Axis("words in capitals", -0.5, CAPITALS.max() + 0.5, whole=True),
        grid=False,
        height=1.15,
    )
    plot.regions(
        lambda x, y: w[0] * x + w[1] * y + w[2], threshold=0, colours=[REAL, SPAM], boundary=False, detail=4
    )
    plot.segments(*where_score_is([-SURE, SURE], w), width=0.5, dashed=True, legend="90% sure")
    plot.segments(*where_score_is([0], w), colour="model", width=1.2)
    draw_messages(plot, LINKS, CAPITALS, guesses)
    says = f"{wrong} mistakes"
    plot.drag_line(
        "The boundary",
        (x0, y0),
        (x1, y1),
        lambda dx, dy: by_hand(x0 + dx, y0 + dy, x1 + dx, y1 + dy),
        step=0.1,
        says=says,
    )
    plot.handle("First handle", (x0, y0), lambda x, y: by_hand(x, y, x1, y1), step=0.1, says=says)
    plot.handle("Second handle", (x1, y1), lambda x, y: by_hand(x0, y0, x, y), step=0.1, says=says)

    links, capitals, bias = (show(each, 2) for each in w)
    score = f"score = {links} × links + {capitals} × capitals + {bias}".replace("+ −", "− ")
    readouts = {
        "loss": Readout(log_loss(w, MESSAGES, IS_SPAM), "log loss"),
        "mistakes": Readout(wrong),
        "steps": Readout(steps),
    }
    return Scene(plot, readouts=readouts, status=score)


# Each class has a band. Neighbours in it take turns at five heights, so that none hides another.
HEIGHTS = IS_SPAM + 0.15 * (np.argsort(np.argsort(CHANCES + 2 * IS_SPAM)) * 2 % 5 - 2)


@figure(cut=Value(0, 1, start=0.5, step=0.01), tour=[{"cut": cut} for cut in (0.7, 0.9, 0.5, 0.3, 0.1)])
def threshold(cut: float) -> Scene:
    """The thirty messages in two rows, spam and real, placed by the probability that the trained filter gives
    them. Raising the threshold turns false alarms into misses, and no threshold is free of both."""
    guesses = classify(CHANCES, cut)
    false_alarms, misses = mistakes(guesses, IS_SPAM)

    rows = Axis("", -0.5, 1.95, ticks={0: "real", 1: "spam"})
    plot = Plot(Axis("probability of spam", -0.04, 1.04), rows, grid=False, height=0.9)
    plot.rectangles([-0.04, cut], -0.5, [cut, 1.04], 1.5, colour=[REAL, SPAM], opacity=0.14, outline=False)
    plot.rule(y=0.5).rule(x=cut, colour="model", dashed=False, width=1.2)
    draw_messages(plot, CHANCES, HEIGHTS, guesses)
    if cut >= 0.3:
        plot.text("← inbox", (cut - 0.07, 1.72), colour=REAL, align="right")
    if cut <= 0.7:
        plot.text("junk →", (cut + 0.07, 1.72), colour=SPAM, align="left")
    says = f"{show(cut, 2)}: false alarms {false_alarms}, misses {misses}"
    plot.handle("Threshold", (cut, 1.72), lambda x, y: {"cut": x}, along="x", step=0.01, says=says)

    readouts = {
        "threshold": Readout(float(cut), colour="model"),
        "alarms": Readout(false_alarms, "false alarms"),
        "misses": Readout(misses),
    }
    return Scene(plot, readouts=readouts)
