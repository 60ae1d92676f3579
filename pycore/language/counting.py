"""The simplest language model: count what followed what."""

import numpy as np

from pycore.checks import Array
from pycore.language.letters import last_letters
from pycore.layers import softmax
from pycore.network import softmax_loss

MOST_CELLS = 20_000_000


def count(x: Array, y: Array, classes: int) -> Array:
    """How often each letter followed each window. For pairs, counts[a, b] is how often b followed a."""
    axes = x.shape[1] + 1
    if classes**axes > MOST_CELLS:
        raise ValueError(f"That table would have {classes**axes:,} cells. Use a shorter window.")
    counts = np.zeros((classes,) * axes, dtype=np.int32)
    np.add.at(counts, (*x.T, y), 1)
    return counts


def counted_scores(counts: Array, so_far: Array) -> Array:
    """Scores whose softmax is each letter's share of the counts, plus 1 so that nothing is ruled out."""
    window = last_letters(so_far, counts.ndim - 1)
    scores: Array = np.log(counts[tuple(window.T)] + 1.0)
    return scores


def counting_loss(counts: Array, x: Array, y: Array) -> float:
    """The log loss of predicting by the counts."""
    return softmax_loss(counted_scores(counts, x), y)


def table_loss(table: Array, counts: Array) -> float:
    """The log loss of a table of scores on the counted pairs: each surprise, as often as it came."""
    surprise = -np.log(softmax(table))
    loss: float = (counts * surprise).sum() / counts.sum()
    return loss
