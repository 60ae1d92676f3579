"""Modules that a lesson's own code gets in a form that suits the page. Libraries get the real ones."""

import builtins
import functools
import importlib
import inspect
from types import ModuleType
from typing import Any

PROVIDED = "IPython"
"""A package that lessons can import though the site does not carry it."""


def lessons_import(
    name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    if level == 0 and name in ("IPython", "IPython.display", "IPython.core.display"):
        return _ipython().display if fromlist and name != "IPython" else _ipython()
    if level == 0 and name in _ADAPTED:
        return _ADAPTED[name]()
    if name.partition(".")[0] == PROVIDED:
        raise ImportError(f"of {PROVIDED}, a page has only {PROVIDED}.display")
    return builtins.__import__(name, scope, local, fromlist, level)


def _copy_of(name: str, **changes: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(vars(importlib.import_module(name)), **changes)
    return module


@functools.cache
def _ipython() -> ModuleType:
    module = ModuleType(PROVIDED)
    vars(module)["display"] = importlib.import_module("page_python.practice.ipython_display")
    return module


@functools.cache
def _asyncio() -> ModuleType:
    return _copy_of("asyncio", run=importlib.import_module("page_python.practice.event_loop").run)


@functools.cache
def _functools() -> ModuleType:
    """With the caches that functools has written in Python, which it normally replaces with C ones.

    Each call through C takes some of the browser's small stack, and running out of that is a crash.
    """

    def without_c(name: str, *arguments: Any) -> Any:
        if name == "_functools":
            raise ImportError(name)
        return builtins.__import__(name, *arguments)

    pure: dict[str, Any] = {
        "__name__": "functools",
        "__builtins__": vars(builtins) | {"__import__": without_c},
    }
    exec(inspect.getsource(functools), pure)
    return _copy_of("functools", cache=pure["cache"], lru_cache=pure["lru_cache"])


_ADAPTED = {"asyncio": _asyncio, "functools": _functools}
