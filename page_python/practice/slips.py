"""Recognises beginners' usual slips. Each hint is a key of words.yml and the values of its slots."""

import ast
import builtins
import difflib
import re
import traceback
from collections.abc import Iterable
from typing import Any, TypeAlias

import pycore
from page_python.practice.limits import NotInPageError
from page_python.practice.magics import MagicError

Message: TypeAlias = dict[str, Any]

_FUNCTIONS = {*vars(builtins), *pycore.__all__}
_USUAL_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "math": "import math",
    "pycore": "import pycore",
}
# Tried in order: the kind of error, a pattern in its message, a pattern in its line, and the hint.
_RULES: list[tuple[type[BaseException], str, str, str]] = [
    (SyntaxError, "invalid character", "[‘’“”„]", "slip_curly_quotes"),
    (SyntaxError, "invalid character", "[−–—×÷·²³]", "slip_typeset_maths"),
    (SyntaxError, "non-printable", "", "slip_invisible"),
    (IndentationError, "expected an indented block", "", "slip_needs_indent"),
    (IndentationError, "", "", "slip_indentation"),
    (SyntaxError, "'return' outside", "", "slip_return_outside"),
    (SyntaxError, "expected ':'", "", "slip_colon"),
    (SyntaxError, "never closed|unmatched|does not match", "", "slip_bracket"),
    (SyntaxError, "unterminated", "", "slip_quote"),
    (SyntaxError, "meant '=='", r"^\s*(if|elif|while)\b", "slip_equals"),
    (SyntaxError, "invalid decimal literal", "", "slip_times"),
    (TypeError, "'(int|float|numpy.(int|float)64)' object is not callable", "", "slip_times"),
    (TypeError, r"for \^|bitwise_xor", "", "slip_caret"),
    (TypeError, "NoneType", "", "slip_none"),
    (TypeError, "ellipsis", "", "slip_dots"),
    (TypeError, "can't multiply sequence|unsupported operand.*'list'|only concatenate list", "", "slip_list"),
    (TypeError, "only concatenate str|unsupported operand.*'str'", "", "slip_text"),
    (ValueError, "broadcast|mismatch in its core dimension|not aligned", "", "slip_shapes"),
    (ValueError, "array is too big|Maximum allowed", "", "slip_too_big"),
    (IndexError, "out of (range|bounds)", "", "slip_index"),
    (ZeroDivisionError, "", "", "slip_zero"),
    (OverflowError, "", "", "slip_overflow"),
    (UnboundLocalError, "", "", "slip_unbound"),
    (RecursionError, "", "", "slip_recursion"),
    (MemoryError, "", "", "slip_memory"),
    (OSError, "does not support processes", "", "slip_shell"),
    (FileNotFoundError, "", "", "slip_file"),
]


def message(key: str, **slots: object) -> Message:
    return {"key": key, "slots": slots}


def hint_for_error(error: BaseException, line: str) -> Message | None:
    """`line` is the learner's line that raised `error`."""
    if isinstance(error, NotInPageError | MagicError):
        return message(error.hint)
    if "object is not callable" in str(error) and (name := _hidden_function(error, line)):
        return message("slip_hidden_function", name=name)
    for kind, in_message, in_line, key in _RULES:
        if isinstance(error, kind) and re.search(in_message, str(error)) and re.search(in_line, line):
            return message(key)
    if isinstance(error, ModuleNotFoundError):
        return message("slip_package", name=error.name or "")
    if isinstance(error, NameError) and error.name in _USUAL_IMPORTS:
        return message("slip_import", line=_USUAL_IMPORTS[error.name])
    if isinstance(error, NameError) and error.name:
        return _nearest(error.name, _names_in_reach(error)) or message("slip_unknown_name", name=error.name)
    if isinstance(error, AttributeError) and error.name:
        return message("slip_none") if error.obj is None else _nearest(error.name, dir(error.obj))
    return None


def hint_for_code(code: ast.Module) -> Message | None:
    """On whole numbers `x ^ 2` raises nothing, and gives a wrong answer."""
    for node in ast.walk(code):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            power = node.right
            # The operator binds loosely, so in `e ^ 2 / n` the 2 is inside its right side.
            while isinstance(power, ast.BinOp):
                power = power.left
            if isinstance(power, ast.Constant) and power.value != 1:
                return message("slip_caret")
    return None


def _names_in_reach(error: BaseException) -> dict[str, Any]:
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return {**frame.f_builtins, **frame.f_globals, **frame.f_locals}


def _hidden_function(error: BaseException, line: str) -> str | None:
    """A function that `line` calls, whose name a variable has taken, as after `sum = 0`."""
    values = _names_in_reach(error)
    known = (name for name in re.findall(r"(?<![\w.])(\w+)\(", line) if name in _FUNCTIONS)
    return next((name for name in known if name in values and not callable(values[name])), None)


def _nearest(name: str, known: Iterable[str]) -> Message | None:
    spellings = {each.lower(): each for each in known if not each.startswith("_") and each != name}
    nearest = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.7)
    return message("slip_spelling", name=name, nearest=spellings[nearest[0]]) if nearest else None
