"""One lesson's cells in the learner's worker. The page calls the functions at the end."""

import ast
import builtins
import contextlib
import sys
from types import ModuleType
from typing import Any, TypeAlias

from page_python.practice.display import display
from page_python.practice.errors import describe_error, learner_program
from page_python.practice.exercises import Exercises
from page_python.practice.names import Names, names_in
from page_python.practice.output import Emit, discard, printing_to
from page_python.practice.program import Program, own_copy
from page_python.practice.setup import SetupRun
from page_python.practice.slips import hint_for_code

Json: TypeAlias = dict[str, Any]

_BUILT_IN = frozenset(vars(builtins))


class Notebook:
    """A request has the cell's `key` and `code`, and the key, code and starter of each `earlier` one."""

    def __init__(self, setup: str = "") -> None:
        self.module = ModuleType("__main__")
        self._shared = vars(self.module)
        self._setup = SetupRun(self._shared)
        self._setup.run(setup)
        self._setup.hand_on_random_state()
        self._have_run: set[str] = set()
        self.exercises = Exercises(self._setup)

    def run(self, request: Json, emit: Emit) -> Json:
        program = learner_program(request["code"])
        namespace = self._shared
        try:
            if request.get("exercise"):
                namespace = own_copy(namespace, _names(program.code).needed)
            else:
                self._catch_up(request)
        except BaseException as error:
            return {"error": describe_error(error, program), "in_earlier_cell": True}
        self._have_run.add(request["key"])
        try:
            with printing_to(emit):
                shown = display(program.run(namespace))
        except SystemExit:
            return {}
        except BaseException as error:
            return {"error": describe_error(error, program)}
        return {**shown, "hint": hint_for_code(program.code)}

    def _catch_up(self, request: Json) -> None:
        """Quietly runs the cells above that this one needs and that have not run yet."""
        settled = {name for name, value in self._shared.items() if isinstance(value, ModuleType)}
        needed = _names(request["code"]).needed - settled
        pending: list[tuple[str, str]] = []
        for cell in reversed(request["earlier"]):
            missing = needed - self._shared.keys() - _BUILT_IN
            own, authors = _names(cell["code"]), _names(cell["starter"])
            has_run = cell["key"] in self._have_run
            if own.bound & missing or (not has_run and own.may_set(needed)):
                code, names = cell["code"], own
            elif authors.bound & missing:
                # The learner has written something else there, so the author's code stands in.
                code, names = cell["starter"], authors
            else:
                needed -= own.bound
                continue
            pending.append((cell["key"], code))
            needed = (needed - names.bound) | (names.needed - settled)
        for key, code in reversed(pending):
            with printing_to(discard):
                learner_program(code).run(self._shared)
            self._have_run.add(key)


def _names(code: str) -> Names:
    with contextlib.suppress(SyntaxError, ValueError):
        return names_in(ast.parse(code))
    return Names()


_notebook: Notebook


def begin(request: Json, emit: Emit) -> Json:
    """Forgets the last lesson's variables, and runs this one's `setup`."""
    global _notebook
    try:
        _notebook = Notebook(request["setup"])
    except BaseException as error:
        return {"error": describe_error(error, Program(""))}
    sys.modules["__main__"] = _notebook.module  # where pickle and doctest look
    return {}


def prepare(request: Json, emit: Emit) -> Json:
    """Runs an exercise's solution and mistakes while the learner types, so that Check need not."""
    _notebook.exercises.judge_for(request["exercise"])
    return {}


def run(request: Json, emit: Emit) -> Json:
    return _notebook.run(request, emit)


def check(request: Json, emit: Emit) -> Json:
    return _notebook.exercises.check(request["code"], request["exercise"], emit)
