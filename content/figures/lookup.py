"""Attention with numbers small enough to follow: one query, then a whole word, then the word reordered."""

import numpy as np

from pycore import Array, noise, softmax
from pycore.drawing import Axis, Choice, Plot, Readout, Scene, Toggle, Value, figure
from pycore.language.transformer import masked, matches

NAMES = ["A", "B", "C"]
KEYS = np.array([[1, 0], [0, 1], [-1, -1]])
VALUES = np.array([10, 20, 60])
PERCENT = Axis("", 0, 120, ticks=[0, 50, 100])


def share_bars(shares: Array, names: list[str], title: str = "Share of attention (%)") -> Plot:
    across = Axis("", -0.6, len(names) - 0.4, ticks=dict(enumerate(names)))
    plot = Plot(across, PERCENT, title=title, height=0.75)
    return plot.bars(range(len(names)), 100 * shares, labels=[f"{100 * each:.0f}" for each in shares])


@figure(
    across=Value(-3, 3, start=2, step=0.1),
    up=Value(-3, 3, start=1, step=0.1),
    tour=[{"across": x, "up": y} for x, y in [(-1, 3), (-2, -2), (2, 2), (0, 0)]],
)
def lookup(across: float, up: float) -> Scene:
    """Three keys and a query, drawn as arrows. The key that the query points along gets most of the
    attention, and the blend moves towards that key's value. A longer query is more choosy."""
    scores = KEYS @ [across, up]
    shares = softmax(scores)
    plane = Plot(Axis("", -3.4, 3.4), Axis("", -3.4, 3.4), equal=True, height=1.3)
    for name, key in zip(NAMES, KEYS, strict=True):
        plane.arrow((0, 0), key, colour="data").label(f"key {name}", 1.1 * key, colour="data")
    plane.arrow((0, 0), (across, up), colour="model").label("query", (across, up), colour="model")
    plane.handle("Query", (across, up), lambda x, y: {"across": x, "up": y}, step=0.1)

    leaders = [name for name, share in zip(NAMES, shares, strict=True) if share > shares.max() - 0.02]
    status = f"{leaders[0]} matches best, so its value counts most."
    if len(leaders) > 1:
        status = (
            f"{' and '.join(leaders)} match about equally." if len(leaders) == 2 else "No key stands out."
        )
    readouts = {
        name: Readout(score, f"{name}’s score", decimals=1) for name, score in zip(NAMES, scores, strict=True)
    }
    return Scene(
        [
            plane,
            share_bars(shares, [f"{name} has {value}" for name, value in zip(NAMES, VALUES, strict=True)]),
        ],
        readouts=readouts | {"blend": Readout(shares @ VALUES, decimals=1, colour="model")},
        status=status,
    )


WORD = "•derby"
SIZE = len(WORD)
SCORES = matches(noise(2 * SIZE, seed=3).reshape(SIZE, 2), noise(2 * SIZE, seed=4).reshape(SIZE, 2))


@figure(
    mask=Toggle("Use the mask"),
    row=Value(0, SIZE - 1, start=2, step=1),
    tour=[{"row": 3}, {"mask": True}, {"row": 0}, {"row": 5}],
)
def peeking(mask: bool, row: int) -> Scene:
    """A table of shares for the name Derby, with a row for each query and a column for each key. Without
    the mask, each row gives a share to the letter that it must predict. With it, all later letters get 0."""
    shares = softmax(masked(SCORES) if mask else SCORES)
    across = Axis("key", -0.5, SIZE - 0.5, ticks=dict(enumerate(WORD)))
    down = Axis("query", 0.5 - SIZE, 0.5, ticks={-place: letter for place, letter in enumerate(WORD)})
    plot = Plot(across, down, title="Share of attention (%)", grid=False)
    plot.image(np.round(100 * shares), colour="model", most=40, numbers=True)
    plot.rectangles(-0.5, -row - 0.5, SIZE - 0.5, -row + 0.5, colour="ink", opacity=0)
    plot.picker("Row", 0, -np.arange(SIZE), lambda row: {"row": row}, row, says=WORD[row])

    status = "y must predict the end. There is nothing later to look at."
    if row < SIZE - 1:
        plot.rectangles(
            row + 0.56, -row - 0.42, row + 1.44, -row + 0.42, colour="right" if mask else "wrong", opacity=0
        )
        seen = (
            "the mask hides it" if mask else f"it gives {100 * shares[row, row + 1]:.0f}% to that very letter"
        )
        status = f"{WORD[row]} must predict {WORD[row + 1]}, and {seen}."
    return Scene(plot, status=status)


LETTER_NUMBERS = dict(zip("aelst", noise(10, seed=1).reshape(5, 2), strict=True))
POSITION_NUMBERS = noise(10, 0.8, seed=2).reshape(5, 2)


@figure(
    word=Choice("letters so far", ["stale", "slate", "altse"]),
    positions=Toggle("Add positions"),
    tour=[{"word": "slate"}, {"word": "altse"}, {"positions": True}, {"word": "slate"}, {"word": "stale"}],
)
def order(word: str, positions: bool) -> Scene:
    """What the last letter attends to, for the same letters in three orders. Without positions, each letter
    keeps its share wherever it stands, and the blend never changes. With them, each order has its own."""
    rows = np.array([LETTER_NUMBERS[letter] for letter in word]) + (POSITION_NUMBERS if positions else 0)
    shares = softmax(matches(rows, rows))[-1]
    first, second = shares @ rows
    return Scene(
        share_bars(shares, list(word), "What the last e attends to (%)"),
        readouts={
            "first": Readout(first, "blend’s first number", colour="model"),
            "second": Readout(second, "and its second", colour="model"),
        },
        status="Each order has a blend of its own." if positions else "Any order gives this same blend.",
    )
