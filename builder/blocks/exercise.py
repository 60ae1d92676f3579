"""`::: exercise NAME`: a task, starter code, and the cases, check, hints, mistakes and solution inside it."""

import re
from dataclasses import dataclass
from functools import cached_property

from builder.blocks._editor import Editor, only_fence
from builder.blocks._questions import canonical_python, is_withheld, name_of_mistake, short_hash
from builder.blocks.figure import Figure
from builder.evaluate.nodes import CellNode, CellState, Programs
from builder.evaluate.runner import Runner
from builder.read.reader import Kind, Reader
from builder.read.source import Code, Directive, Fence
from builder.tree import Content, Node, Question, walk

PARTS = ("cases", "check", "hint", "mistake", "solution")

_TOLERANCE = re.compile(r"within\s+(\d*\.?\d+(?:e-?\d+)?)", re.IGNORECASE)


@dataclass(eq=False)
class Mistake(Node):
    code: Code
    message: Content

    @cached_property
    def name(self) -> str:
        return name_of_mistake(self.code.text)


@dataclass(eq=False, kw_only=True)
class Exercise(Question, CellNode):
    title: str
    editor: Editor
    figure: Figure | None
    """It stands beside the code, and may take the learner's functions."""
    after: Content
    hints: list[Content]
    solution: Content
    mistakes: list[Mistake]
    programs: Programs
    withheld: bool
    answers: str = ""
    """What a withheld solution and the mistakes gave. The page gets this in place of their code."""

    kind = "code"
    template = "exercise"
    unsearched = ("hints", "solution", "mistakes")

    def summary(self) -> str:
        return self.title or super().summary()

    def fingerprint(self) -> str:
        programs = self.programs
        deciding = (code.text for code in (programs.cases, programs.solution, programs.checker) if code)
        return short_hash(*map(canonical_python, deciding), str(programs.tolerance))

    @property
    def judging(self) -> dict[str, object]:
        """What the page's judge is given."""
        programs = self.programs
        known = {"solution": programs.solution.text, "mistakes": [code.text for code in programs.mistakes]}
        return {
            "cases": programs.cases.text,
            **({"answers": self.answers, "mistakes": []} if self.withheld else known),
            "tolerance": programs.tolerance,
            "check": programs.checker and programs.checker.text,
        }

    def page_code(self) -> list[tuple[Code, bool]]:
        programs = self.programs
        sound = (programs.cases, programs.solution, *programs.mistakes, programs.checker)
        return [(programs.starter, True), *((code, False) for code in sound if code)]

    def withheld_code(self) -> list[Code]:
        return [self.programs.solution, *self.programs.mistakes] if self.withheld else []

    def try_out(self, runner: Runner, cells: CellState) -> object:
        from builder.evaluate.exercise_proof import prove

        programs, faults_before = self.programs, len(runner.fault.found)
        judge = prove(programs, cells.setup, runner)
        if not judge or len(runner.fault.found) > faults_before:
            return None
        answers = ""
        if self.withheld:
            with runner.running(
                programs.solution.line, "The answers cannot go to the page without this code."
            ):
                answers = judge.record.dumps()
        drawn = self.figure and self.figure.drive(programs, cells.given, runner, compared=not self.withheld)
        return answers, drawn

    def keep(self, result: object) -> None:
        self.answers, drawn = result if isinstance(result, tuple) else ("", None)
        if self.figure and drawn:
            self.figure.result = drawn


def read(directive: Directive, reader: Reader) -> Exercise | None:
    name, _, title = directive.argument.partition(" ")
    title = title.strip()
    reader.names.claim(name, directive.line)
    starter = next(reversed(directive.python_fences), None)
    prose = [each for each in directive.children if not (isinstance(each, Directive) and each.kind in PARTS)]
    figure = None
    if figures := [each for each in prose if isinstance(each, Directive) and each.kind == "figure"]:
        prose.remove(figures[-1])
        if figure := next(walk(reader.prose(figures[-1:]), Figure), None):
            figure.beside_code = True
    at = prose.index(starter) if starter else len(prose)
    task, after = reader.prose(prose[:at]), reader.prose(prose[at + 1 :])
    if not starter:
        fix = 'Add a "```python" fence after the task. For answers typed as numbers, use "::: numbers".'
        reader.fault(directive.line, "This exercise has no starter code.", fix)
    cases, solution = (_single(kind, directive, reader) for kind in ("cases", "solution"))
    mistakes = [_read_mistake(mistake, reader) for mistake in directive.parts("mistake")]
    if not (starter and cases and solution and all(mistakes)):
        return None
    withheld = is_withheld(written := directive.parts("solution")[0])
    return Exercise(
        directive.line,
        name=name,
        title=title,
        question=task,
        editor=Editor(starter.line, code=starter.python.text, key=name, exercise=title or name),
        figure=figure,
        after=after,
        hints=[reader.prose(hint.with_argument) for hint in directive.parts("hint")],
        solution=reader.prose([] if withheld else written.children),
        withheld=withheld,
        mistakes=list(filter(None, mistakes)),
        programs=Programs(
            directive.line,
            starter=starter.python,
            cases=cases.python,
            solution=solution.python,
            mistakes=[mistake.code for mistake in mistakes if mistake],
            tolerance=_tolerance(directive.parts("cases")[0], reader),
            checker=_checker(directive, reader),
        ),
    )


def _single(kind: str, exercise: Directive, reader: Reader) -> Fence | None:
    if not (found := exercise.parts(kind)):
        reader.fault(exercise.line, f"This exercise has no {kind}.", f'Add a "::: {kind}" block inside it.')
        return None
    for extra in found[1:]:
        reader.fault(extra.line, f'This exercise has a "{kind}" block on line {found[0].line}.', "Keep one.")
    return only_fence(found[0], reader)


def _checker(exercise: Directive, reader: Reader) -> Code | None:
    if not (exercise.parts("check") and (fence := _single("check", exercise, reader))):
        return None
    if re.search(r"(?m)^def check\(", fence.python.text):
        return fence.python
    reader.fault(fence.line, 'This block has no function called "check".', 'Write "def check(answer):".')
    return None


def _tolerance(cases: Directive, reader: Reader) -> float:
    from page_python.practice.values import DEFAULT_TOLERANCE

    if found := _TOLERANCE.fullmatch(cases.argument):
        return float(found[1])
    if cases.argument:
        fix = 'Write "::: cases", or give a tolerance as in "::: cases within 0.01".'
        reader.fault(cases.line, f'"{cases.argument}" is not a tolerance.', fix)
    return DEFAULT_TOLERANCE


def _read_mistake(mistake: Directive, reader: Reader) -> Mistake | None:
    if not (fence := only_fence(mistake, reader)):
        return None
    if not (message := reader.prose([each for each in mistake.with_argument if each is not fence])):
        reader.fault(mistake.line, "This mistake has no message.", "Say what went wrong, beside its code.")
    return Mistake(mistake.line, fence.python, message)


KIND = Kind(read, parts=PARTS, only_python=("cases", "check"))
