"""Proves an exercise: the solution passes, the starter fails, and each mistake earns its own message."""

from typing import NamedTuple

from builder.blocks._runnable import program, rehearsal_of
from builder.lesson.page import Page
from builder.source.scanner import Fence
from page_python.practice.judge import Judge, answer
from page_python.practice.values import same, show

_ANOTHER_CASE = "Add a case that tells them apart."
_ROUNDING = 0.05
_ALLOW_ROUNDING = f'Give more decimals, or allow for rounding with "::: cases within {_ROUNDING}".'


class Exercise(NamedTuple):
    starter: Fence
    cases: Fence
    solution: Fence
    mistakes: list[Fence]
    tolerance: float


def prove(exercise: Exercise, page: Page) -> None:
    rehearsal = rehearsal_of(page)
    if not rehearsal.setup_ran:
        return
    judge, sound = None, False
    with page.python.running(exercise.solution.code_line, names=rehearsal.given):
        cases, solution = program(exercise.cases, page), program(exercise.solution, page)
        judge = Judge(rehearsal.given, cases, solution, exercise.tolerance)
        sound = _cases_are_sound(judge, exercise, page)
    if not (judge and sound):
        return
    with page.python.running(exercise.starter.code_line):
        if judge.judge(program(exercise.starter, page)).right:
            fix = "Leave something for the learner to write, or add a case that it fails."
            page.fault(exercise.starter.line, "The starter already passes every case.", fix)
    for index, fence in enumerate(exercise.mistakes):
        with page.python.running(fence.code_line, names=rehearsal.given):
            _prove_mistake(judge, exercise, index, page)


def _cases_are_sound(judge: Judge, exercise: Exercise, page: Page) -> bool:
    faults_before = len(page.lesson.faults)
    answers = [answer(outcome, outcome) for outcome in judge.expected]
    for case, outcome, value in zip(judge.cases.all, judge.expected, answers, strict=True):
        line = case.expression.lineno
        if value is None:
            page.fault(line, f"The solution gives None for {case.text}.", 'Look for a missing "return".')
            break
        elif case.stated and not same(value, outcome.stated, exercise.tolerance):
            problem = f"The solution gives {show(value)} for {case.text}, not {show(outcome.stated)}."
            is_rounded = same(value, outcome.stated, _ROUNDING)
            page.fault(line, problem, _ALLOW_ROUNDING if is_rounded else "Correct one of them.")
    if len(page.lesson.faults) > faults_before:
        return False

    if not (answers and judge.cases.asked):
        problem = "No case uses anything that the solution defines."
        fix = 'Write one expression on each line, such as "double(4)".'
    elif any(map(judge.cases.calls_an_answer, judge.cases.all)) and all(
        same(each, answers[0], exercise.tolerance) for each in answers
    ):
        problem = f"A function that always returns {show(answers[0])} would pass."
        fix = "Add a case with another answer."
    elif not judge.judge(program(exercise.solution, page)).right:
        problem = "The solution's answers change from one run to the next."
        fix = "Give random numbers a seed."
    else:
        return True
    page.fault(exercise.cases.line, problem, fix)
    return False


def _prove_mistake(judge: Judge, exercise: Exercise, index: int, page: Page) -> None:
    fence = exercise.mistakes[index]
    judge.add_mistake(program(fence, page))
    verdict = judge.judge(program(fence, page))
    if verdict.mistake == index:
        return
    if verdict.mistake is not None:
        twin = exercise.mistakes[verdict.mistake].line
        page.fault(fence.line, f"This mistake behaves like the one on line {twin}.", _ANOTHER_CASE)
    elif verdict.right or verdict.message["key"] == "check_borrowed":
        page.fault(fence.line, "This mistake gives the same answers as the solution.", _ANOTHER_CASE)
    else:
        reason = page.say(verdict.message["key"], **verdict.message["slots"]).replace("`", '"')
        fix = "Make it a whole program that does the same on every run."
        page.fault(fence.line, f"This mistake does not get its own message, but: {reason}", fix)
