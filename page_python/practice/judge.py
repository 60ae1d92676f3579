"""Judges a program by what it does on an exercise's cases, beside the solution and the listed mistakes."""

import dataclasses
import time
from dataclasses import dataclass
from typing import Any

from page_python.practice.answer_record import AnswerRecord
from page_python.practice.cases import FORMS, Cases, Outcome, defined_by
from page_python.practice.frames import Labelled
from page_python.practice.output import discard, printing_to
from page_python.practice.program import Namespace, Program
from page_python.practice.rounding import without_rounding, zeroed
from page_python.practice.setup import SetupRun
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
    """An error in the solution is raised. `checker` defines the author's checking function."""

    def __init__(
        self,
        setup: SetupRun,
        cases: Program,
        solution: Program | AnswerRecord,
        tolerance: float = DEFAULT_TOLERANCE,
        checker: Program | None = None,
    ) -> None:
        defined = solution.asked if isinstance(solution, AnswerRecord) else defined_by(solution)
        self.cases = Cases(cases, setup.namespace, defined, setup.random_states(), checker)
        self._tolerance, self._has_checker = tolerance, checker is not None
        self.record = solution if isinstance(solution, AnswerRecord) else self._solve(solution)
        self.expected = self.record.expected

    def _solve(self, solution: Program) -> AnswerRecord:
        began = time.perf_counter()
        namespace, loading = self.cases.load(solution)
        expected = self.cases.attempt(namespace)
        seconds = time.perf_counter() - began
        for outcome in (loading, *expected):
            if outcome.error:
                raise outcome.error
        self._drop_rounding(solution, expected)
        allowed = {name for outcome in (loading, *expected) for name in outcome.from_pycore}
        functions = [name for name in self.cases.asked if callable(namespace[name])]
        return AnswerRecord(self.cases.asked, functions, allowed, seconds, expected)

    def add_mistake(self, program: Program) -> None:
        """A mistake may raise on a case. An error that can only be the author's own is raised here."""
        namespace, loading = self.cases.load(program)
        self.record.mistakes.append(outcomes := self.cases.attempt(namespace, watch=False))
        if error := loading.error or next((o.error for o in outcomes if type(o.error) is NameError), None):
            raise error
        self._drop_rounding(program, outcomes)

    def _drop_rounding(self, program: Program, outcomes: list[Outcome]) -> None:
        def rerun(shaking: Program, **names: Any) -> list[Any]:
            namespace, _ = self.cases.load(shaking, **names)
            return [each.value for each in self.cases.attempt(namespace, watch=False)]

        values = without_rounding([each.value for each in outcomes], program, rerun)
        for outcome, value in zip(outcomes, values, strict=True):
            is_stated = outcome.stated is not None and same(value, outcome.stated)
            outcome.value = zeroed(value, outcome.stated) if is_stated else value

    def judge(self, program: Program) -> Verdict:
        namespace, loading = self.cases.load(program)
        if missing := [name for name in self.cases.asked if name not in namespace]:
            verdict = Verdict(message("check_missing", name=missing[0]))
        elif replaced := [name for name in self.record.functions if not callable(namespace[name])]:
            verdict = Verdict(message("check_not_function", name=replaced[0]))
        else:
            verdict = self._try(namespace, loading)
        # A line that tries the function out may fail because of the very mistake that was recognised.
        if loading.error and verdict.mistake is None:
            verdict = Verdict(message("check_did_not_run"), error=loading.error)
        verdict.printed = loading.printed + verdict.printed
        return verdict

    def _try(self, namespace: Namespace, loading: Outcome) -> Verdict:
        attempts: list[list[Outcome]] = []
        # Code written for arrays is not wrong because a case hands it lists, nor the other way round.
        for form in FORMS:
            # Watching doubles the time, and matters only if the code passes, which is likeliest as written.
            watch = not attempts
            attempts.append(outcomes := self.cases.attempt(namespace, form, watch=watch))
            if all(map(self._passes, outcomes, self.expected)):
                watched = outcomes if watch else self.cases.attempt(namespace, form)
                if borrowed := self._borrowed(loading, watched):
                    return Verdict(message("check_borrowed", name=borrowed))
                return Verdict(message("check_right"), right=True)
        for outcomes in attempts:
            for index, mistake in enumerate(self.record.mistakes):
                if all(map(self._agree, outcomes, mistake, self.expected)):
                    return Verdict(message("check_mistake"), mistake=index)
        return self._explain(min(attempts, key=lambda outcomes: sum(bool(each.error) for each in outcomes)))

    def passes_everywhere(self, value: Any) -> bool:
        """Whether this one answer would do in every case."""
        return all(
            _checked(dataclasses.replace(each, value=value)) is True
            if each.check
            else same(value, answer(each, each), self._tolerance)
            for each in self.expected
        )

    def _passes(self, got: Outcome, expected: Outcome) -> bool:
        if not got.check:
            return self._agree(got, expected, expected)
        return _checked(got) is True and (expected.changed_input or not got.changed_input)

    def _agree(self, got: Outcome, other: Outcome, expected: Outcome) -> bool:
        if got.error or other.error:
            return type(got.error) is type(other.error)
        if got.changed_input != other.changed_input and not expected.changed_input:
            return False
        return same(answer(got, expected), answer(other, expected), self._tolerance)

    def _borrowed(self, loading: Outcome, outcomes: list[Outcome]) -> str:
        """The name of a pycore function that did the work, unless the solution calls it too."""
        returns = [
            outcome.from_pycore if self.cases.calls_an_answer(case) else loading.from_pycore
            for case, outcome in zip(self.cases.all, outcomes, strict=True)
        ]
        used = sorted({function for each in returns for function in each} - self.record.allowed)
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
            if not self._passes(got, expected)
        )
        shown = {
            "call": case.text,
            "inputs": [f"{name} = {show(value)}" for name, value in expected.inputs.items()],
            "expected": None if self._has_checker else show(answer(expected, expected)),
            "got": None if got.error else show(answer(got, expected)),
        }
        if isinstance(objection := _checked(got), str) and objection:
            return Verdict(message("check_says", text=objection), case=shown, printed=got.printed)
        first = self.expected[0].value
        is_constant = got is not outcomes[0] and all(same(each.value, first) for each in outcomes)
        why = message("check_constant") if is_constant and first is not None else self._why(got, expected)
        return Verdict(why, case=shown, error=got.error, printed=got.printed)

    def _why(self, got: Outcome, expected: Outcome) -> Message:
        theirs, wanted = answer(got, expected), answer(expected, expected)
        if got.error:
            return message("check_raised")
        if _checked(got) is True if got.check else same(theirs, wanted, self._tolerance):
            return message("check_changed_input")
        if theirs is None:
            return message("check_printed" if got.printed else "check_none")
        if isinstance(wanted, Labelled) and (difference := _labels_differ(theirs, wanted)):
            return difference
        if not is_finite(theirs) and is_finite(wanted):
            return message("check_not_finite")
        if shape(wanted) is None or shape(theirs) == shape(wanted):
            return message("check_refused" if got.check else "check_differs")
        if shape(theirs) is None:
            return message("check_not_numbers")
        if shape(wanted) == ():
            return message("check_wants_one")
        if shape(theirs) == ():
            return message("check_wants_many")
        return message("check_shape", got=str(shape(theirs)), expected=str(shape(wanted)))


def _checked(outcome: Outcome) -> Any:
    """What the checking function says of this outcome: True, False or a message."""
    try:
        with printing_to(discard):
            return plain(outcome.check(outcome.value)) if outcome.check else None
    except AssertionError as objection:
        return str(objection)
    except Exception:  # the answer is not of a kind that the author's code can work with
        return False


def _labels_differ(theirs: Any, wanted: Labelled) -> Message | None:
    if not isinstance(theirs, Labelled) or (theirs.columns is None) != (wanted.columns is None):
        kind = "Series" if wanted.columns is None else "DataFrame"
        return None if wanted.is_plain_list else message("check_wants_pandas", kind=kind)
    if not same(theirs.columns, wanted.columns):
        return message("check_columns", got=show(theirs.columns), expected=show(wanted.columns))
    if len(theirs.index) != len(wanted.index):
        return message("check_rows", got=len(theirs.index), expected=len(wanted.index))
    if same(theirs.index, wanted.index):
        return None
    is_reordered = sorted(map(repr, theirs.index)) == sorted(map(repr, wanted.index))
    return message("check_row_order" if is_reordered else "check_row_labels")


def answer(outcome: Outcome, expected: Outcome) -> Any:
    """Where the solution prints and returns nothing, what is printed is the answer."""
    return outcome.printed.strip() if expected.value is None and expected.printed else outcome.value
