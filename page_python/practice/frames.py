"""A pandas DataFrame or Series as an answer. pandas is never imported here, since most pages lack it."""

import math
import sys
from dataclasses import dataclass, field
from typing import Any

_MAX_ROWS = 10
_MAX_COLUMNS = 8


@dataclass
class Labelled:
    columns: list[Any] | None
    """None for a Series."""
    index: list[Any]
    values: list[Any]
    original: Any = field(compare=False)

    def text(self) -> str:
        width = {} if self.columns is None else {"max_cols": _MAX_COLUMNS}
        return str(self.original.to_string(max_rows=_MAX_ROWS, **width))

    @property
    def is_plain_list(self) -> bool:
        """Whether its labels say no more than a list's positions do."""
        return self.columns is None and self.index == list(range(len(self.index)))


def is_pandas(value: Any, *kinds: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and any(isinstance(value, getattr(pandas, kind, ())) for kind in kinds)


def labelled(value: Any) -> Labelled:
    """Every kind of missing value becomes NaN. Types, and the names of a Series or an index, are dropped."""
    values = value.to_numpy(dtype=object, copy=True)
    values[value.isna().to_numpy(dtype=bool)] = math.nan
    columns = None if is_pandas(value, "Series") else list(value.columns)
    return Labelled(columns, list(value.index), values.tolist(), value.copy())
