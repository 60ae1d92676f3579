"""The names of characters are a part of their own. Until it is here, nothing can reach its tables."""

import unicodedata
from collections.abc import Callable
from typing import Any

PART = "unicodedata.lookup"
# The last is how `\N{...}` and the error handler "namereplace" get at them.
_READERS = ("lookup", "name", "ucd_3_2_0", "_ucnhash_CAPI")

_hidden: dict[str, Any] = {}


def hide(not_downloaded: Callable[[str], BaseException]) -> None:
    def missing_attribute(name: str) -> None:
        if name in _READERS:
            raise not_downloaded(PART)
        raise AttributeError(f"module 'unicodedata' has no attribute {name!r}")

    _hidden.update({name: vars(unicodedata).pop(name) for name in _READERS})
    vars(unicodedata)["__getattr__"] = missing_attribute


def reveal() -> None:
    vars(unicodedata).update(_hidden)
    vars(unicodedata).pop("__getattr__", None)
