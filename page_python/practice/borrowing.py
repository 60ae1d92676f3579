"""Notices pycore's functions at work, whatever name they were called by."""

import contextlib
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any, TypeAlias

Returns: TypeAlias = dict[tuple[str, str], Any]
"""The last value that each function returned, by its module and name."""


@contextlib.contextmanager
def watching_pycore(returns: Returns) -> Iterator[None]:
    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        module = str(frame.f_globals.get("__name__"))
        if module.startswith("pycore.") and not module.startswith("pycore.checks"):
            frame.f_trace_lines = False
            return on_return
        return None

    def on_return(frame: FrameType, event: str, value: Any) -> Any:
        if event == "return":
            returns[frame.f_globals["__name__"], frame.f_code.co_name] = value
        return on_return

    outer = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(outer)
