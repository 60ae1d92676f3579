"""British place names, from GeoNames (CC BY 4.0), and how often each letter follows each other in them."""

from pathlib import Path

from figures.name_lists import name_list

from pycore import Array
from pycore.language import count, counted_scores
from pycore.language.letters import windows_of

BRITAIN = name_list(Path("data/places-britain.txt").read_text("utf-8"))
ALPHABET, TRAINING, HELD_OUT = BRITAIN.alphabet, BRITAIN.training, BRITAIN.held_out
LETTERS = ALPHABET.letters
TRAINING_ROWS = ALPHABET.rows(TRAINING)
PAIRS = count(*windows_of(TRAINING_ROWS, 1), len(ALPHABET))


def pair_scores(so_far: Array) -> Array:
    return counted_scores(PAIRS, so_far)
