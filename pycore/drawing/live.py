"""The page's way in. It sends what the reader did, and gets back what to show."""

from copy import copy
from importlib import import_module
from time import perf_counter
from typing import Any, NamedTuple

from pycore.drawing import clicker, snapshot
from pycore.drawing.figures import Figure
from pycore.drawing.layouts import LAYOUTS
from pycore.drawing.session import Session

_EVENTS = {
    "set": Session.set,
    "grab": Session.grab,
    "drag": Session.drag,
    "nudge": Session.nudge,
    "point": Session.point,
    "stroke": Session.stroke,
    "press": Session.press,
    "forward": clicker.forward,
    "back": clicker.back,
    "tick": Session.tick,
    "work": Session.work,
    "layout": lambda session, name: setattr(session, "layout", LAYOUTS[name]),
}


class Shown(NamedTuple):
    session: Session
    parts: list[str]
    seconds: float = 0  # what the last answer took


# By the number of the page, and the id of the figure in it.
_shown: dict[tuple[int, str], Shown] = {}


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """Apply a figure's events, each [kind, *arguments], and describe the result.

    `link` (the controls as text) and `layout` say how to begin, on a `fresh` request or when Python has
    been started again. Nothing is kept from a request that raises, so it can safely be repeated.
    """
    key = request.get("page", 0), request["id"]
    if request["fresh"]:
        _forget(key, request.get("live_pages", [0]))
    shown = _shown.get(key)
    figure = shown.session.figure if shown else getattr(import_module(request["module"]), request["name"])
    began = perf_counter()
    shown = shown or begin(figure, request)
    if request.get("snapshot"):
        snapshot.restore(shown.session, request["snapshot"])
    answer, after = apply(request["events"], shown)
    _shown[key] = after._replace(seconds=perf_counter() - began)
    if snapshot.is_due(shown.session, after.session):
        answer["snapshot"] = snapshot.take(after.session)
    return answer


def shown_on(page: int) -> list[Shown]:
    return [shown for (number, _), shown in _shown.items() if number == page]


def begin(figure: Figure, request: dict[str, Any]) -> Shown:
    return Shown(Session(figure, LAYOUTS[request["layout"]], figure.from_link(request["link"])), [])


def apply(events: list[list[Any]], shown: Shown) -> tuple[dict[str, Any], Shown]:
    """The answer, and what the page shows once it has that. `shown` is left as it was."""
    session = copy(shown.session)
    for kind, *arguments in events:
        _EVENTS[kind](session, *arguments)  # type: ignore[operator]
    if [kind for kind, *_ in events] == ["work"] and session.at_full_speed:
        return {"undrawn": True}, shown._replace(session=session)
    answer = _describe(session)
    parts = session.picture().parts
    # A part that the page already has goes as its place in the last answer.
    places = {part: place for place, part in enumerate(shown.parts)}
    answer["parts"] = [places.pop(part, part) for part in parts]
    return answer, Shown(session, parts)


def _forget(key: tuple[int, str], live_pages: list[int]) -> None:
    """Drop this figure's session, and those of the pages that are no longer kept for Back."""
    for each in list(_shown):
        if each == key or each[0] not in live_pages:
            del _shown[each]


def _describe(session: Session) -> dict[str, Any]:
    figure, state, scene, picture = session.figure, session.state, session.scene(), session.picture()
    return {
        "layout": picture.layout.name,
        "size": [picture.layout.width, picture.height],
        "grips": picture.describe_grips(),
        "offPlot": picture.off_plot,
        "readouts": {name: readout.text for name, readout in scene.readouts.items()},
        "reference": scene.differing_readouts(),
        "status": scene.status,
        "controls": {
            name: {"position": control.position(state[name]), "text": control.show(state[name])}
            for name, control in figure.controls.items()
            if control.kind != "hidden"
        },
        "link": figure.link(state),
        "playing": figure.buttons.index(session.playing) if session.playing else None,
        "moving": session.moving,
        "fullSpeed": session.at_full_speed,
    }
