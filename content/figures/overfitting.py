"""A curve that bends too freely, and three ways to calm it."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from figures.rush_hour import MOST_DEGREE, TRAINING, UNSEEN, VALIDATION, fit, loss_on, new_trips, powers

from pycore import Array, Examples, Step, descend, predict
from pycore.drawing import Axis, Changes, Play, Plot, Readout, Reset, Scene, Slider, Toggle, figure

DEGREES = range(MOST_DEGREE + 1)
COUNTS = [10, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200]  # of training trips
RATE = 0.5
STEPS = [size * scale for scale in (1, 10, 100) for size in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)]
STEPS += [10_000]
PENALTIES = [float(f"{size}e{power}") for power in range(-8, 1) for size in (1, 2, 5)] + [
    10.0
]  # from 10⁻⁸ up
HOURS, MINUTES = Axis("hour of setting off", 5.7, 15.3, whole=True), Axis("minutes", 10, 50)

Losses = tuple[float, float]  # on the training trips, and on the validation trips


def trips_plot(w: Array, training: Examples = TRAINING) -> Plot:
    plot = Plot(HOURS, MINUTES)
    plot.points(*training, size=1 if len(training.x) <= 30 else 0.65, legend="training")
    plot.points(*VALIDATION, colour=UNSEEN, shape="diamond", size=0.7, hollow=True, legend="validation")
    plot.curve(lambda hours: predict(w, powers(hours, len(w) - 1)), between=(6, 15))
    return plot


def both_losses(w: Array, training: Examples = TRAINING) -> Losses:
    return loss_on(training, w), loss_on(VALIDATION, w)


def losses_plot(
    across: Axis, settings: Sequence[float], losses_at: Callable[..., Losses], now: float, top: float = 80
) -> Plot:
    """Both losses at each of `settings`, with the present one marked."""
    training, validation = zip(*map(losses_at, settings), strict=True)
    plot = Plot(across, Axis("loss", 0, top))
    plot.rule(x=now)
    plot.path(settings, training, colour="data", width=0.8, legend="training")
    plot.path(settings, validation, colour=UNSEEN, width=0.8, dashed=True, legend="validation")
    plot.points(now, losses_at(now)[0])
    plot.points(now, losses_at(now)[1], colour=UNSEEN, shape="diamond")
    return plot


def loss_readouts(losses: Losses) -> dict[str, Readout]:
    return {
        "training": Readout(losses[0], "training loss", decimals=2, colour="data"),
        "validation": Readout(losses[1], "validation loss", colour=UNSEEN),
    }


@figure(
    degree=Slider("degree", 0, MOST_DEGREE, start=1, step=1),
    tomorrow=Toggle("Show new trips"),
    tour=[*({"degree": degree} for degree in DEGREES[2:]), {"tomorrow": True}, {"degree": 3}],
)
def memorise(degree: int, tomorrow: bool) -> Scene:
    """A curve fitted to ten trips. As its degree rises it bends more, and at degree 9 it passes through
    all ten. It then swings far from new trips, most of all in the afternoon."""
    w = fit(TRAINING, degree)
    plot = Plot(HOURS, MINUTES)
    hours, minutes = VALIDATION if tomorrow else TRAINING
    predicted = predict(w, powers(hours, degree))
    plot.segments(
        hours, minutes, hours, predicted, colour=np.where(predicted > minutes, "high", "low"), width=0.7
    )
    plot.curve(lambda hour: predict(w, powers(hour, degree)), between=(6, 15))
    plot.points(*TRAINING, legend="the ten trips")
    if tomorrow:
        plot.points(hours, minutes, colour=UNSEEN, shape="diamond", size=0.8, hollow=True, legend="new trips")
    readouts = {
        "training": Readout(loss_on(TRAINING, w), "loss on the ten", decimals=2, colour="data"),
        "new": Readout(loss_on(VALIDATION, w) if tomorrow else "?", "loss on new trips", colour=UNSEEN),
    }
    return Scene(plot, readouts=readouts)


@cache
def losses_at_degree(degree: int) -> Losses:
    return both_losses(fit(TRAINING, degree))


@figure(
    degree=Slider("degree", 0, MOST_DEGREE, start=6, step=1), tour=[{"degree": degree} for degree in DEGREES]
)
def bend(degree: int) -> Scene:
    """The fitted curve, beside its two losses at every degree. The training loss only ever falls. The
    validation loss falls until degree 3, and then turns upward."""
    best = min(DEGREES, key=lambda each: losses_at_degree(each)[1])
    losses = losses_plot(
        Axis("degree", -0.3, MOST_DEGREE + 0.3, ticks=DEGREES), DEGREES, losses_at_degree, degree
    )
    if degree == best:
        status = "The lowest validation loss: bendy enough, and no more."
    elif degree < best:
        status = "Underfitting: a higher degree would lower both losses."
    else:
        status = "Overfitting: the extra bends help only the training trips."
    trips = trips_plot(fit(TRAINING, degree))
    return Scene([trips, losses], readouts=loss_readouts(losses_at_degree(degree)), status=status)


@cache
def first_trips(count: int) -> Examples:
    """The ten training trips, and then others."""
    others = new_trips(COUNTS[-1], seed=1)
    return Examples(np.append(TRAINING.x, others.x)[:count], np.append(TRAINING.y, others.y)[:count])


@cache
def losses_with(count: int) -> Losses:
    return both_losses(fit(first_trips(count), MOST_DEGREE), first_trips(count))


@figure(count=Slider("training trips", stops=COUNTS))
def more_data(count: int) -> Scene:
    """The curve of degree 9, fitted to more and more trips. Its swings die away, and the two losses
    close in on each other."""
    trips = trips_plot(fit(first_trips(count), MOST_DEGREE), first_trips(count))
    losses = losses_plot(Axis("training trips", 9, 220, log=True), COUNTS, losses_with, count)
    return Scene([trips, losses], readouts=loss_readouts(losses_with(count)))


@cache
def after(steps: int) -> Step:
    """Where descent is after so many steps. It carries on from the slider's stop before."""
    done = max((stop for stop in STEPS if stop < steps), default=0)
    start = after(done) if done else np.zeros(MOST_DEGREE + 1)
    x = powers(TRAINING.x, MOST_DEGREE)
    return descend(start, x, TRAINING.y, rate=RATE, steps=steps - done, keep_path=False)[-1]


@cache
def losses_after(steps: int) -> Losses:
    return both_losses(after(steps).w)


def train_on(steps: int) -> Changes:
    return next(({"steps": stop} for stop in STEPS if stop > steps), None)


@figure(steps=Slider("steps", stops=STEPS), buttons=[Play(train_on, per_second=6), Reset()])
def stop_early(steps: int) -> Scene:
    """Descent fits the curve of degree 9. It finds the broad hump first and the wiggles much later, so
    the validation loss is lowest within the first hundred steps, and then climbs."""
    so_far = [stop for stop in STEPS if stop <= steps]
    best = min(so_far, key=lambda stop: losses_after(stop)[1])
    losses = losses_plot(Axis("steps", 8, 13_000, log=True), so_far, losses_after, steps, top=30)
    if best < steps:
        losses.points(best, losses_after(best)[1], colour=UNSEEN, shape="diamond", hollow=True)
        losses.label("stop here", (best, losses_after(best)[1]), side="above")
    readouts = loss_readouts(losses_after(steps)) | {"best": Readout(best, "best stop so far")}
    return Scene([trips_plot(after(steps).w), losses], readouts=readouts)


@cache
def losses_at_penalty(strength: float) -> Losses:
    return both_losses(fit(TRAINING, MOST_DEGREE, strength))


@figure(strength=Slider("penalty", stops=PENALTIES))
def penalty(strength: float) -> Scene:
    """The curve of degree 9, with a price on large weights. A modest penalty irons out the wiggles and
    lowers the validation loss. A heavy one flattens the hump too, and both losses rise."""
    w = fit(TRAINING, MOST_DEGREE, strength)
    losses = losses_plot(Axis("penalty", 5e-9, 20, log=True), PENALTIES, losses_at_penalty, strength)
    largest = Readout(abs(w[:-1]).max(), "largest weight", decimals=1, colour="model")
    return Scene(
        [trips_plot(w), losses], readouts=loss_readouts(losses_at_penalty(strength)) | {"largest": largest}
    )
