"""Writing with a model: choose a letter by chance, add it to the word, and ask again."""

from collections.abc import Callable

import numpy as np

from pycore import checks
from pycore.chance import uniform
from pycore.checks import Array
from pycore.language.letters import END
from pycore.layers import softmax

LONGEST = 15


def sample(scores: Array, temperature: float, spin: float) -> int:
    """The class whose share of the line from 0 to 1 holds `spin`."""
    return int(_sample_each(np.asarray(scores), temperature, np.asarray(spin)))


def _sample_each(scores: Array, temperature: float, spins: Array) -> Array:
    edges = softmax(scores / temperature).cumsum(axis=-1)
    chosen: Array = (edges[..., :-1] <= spins[..., None]).sum(axis=-1)
    return chosen


_PLAIN_SAMPLE = sample


def invent(
    next_scores: Callable[[Array], Array],
    count: int,
    *,
    temperature: float = 1,
    seed: int = 0,
    sample: Callable[[Array, float, float], int] = sample,
) -> list[list[int]]:
    """`count` words, as numbers. `next_scores` takes rows of letters so far, and scores what follows each."""
    if checks.number("temperature", temperature) <= 0:
        raise ValueError(f"temperature must be more than 0, not {temperature}.")
    spins = uniform(checks.whole("count", count) * LONGEST, seed=seed).reshape(count, LONGEST)
    words = [[END] for _ in range(count)]
    unfinished = list(range(count))
    for place in range(LONGEST):
        if not unfinished:
            break
        all_scores = next_scores(np.array([words[row] for row in unfinished]))
        if sample is _PLAIN_SAMPLE:
            chosen = _sample_each(np.asarray(all_scores), temperature, spins[unfinished, place]).tolist()
        else:
            rows = zip(all_scores, spins[unfinished, place].tolist(), strict=True)
            chosen = [sample(scores, temperature, spin) for scores, spin in rows]
        for row, letter in zip(unfinished, chosen, strict=True):
            words[row].append(letter)
        unfinished = [row for row in unfinished if words[row][-1] != END]
    return [[letter for letter in word if letter != END] for word in words]
