"""`::: exercise NAME`: a task, starter code, and the cases, hints, mistakes and solution inside it."""

import re

from builder.blocks._proof import Exercise, prove
from builder.blocks._questions import title_of, with_argument
from builder.blocks._runnable import editor, only_fence, python_fences
from builder.lesson.page import Page
from builder.source.scanner import PARTS, Block, Fence
from page_python.practice.values import DEFAULT_TOLERANCE

_TOLERANCE = re.compile(r"within\s+(\d*\.?\d+(?:e-?\d+)?)", re.IGNORECASE)


def render(block: Block, page: Page) -> str:
    name, _, title = block.argument.partition(" ")
    title = title.strip()
    parts = {kind: [each for each in block.blocks if each.kind == kind] for kind in PARTS}
    starter = next(reversed(python_fences(block)), None)
    prose = [node for node in block.children if not (isinstance(node, Block) and node.kind in PARTS)]
    at = prose.index(starter) if starter else len(prose)
    page.add_question(name, "code", block.line, title or title_of(prose[:at], page))
    task, after = page.markdown(prose[:at]), page.markdown(prose[at + 1 :])
    if not (exercise := _read(block, starter, parts, page)):
        return ""

    prove(exercise, page)
    page.browser.add_cell_code(exercise.starter.code, exercise.starter.code_line, may_fail=True)
    for fence in (exercise.cases, exercise.solution, *exercise.mistakes):
        page.browser.add_cell_code(fence.code, fence.code_line)
    label = page.say("exercise_label", name=title or name)
    return page.template(
        "exercise",
        name=name,
        title=title,
        task=task,
        editor=editor(exercise.starter, page, key=name, label=label, checked=True),
        after=after,
        hints=[page.markdown(with_argument(hint)) for hint in parts["hint"]],
        mistakes=[_message(mistake, page) for mistake in parts["mistake"]],
        solution=page.markdown(parts["solution"][0].children),
        judging={
            "cases": exercise.cases.code,
            "solution": exercise.solution.code,
            "mistakes": [fence.code for fence in exercise.mistakes],
            "tolerance": exercise.tolerance,
        },
    )


def _read(block: Block, starter: Fence | None, parts: dict[str, list[Block]], page: Page) -> Exercise | None:
    if not starter:
        fix = 'Add a "```python" fence after the task. For answers typed as numbers, use "::: numbers".'
        page.fault(block.line, "This exercise has no starter code.", fix)
    cases, solution = (_single(kind, parts[kind], block, page) for kind in ("cases", "solution"))
    mistakes = [only_fence(mistake, page) for mistake in parts["mistake"]]
    if not (starter and cases and solution and all(mistakes)):
        return None
    return Exercise(
        starter, cases, solution, list(filter(None, mistakes)), _tolerance(parts["cases"][0], page)
    )


def _single(kind: str, found: list[Block], exercise: Block, page: Page) -> Fence | None:
    if not found:
        page.fault(exercise.line, f"This exercise has no {kind}.", f'Add a "::: {kind}" block inside it.')
        return None
    for extra in found[1:]:
        page.fault(extra.line, f'This exercise has a "{kind}" block on line {found[0].line}.', "Keep one.")
    return only_fence(found[0], page)


def _tolerance(cases: Block, page: Page) -> float:
    if found := _TOLERANCE.fullmatch(cases.argument):
        return float(found[1])
    if cases.argument:
        fix = 'Write "::: cases", or give a tolerance as in "::: cases within 0.01".'
        page.fault(cases.line, f'"{cases.argument}" is not a tolerance.', fix)
    return DEFAULT_TOLERANCE


def _message(mistake: Block, page: Page) -> str:
    code = python_fences(mistake)
    text = page.markdown([node for node in with_argument(mistake) if node not in code])
    if not text:
        page.fault(mistake.line, "This mistake has no message.", "Say what went wrong, beside its code.")
    return text
