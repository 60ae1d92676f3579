"""Models that predict the next letter of a word. Only the pages that import this package download it.

letters.py      words as numbers, and the examples that they give
counting.py     a table of what followed what
window.py       a network that reads the embeddings of the last few letters
transformer.py  attention, and one transformer block
sampling.py     from any of these, new words
tables.py       random weights to start from
"""

from pycore.language.counting import count, counted_scores, counting_loss, table_loss
from pycore.language.letters import END, Alphabet, letters_of
from pycore.language.sampling import invent, sample
from pycore.language.transformer import Transformer, attention
from pycore.language.window import Window

__all__ = [
    "END",
    "Alphabet",
    "Transformer",
    "Window",
    "attention",
    "count",
    "counted_scores",
    "counting_loss",
    "invent",
    "letters_of",
    "sample",
    "table_loss",
]
