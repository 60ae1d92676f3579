"""Tries an exercise's figure with its solution, each mistake and its starter, which the page shows first."""

from dataclasses import replace
from pathlib import Path

from builder.evaluate.exercise_proof import Programs
from builder.evaluate.figure_trials import Trials
from builder.evaluate.first_frame import FirstFrame, blaming, import_figure, still
from builder.evaluate.runner import Namespace, Runner
from builder.read.source import Code
from builder.read.words import say_in_a_fault
from page_python.learner_figures.driving import driven
from page_python.learner_figures.guard import LearnerError
from page_python.practice.output import discard, printing_to
from pycore.drawing import FigureError, Scene
from pycore.drawing.layouts import NARROW, WIDE


def driven_first_frame(
    path: Path,
    function: str,
    line: int,
    programs: Programs,
    given: Namespace,
    runner: Runner,
    *,
    compared: bool,
) -> FirstFrame | None:
    """Without `compared`, nothing that the solution draws is kept."""
    if not (figure := import_figure(path, function, line, runner)):
        return None
    trials, faults_before = Trials(), len(runner.fault.found)
    compared = compared and figure.compares
    solution = runner.program(programs.solution)

    def try_with(code: Code, what: str) -> Scene | None:
        """None if the code is at fault, which the page explains. Only the solution may not be."""
        is_solution, trials.doing = code is programs.solution, ""
        with blaming(figure, trials, line, runner, f" with {what}"), printing_to(discard):
            try:
                # The solution has had its own trials, so it runs alongside only for the first frame's sake.
                reference = solution if compared and code is programs.starter else None
                subject = driven(figure, given, runner.program(code), reference)
                return trials.run(subject, () if is_solution else (LearnerError,))[0].scene()
            except LearnerError as error:
                if is_solution:
                    sentence = say_in_a_fault(error.key, error.slots)
                    raise error.__cause__ or FigureError(sentence, figure.function) from None
        return None

    if not (solved := try_with(programs.solution, "the solution")):
        return None
    for mistake in programs.mistakes:
        if len(runner.fault.found) == faults_before:
            try_with(mistake, f"the mistake on line {mistake.line - 1} of {runner.fault.file}")
    if len(runner.fault.found) > faults_before:
        return None
    scene = try_with(programs.starter, "the starter")
    if waits_for_code := scene is None:
        scene = solved.emptied()
        scene.reference = solved if compared else None
    with blaming(figure, trials, line, runner):
        assert scene
        frame = still(figure, scene, [scene.draw(WIDE), scene.draw(NARROW)], trials, path, function, line)
        return replace(
            frame,
            starter=programs.starter.text,
            compared=compared,
            reference=scene.differing_readouts(),
            waits_for_code=waits_for_code,
        )
    return None
