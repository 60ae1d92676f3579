"""Rows that may sum up the others, such as Total or Avg, and so may not be examples."""

import math
import re
from collections import Counter

import numpy as np

from page_python.tables.rows import Row
from pycore.checks import Array

_STATISTIC = (
    r"(?:grand |sub-?)?totals?|sum|average|avg|mean|median|count|variance|std|"
    r"st(?:an)?d(?:ard)?\.? ?dev(?:iation)?|st\.? ?dev(?:\.?[ps])?|"
    r"summe|gesamt\w*|mittelwert|durchschnitt|anzahl|totale|totaal|somme|moyenne|suma|promedio|gemiddelde|"
    r"итого|всего|среднее|合計|合计|总计|平均"
)
_IS_STATISTIC = re.compile(_STATISTIC)
_HAS_STATISTIC = re.compile(rf"\b(?:{_STATISTIC})\b")
# Each of these is also a name, or something else that an ordinary row may be called.
_SHORT_FORMS = frozenset(["min", "max", "minimum", "maximum", "range", "mode", "sd", "se", "var", "n"])


def labelled_summaries(rows: list[Row]) -> dict[int, bool]:
    """The places of rows with such a label, and for each whether it is surely no example.

    Total is sure. "Class average" and "Total Recall" are sure only at the foot of the table, and Max only
    there and beside a sure one. An Average that several rows share may be a rating.
    """
    firsts = [row.cells[0] or next(filter(None, row.cells)) for row in rows]
    tidied = {first: first.strip(" :.").lower() for first in set(firsts) if not first[-1].isdigit()}
    found = {
        first for first, label in tidied.items() if label in _SHORT_FORMS or _HAS_STATISTIC.search(label)
    }
    labels = {place: tidied[first] for place, first in enumerate(firsts) if first in found}
    uses = Counter(labels.values())
    foot = len(rows)
    while foot - 1 in labels:
        foot -= 1
    has_statistics = any(label not in _SHORT_FORMS for place, label in labels.items() if place >= foot)
    has_statistics |= len({labels[place] for place in range(foot, len(rows))}) > 1
    return {
        place: not (label == "average" and uses[label] > 1)
        and (bool(_IS_STATISTIC.fullmatch(label)) or (place >= foot and has_statistics))
        for place, label in labels.items()
        if label not in _SHORT_FORMS or place >= foot
    }


def ends_with_a_summary(columns: list[Array]) -> bool:
    """Whether the last row is the sum of the others, as after AutoSum, or their mean. It may be chance."""
    filled = [column[~np.isnan(column)] for column in columns if len(column) and not np.isnan(column[-1])]
    if len(filled) < 2 or any(np.count_nonzero(c[:-1]) < 3 or c.min() == c.max() for c in filled):
        return False
    with np.errstate(all="ignore"):
        return any(all(math.isclose(c[-1], way(c[:-1])) for c in filled) for way in (np.sum, np.mean))
