"""What a clicker's two keys do to a figure in Present: follow its tour, or work its controls in turn."""

import math
from typing import Any

from pycore.drawing.buttons import Button, Play, Reset, Step
from pycore.drawing.controls import Control, Slider, Value
from pycore.drawing.grips import Pad
from pycore.drawing.session import Session

_PRESSES_ALONG_A_SLIDER = 12
_NUDGES_PER_PRESS = 10


def forward(session: Session, first: bool = False, instant: bool = False) -> None:
    """Page Down. `first` says that the figure has just been put on the screen."""
    session.finish_glide()
    if first:
        session.tour_position = 0
    if session.figure.tour:
        _follow_tour(session, instant)
        return
    buttons = session.figure.buttons
    runner = session.playing or _first(buttons, Step.kind) or _first(buttons, Play.kind)
    if runner and (session.playing or _has_more_to_do(session, runner)):
        session.press(buttons.index(runner))
    elif not _move_an_input(session, 1):
        if other := _first(buttons, Button.kind):
            session.press(buttons.index(other), instant)
        elif not runner:
            _nudge_a_handle(session, 1)


def back(session: Session) -> None:
    """Page Up undoes a press. With none to undo, it explores the other way."""
    if session.undo() or session.figure.tour or _move_an_input(session, -1):
        return
    if all(button.kind == Reset.kind for button in session.figure.buttons):
        _nudge_a_handle(session, -1)


def _follow_tour(session: Session, instant: bool) -> None:
    figure = session.figure
    if play := session.playing:
        session.press(figure.buttons.index(play))
        if session.tour_position and figure.tour[session.tour_position - 1] is play:
            session.tour_position -= 1  # so that the next press resumes it
        return
    for position in range(session.tour_position, len(figure.tour)):
        stop = figure.tour[position]
        if isinstance(stop, Button):
            session.press(figure.buttons.index(stop), instant)
        elif figure.differs(session.state, figure.changed(session.state, stop)):
            dragged = all(_is_dragged(figure.controls.get(name)) for name in stop)
            session.jump(stop, glide=dragged and not instant)
        else:
            continue
        session.tour_position = position + 1
        return


def _is_dragged(control: Control | None) -> bool:
    """Only these glide. A slider may stop at only a few values, and a whole number has none in between."""
    return (
        control is not None
        and control.kind == "hidden"
        and not (isinstance(control, Value) and control.whole)
    )


def _first(buttons: list[Button], kind: str) -> Button | None:
    return next((button for button in buttons if button.kind == kind), None)


def _has_more_to_do(session: Session, button: Button) -> bool:
    figure, state = session.figure, session.state
    return figure.differs(state, figure.changed(state, figure.act(button.action, state), button.action))


def _inputs(session: Session) -> list[tuple[str, Control]]:
    controls = session.figure.controls.items()
    return [(name, control) for name, control in controls if control.kind not in ("hidden", "text")]


def _move_an_input(session: Session, direction: int) -> bool:
    """Moves the first slider, choice or toggle that can go further. Backwards, the last."""
    for name, control in _inputs(session)[::direction]:
        value = _next_value(control, session.state[name], direction)
        if value != session.state[name]:
            session.jump({name: value}, undoable=direction > 0)
            return True
    return False


def _next_value(control: Control, value: Any, direction: int) -> Any:
    """Forward is upward, but for a control that starts at its top."""
    if control.start == control.ends()[-1]:
        direction = -direction
    if isinstance(control, Slider) and not control.stops:
        assert control.step
        steps = math.ceil(round((control.high - control.low) / control.step) / _PRESSES_ALONG_A_SLIDER)
        return control.snap(control.accept(value + direction * steps * control.step))
    if isinstance(control, Slider) and control.stops:
        values, place = control.stops, control.position(value)
        direction *= math.ceil((len(values) - 1) / _PRESSES_ALONG_A_SLIDER)
    else:
        values = control.ends()
        place = values.index(value)
    return values[min(max(place + direction, 0), len(values) - 1)]


def _nudge_a_handle(session: Session, direction: int) -> None:
    handles = [name for name, (grip, _) in session.picture().grips.items() if not isinstance(grip, Pad)]
    if handles and not _inputs(session):
        session.nudge(handles[0], 0, direction * _NUDGES_PER_PRESS)
