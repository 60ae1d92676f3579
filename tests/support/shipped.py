"""What the shipped course holds, and how to run its code with no browser."""

import contextlib
import io
import re
import sys

import pytest

from builder.read.course import lesson_file
from tests.support.courses import ROOT

COURSE = ROOT / "content"
_FILES = [lesson_file(path.name) for path in COURSE.glob("[0-9]*.md")]
LESSON_SLUGS = [file.slug for file in sorted(_FILES, key=lambda file: file.order)]
LESSON_COUNT = len(LESSON_SLUGS)


@pytest.fixture(scope="module", autouse=True)
def inside_the_course():
    """Import this, and a module's tests can import the course's `figures`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(COURSE)
        patch.syspath_prepend(COURSE)
        patch.setattr(sys, "dont_write_bytecode", True)
        yield


def run_cell(lesson, name, old="", new=""):
    """What a cell that needs no other prints, with `new` in place of `old`."""
    code = re.search(rf"(?s)::: cell {name}\n```python\n(.*?)```", (COURSE / lesson).read_text("utf-8"))[1]
    assert old in code
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code.replace(old, new), {})
    return printed.getvalue()
