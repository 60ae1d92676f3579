"""Runs in the Jupyter kernel of a downloaded lesson, so that its cells behave as they do in the page.

Colab ignores tags. So a comment on the first line marks a cell as an exercise, as one that may
fail, or as one to skip. Without this module, or without the comment, it is an ordinary cell.
"""

import contextlib
import copy
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from page_python.practice.randomness import Seeding, restore, rewound

_installed = contextlib.ExitStack()


def start(shell: Any, setup_file: str, *, exercise: str, may_fail: str, skipped: str) -> None:
    """`shell` is IPython's, and the last three are the comments. A second call replaces the first."""
    _installed.close()
    lesson = _Lesson(shell, exercise, may_fail, skipped)
    lesson.run_setup(setup_file)
    shell.input_transformers_cleanup.insert(0, lesson.transform)
    _installed.callback(shell.input_transformers_cleanup.remove, lesson.transform)
    for event, listener in (("pre_run_cell", lesson.before_cell), ("post_run_cell", lesson.after_cell)):
        shell.events.register(event, listener)
        _installed.callback(shell.events.unregister, event, listener)


class _Lesson:
    def __init__(self, shell: Any, exercise: str, may_fail: str, skipped: str) -> None:
        self._shell, self._exercise, self._may_fail, self._skipped = shell, exercise, may_fail, skipped
        self._seeding = Seeding()
        self._given: dict[str, Any] = {}
        self._during_cell = contextlib.ExitStack()

    def run_setup(self, file: str) -> None:
        if np.lib.NumpyVersion(np.__version__) >= "2.0.0":
            np.set_printoptions(legacy="1.25")  # 3.5, where NumPy would write np.float64(3.5)
        names = self._shell.user_ns
        code = compile(self._shell.transform_cell(Path(file).read_text("utf-8")), file, "exec")
        # Run all may have been pressed before, and an exercise must not see what the cells left then.
        ipythons = {name: names[name] for name in self._shell.user_ns_hidden if name in names}
        earlier = dict(names)
        _replace(names, ipythons)
        try:
            with self._seeding.applied(), contextlib.redirect_stdout(io.StringIO()):
                exec(code, names)
            self._given = self._copied(names)
        finally:
            names.update(earlier | names)
        restore(self._seeding.used)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    def transform(self, lines: list[str]) -> list[str]:
        first = "".join(lines[:1]).strip()
        if first == self._skipped:
            return ["\n"]
        # A cell magic works only on the first line.
        is_in_the_way = first in (self._exercise, self._may_fail) and "".join(lines[1:2]).startswith("%%")
        return lines[1:] if is_in_the_way else lines

    def before_cell(self, info: Any) -> None:
        if _first_line(info) in (self._exercise, self._may_fail):
            self._during_cell.enter_context(self._errors_as_text())
        if _first_line(info) == self._exercise:
            self._during_cell.enter_context(self._apart_from_the_cells())

    def after_cell(self, result: Any) -> None:
        if result and _first_line(result.info) in (self._exercise, self._may_fail):
            self._during_cell.close()
            if not isinstance(result.error_in_exec, KeyboardInterrupt):
                result.error_before_exec = result.error_in_exec = None  # so Run all carries on

    @contextlib.contextmanager
    def _errors_as_text(self) -> Iterator[None]:
        """Some notebook programs stop at an error's output, whatever the kernel then replies."""
        self._shell._showtraceback = lambda kind, error, lines: print(*lines, sep="\n", file=sys.stderr)
        try:
            yield
        finally:
            del self._shell._showtraceback

    @contextlib.contextmanager
    def _apart_from_the_cells(self) -> Iterator[None]:
        """An unfinished `def loss` must not replace the `loss` that a later cell calls."""
        names = self._shell.user_ns
        of_the_cells = dict(names)
        _replace(names, self._copied(self._given))
        try:
            with rewound(self._seeding.used):
                yield
        finally:
            _replace(names, of_the_cells)

    def _copied(self, names: dict[str, Any]) -> dict[str, Any]:
        copies, shared = dict(names), dict[int, Any]()
        for name in names.keys() - self._shell.user_ns_hidden.keys():
            with contextlib.suppress(Exception):  # a module or an open file cannot be copied
                copies[name] = copy.deepcopy(names[name], shared)
        return copies


def _first_line(info: Any) -> str:
    return str(info.raw_cell).partition("\n")[0].strip()


def _replace(names: dict[str, Any], others: dict[str, Any]) -> None:
    """In place, since the setup's functions look their names up in this very dictionary."""
    names.clear()
    names.update(others)
