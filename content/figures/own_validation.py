"""Your validation loss picks the degree of the courier's curve."""

from collections.abc import Callable

import numpy as np
from figures.rush_hour import MOST_DEGREE, TRAINING, UNSEEN, VALIDATION, fit, powers

from pycore import predict
from pycore.drawing import Axis, Held, LearnerFunction, Plot, Readout, Scene, Slider, Together, figure

DEGREES = range(MOST_DEGREE + 1)
HOURS = np.linspace(TRAINING.x.min(), TRAINING.x.max(), 60)
CURVES = [predict(fit(TRAINING, degree), powers(HOURS, degree)) for degree in DEGREES]


def loss_at_every_degree(validation_loss: Callable[..., float]) -> list[float]:
    return [validation_loss(degree, TRAINING, VALIDATION) for degree in DEGREES]


@figure(
    validation_loss=LearnerFunction(),
    judged=Held(loss_at_every_degree),
    most=Slider("highest degree tried", 1, MOST_DEGREE, start=MOST_DEGREE, step=1),
    tour=[{"most": most} for most in DEGREES[1:]],
)
def own_validation(judged: list[float], most: int) -> Scene:
    """Your function's loss at each degree, beside the curve of the degree where it is lowest. A fair loss
    makes a U, and picks degree 3. One that has seen the answers keeps falling, and picks a wild curve."""
    tried = judged[: most + 1]
    pick = int(np.argmin(tried))

    across = Axis("degree", -0.5, MOST_DEGREE + 0.5, ticks=DEGREES[::3])
    losses = Plot(across, Axis("", -4, 85), title="Your loss", height=0.75)
    losses.path(DEGREES[: most + 1], tried, colour=UNSEEN, width=0.8, dots=True)
    losses.points(pick, tried[pick], colour="model", size=1.3)

    trips = Plot(Axis("hour", whole=True), Axis("", 10, 50), title="Its pick", height=0.75)
    trips.points(*VALIDATION, colour=UNSEEN, shape="diamond", size=0.5, hollow=True)
    trips.points(*TRAINING, size=0.7).path(HOURS, CURVES[pick])

    if min(tried) == max(tried):
        status = "Your loss is the same at every degree."
    elif pick == most:
        status = "Your loss is lowest at the highest degree."
    else:
        status = f"Your loss is lowest at degree {pick}."
    readouts = {"degree": Readout(pick, colour="model"), "loss": Readout(tried[pick], "its loss", decimals=2)}
    return Scene(Together(losses, trips), readouts=readouts, status=status)
