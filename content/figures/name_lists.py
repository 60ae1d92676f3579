"""Lists of names to learn from, and a way to show invented ones. See data/README.md for the sources."""

import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pycore import shuffled
from pycore.drawing import Axis, Plot
from pycore.language import Alphabet, letters_of
from pycore.language.sampling import LONGEST

FEWEST_NAMES, MOST_NAMES, MOST_LETTERS = 30, 10_000, 2_000

# The file's letters are moved 13 places along the alphabet, so that nobody reads it by accident.
_ROT13 = {ord("a") + place: ord("a") + (place + 13) % 26 for place in range(26)}
_BLOCKED = frozenset(Path("data/blocked-words.txt").read_text("utf-8").translate(_ROT13).split())


def is_polite(name: str) -> bool:
    """Whether no blocked word hides anywhere in it."""
    pieces = [name[start:end] for end in range(len(name) + 1) for start in range(end - 1)]
    return _BLOCKED.isdisjoint(pieces)


class NameList(NamedTuple):
    alphabet: Alphabet
    training: list[str]
    held_out: list[str]
    left_out: int  # how many were too long

    def can_show(self, word: Sequence[int]) -> bool:
        return bool(word) and is_polite(self.alphabet.decode(word))

    def showable(self, words: Iterable[Sequence[int]], most: int) -> list[str]:
        """The first few invented names that are neither empty nor rude."""
        return [self.alphabet.decode(word) for word in words if self.can_show(word)][:most]


class UnusableList(ValueError):
    """Its message is for the reader."""


def name_list(text: str) -> NameList:
    """Names on lines of their own, or parted by commas, semicolons or tabs. A tenth are held out."""
    text = unicodedata.normalize("NFC", text.lower())
    for mark in "\r\t,;，、،；":
        text = text.replace(mark, "\n")
    pieces = text.split("\n")
    given = {piece if piece.isalpha() else " ".join(piece.split()).strip('" \ufeff') for piece in pieces} - {
        ""
    }
    if not given:
        raise UnusableList(f"Paste {FEWEST_NAMES} names or more, in any alphabet. They stay on your device.")
    if len(given) > MOST_NAMES:
        raise UnusableList(
            f"That list is too long. It has {len(given):,} names, and {MOST_NAMES:,} is the most."
        )
    names = sorted([name for name in given if len(name) <= LONGEST or len(letters_of(name)) <= LONGEST])
    if len(names) < FEWEST_NAMES:
        wanted = f"{FEWEST_NAMES} different names of up to {LONGEST} letters"
        raise UnusableList(f"That list is too short. It needs {wanted}, and has {len(names)}.")
    alphabet = Alphabet(names)
    if len(alphabet.letters[1:]) > MOST_LETTERS:
        raise UnusableList(f"That list has over {MOST_LETTERS:,} different letters. Try a part of it.")
    names, tenth = [names[place] for place in shuffled(len(names)).tolist()], len(names) // 10
    return NameList(alphabet, names[tenth:], names[:tenth], len(given) - len(names))


def written(names: Sequence[str], title: str, rows: int, height: float = 1) -> Plot:
    """Names in two columns."""
    page = Plot(Axis("", 0, 2), Axis("", 0.5 - rows, 0.5), title=title, axes=False, height=height)
    places = range(len(names))
    across, down = [0.05 + place // rows for place in places], [-(place % rows) for place in places]
    return page.texts(across, down, names, align="left", colour="model", bold=True)
