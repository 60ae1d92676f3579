"""Sampling: from probabilities to letters, and from letters to names."""

from collections.abc import Callable

import numpy as np
from figures.britain import ALPHABET, BRITAIN, LETTERS, pair_scores
from figures.name_lists import is_polite, written

from pycore import Array, softmax, uniform
from pycore.drawing import (
    Axis,
    Button,
    Changes,
    Held,
    LearnerFunction,
    Plot,
    Readout,
    Reset,
    Scene,
    Slider,
    Value,
    figure,
)
from pycore.language import END, invent, sample
from pycore.language.sampling import LONGEST

Word = tuple[int, ...]


def scores_after(word: Word) -> Array:
    scores: Array = pair_scores(np.array([word]))[0]
    return scores


def is_finished(word: Word) -> bool:
    return len(word) > LONGEST or END in word[1:] or not is_polite(ALPHABET.decode(word))


def take(word: Word, spin: float) -> Changes:
    """A finished name makes way for a new one."""
    return {"word": (END,) if is_finished(word) else (*word, sample(scores_after(word), 1, spin))}


def spin_again(spins: int) -> Changes:
    return {"spin": uniform(1, seed=spins)[0], "spins": spins + 1}


@figure(
    spin=Value(0, 1, start=0.14, step=0.002),
    word=Held((END,)),
    spins=Held(0),
    buttons=[Button("Spin", spin_again, glide=True), Button("Take it", take), Reset(keep=["spins"])],
    tour=["Take it", *["Spin", "Take it"] * 6],
)
def spinner(spin: float, word: Word) -> Scene:
    """A line from 0 to 1, cut into a piece for each letter that might come next. Likelier letters have
    longer pieces. The piece that holds the pointer gives the next letter of the name."""
    scores = scores_after(word)
    probabilities, chosen = softmax(scores), sample(scores, 1, spin)
    ends = np.cumsum(probabilities)
    starts = ends - probabilities
    wide = np.flatnonzero(probabilities > 0.035)

    plot = Plot(Axis("spin", 0, 1), Axis("", 0, 3, hidden=True), grid=False, height=0.55)
    colours = ["model" if letter == chosen else "soft" for letter in range(len(LETTERS))]
    plot.rectangles(starts, 0.7, ends, 1.9, colour=colours, opacity=0.2)
    plot.texts((starts + ends)[wide] / 2, 1.3, [LETTERS[letter] for letter in wide], bold=True)
    name = ALPHABET.decode(word)
    plot.text(" ".join(name) if is_polite(name) else "…", (0.5, 2.55), colour="model", bold=True)
    plot.segments(spin, 0.3, spin, 0.85, colour="model")
    says = f"{spin:.3f}, on {LETTERS[chosen]}"
    plot.handle("Pointer", (spin, 0.3), lambda x, y: {"spin": x}, along="x", step=0.01, says=says)

    if not is_polite(name):
        status = "That would not be allowed on a road sign. Press Take it to start over."
    elif is_finished(word):
        status = f"Welcome to {name.strip('•').title() or 'nowhere'}. Press Take it to start over."
    elif word[1:]:
        status = f"The line now shows what might follow “{name[-1]}”."
    else:
        status = "The line shows how names begin. Press Spin, and then press Take it to keep a letter."
    return Scene(
        plot,
        readouts={
            "spin": spin,
            "letter": Readout(LETTERS[chosen], "lands on", colour="model"),
            "probability": Readout(100 * probabilities[chosen], decimals=1, unit="%"),
        },
        status=status,
    )


AFTER_T = scores_after((LETTERS.index("t"),))
LIKELIEST = np.argsort(-AFTER_T, kind="stable")[:7]
TEMPERATURES = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4]


def after_t(shares: Array, title: str, height: float) -> Plot:
    """Bars for the seven likeliest letters, and one for all the rest."""
    percent = 100 * np.append(shares[LIKELIEST], np.delete(shares, LIKELIEST).sum())
    ticks = dict(enumerate([*(LETTERS[letter] for letter in LIKELIEST), "rest"]))
    plot = Plot(
        Axis("", -0.6, 7.6, ticks=ticks), Axis("", 0, 120, ticks=[0, 50, 100]), title=title, height=height
    )
    return plot.bars(range(8), percent, labels=[f"{each:.0f}" for each in percent])


@figure(
    temperature=Slider("temperature", stops=TEMPERATURES, start=1),
    seed=Held(0),
    buttons=[Button("More names", lambda seed: {"seed": seed + 1})],
    tour=[{"temperature": 0.5}, {"temperature": 0.1}, {"temperature": 4}, {"temperature": 1}, "More names"],
)
def temperature(temperature: float, seed: int) -> Scene:
    """The probabilities of what follows t, and eight names sampled from the table of pairs. A low temperature
    gives nearly everything to the likeliest letter. A high one evens the letters out."""
    names = BRITAIN.showable(invent(pair_scores, 9, temperature=temperature, seed=seed), 8)
    status = "At 1, the probabilities are the table’s own."
    if temperature != 1:
        status = "Cold: the favourites take more." if temperature < 1 else "Hot: rare letters get more turns."
    bars = after_t(softmax(AFTER_T / temperature), "What follows t (%)", 0.8)
    return Scene([bars, written(names, "Invented names", 4, 0.8)], status=status)


SPINS = (np.arange(25) + 0.5) / 25


@figure(
    sample=LearnerFunction(),
    temperature=Slider("temperature", stops=TEMPERATURES, start=0.75),
)
def your_sampler(sample: Callable[[Array, float, float], float], temperature: float) -> Scene:
    """Your function is given 25 evenly spread spins, and the bars show what it chooses to follow t. Then it
    invents names, one letter at a time."""
    strays = []

    def letter(scores: Array, temperature: float, spin: float) -> int:
        chosen = sample(scores, temperature, spin)
        if chosen in range(len(LETTERS)):
            return int(chosen)
        strays.append(chosen)
        return END

    chosen = [letter(AFTER_T, temperature, spin) for spin in SPINS.tolist()]
    bars = after_t(np.bincount(chosen, minlength=len(LETTERS)) / len(SPINS), "Your choices after t (%)", 0.6)
    names = BRITAIN.showable(invent(pair_scores, 4, temperature=temperature, sample=letter), 4)
    status = f"Your function chose {len(set(chosen))} different letters."
    if strays:
        status = f"Your function gave {strays[0]:.3g}. A class is a whole number from 0 to 26."
    elif set(chosen) == {END}:
        status = "Your function always chooses class 0, which ends the name."
    elif len(set(chosen)) == 1:
        status = "Your function chooses the same letter, whatever the spin."
    return Scene([bars, written(names, "Your names", 2, 0.3)], status=status)
