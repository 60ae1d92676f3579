"""A small transformer learns a list of names, and invents more. Place names are from GeoNames (CC BY 4.0)."""

import unicodedata
from pathlib import Path

import numpy as np
from figures.inventing import SHOWN, STEPS, Run, more_names, train, untrained
from figures.name_lists import UnusableList

from pycore import Array
from pycore.drawing import (
    Axis,
    Button,
    Changes,
    Choice,
    Held,
    LearnerFunction,
    Play,
    Plot,
    Readout,
    Reset,
    Scene,
    TextBox,
    Value,
    figure,
)
from pycore.language import END, attention
from pycore.language.transformer import POSITIONS, Attention

COUNTRIES = {
    "Britain": "data/places-britain.txt",
    "Germany": "data/places-germany.txt",
    "Italy": "data/places-italy.txt",
    "Japan": "data/places-japan.txt",
}


def begin(source: str, pasted: str = "", attention: Attention = attention) -> Run | str:
    text = Path(COUNTRIES[source]).read_text("utf-8") if source in COUNTRIES else pasted
    try:
        return untrained(text, attention)
    except UnusableList as problem:
        return str(problem)


def loss_curve(run: Run | str, height: float) -> Plot:
    steps, losses = ([], []) if isinstance(run, str) else zip(*run.losses, strict=True)
    pairs = [] if isinstance(run, str) else [run.task.pairs]
    low, high = min([1.8, *losses, *pairs]), max([3.5, *losses, *pairs])
    up = Axis("", np.floor(2 * low) / 2, np.ceil(2 * high) / 2)
    plot = Plot(Axis("", 0, STEPS), up, title="Held-out loss, step by step", height=height)
    for level in pairs:
        plot.rule(y=level, label="counting pairs")
    return plot.path(steps, losses).points(steps[-1:], losses[-1:], colour="model")


def attended(run: Run, word: list[int]) -> Array:
    return run.task.model.shares(run.step.w, np.array([END, *word]))


def attention_in_words(letters: list[str], place: int, shares: Array) -> str:
    most = [each for each in np.argsort(-shares, kind="stable")[:2] if shares[each] >= 0.005]
    # U+200E keeps the sentence in order when the letters run from right to left.
    name, *letters = [
        f"\u200e{each}\u200e" if is_leftward(each) else each for each in ("".join(letters[1:]), *letters)
    ]
    heard = ", ".join(f"{letters[each]} {100 * min(shares[each], 9.99):.0f}%" for each in most)
    return f"{name}: {letters[place]} attends to {heard or 'nothing'}"


def is_leftward(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def name_board(run: Run | str, pointed: int, lines: int) -> Plot:
    """A cell for each letter. `pointed` counts cells along the rows, with POSITIONS to a row."""
    across, down = Axis("", -0.6, POSITIONS + 2.2), Axis("", -lines - 0.7, 0.5)
    board = Plot(across, down, title="Invented names", axes=False, height=0.15 * (lines + 1))
    if isinstance(run, str):
        return board
    if not run.invented:
        return board.note("Every name came out empty, or unfit to show.")
    alphabet, words = run.task.names.alphabet, run.invented[:lines]
    spelled = [[alphabet.letters[letter] for letter in (END, *word)] for word in words]
    cells = [(row, place) for row, letters in enumerate(spelled) for place in range(len(letters))]
    rows, places = np.array(cells).T
    leftward = is_leftward(alphabet.letters[len(alphabet) // 2])
    columns = POSITIONS + 1.6 - np.arange(POSITIONS + 2) if leftward else np.arange(POSITIONS + 2)

    row = min(pointed // POSITIONS, len(words) - 1)
    place = min(pointed % POSITIONS, len(words[row]))
    shares = np.abs(attended(run, words[row])[place])
    left, right = sorted(columns[[0, len(words[row])]])
    top, bottom = 0.45 - row, -0.45 - row
    shading = [shares[::-1] if leftward else shares]
    board.image(shading, x=(left - 0.5, right + 0.5), y=(bottom, top), colour="model", opacity=0.45)
    board.rectangles(columns[place] - 0.5, bottom, columns[place] + 0.5, top, colour="ink", opacity=0)
    board.texts(columns[places], -rows, [letter for letters in spelled for letter in letters], bold=True)

    copies = np.flatnonzero([alphabet.decode(word) in run.task.known for word in words])
    beyond = columns[[len(words[each]) + 2 for each in copies]]
    board.texts(beyond, -copies, ["copy"] * len(copies), colour="accent")

    def point_at(index: int) -> Changes:
        return {"pointed": rows[index] * POSITIONS + places[index]}

    sentence = attention_in_words(spelled[row], place, shares)
    board.texts(-0.5, -lines - 0.15, [sentence], align="left", colour="soft")
    says = sentence + (". This name is a copy." if row in copies else "")
    return board.picker("Letter", columns[places], -rows, point_at, cells.index((row, place)), says=says)


def story(run: Run) -> str:
    names, steps, loss = run.task.names, run.step.number, run.losses[-1][1]
    if run.blew_up:
        return "The numbers grew too large to hold, so training has stopped."
    if not steps:
        left_out = f" ({names.left_out:,} left out as too long)" if names.left_out else ""
        return f"Random weights, and {len(names.training):,} names to learn{left_out}. Press Train."
    if run.losses[-1][0] < STEPS:
        return f"It is {'ahead of' if loss < run.task.pairs else 'still behind'} counting pairs."
    if loss > min(each for _, each in run.losses) + 0.1:
        return "The held-out loss has risen again: it is overfitting. A longer list would help."
    if loss > run.task.pairs:
        return "Trained, but it does no better than counting pairs."
    return f"Trained. Its loss is {run.task.pairs - loss:.2f} below counting pairs. Point at a letter."


def scene(run: Run | str, plots: list[Plot], status: str) -> Scene:
    steps, held_out, pairs = (
        ("—",) * 3 if isinstance(run, str) else (run.step.number, run.losses[-1][1], run.task.pairs)
    )
    return Scene(
        plots,
        readouts={
            "steps": steps,
            "held_out": Readout(held_out, "held-out loss", colour="model"),
            "pairs": Readout(pairs, "counting pairs"),
        },
        status=status,
    )


POINTED = Value(0, SHOWN * POSITIONS - 1, start=4, step=1)
TRAIN, MORE = Play(train, "Train", per_second=None), Button("More names", more_names)


@figure(
    source=Choice("names from", [*COUNTRIES, "Yours"]),
    pasted=TextBox("Your names, one on each line", when=("source", "Yours")),
    pointed=POINTED,
    run=Held(lambda source, pasted: begin(source, pasted)),
    buttons=[TRAIN, MORE, Reset(keep=["source"])],
    tour=["Train", {"pointed": 2 * POSITIONS + 5}, "More names", {"source": "Japan"}, "Train"],
)
def inventor(run: Run | str, pointed: int) -> Scene:
    """A transformer trains on place names. Its held-out loss falls well below that of counting pairs, and
    its names turn from jumbles into likely places. Shading shows what one letter attends to."""
    status = run if isinstance(run, str) else story(run)
    return scene(run, [loss_curve(run, 0.78), name_board(run, pointed, SHOWN)], status)


@figure(
    attention=LearnerFunction(lambda queries, keys, values: values.shape, compare=False),
    pointed=POINTED,
    run=Held(lambda attention: begin("Britain", attention=attention)),
    buttons=[TRAIN, MORE, Reset()],
    tour=["Train", "More names"],
)
def your_inventor(run: Run, pointed: int) -> Scene:
    """The same transformer, with your attention inside it. It trains on British place names, and shading
    shows what one letter of an invented name attends to."""
    shares = attended(run, run.task.names.alphabet.encode("derby"))
    status = story(run)
    if np.abs(np.triu(shares, 1)).max() > 1e-9:
        status = "Your letters attend to later ones. They can see the answer, so do not trust this loss."
    elif not np.allclose(shares.sum(axis=1), 1):
        status = "Your shares do not add up to 1, so each blend is not an average."
    elif np.allclose(shares, np.eye(len(shares))):
        status = "Each letter attends only to itself. How far can it get like that?"
    return scene(run, [loss_curve(run, 0.5), name_board(run, pointed, 4)], status)
