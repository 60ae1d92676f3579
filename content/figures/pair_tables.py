"""What follows what: a table of pairs, filled in by counting and then by descent."""

from typing import NamedTuple

import numpy as np
from figures.britain import LETTERS, PAIRS

from pycore import Array, adam, gradient_of, softmax
from pycore.drawing import Axis, Changes, Held, Play, Plot, Readout, Reset, Scene, Together, Value, figure
from pycore.language import table_loss

SIZE = len(LETTERS)
SHARES = PAIRS / PAIRS.sum(axis=1, keepdims=True)
ROWS, COLUMNS = np.divmod(np.arange(SIZE * SIZE), SIZE)
STRONGEST = 0.3  # this probability, and any above it


def marked(chosen: int) -> dict[int, str]:
    """There is no room for every letter on an axis, so it has the chosen one and every fourth."""
    return {at: LETTERS[at] for at in [chosen, *(at for at in range(1, SIZE, 4) if abs(at - chosen) > 2)]}


def cell_of(pair: str) -> int:
    return LETTERS.index(pair[0]) * SIZE + LETTERS.index(pair[1])


@figure(
    cell=Value(0, SIZE * SIZE - 1, start=cell_of("to"), step=1),
    tour=[{"cell": cell_of(pair)} for pair in ("qu", "y•", "•b", "qz")],
)
def pair_table(cell: int) -> Scene:
    """A table with a row for each letter and a column for each letter that might follow it. Common pairs
    are shaded. Beside it are the likeliest letters to follow the chosen one."""
    row, column = divmod(cell, SIZE)
    first, second, times = LETTERS[row], LETTERS[column], int(PAIRS[row, column])
    across = Axis("next letter", -0.5, SIZE - 0.5, ticks=marked(column))
    down = Axis("letter", 0.5 - SIZE, 0.5, ticks={-at: letter for at, letter in marked(row).items()})
    plot = Plot(across, down, grid=False, height=1.4).image(SHARES, colour="model", most=STRONGEST)
    plot.rectangles(-0.5, -row - 0.5, SIZE - 0.5, -row + 0.5, colour="soft", opacity=0)
    plot.rectangles(column - 0.5, -row - 0.5, column + 0.5, -row + 0.5, colour="ink", opacity=0.25)
    plot.picker("Pair", COLUMNS, -ROWS, lambda cell: {"cell": cell}, cell, says=f"{first} then {second}")

    top = np.argsort(-PAIRS[row], kind="stable")[:6]
    across = Axis("", -0.6, 5.6, ticks={place: LETTERS[letter] for place, letter in enumerate(top)})
    up = Axis("", 0, 120, ticks=[0, 50, 100])
    bars = Plot(across, up, title=f"Likeliest after {first} (%)", height=0.8, width=0.8)
    percent = 100 * SHARES[row, top]
    bars.bars(range(6), percent, labels=[f"{each:.0f}" for each in percent])

    status = f"The pair “{first}{second}” turns up"
    if not row:
        status = f"A name starts with “{second}”" if column else "A name is empty"
    elif not column:
        status = f"A name ends with “{first}”"
    return Scene(
        [plot, bars],
        readouts={
            "count": Readout(times, colour="data"),
            "total": Readout(int(PAIRS[row].sum()), "row’s total"),
            "probability": Readout(100 * SHARES[row, column], decimals=1, unit="%", colour="model"),
        },
        status=f"{status} {'once' if times == 1 else f'{times:,} times'}.",
    )


STEPS = 150
LOWEST_LOSS = table_loss(np.log(PAIRS + 1e-12), PAIRS)


def square(probabilities: Array, title: str) -> Plot:
    plot = Plot(Axis("", 0, 1), Axis("", 0, 1), title=title, axes=False, equal=True)
    plot.image(probabilities, colour="model", most=STRONGEST)
    return plot.rectangles(0, 0, 1, 1, colour="soft", opacity=0)


class Descent(NamedTuple):
    scores: Array
    memory: dict[str, object]
    steps: int = 0


def step(descent: Descent) -> Changes:
    if descent.steps >= STEPS:
        return None
    slopes = gradient_of(table_loss)(descent.scores, PAIRS)
    scores, memory = adam(descent.scores, slopes, 0.08, descent.memory)
    return {"descent": Descent(scores, memory, descent.steps + 1)}


@figure(
    descent=Held(Descent(np.zeros((SIZE, SIZE)), {})),
    buttons=[Play(step, "Train", per_second=25), Reset()],
)
def learned_table(descent: Descent) -> Scene:
    """Two tables of pairs. One was filled in by counting. The other starts out even all over, and descent
    changes it until the two look the same."""
    learned = softmax(descent.scores)
    gap = 100 * np.abs(learned - SHARES).max()
    status = "Every score is 0, so every letter is as likely as any other."
    if descent.steps:
        status = f"No probability is more than {np.ceil(gap):.0f} in 100 from the counted one."
    return Scene(
        Together(square(learned, "By descent"), square(SHARES, "By counting")),
        readouts={
            "steps": descent.steps,
            "loss": Readout(table_loss(descent.scores, PAIRS), "descent’s loss", colour="model"),
            "counting": Readout(LOWEST_LOSS, "counting’s"),
        },
        status=status,
    )
