"""Imports a figure, tries it out, and keeps what its page shows before Python starts there."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from builder.evaluate.figure_trials import Trials
from builder.evaluate.nodes import Programs
from builder.evaluate.runner import Namespace, Runner
from builder.evaluate.shown_source import source_of
from builder.faults import Fault
from builder.read.source import Code
from builder.read.words import say_in_a_fault
from builder.tree import CodeSample
from page_python.learner_figures.driving import driven
from page_python.learner_figures.guard import LearnerError
from page_python.practice.output import discard, printing_to
from pycore.drawing import Figure, FigureError, Plot, Readout, Scene
from pycore.drawing.layouts import NARROW, WIDE
from pycore.drawing.scene import Picture
from pycore.drawing.standalone import shortened


class StillPicture(NamedTuple):
    layout: str
    attributes: str
    parts: list[str]
    grips: object
    off_plot: bool


class StillButton(NamedTuple):
    kind: str
    label: str | None


@dataclass
class FirstFrame:
    description: list[str | tuple[str, str]]
    """Its docstring, or else each panel's title or the titles of its axes."""
    pictures: list[StillPicture]
    status: str
    longest_status: str
    readouts: dict[str, Readout]
    longest_readouts: dict[str, int]
    reference: dict[str, str]
    """The solution's readouts, where they differ."""
    controls: dict[str, Any]
    buttons: list[StillButton]
    source: CodeSample
    thumbnail: str
    starter: str | None = None
    """The code that drives it until the first Run, if it takes an exercise's functions."""
    compared: bool = False
    waits_for_code: bool = False


class FigureRun:
    """The figure called `function` in `path`, for the block on `line`. None stands for a recorded fault."""

    def __init__(self, path: Path, function: str, line: int, runner: Runner) -> None:
        self._path, self._function, self._line, self._runner = path, function, line, runner
        self._trials = Trials()

    def imported(self) -> Figure | None:
        with self._runner.running(self._line):
            figure: Figure = getattr(import_module(f"figures.{self._path.stem}"), self._function)
            return figure
        return None

    def first_frame(self, figure: Figure) -> FirstFrame | None:
        with self._blaming(figure):
            sessions = self._trials.run(figure)
            return self._still(figure, sessions[0].scene(), [session.picture() for session in sessions])
        return None

    def driven_frame(self, programs: Programs, given: Namespace, *, compared: bool) -> FirstFrame | None:
        """Tries it with an exercise's solution, each mistake, and the starter, which the page shows first.

        Without `compared`, nothing that the solution draws is kept.
        """
        if not (figure := self.imported()):
            return None
        runner, faults_before = self._runner, len(self._runner.fault.found)
        compared = compared and figure.compares

        def try_with(code: Code, what: str, beside: Code | None = None) -> Scene | None:
            """None if the code is at fault, which the page explains. Only the solution may not be."""
            if len(runner.fault.found) > faults_before:
                return None
            is_solution, self._trials.doing = code is programs.solution, ""
            with self._blaming(figure, f" with {what}"), printing_to(discard):
                try:
                    subject = driven(figure, given, runner.program(code), beside and runner.program(beside))
                    return self._trials.run(subject, () if is_solution else (LearnerError,))[0].scene()
                except LearnerError as error:
                    if is_solution:
                        sentence = say_in_a_fault(error.key, error.slots)
                        raise error.__cause__ or FigureError(sentence, figure.function) from None
            return None

        solved = try_with(programs.solution, "the solution")
        for mistake in programs.mistakes:
            try_with(mistake, f"the mistake on line {mistake.line - 1} of {runner.fault.file}")
        # The solution has had its own trials, so it runs alongside only for the first frame's sake.
        started = try_with(programs.starter, "the starter", programs.solution if compared else None)
        if not solved or len(runner.fault.found) > faults_before:
            return None
        scene = started or solved.emptied()
        if compared and not started:
            scene.reference = solved
        with self._blaming(figure):
            frame = self._still(figure, scene, [scene.draw(WIDE), scene.draw(NARROW)])
            return replace(
                frame, starter=programs.starter.text, compared=compared, waits_for_code=not started
            )
        return None

    def _still(self, figure: Figure, scene: Scene, pictures: list[Picture]) -> FirstFrame:
        source = source_of(self._function, self._path)
        return FirstFrame(
            description=[figure.description] if figure.description else _panel_titles(scene),
            pictures=[
                StillPicture(
                    each.layout.name,
                    each.attributes(),
                    [*map(shortened, each.parts)],
                    each.describe_grips(),
                    each.off_plot,
                )
                for each in pictures
            ],
            status=scene.status,
            longest_status=max(sorted(self._trials.statuses), key=len),
            readouts=scene.readouts,
            longest_readouts=self._trials.readouts,
            reference=scene.differing_readouts(),
            controls=dict(figure.controls),
            buttons=[StillButton(button.kind, button.label) for button in figure.buttons],
            source=CodeSample(self._line, source, title=f"figures/{self._path.name}"),
            thumbnail=scene.thumbnail(),
        )

    @contextlib.contextmanager
    def _blaming(self, figure: Figure, given: str = "") -> Iterator[None]:
        """Turns an error of the body into a fault that says what was being tried."""
        runner = self._runner
        with runner.running(self._line):
            try:
                yield
            except Exception as error:
                context = f'The figure "{figure.name}" fails{given}{self._trials.doing}.'
                culprit = error.culprit if isinstance(error, FigureError) else None
                code = getattr(culprit, "__code__", None)
                if code and (file := runner.name_in_course(code.co_filename)):
                    runner.fault.found.append(Fault(file, code.co_firstlineno, context, str(error)))
                else:
                    with runner.running(self._line, context):
                        raise


def _panel_titles(scene: Scene) -> list[str | tuple[str, str]]:
    titles: list[str | tuple[str, str]] = [
        (panel.x.title, panel.y.title)
        if isinstance(panel, Plot) and panel.x.title and panel.y.title
        else panel.title
        for row in scene.rows
        for panel in row
    ]
    return [title for title in titles if title]
