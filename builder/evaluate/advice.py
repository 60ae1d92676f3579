"""Puts an error in an author's Python into words: what went wrong, and what to do about it."""

import inspect
import re
import sys
import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from builder.evaluate.machine_paths import MachinePathError
from builder.faults import suggest
from builder.read.files import RefusedFileError, locate
from builder.read.words import say_in_a_fault

Scope = Mapping[str, Any]

_BYTE_ORDER_MARK = "\ufeff"
_OPEN_AS_UTF8 = 'open it with encoding="utf-8-sig".'
_MARKED_FILE = f"The file starts with a byte-order mark, as Excel writes it, so {_OPEN_AS_UTF8}"
_BAD_CALL = re.compile(
    r"(\w+)(?:\.__init__)?\(\) (?:got an unexpected keyword argument '(\w+)'|got|missing|takes)"
)
_ARRAY_FOR_A_NUMBER = re.compile(r"only [\w-]+ arrays can be converted")
_RECEIVERS = ("self", "plot")
_MATPLOTLIB_MARKS = {"plot": "path", "scatter": "points", "axhline": "rule", "axvline": "rule"}


def explain(error: BaseException, folder: Path, names: Iterable[str]) -> tuple[str, str]:
    """The problem and its fix. `names` are those that the code could have meant."""
    from pycore.drawing import FigureError

    cause = " ".join((error.msg if isinstance(error, SyntaxError) else str(error)).split())
    if isinstance(error, FigureError):
        return cause, ""
    if isinstance(error, MachinePathError):
        return f"FileNotFoundError: {cause}.", error.fix
    if isinstance(error, ImportError) and error.name:
        cause = re.sub(r" \(.*\)$", "", cause)  # where the module is installed
    if isinstance(error, TypeError):
        cause = cause.partition(" Did you mean")[0]  # only newer Pythons say it
    problem = f"{type(error).__name__}: {cause}".strip(": ")
    problem += "" if problem.endswith((".", "?", "!")) else "."
    if "Did you mean" in cause:
        return problem, ""
    return problem, _fix(error, folder, names) or "Correct the Python on this line."


def without_package(name: str, otherwise: str) -> str:
    """The fix for an import that the browser lacks."""
    if name in sys.stdlib_module_names:
        return "Do without it: that part of the standard library cannot run in a page."
    return otherwise


def forward_slashes(path: str) -> str:
    return 'Part its folders with "/", as in "{}".'.format(path.replace("\\", "/"))


def _fix(error: BaseException, folder: Path, names: Iterable[str]) -> str:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    scope = {**frames[-1].f_globals, **frames[-1].f_locals}
    match error:
        case NameError(name=str(name)):
            return _for_name(name, [*names, *scope])
        case AttributeError(name=str(name)) if error.obj is not None:
            return _for_attribute(name, error.obj)
        case ModuleNotFoundError(name=str(name)) if (folder / "figures" / f"{name}.py").is_file():
            return f'Name it from the course\'s folder, as "figures.{name}".'
        case ModuleNotFoundError():
            fix = 'Check its spelling, or add its package to "packages" in course.yml.'
            return without_package(error.name or "", fix)
        case ImportError(name=str(module)) if wanted := re.match(r"cannot import name '(\w+)'", str(error)):
            return suggest(wanted[1], _public(dir(sys.modules.get(module))), "Check its spelling.")
        case FileNotFoundError():
            return _for_file(str(error.filename or str(error).removesuffix(" not found.")), folder)
        case KeyError(args=[str(key)]):
            return _for_key(key, scope)
        case UnicodeDecodeError():
            return f'Save the file as UTF-8 ("CSV UTF-8" in Excel), and {_OPEN_AS_UTF8}'
        case ValueError() if ascii(_BYTE_ORDER_MARK).strip("'") in str(error):
            return _MARKED_FILE
        case EOFError() if "reading a line" in str(error):
            return "Remove input(): nobody can type an answer here."
        case TypeError() if call := _BAD_CALL.search(str(error)):
            return _for_call(call[1], call[2], scope)
        case TypeError() if _ARRAY_FOR_A_NUMBER.match(str(error)):
            return "An array went where one number belongs. For arrays, write np.sin and not math.sin."
        case TypeError() | SyntaxError() | AttributeError() | RuntimeError():
            return _learners_hint(error)
    return ""


def _public(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith("_")]


def _for_name(name: str, known: list[str]) -> str:
    from pycore import drawing

    if name in drawing.__all__:
        return f'Add "from pycore.drawing import {name}".'
    return suggest(name, set(_public(known)) - {name}, "Define it first, or import it.")


def _for_attribute(name: str, owner: object) -> str:
    from pycore.drawing import Plot

    if not isinstance(owner, Plot):
        return suggest(name, _public(dir(owner)), "Check its spelling.")
    marks = [mark for mark, value in vars(Plot).items() if ".marks." in getattr(value, "__module__", "")]
    return suggest(_MATPLOTLIB_MARKS.get(name, name), marks)


def _for_file(name: str, folder: Path) -> str:
    if "\\" in name:
        return forward_slashes(name)
    try:
        locate(folder, name)
    except RefusedFileError as refusal:
        problem, fix = map(str, refusal.args)
        return fix if problem.startswith("There is no file") else f"{problem} {fix}"
    return ""


def _for_key(key: str, scope: Scope) -> str:
    tables = [value for name, value in scope.items() if isinstance(value, dict) and not name.startswith("_")]
    keys = {each for table in tables for each in table if isinstance(each, str)} - {key}
    if _BYTE_ORDER_MARK + key in keys:
        return _MARKED_FILE
    if any(key in each.lstrip(_BYTE_ORDER_MARK).split(";") for each in keys):
        return 'The file\'s columns are parted by semicolons, so read it with delimiter=";".'
    return suggest(key, keys, "Check its spelling.")


def _for_call(name: str, keyword: str | None, scope: Scope) -> str:
    """The error names the function but does not hold it, so it is looked for among what the caller sees."""
    owners = (each if isinstance(each, type | ModuleType) else type(each) for each in scope.values())
    for found in (scope.get(name), *(getattr(owner, name, None) for owner in owners)):
        function = inspect.getattr_static(found, "__init__") if isinstance(found, type) else found
        if inspect.isfunction(function):
            parameters = [each for each in inspect.signature(function).parameters if each not in _RECEIVERS]
            takes = f"{name} takes {', '.join(parameters) or 'nothing'}."
            return suggest(keyword, parameters, takes) if keyword else takes
    return ""


def _learners_hint(error: BaseException) -> str:
    """Authors make the slips that learners do."""
    from page_python.practice.slips import hint_for_error

    hint = hint_for_error(error, getattr(error, "text", None) or "")
    return say_in_a_fault(hint["key"], hint["slots"]) if hint else ""
