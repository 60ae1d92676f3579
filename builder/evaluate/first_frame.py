"""Imports a figure, tries it out, and keeps what its page shows before Python starts there."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from builder.evaluate.figure_trials import Trials
from builder.evaluate.runner import Runner
from builder.evaluate.shown_source import source_of
from builder.faults import Fault
from builder.tree import CodeSample
from pycore.drawing import Figure, FigureError, Plot, Scene
from pycore.drawing.scene import Picture


class StillPicture(NamedTuple):
    layout: str
    attributes: str
    parts: list[str]
    grips: object
    off_plot: bool


class StillReadout(NamedTuple):
    label: str | None
    text: str
    unit: str
    paint: str | None
    longest: int
    """The most characters that it was seen to hold."""


class StillButton(NamedTuple):
    kind: str
    label: str | None


@dataclass
class FirstFrame:
    address: dict[str, str]
    description: list[str | tuple[str, str]]
    """Its docstring, or else each panel's title or the titles of its axes."""
    pictures: list[StillPicture]
    status: str
    longest_status: str
    readouts: dict[str, StillReadout]
    controls: dict[str, Any]
    buttons: list[StillButton]
    source: CodeSample
    thumbnail: str
    starter: str | None = None
    """The code that drives it until the first Run, if it takes an exercise's functions."""
    compared: bool = False
    reference: dict[str, str] = field(default_factory=dict)
    """The solution's readouts, where they differ."""
    waits_for_code: bool = False


def import_figure(path: Path, function: str, line: int, runner: Runner) -> Figure | None:
    with runner.running(line):
        figure: Figure = getattr(import_module(f"figures.{path.stem}"), function)
        return figure
    return None


def first_frame(figure: Figure, path: Path, function: str, line: int, runner: Runner) -> FirstFrame | None:
    trials = Trials()
    with blaming(figure, trials, line, runner):
        sessions = trials.run(figure)
        pictures = [session.picture() for session in sessions]
        return still(figure, sessions[0].scene(), pictures, trials, path, function, line)
    return None


def still(
    figure: Figure,
    scene: Scene,
    pictures: list[Picture],
    trials: Trials,
    path: Path,
    function: str,
    line: int,
) -> FirstFrame:
    return FirstFrame(
        address={"module": f"figures.{path.stem}", "name": function},
        description=[figure.description] if figure.description else _panel_titles(scene),
        pictures=[
            StillPicture(
                each.layout.name, each.attributes(), list(each.parts), each.describe_grips(), each.off_plot
            )
            for each in pictures
        ],
        status=scene.status,
        longest_status=max(sorted(trials.statuses), key=len),
        readouts={
            name: StillReadout(
                readout.label, readout.text, readout.unit, readout.paint, trials.readouts[name]
            )
            for name, readout in scene.readouts.items()
        },
        controls=dict(figure.controls),
        buttons=[StillButton(button.kind, button.label) for button in figure.buttons],
        source=CodeSample(line, source_of(function, path), title=f"figures/{path.name}"),
        thumbnail=scene.thumbnail(),
    )


@contextlib.contextmanager
def blaming(figure: Figure, trials: Trials, line: int, runner: Runner, given: str = "") -> Iterator[None]:
    """Turns an error of the body into a fault that says what was being tried."""
    with runner.running(line):
        try:
            yield
        except Exception as error:
            context = f'The figure "{figure.name}" fails{given}{trials.doing}.'
            culprit = error.culprit if isinstance(error, FigureError) else None
            code = getattr(culprit, "__code__", None)
            if code and (file := runner.name_in_course(code.co_filename)):
                runner.fault.found.append(Fault(file, code.co_firstlineno, context, str(error)))
            else:
                with runner.running(line, context):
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
