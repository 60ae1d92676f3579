"""What cells and code exercises share: the editor's markup, and a run of the lesson's setup."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import PurePath
from weakref import WeakKeyDictionary

from markupsafe import Markup

from builder.lesson.page import Page
from builder.prose.highlight import highlight
from builder.source.scanner import Block, Fence
from page_python.practice.output import discard, printing_to
from page_python.practice.program import Namespace, Program, new_namespace

PYTHON = ("python", "py", "python3", "")


@dataclass
class Rehearsal:
    """A page's cells, run in order as a learner would. They leave the lesson's computed values alone."""

    given: Namespace
    shared: Namespace
    keys: set[str]
    setup_ran: bool = False
    a_cell_failed: bool = False


_rehearsals: WeakKeyDictionary[Page, Rehearsal] = WeakKeyDictionary()


def rehearsal_of(page: Page) -> Rehearsal:
    if page not in _rehearsals:
        shared, finished = new_namespace(), 0
        for fence in page.browser.setup:
            with page.python.running(fence.code_line), printing_to(discard):
                program(fence, page).run(shared)
                finished += 1
        setup_ran = finished == len(page.browser.setup)
        given = page.python.namespace | new_namespace()
        _rehearsals[page] = Rehearsal(given, shared, set(), setup_ran)
    return _rehearsals[page]


def program(fence: Fence, page: Page) -> Program:
    return Program(fence.code, page.python.filename, fence.code_line)


def python_fences(block: Block) -> list[Fence]:
    return [fence for fence in block.fences if fence.language in PYTHON]


def only_fence(block: Block, page: Page) -> Fence | None:
    """The one piece of Python in `block`; None once the fault is recorded."""
    fences = python_fences(block)
    if len(fences) == 1:
        return fences[0]
    problem = f'A "{block.kind}" block holds one piece of Python, and this has {len(fences) or "none"}.'
    page.fault(block.line, problem, 'Put the code in one "```python" fence.')
    return None


def editor(fence: Fence, page: Page, *, key: str, label: str, **options: object) -> Markup:
    """`key` names the learner's saved code. `options` go to the template."""
    page.lesson.data["packages"] = [_package_name(each) for each in page.course.settings.packages]
    code = fence.code.rstrip("\n")
    return page.template(
        "editor",
        key=key,
        label=label,
        code=code,
        lines=highlight(code).split("\n"),
        starter=hashlib.sha256(code.encode()).hexdigest()[:6],
        **{"id": "", "fails": False, "checked": False, **options},
    )


def _package_name(requirement: str) -> str:
    if requirement.endswith(".whl"):
        return PurePath(requirement).name.partition("-")[0]
    return re.split(r"[^\w.-]", requirement)[0]


def outside_exercise(block: Block, page: Page) -> str:
    """An exercise reads its own parts, so one that is rendered alone is out of place."""
    fix = 'Move it between "::: exercise NAME" and the ":::" that closes the exercise.'
    page.fault(block.line, f'A "{block.kind}" block belongs inside an exercise.', fix)
    return ""
