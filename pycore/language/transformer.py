"""Attention, and the smallest transformer: one block, with one head."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

from collections.abc import Callable
from typing import Any

import numpy as np

from pycore import checks
from pycore.checks import Array
from pycore.language.letters import PADDING
from pycore.language.sampling import LONGEST
from pycore.language.tables import Tables, layer, random_tables, size_of
from pycore.layers import relu, softmax
from pycore.models import Model
from pycore.network import softmax_loss

Attention = Callable[[Array, Array, Array], Array]
POSITIONS = LONGEST + 1


def matches(queries: Array, keys: Array) -> Array:
    """How well each query (a row) fits each key (a column)."""
    return queries @ keys.mT / np.sqrt(keys.shape[-1])


def masked(scores: Array) -> Array:
    """A later position gets a score so low that softmax gives it nothing."""
    return np.where(np.tri(scores.shape[-1]), scores, -np.inf)


def attention(queries: Array, keys: Array, values: Array) -> Array:
    """Each position's blend of the values up to its own. Each table has a row for each position."""
    return softmax(masked(matches(queries, keys))) @ values


def embed(w: Tables, x: Array) -> Array:
    """What each letter is, plus where it stands."""
    return w["letters"][x] + w["positions"][: x.shape[-1]]


def gather(w: Tables, h: Array, attention: Attention) -> Array:
    """Stage 1: each position listens to the ones up to it."""
    queries = h @ w["queries"]
    keys = h @ w["keys"]
    values = h @ w["values"]
    return h + attention(queries, keys, values)


def work_on(w: Tables, h: Array) -> Array:
    """Stage 2: each position works alone on what it has."""
    hidden = relu(h @ w["hidden"] + w["biases"])
    return h + hidden @ w["back"]


class Transformer(Model):
    """Trains on `Alphabet.rows`. Each position holds `width` numbers, and `attention` may be your own."""

    def __init__(
        self, classes: int, width: int = 24, units: int = 64, attention: Attention = attention
    ) -> None:
        for name, number in {"classes": classes, "width": width, "units": units}.items():
            checks.whole(name, number, least=1)
        self.attention = attention
        self._plan = {
            "letters": (classes, width, 0.5),
            "positions": (POSITIONS, width, 0.5),
            "queries": layer(width, width),
            "keys": layer(width, width),
            "values": layer(width, width),
            "hidden": layer(width, units),
            "biases": (1, units, 0.1),
            "back": layer(units, width, gain=0.5),
            "scores": layer(width, classes, gain=0.1),
        }
        self.parameters = size_of(self._plan)
        super().__init__(lambda w, x: softmax(self.scores(w, x)), self._log_loss)

    def start(self, seed: int = 0) -> Tables:
        return random_tables(self._plan, seed)

    def scores(self, w: Tables, x: Array, wanted: Any = slice(None)) -> Array:
        """A score for each letter that might come next, at every position of every word or those `wanted`."""
        if x.ndim != 2 or x.shape[1] > POSITIONS:
            raise ValueError(
                f"x needs a row for each word, of a dot and up to {LONGEST} letters, "
                f"but it is {checks.describe(x)}."
            )
        h = gather(w, embed(w, x), self.attention)
        return work_on(w, h[wanted]) @ w["scores"]

    def next_scores(self, w: Tables, so_far: Array) -> Array:
        return self.scores(w, so_far, np.s_[:, -1])

    def shares(self, w: Tables, word: Array) -> Array:
        """For one row of letters: how much each position (a row) attends to each other (a column)."""
        h = embed(w, np.array([word]))
        # With these values, a position's blend is its list of shares, whoever wrote the attention.
        values = np.eye(len(word))[None]
        return self.attention(h @ w["queries"], h @ w["keys"], values)[0]

    def _log_loss(self, w: Tables, x: Array, y: Array) -> float:
        longest = np.count_nonzero((y != PADDING).any(axis=0))
        x, y = x[:, :longest], y[:, :longest]
        return softmax_loss(self.scores(w, x, y != PADDING), y[y != PADDING])
