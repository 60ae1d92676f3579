"""A figure inside an exercise. It draws whatever the learner's function gives."""

from collections.abc import Callable

from pycore.drawing import Axis, LearnerFunction, Plot, Scene, Slider, figure

YEARS = range(31)


@figure(grow=LearnerFunction(), rate=Slider("interest a year", 0, 7, start=5, step=0.5, unit="%"))
def your_savings(grow: Callable[..., float], rate: float) -> Scene:
    """What a deposit of 100 becomes over thirty years, by your function."""
    balances = [grow(100, rate, years) for years in YEARS]
    plot = Plot(Axis("years", 0, 30), Axis("balance", 0, 800), height=0.8)
    plot.path(YEARS, balances)
    return Scene(plot, readouts={"after 30 years": balances[-1]})
