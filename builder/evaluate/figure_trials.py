"""Uses a figure as a reader would, so that it fails in the build and not in a lesson."""

from collections.abc import Iterator
from copy import copy

from pycore.drawing import Button, Figure, FigureError, Play, Reset, Step
from pycore.drawing.frame import NARROW, WIDE
from pycore.drawing.grips import Handle
from pycore.drawing.session import Session

_FAR = 10_000
_PULLS = {"x": [(-1, 0), (1, 0)], "y": [(0, -1), (0, 1)], "both": [(-1, -1), (1, -1), (-1, 1), (1, 1)]}
_PACED_STEPS, _FULL_SPEED_STEPS = 24, 2
_WHOLE_RUN_STEPS = 300


class Trials:
    """`doing` says what was being tried, should `run` raise."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self.doing = ""
        self.statuses: set[str] = set()
        self.readouts: dict[str, int] = {}
        """The most characters seen in each readout."""

    def run(self) -> list[Session]:
        """The figure at its start, in each layout."""
        wide, narrow = Session(self._figure, WIDE), Session(self._figure, NARROW)
        self.readouts = dict.fromkeys(wide.scene().readouts, 0)
        for session in (wide, narrow):
            self._inspect(session, session)
        for session in self._uses(narrow):
            self._inspect(session, narrow)
        return [wide, narrow]

    def _uses(self, start: Session) -> Iterator[Session]:
        yield from self._presses(start, "")
        yield from self._whole_runs(start)
        for name, control in self._figure.controls.items():
            # A value with no input of its own gets to its ends by a link, too.
            for end in control.ends():
                if end != control.start:
                    circumstance = f" with {name} at {end!r:.40}"
                    self.doing = circumstance
                    session = copy(start)
                    session.state = self._figure.changed(start.state, {name: end})
                    yield session
                    if control.kind != "hidden":
                        yield from self._presses(session, circumstance)
        for name, (grip, frame) in start.picture().grips.items():
            if isinstance(grip, Handle):
                for dx, dy in _PULLS[grip.along]:
                    self.doing = f' when "{name}" is dragged to the edge'
                    session = copy(start)
                    session.grab(name)
                    session.drag(dx * _FAR, dy * _FAR)
                    yield session
            else:
                left, top, right, bottom = frame.box
                for what, stroke in (("dot", [(left, top)]), ("line", [(left, top), (right, bottom)])):
                    self.doing = f' when a {what} is drawn on "{name}"'
                    session = copy(start)
                    session.stroke(name, stroke)
                    yield session

    def _presses(self, start: Session, circumstance: str) -> Iterator[Session]:
        stepped = set()
        # Play goes first, and stands for each Step button that shares its action.
        for index, button in sorted(enumerate(self._figure.buttons), key=lambda each: each[1].kind != "play"):
            if isinstance(button, Reset) or button.action in stepped:
                continue
            self.doing = f' when "{button.label or button.kind.title()}" is pressed{circumstance}'
            session = copy(start)
            if isinstance(button, Play | Step):
                stepped.add(button.action)
                _advance(session, button, _PACED_STEPS if _is_paced(button) else _FULL_SPEED_STEPS)
            else:
                session.press(index, instant=True)
            yield session

    def _whole_runs(self, start: Session) -> Iterator[Session]:
        """The end of a run often has words of its own, which need room on the page."""
        for button in filter(_is_paced, self._figure.buttons):
            self.doing = f' when "{button.label or "Play"}" runs on'
            session = copy(start)
            _advance(session, button, _WHOLE_RUN_STEPS)
            yield session

    def _inspect(self, session: Session, start: Session) -> None:
        scene, picture = session.scene(), session.picture()
        picture.describe_grips()
        if list(scene.readouts) != list(self.readouts):
            problem = 'Its readouts change. Give the same names in every state, with "—" for a missing value.'
            raise FigureError(problem, self._figure.function)
        if picture.height != start.picture().height:
            problem = (
                "Its height changes, which would move the page. Keep the same plots, titles and legends."
            )
            raise FigureError(problem, self._figure.function)
        self.statuses.add(scene.status)
        for name, readout in scene.readouts.items():
            self.readouts[name] = max(self.readouts[name], len(readout.text))


def _is_paced(button: Button) -> bool:
    return isinstance(button, Play) and button.per_second is not None


def _advance(session: Session, button: Button, most_steps: int) -> None:
    for _ in range(most_steps):
        if not session.advance(button):
            return
