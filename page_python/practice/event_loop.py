"""Runs coroutines to their end, for `await` at a cell's top level and for `asyncio.run`.

A cell holds its worker until it is done, so the browser's own event loop could never wake it. This loop
has timers and tasks, and no input or output.
"""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any

from page_python.practice.limits import NotInPageError


class _Clock:
    """Stands where an event loop has its selector."""

    def select(self, timeout: float | None) -> list[Any]:
        if timeout is None:
            raise NotInPageError("this waits for something that can never happen", "slip_await")
        time.sleep(timeout)
        return []


class _Loop(asyncio.BaseEventLoop):
    _selector = _Clock()

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


_loop: _Loop | None = None


def run(coroutine: Coroutine[Any, Any, Any], **options: Any) -> Any:
    """One loop serves every call, so that a task made on one line can be awaited on another."""
    global _loop
    _loop = _loop or _Loop()
    loop = _Loop() if _loop.is_running() else _loop
    outer = asyncio._get_running_loop()  # Pyodide has one running at all times
    task: Any = asyncio.current_task(outer) if outer else None
    if task:
        asyncio._leave_task(task.get_loop(), task)
    asyncio._set_running_loop(None)
    try:
        return loop.run_until_complete(coroutine)
    finally:
        asyncio._set_running_loop(outer)
        if task:
            asyncio._enter_task(task.get_loop(), task)
