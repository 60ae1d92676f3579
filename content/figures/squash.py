"""From a score to a probability, and two ways to charge for a wrong one."""

import numpy as np

from pycore import Array, log_loss, loss, sigmoid
from pycore.drawing import Axis, Plot, Readout, Scene, Value, figure
from pycore.drawing import format_number as show
from pycore.landscape import slope_by_nudging

FAIRLY_SURE, SURE = 1, 3  # the scores whose probabilities are about 0.73 and 0.95
SCORES = Axis("score", -6.5, 6.5)


def probability_of(score: float | Array) -> Array:
    """Try sigmoid(3 * score), for a model that makes up its mind sooner."""
    return np.asarray(sigmoid(score))


def squared_cost(score: float) -> float:
    """The squared error of this score's probability, for a message that is spam."""
    return loss(sigmoid(score), [1], [1])


def log_cost(score: float) -> float:
    """Minus the log of that probability."""
    return log_loss(score, [1], [1])


EVERY_SCORE = np.linspace(-6.5, 6.5, 79)
SQUARED_COSTS = [squared_cost(score) for score in EVERY_SCORE]
LOG_COSTS = [log_cost(score) for score in EVERY_SCORE]


@figure(score=Value(-6, 6, start=1, step=0.1), tour=[{"score": score} for score in (3, 6, 0, -1, -3, -6)])
def squash(score: float) -> Scene:
    """The sigmoid, an S-shaped curve from score to probability. It is near 0 for very negative scores,
    one half at a score of zero, and near 1 for very positive scores."""
    chance = float(probability_of(score))
    plot = Plot(SCORES, Axis("probability of spam", -0.05, 1.05, ticks=[0, 0.5, 1]), height=0.7)
    plot.curve(probability_of, colour="ink", width=0.9)
    plot.path([score, score, -6.5], [-0.05, chance, chance], dashed=True, width=0.6)
    says = f"score {show(score, 1)}, probability {show(chance, 3)}"
    plot.handle("Score", (score, chance), lambda x, y: {"score": x}, along="x", step=0.1, says=says)
    lean = abs(chance - 0.5) + 0.5  # the probability of the likelier class
    if chance == 0.5:
        status = "This score is a toss-up."
    else:
        sureness = "Almost sure that it is" if lean > 0.95 else "Fairly sure that it is"
        sureness = "Leaning towards" if lean < 0.73 else sureness
        status = f"{sureness} {'spam' if chance > 0.5 else 'real mail'}."
    readouts = {
        "score": Readout(float(score), decimals=1),
        "probability": Readout(chance, decimals=3, colour="model"),
    }
    return Scene(plot, readouts=readouts, status=status)


def cost_plot(title: str, top: float, costs: list[float], score: float, cost: float, slope: float) -> Plot:
    plot = Plot(SCORES, Axis("cost", -0.05 * top, top), title=title, height=0.9)
    plot.path(EVERY_SCORE, costs, colour="ink", width=0.9)
    plot.path(
        [score - 1.5, score + 1.5], [cost - 1.5 * slope, cost + 1.5 * slope], colour="gradient", width=1.5
    )
    says = f"score {show(score, 1)}, slope {show(slope, 3)}"
    return plot.handle(
        f"Score, for {title.lower()}",
        (score, cost),
        lambda x, y: {"score": x},
        along="x",
        step=0.1,
        says=says,
    )


@figure(score=Value(-6, 6, start=0, step=0.1), tour=[{"score": score} for score in (2, 5, -1, -3, -6)])
def sure_and_wrong(score: float) -> Scene:
    """The cost of one spam message against its score, under squared error and under log loss. Where the
    model is sure and wrong, squared error goes flat. Log loss keeps climbing, with a slope near −1."""
    flat = float(slope_by_nudging(squared_cost, score, 1e-6))
    steep = float(slope_by_nudging(log_cost, score, 1e-6))
    squared = cost_plot("Squared error", 1.2, SQUARED_COSTS, score, squared_cost(score), flat)
    log = cost_plot("Log loss", 7, LOG_COSTS, score, log_cost(score), steep)
    if score <= -SURE:
        status = "Sure, and wrong. The square is nearly flat, but log loss still slopes."
    elif score <= -FAIRLY_SURE:
        status = "Fairly sure, and wrong. Further left, the square flattens while log loss steepens."
    elif score < FAIRLY_SURE:
        status = "Unsure. Both slope down to the right, so descent would raise the score."
    elif score < SURE:
        status = "Fairly sure, and right. Both slopes are easing off."
    else:
        status = "Sure, and right. Both are nearly flat, as there is little left to learn."
    readouts = {
        "probability": Readout(float(sigmoid(score)), "probability", decimals=3, colour="model"),
        "squared": Readout(flat, "square’s slope", decimals=3, colour="gradient"),
        "log": Readout(steep, "log loss’s slope", decimals=3, colour="gradient"),
    }
    return Scene([squared, log], readouts=readouts, status=status)
