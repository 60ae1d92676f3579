"""Judges a program by what it does on an exercise's cases, beside the solution and the listed mistakes."""

from dataclasses import dataclass
from typing import Any

from page_python.practice.cases import Cases, Outcome, as_array, as_list, as_written
from page_python.practice.program import Namespace, Program
from page_python.practice.slips import Message, message
from page_python.practice.values import DEFAULT_TOLERANCE, is_finite, plain, same, shape, show


@dataclass
class Verdict:
    message: Message
    right: bool = False
    mistake: int | None = None
    """Which of the listed mistakes the program behaves like."""
    case: dict[str, Any] | None = None
    """The first case that failed: its call and inputs, the expected value and the program's."""
    error: BaseException | None = None
    printed: str = ""


class Judge:
    """`given` is the namespace that the lesson's setup left. An error in the solution is raised."""

    def __init__(
        self,
        given: Namespace,
        cases: Program,
        solution: Program,
        tolerance: float = DEFAULT_TOLERANCE,
    ) -> None:
        self.cases = Cases(cases, given, solution)
        self._given, self._tolerance = given, tolerance
        namespace, loading = self.cases.load(solution, given)
        self.expected = self.cases.attempt(namespace)
        for outcome in (loading, *self.expected):
            if outcome.error:
                raise outcome.error
        self._allowed = {name for outcome in (loading, *self.expected) for name in outcome.from_pycore}
        self._functions = [name for name in self.cases.asked if callable(namespace[name])]
        self._mistakes: list[list[Outcome]] = []

    def add_mistake(self, program: Program) -> None:
        """A mistake may raise on a case. An error that can only be the author's own is raised here."""
        namespace, loading = self.cases.load(program, self._given)
        self._mistakes.append(outcomes := self.cases.attempt(namespace, watch=False))
        if error := loading.error or next((o.error for o in outcomes if type(o.error) is NameError), None):
            raise error

    def judge(self, program: Program, start: Namespace | None = None) -> Verdict:
        """`start` is what the program can see, if that is more than the setup."""
        namespace, loading = self.cases.load(program, start or self._given)
        if missing := [name for name in self.cases.asked if name not in namespace]:
            verdict = Verdict(message("check_missing", name=missing[0]))
        elif replaced := [name for name in self._functions if not callable(namespace[name])]:
            verdict = Verdict(message("check_not_function", name=replaced[0]))
        else:
            verdict = self._try(namespace, loading)
        # A line that tries the function out may fail because of the very mistake that was recognised.
        if loading.error and verdict.mistake is None:
            verdict = Verdict(message("check_did_not_run"), error=loading.error)
        verdict.printed = loading.printed + verdict.printed
        return verdict

    def _try(self, namespace: Namespace, loading: Outcome) -> Verdict:
        attempts = []
        # Code written for arrays is not wrong because a case hands it lists, nor the other way round.
        for form in (as_written, as_array, as_list):
            outcomes = self.cases.attempt(namespace, form)
            if self._alike(outcomes, self.expected):
                borrowed = self._borrowed(loading, outcomes)
                if borrowed:
                    return Verdict(message("check_borrowed", name=borrowed))
                return Verdict(message("check_right"), right=True)
            for index, mistake in enumerate(self._mistakes):
                if self._alike(outcomes, mistake):
                    return Verdict(message("check_mistake"), mistake=index)
            attempts.append(outcomes)
        return self._explain(min(attempts, key=lambda outcomes: sum(bool(each.error) for each in outcomes)))

    def _alike(self, ones: list[Outcome], others: list[Outcome]) -> bool:
        return all(self._agree(*each) for each in zip(ones, others, self.expected, strict=True))

    def _agree(self, one: Outcome, other: Outcome, expected: Outcome) -> bool:
        if one.error or other.error:
            return type(one.error) is type(other.error)
        if one.changed_input != other.changed_input and not expected.changed_input:
            return False
        return same(answer(one, expected), answer(other, expected), self._tolerance)

    def _borrowed(self, loading: Outcome, outcomes: list[Outcome]) -> str:
        """The name of a pycore function that did the work, unless the solution calls it too."""
        returns = [
            outcome.from_pycore if self.cases.calls_an_answer(case) else loading.from_pycore
            for case, outcome in zip(self.cases.all, outcomes, strict=True)
        ]
        used = sorted({function for each in returns for function in each} - self._allowed)
        namesakes = [name for _, name in used if name in self.cases.asked]
        answerers = [
            function[1]
            for function in used
            if all(
                self._holds(each.get(function), expected.value)
                for each, expected in zip(returns, self.expected, strict=True)
            )
        ]
        return next(iter(namesakes + answerers), "")

    def _holds(self, returned: Any, value: Any) -> bool:
        parts = [returned, *returned] if isinstance(returned, tuple) else [returned]
        return value is not None and any(same(plain(part), value, self._tolerance) for part in parts)

    def _explain(self, outcomes: list[Outcome]) -> Verdict:
        case, got, expected = next(
            (case, got, expected)
            for case, got, expected in zip(self.cases.all, outcomes, self.expected, strict=True)
            if not self._agree(got, expected, expected)
        )
        shown = {
            "call": case.text,
            "inputs": [f"{name} = {show(value)}" for name, value in expected.inputs.items()],
            "expected": show(answer(expected, expected)),
            "got": None if got.error else show(answer(got, expected)),
        }
        first = self.expected[0].value
        is_constant = got is not outcomes[0] and all(same(each.value, first) for each in outcomes)
        why = message("check_constant") if is_constant and first is not None else self._why(got, expected)
        return Verdict(why, case=shown, error=got.error, printed=got.printed)

    def _why(self, got: Outcome, expected: Outcome) -> Message:
        theirs, wanted = answer(got, expected), answer(expected, expected)
        if got.error:
            return message("check_raised")
        if same(theirs, wanted, self._tolerance):
            return message("check_changed_input")
        if theirs is None:
            return message("check_printed" if got.printed else "check_none")
        if not is_finite(theirs) and is_finite(wanted):
            return message("check_not_finite")
        if shape(wanted) is None or shape(theirs) == shape(wanted):
            return message("check_differs")
        if shape(theirs) is None:
            return message("check_not_numbers")
        if shape(wanted) == ():
            return message("check_wants_one")
        if shape(theirs) == ():
            return message("check_wants_many")
        return message("check_shape", got=str(shape(theirs)), expected=str(shape(wanted)))


def answer(outcome: Outcome, expected: Outcome) -> Any:
    """Where the solution prints and returns nothing, what is printed is the answer."""
    return outcome.printed.strip() if expected.value is None and expected.printed else outcome.value
