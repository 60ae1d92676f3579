"""How the number of candidates grows with the number of parameters."""

import numpy as np

from pycore.drawing import Axis, Plot, Readout, Scene, Slider, figure, format_number
from pycore.formatting import power_of_ten

TRIES_PER_SECOND = 10**9  # how fast the computer is
MOST_PARAMETERS = 30

YEAR = 365.25 * 24 * 3600  # in seconds
AGE_OF_UNIVERSE = 13.8e9 * YEAR
UNITS = {"years": YEAR, "days": 24 * 3600, "hours": 3600, "minutes": 60, "seconds": 1}


def ten_to_the(power: int) -> str:
    return f"{10**power:,}" if power <= 9 else power_of_ten(power)


def search_time(parameters: int) -> str:
    """How long it takes to try every candidate, in words."""
    seconds = 10**parameters / TRIES_PER_SECOND
    if seconds < 2:
        return "1 second" if seconds >= 1 else "a blink"
    unit = next(unit for unit, length in UNITS.items() if seconds >= 2 * length)
    amount = float(f"{seconds / UNITS[unit]:.2g}")
    for name, size in (("trillion", 1e12), ("billion", 1e9), ("million", 1e6)):
        if amount >= size:
            return f"{format_number(amount / size)} {name} {unit}"
    return f"{format_number(amount)} {unit}"


def dots(parameters: int) -> Plot:
    """A row of ten, then ten rows, then ten blocks of ten rows."""
    each = "is one candidate" if parameters <= 3 else f"is {ten_to_the(parameters - 3)} candidates"
    plot = Plot(Axis("", -1, 43), Axis("", -33, 2), title=f"Each coloured dot {each}", axes=False, equal=True)
    number, lit = np.arange(1000), 10 ** min(parameters, 3)
    column, row, block = number % 10, number // 10 % 10, number // 100
    x, y = column + 11 * (block % 4), -row - 11 * (block // 4)
    plot.points(x[lit:], y[lit:], colour="soft", size=0.3, opacity=0.25)
    plot.points(x[:lit], y[:lit], colour="model", size=0.45)
    return plot


@figure(parameters=Slider("parameters", 1, MOST_PARAMETERS, start=1, step=1))
def too_many(parameters: int) -> Scene:
    """With ten values for each parameter, every new parameter multiplies the candidates by ten.

    At a billion tries a second, 9 parameters take one second and 27 take longer than the age of the universe.
    """
    ticks = {10.0**power: ten_to_the(power) for power in range(0, MOST_PARAMETERS + 1, 10)}
    top = max(10.0 ** (MOST_PARAMETERS + 1), 10_000 * AGE_OF_UNIVERSE * TRIES_PER_SECOND)
    up = Axis("candidates", 1, top, log=True, ticks=ticks)
    plot = Plot(Axis("parameters", 0, MOST_PARAMETERS + 1), up, height=1.05)
    counts = np.arange(1, parameters + 1)
    plot.bars(counts, 10.0**counts)
    for label, seconds in (("a second", 1), ("a year", YEAR), ("age of the universe", AGE_OF_UNIVERSE)):
        plot.rule(y=seconds * TRIES_PER_SECOND)
        plot.text(label, (0.6, seconds * TRIES_PER_SECOND * 40), colour="soft", align="left")
    readouts = {
        "candidates": Readout(ten_to_the(parameters), "candidates", colour="model"),
        "time": Readout(search_time(parameters), "time to try them all"),
    }
    return Scene([dots(parameters), plot], readouts=readouts)
