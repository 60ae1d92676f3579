"""Words as numbers, and the examples that they give to a model of the next letter."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from pycore import checks
from pycore.checks import Array
from pycore.evaluation import Examples

END = 0  # the class that ends a word, and that stands before its first letter
PADDING = -1  # in y, a place beyond a word's end, where there is nothing to predict


def letters_of(word: str) -> list[str]:
    """The letters as a reader sees them: an accent or a vowel sign stays with the letter that carries it."""
    if word.isascii():
        return list(word)
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", word):
        if letters and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def spellings(words: Iterable[str]) -> list[Sequence[str]]:
    """Each word's letters. A plain word is its own spelling, which saves most of the time on a long list."""
    return [word if word.isascii() else letters_of(word) for word in words]


class Alphabet:
    """Numbers the letters that some words use, from 1. Class 0 is the end of a word, shown as a dot."""

    def __init__(self, words: Iterable[str]) -> None:
        used = sorted(set(chain(*spellings(words))))
        self.letters = ["•", *used]
        self._numbers = {letter: number for number, letter in enumerate(used, 1)}

    def __len__(self) -> int:
        return len(self.letters)

    def encode(self, word: str) -> list[int]:
        try:
            return [self._numbers[letter] for letter in letters_of(word)]
        except KeyError as missing:
            raise ValueError(f"{word!r} has the letter {missing}, which is not in this alphabet.") from None

    def decode(self, numbers: Iterable[int]) -> str:
        return "".join(self.letters[number] for number in numbers)

    def rows(self, words: Sequence[str]) -> Examples:
        """An example for each word. x holds a dot and its letters, and y what comes after each of those."""
        if isinstance(words, str) or not len(words):
            raise ValueError(f'words must be a list of one or more words, such as ["york"], not {words!r}.')
        spelled = spellings(words)
        try:
            coded = np.fromiter(map(self._numbers.__getitem__, chain(*spelled)), int)
        except KeyError:
            coded = np.concatenate([self.encode(word) for word in words])  # which names the word
        lengths = np.fromiter(map(len, spelled), int)[:, None]
        places = np.arange(lengths.max() + 1)
        y = np.where(places > lengths, PADDING, END)
        y[places < lengths] = coded
        x = np.full_like(y, END)
        x[:, 1:] = np.maximum(y[:, :-1], END)
        return Examples(x, y)

    def windows(self, words: Sequence[str], size: int) -> Examples:
        """An example for each letter and each end. y holds it, and x the `size` letters before it."""
        return windows_of(self.rows(words), checks.whole("size", size, least=1))


def windows_of(rows: Examples, size: int) -> Examples:
    """`Alphabet.windows`, for words that are in rows already."""
    x, y = rows
    padded, wanted = last_letters(x, x.shape[1] + size - 1), y != PADDING
    columns = [padded[:, first : first + x.shape[1]][wanted] for first in range(size)]
    return Examples(np.stack(columns, axis=1), y[wanted])


def last_letters(so_far: Array, size: int) -> Array:
    """The last `size` letters of each row. Dots fill the room before a word's start."""
    so_far = np.asarray(so_far)
    missing = size - so_far.shape[1]
    return np.hstack([np.full((len(so_far), missing), END), so_far]) if missing > 0 else so_far[:, -size:]
