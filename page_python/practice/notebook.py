"""One lesson's cells in the learner's worker. The page calls the functions at the end."""

import builtins
import functools
import json
import sys
from types import ModuleType
from typing import Any, TypeAlias

from page_python.practice.cases import own_copy
from page_python.practice.display import display
from page_python.practice.errors import describe_error, learner_program
from page_python.practice.judge import Judge
from page_python.practice.needs import names_in
from page_python.practice.output import Emit, discard, printing_to
from page_python.practice.program import Namespace, Program, new_namespace
from page_python.practice.slips import hint_for_code, message

Json: TypeAlias = dict[str, Any]

_BUILT_IN = frozenset(vars(builtins))


class Notebook:
    """A request has the cell's `key` and `code`, and the key, code and starter of each `earlier` one."""

    def __init__(self, setup: str = "") -> None:
        self.module = ModuleType("__main__")
        self._shared = vars(self.module)
        self._setup = Program(setup)
        self._set_up(self._shared)
        self._have_run: set[str] = set()
        self._judges: dict[str, Judge] = {}

    def _set_up(self, namespace: Namespace) -> Namespace:
        namespace.update(new_namespace())
        with printing_to(discard):
            self._setup.run(namespace)
        return namespace

    @functools.cached_property
    def _given(self) -> Namespace:
        """The setup as the author wrote it, so that nothing done in a cell can change a verdict."""
        return self._set_up({})

    def run(self, request: Json, emit: Emit) -> Json:
        program = learner_program(request["code"])
        try:
            self._catch_up(request)
        except BaseException as error:
            return {"error": describe_error(error, program), "in_earlier_cell": True}
        self._have_run.add(request["key"])
        try:
            with printing_to(emit):
                shown = display(program.run(self._namespace_for(request)))
        except SystemExit:
            return {}
        except BaseException as error:
            return {"error": describe_error(error, program)}
        return {**shown, "hint": hint_for_code(program.code)}

    def check(self, request: Json, emit: Emit) -> Json:
        judge = self.judge_for(request["exercise"])
        program = learner_program(request["code"])
        emit({"judging": True})
        try:
            self._catch_up(request)
        except BaseException as error:
            failure = {"error": describe_error(error, program), "in_earlier_cell": True}
            return {**failure, "right": False, "message": message("check_did_not_run")}
        verdict = judge.judge(program, self._exercises_view())
        return {
            "right": verdict.right,
            "message": verdict.message,
            "mistake": verdict.mistake,
            "case": verdict.case,
            "printed": verdict.printed,
            "error": verdict.error and describe_error(verdict.error, program),
            "hint": None if verdict.right or verdict.error else hint_for_code(program.code),
        }

    def _exercises_view(self) -> Namespace:
        """The cells may add names, but `sum = 0` in one of them must not fail a right answer."""
        return {name: value for name, value in self._shared.items() if name not in _BUILT_IN} | self._given

    def _namespace_for(self, request: Json) -> Namespace:
        """A half-written `loss` in an exercise must not replace the one that the cells use."""
        if request.get("exercise"):
            return own_copy(self._exercises_view(), names_in(request["code"]).needed)
        return self._shared

    def _catch_up(self, request: Json) -> None:
        """Quietly runs the cells above that this one needs and that have not run yet."""
        settled = {name for name, value in self._shared.items() if isinstance(value, ModuleType)}
        settled.update(_BUILT_IN.union(self._given) if request.get("exercise") else ())
        needed = names_in(request["code"]).needed - settled
        pending: list[tuple[str, str]] = []
        for cell in reversed(request["earlier"]):
            missing = needed - self._shared.keys() - _BUILT_IN
            own, authors = names_in(cell["code"]), names_in(cell["starter"])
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

    def judge_for(self, exercise: Json) -> Judge:
        key = json.dumps(exercise)
        if key not in self._judges:
            cases, solution = Program(exercise["cases"]), Program(exercise["solution"])
            judge = Judge(self._given, cases, solution, exercise["tolerance"])
            for code in exercise["mistakes"]:
                judge.add_mistake(Program(code))
            self._judges[key] = judge
        return self._judges[key]


_notebook = Notebook()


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
    _notebook.judge_for(request["exercise"])
    return {}


def run(request: Json, emit: Emit) -> Json:
    return _notebook.run(request, emit)


def check(request: Json, emit: Emit) -> Json:
    return _notebook.check(request, emit)
