"""Proves an exercise: the solution passes, the starter fails, and each mistake earns its own message."""

from builder.evaluate.nodes import Programs
from builder.evaluate.runner import Runner
from builder.read.words import say_in_a_fault
from page_python.practice.cases import CHECK, Outcome
from page_python.practice.judge import Judge, answer
from page_python.practice.setup import SetupRun
from page_python.practice.values import plain, same, show

_ANOTHER_CASE = "Add a case that tells them apart."
_ROUNDING = 0.05
_ALLOW_ROUNDING = f'Give more decimals, or allow for rounding with "::: cases within {_ROUNDING}".'


def prove(exercise: Programs, setup: SetupRun, runner: Runner) -> Judge | None:
    judge, sound, given = None, False, setup.namespace
    with runner.running(exercise.solution.line, names=given):
        cases, solution = runner.program(exercise.cases), runner.program(exercise.solution)
        checker = runner.program(exercise.checker) if exercise.checker else None
        judge = Judge(setup, cases, solution, exercise.tolerance, checker)
        sound = _cases_are_sound(judge, exercise, runner)
    if not (judge and sound):
        return None
    with runner.running(exercise.starter.line):
        if judge.judge(runner.program(exercise.starter)).right:
            fix = "Leave something for the learner to write, or add a case that it fails."
            runner.fault(exercise.starter.line - 1, "The starter already passes every case.", fix)
    for index, code in enumerate(exercise.mistakes):
        with runner.running(code.line, names=given):
            _prove_mistake(judge, exercise, index, runner)
    return judge


def _cases_are_sound(judge: Judge, exercise: Programs, runner: Runner) -> bool:
    faults_before = len(runner.fault.found)
    answers = [answer(outcome, outcome) for outcome in judge.expected]
    for case, outcome, value in zip(judge.cases.all, judge.expected, answers, strict=True):
        line = case.expression.lineno
        if value is None:
            runner.fault(line, f"The solution gives None for {case.text}.", 'Look for a missing "return".')
            break
        elif case.stated and not same(value, outcome.stated, exercise.tolerance):
            problem = f"The solution gives {show(value)} for {case.text}, not {show(outcome.stated)}."
            is_rounded = same(value, outcome.stated, _ROUNDING)
            runner.fault(line, problem, _ALLOW_ROUNDING if is_rounded else "Correct one of them.")
        elif exercise.checker and (fault := _checkers_fault(outcome, case.text)):
            runner.fault(exercise.checker.line, *fault)
            break
    if len(runner.fault.found) > faults_before:
        return False

    if not (answers and judge.cases.asked):
        problem = "No case uses anything that the solution defines."
        fix = 'Write one expression on each line, such as "double(4)".'
    elif any(map(judge.cases.calls_an_answer, judge.cases.all)) and judge.passes_everywhere(answers[0]):
        problem = f"A function that always returns {show(answers[0])} would pass."
        fix = "Add a case with another answer."
    elif not judge.judge(runner.program(exercise.solution)).right:
        problem = "The solution's answers change from one run to the next."
        fix = "Give random numbers a seed."
    else:
        return True
    runner.fault(exercise.cases.line - 1, problem, fix)
    return False


def _checkers_fault(solved: Outcome, case: str) -> tuple[str, str] | None:
    """The problem and its fix, unless the checking function takes the solution's answer."""
    assert solved.check
    said = plain(solved.check(solved.value))
    if said is True:
        return None
    if said is False or isinstance(said, str):
        return (
            f'"{CHECK}" refuses the solution\'s answer to {case}. {said or ""}'.strip(),
            "Correct one of them.",
        )
    return f'"{CHECK}" gives {show(said)} for {case}.', "Return True, False or a message."


def _prove_mistake(judge: Judge, exercise: Programs, index: int, runner: Runner) -> None:
    code = exercise.mistakes[index]
    judge.add_mistake(runner.program(code))
    verdict = judge.judge(runner.program(code))
    if verdict.mistake == index:
        return
    if verdict.mistake is not None:
        twin = exercise.mistakes[verdict.mistake].line - 1
        runner.fault(code.line - 1, f"This mistake behaves like the one on line {twin}.", _ANOTHER_CASE)
    elif verdict.right or verdict.message["key"] == "check_borrowed":
        passes = f'is accepted by "{CHECK}"' if exercise.checker else "gives the same answers as the solution"
        runner.fault(code.line - 1, f"This mistake {passes}.", _ANOTHER_CASE)
    else:
        reason = say_in_a_fault(verdict.message["key"], verdict.message["slots"])
        fix = "Make it a whole program that does the same on every run."
        runner.fault(code.line - 1, f"This mistake does not get its own message, but: {reason}", fix)
