"""Imported once a worker has every part: puts back what the image leaves out."""

import functools
import importlib
import marshal
import sys
from contextlib import suppress
from pathlib import Path


@functools.cache
def restore() -> None:
    table = marshal.loads(Path(__file__).with_suffix(".marshal").read_bytes())
    for module, docstrings in table.items():
        for names, text in docstrings:
            # A name may since have been deleted, or bound to something written in C.
            with suppress(AttributeError, KeyError, TypeError):
                owner = sys.modules[module]
                for name in names:
                    owner = vars(owner)[name]
                owner = getattr(owner, "__func__", owner)
                owner.__doc__ = text
    for name in ("_add_newdocs", "_add_newdocs_scalars"):
        importlib.import_module(f"numpy._core.{name}")
