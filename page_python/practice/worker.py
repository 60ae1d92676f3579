"""What the page calls in a learner's worker. Each function takes a request, and `emit` for outputs.

    begin     {setup}            starts a lesson
    run       {code, apart}      runs a cell; the result has `asks`, the prompt, if it calls `input`
    answer    {text}             carries on from that question
    add_file  {name, data}       gives the code one of the learner's own files
    assist    {before, others}   gives completions and help for the code before the caret
    prepare   {exercise}         runs an exercise's solution and mistakes, so that `check` need not
    check     {code, exercise}   judges the code

The result of code that raised has `failed`, and its `line` if that is known.
"""

import base64
import contextlib
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

import numpy as np

from page_python.practice.completion import assistance
from page_python.practice.course_modules import widen_course_modules
from page_python.practice.errors import describe_error, learner_program
from page_python.practice.exercises import Exercises
from page_python.practice.limits import page_limits
from page_python.practice.notebook import Notebook
from page_python.practice.output import Emit, note
from page_python.practice.program import Program
from page_python.practice.setup import SetupRun
from page_python.practice.slips import hint_for_code

Json: TypeAlias = dict[str, Any]

_MAX_FILES = 20
_MAX_FILE_MEGABYTES = 25
_FIRST_PRINT_OPTIONS = np.get_printoptions()


class Lesson:
    def __init__(self, setup: str) -> None:
        self.module = ModuleType("__main__")
        run = SetupRun(vars(self.module))
        with page_limits():
            run.run(setup)
        self._notebook, self.exercises = Notebook(run), Exercises(run)
        self._program = Program("")
        self._files_before: dict[Path, tuple[int, int]] = {}

    def run(self, request: Json, emit: Emit) -> Json:
        self._program, self._files_before = learner_program(request["code"]), _files()
        return self._result(lambda: self._notebook.run(self._program, emit, apart=request["apart"]), emit)

    def answer(self, request: Json, emit: Emit) -> Json:
        return self._result(lambda: self._notebook.answer(request["text"], emit), emit)

    def check(self, request: Json, emit: Emit) -> Json:
        program = learner_program(request["code"])
        with page_limits():
            verdict = self.exercises.check(program, request["exercise"], emit)
        if verdict.printed:
            emit({"kind": "text", "text": verdict.printed})
        result = {name: getattr(verdict, name) for name in ("right", "message", "mistake", "case")}
        if verdict.error:
            return result | _failure(verdict.error, program, emit)
        with contextlib.suppress(SyntaxError):
            if not verdict.right and (hint := hint_for_code(program.parse())):
                emit({"kind": "note", "message": hint})
        return result

    def _result(self, step: Callable[[], str | None], emit: Emit) -> Json:
        try:
            with page_limits():
                prompt = step()
        except BaseException as error:
            return _failure(error, self._program, emit)
        if prompt is not None:
            return {"asks": prompt}
        written = [path for path, stamp in _files().items() if stamp != self._files_before.get(path)]
        for path in written[:_MAX_FILES]:
            emit(_offer(path))
        return {}


def _failure(error: BaseException, program: Program, emit: Emit) -> Json:
    described = describe_error(error, program)
    emit({"kind": "error", **described})
    line = next((place["line"] for place in reversed(described["places"]) if place["here"]), None)
    return {"failed": True, "line": line, "out_of_memory": isinstance(error, MemoryError)}


def _files() -> dict[Path, tuple[int, int]]:
    found = (path for path in sorted(Path().rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in found}


def _offer(path: Path) -> Json:
    if path.stat().st_size > _MAX_FILE_MEGABYTES * 1e6:
        return note("cell_file_too_large", name=path.name, megabytes=_MAX_FILE_MEGABYTES)
    return {"kind": "file", "name": path.as_posix(), "data": base64.b64encode(path.read_bytes()).decode()}


def _forget_settings() -> None:
    """Libraries stay imported from one lesson to the next, but what a lesson set in them must not."""
    np.set_printoptions(**_FIRST_PRINT_OPTIONS)
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rc_file_defaults()
    if pandas := sys.modules.get("pandas"):
        pandas.reset_option("^display")
    warnings.filterwarnings("ignore", module="threadpoolctl")  # it finds no threads to control


_lesson: Lesson


def begin(request: Json, emit: Emit) -> Json:
    global _lesson
    _forget_settings()
    widen_course_modules()
    try:
        _lesson = Lesson(request["setup"])
    except BaseException as error:
        return {"error": {"kind": "error", **describe_error(error, Program(""))}}
    sys.modules["__main__"] = _lesson.module  # where pickle and doctest look
    return {}


def run(request: Json, emit: Emit) -> Json:
    return _lesson.run(request, emit)


def answer(request: Json, emit: Emit) -> Json:
    return _lesson.answer(request, emit)


def add_file(request: Json, emit: Emit) -> Json:
    Path(request["name"]).write_bytes(base64.b64decode(request["data"]))
    sys.path_importer_cache.clear()  # it may be a module
    return {}


def assist(request: Json, emit: Emit) -> Json:
    return assistance(request["before"], request["others"], vars(_lesson.module))


def prepare(request: Json, emit: Emit) -> Json:
    _lesson.exercises.judge_for(request["exercise"])
    return {}


def check(request: Json, emit: Emit) -> Json:
    return _lesson.check(request, emit)
