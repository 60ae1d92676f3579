"""A table's columns, and the rules for what each is at first. The reader can see and undo each."""

import unicodedata
from collections import Counter
from functools import cached_property, lru_cache

import numpy as np

from page_python.playground.wording import PlaygroundProblem
from page_python.tables.account import column_name
from page_python.tables.columns import read_columns, read_words
from page_python.tables.rows import Row
from page_python.tables.table import Column, read_layout
from pycore import Array
from pycore.tabular.inputs import gaps_in

NUMBER, CATEGORY, EXACT = "number", "category", "exact"
MOST_CLASSES = 50
_MOST_NUMBERED_CLASSES = 10
_ROWS_FOR_A_CLASS = 5


def _usual_spellings(words: Array) -> dict[str, str]:
    """Words that differ only in capitals, Unicode form or a last full stop go by the commonest of them."""
    usual: dict[str, str] = {}
    spellings = {
        word: usual.setdefault(unicodedata.normalize("NFKC", word).casefold().removesuffix("."), word)
        for word, _ in Counter(filter(None, words)).most_common()
    }
    return {word: spelling for word, spelling in spellings.items() if word != spelling}


class Field:
    """One column, with its values in the rows that are used."""

    def __init__(self, name: str, column: Column, values: Array, rows: list[Row]) -> None:
        self.name, self.column, self._rows = name, column, rows
        self.respelt = {} if column.holds_numbers else _usual_spellings(values)
        """The words that count as another, unless the reader asks for the exact text."""
        if self.respelt:
            values = np.array([self.respelt.get(word, word) for word in values], dtype=object)
        self._values = values
        self.kinds = [NUMBER, CATEGORY] if column.holds_numbers else [CATEGORY, *[EXACT] * bool(self.respelt)]
        self._known = values[~gaps_in(values)]
        self.distinct = len(set(self._known.tolist()))

    def values(self, kind: str) -> Array:
        return self._values if kind == self.kinds[0] else self._words

    @cached_property
    def _words(self) -> Array:
        return read_words(self._rows, self.column)

    @property
    def kind_as_target(self) -> str:
        """A few whole numbers, each of which comes up often, stand for classes."""
        is_few = self.distinct <= min(_MOST_NUMBERED_CLASSES, len(self._known) / _ROWS_FOR_A_CLASS)
        return NUMBER if self.column.holds_numbers and not (is_few and self._is_whole) else CATEGORY

    @property
    def _is_whole(self) -> bool:
        return bool((self._known % 1 == 0).all())

    @cached_property
    def objection(self) -> str:
        """Why it is no input at first, if there is a reason."""
        if self.distinct <= 1 and len(self._known) in (0, len(self._values)):
            return "constant"
        if self.column.is_label:
            return "label"
        if not self.column.holds_numbers:
            return "unique" if 2 * self.distinct > len(self._values) else ""
        counts_rows = len(self._known) == len(self._values) and (np.diff(self._known) == 1).all()
        return "counter" if counts_rows else ""

    @property
    def suits_target(self) -> bool:
        """A column that is mostly empty is more likely to hold remarks than answers."""
        fits = self.column.holds_numbers or self.distinct <= MOST_CLASSES
        return fits and self.distinct > 1 and not self.objection and 2 * len(self._known) > len(self._values)


class Sheet:
    def __init__(
        self,
        text: str,
        unnamed: str,
        has_header: bool | None,
        decimal: str | None,
        use_row: tuple[tuple[str, bool], ...],
    ) -> None:
        self.table = table = read_layout(text, has_header=has_header)
        if not table.sample:
            raise PlaygroundProblem("no_rows")
        if len(table.columns) < 2:
            raise PlaygroundProblem("one_column")
        self.contents = read_columns(table, table.columns, decimal=decimal, use_row=dict(use_row))
        self.fields: dict[str, Field] = {}
        for column, values in zip(table.columns, self.contents.values, strict=True):
            name = column_name(column, unnamed)
            while name in self.fields:
                name = f"{name} ({column.index + 1})"
            self.fields[name] = Field(name, column, values, self.contents.rows)

    @property
    def first_target(self) -> Field:
        """The last column that could be predicted."""
        *_, last = fields = self.fields.values()
        return next((each for each in reversed(fields) if each.suits_target), last)

    def first_inputs(self, target: Field) -> set[str]:
        """Those with no objection. If there are none, one that counts 1, 2, 3 may well be a day or a dose."""
        others = [each for each in self.fields.values() if each is not target]
        sound = {each.name for each in others if not each.objection}
        return sound or {each.name for each in others if each.objection == "counter"}


# Reading is slow, and most choices leave it as it was.
read_sheet = lru_cache(maxsize=1)(Sheet)
