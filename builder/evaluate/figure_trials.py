"""Uses a figure as a reader would, so that it fails in the build and not in a lesson."""

import contextlib
from collections.abc import Iterator
from copy import copy

from pycore.drawing import Button, Figure, FigureError, Play, Reset, Step, TextBox
from pycore.drawing.grips import Handle, Picker
from pycore.drawing.layouts import NARROW, WIDE
from pycore.drawing.session import Session

_FAR = 10_000
_PULLS = {"x": [(-1, 0), (1, 0)], "y": [(0, -1), (0, 1)], "both": [(-1, -1), (1, -1), (-1, 1), (1, 1)]}
_PACED_STEPS, _FULL_SPEED_STEPS = 24, 2
_WHOLE_RUN_STEPS = 300


class Trials:
    """`doing` says what was being tried, should `run` raise. Several runs must agree in shape."""

    def __init__(self) -> None:
        self.doing = ""
        self.statuses: set[str] = set()
        self.readouts: dict[str, int] = {}
        """The most characters seen in each readout."""
        self._heights: dict[str, int] = {}
        self._excused: tuple[type[Exception], ...] = ()

    def run(self, figure: Figure, excused: tuple[type[Exception], ...] = ()) -> list[Session]:
        """The figure at its start, in each layout. After that, an `excused` error ends only its move."""
        self.doing, self._excused = "", excused
        wide = Session(figure, WIDE)
        if not self._heights:
            self.readouts = dict.fromkeys(wide.scene().readouts, 0)
        self._inspect(wide)
        start = copy(wide)
        start.layout = NARROW
        self._inspect(start)
        # The end of a run often has words of its own, which need room on the page.
        for button, played in self._press_buttons(start, ""):
            with self._move(played, f' when "{button.label or "Play"}" runs on') as session:
                _advance(session, button, _WHOLE_RUN_STEPS - _PACED_STEPS)
        self._try_ends(start)
        self._pull_grips(start)
        return [wide, start]

    @contextlib.contextmanager
    def _move(self, start: Session, doing: str) -> Iterator[Session]:
        """A copy of `start` to do something to, which is then inspected."""
        self.doing, session = doing, copy(start)
        with contextlib.suppress(*self._excused):
            yield session
            self._inspect(session)

    def _try_ends(self, start: Session) -> None:
        # A value with no input of its own gets to its ends by a link, too.
        for name, control in start.figure.controls.items():
            needed = dict([control.when]) if isinstance(control, TextBox) and control.when else {}
            for end in (end for end in control.ends() if end != control.start):
                circumstance = f" with {name} at {end!r:.40}"
                with self._move(start, circumstance) as session:
                    session.state = start.figure.changed(start.state, needed | {name: end})
                if control.kind != "hidden":
                    self._press_buttons(session, circumstance)

    def _pull_grips(self, start: Session) -> None:
        for name, (grip, area) in start.picture().grips.items():
            if isinstance(grip, Handle):
                for dx, dy in _PULLS[grip.along]:
                    with self._move(start, f' when "{name}" is dragged to the edge') as session:
                        session.grab(name)
                        session.drag(dx * _FAR, dy * _FAR)
            elif isinstance(grip, Picker):
                for corner in (area.box[:2], area.box[2:]):
                    with self._move(start, f' when a corner of "{name}" is pointed at') as session:
                        session.point(name, *corner)
            else:
                left, top, right, bottom = area.box
                for what, stroke in (("dot", [(left, top)]), ("line", [(left, top), (right, bottom)])):
                    with self._move(start, f' when a {what} is drawn on "{name}"') as session:
                        session.stroke(name, stroke)

    def _press_buttons(self, start: Session, circumstance: str) -> list[tuple[Button, Session]]:
        """Gives each paced Play, with the session that it has begun."""
        stepped, playing = set(), []
        # Play goes first, and stands for each Step button that shares its action.
        for index, button in sorted(enumerate(start.figure.buttons), key=lambda each: each[1].kind != "play"):
            if isinstance(button, Reset) or (button.action in stepped and not _is_paced(button)):
                continue
            doing = f' when "{button.label or button.kind.title()}" is pressed{circumstance}'
            with self._move(start, doing) as session:
                if isinstance(button, Play | Step):
                    stepped.add(button.action)
                    _advance(session, button, _PACED_STEPS if _is_paced(button) else _FULL_SPEED_STEPS)
                else:
                    session.press(index, instant=True)
            playing += [(button, session)] if _is_paced(button) else []
        return playing

    def _inspect(self, session: Session) -> None:
        scene, picture = session.scene(), session.picture()
        picture.describe_grips()
        if list(scene.readouts) != list(self.readouts):
            problem = 'Its readouts change. Give the same names in every state, with "—" for a missing value.'
            raise FigureError(problem, session.figure.function)
        if picture.height != self._heights.setdefault(session.layout.name, picture.height):
            problem = (
                "Its height changes, which would move the page. Keep the same plots, titles and legends."
            )
            raise FigureError(problem, session.figure.function)
        self.statuses.add(scene.status)
        for name, readout in scene.readouts.items():
            self.readouts[name] = max(self.readouts[name], len(readout.text))


def _is_paced(button: Button) -> bool:
    return isinstance(button, Play) and button.per_second is not None


def _advance(session: Session, button: Button, most_steps: int) -> None:
    for _ in range(most_steps):
        if not session.advance(button):
            return
