"""An exception as the learner should see it: their own lines, and none of ours."""

import itertools
import linecache
import traceback
from typing import Any

from page_python.practice.program import Program
from page_python.practice.slips import hint_for_error
from page_python.practice.terminal import without_escape_codes

_PREFIX = "<cell "
_MAX_PLACES = 4
_MAX_MESSAGE = 1_000
_runs = itertools.count(1)


def learner_program(code: str) -> Program:
    """Each run has a file name of its own, since a function outlives the text of the cell that defined it."""
    filename = f"{_PREFIX}{next(_runs)}>"
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    return Program(code, filename)


def describe_error(error: BaseException, program: Program) -> dict[str, Any]:
    """`places` runs from the outermost call to the line that failed; `here` is false in another cell."""
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    text = without_escape_codes(str(error))
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1))
        text = str(error.msg)
    own = [place for place, _ in itertools.groupby(frames) if place[0].startswith(_PREFIX)][-_MAX_PLACES:]
    lines = [linecache.getline(*place).rstrip() for place in own]
    name = next(each.__name__ for each in type(error).__mro__ if not each.__name__.startswith("_"))
    return {
        "summary": f"{name}: {text[:_MAX_MESSAGE]}" if text else name,
        "places": [
            {"line": number, "code": line.strip(), "here": filename == program.filename}
            for (filename, number), line in zip(own, lines, strict=True)
        ],
        "hint": hint_for_error(error, lines[-1] if lines else ""),
    }
