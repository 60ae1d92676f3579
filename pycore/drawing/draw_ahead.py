"""Draws what a page's choices, toggles and stepped sliders would show, before the reader moves them."""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations, islice, zip_longest
from time import perf_counter
from typing import Any

from pycore.drawing import live
from pycore.drawing.controls import Slider
from pycore.drawing.session import VIEWS_REMEMBERED, Session

_SLOW_SECONDS = 0.5  # the reader's first move would wait behind such a picture


def pictures(page: int) -> Iterator[bool]:
    """Draws one picture at each turn. The figures take turns, each with its nearest settings first."""
    quick = [shown.session for shown in live.shown_on(page) if shown.seconds < _SLOW_SECONDS]
    waiting = [_pictures_of(session) for session in quick if not session.moving]
    while waiting:
        figure = waiting.pop(0)
        if next(figure, False):
            waiting.append(figure)
            yield True


def _pictures_of(session: Session) -> Iterator[bool]:
    for changes in islice(chain(_settings(session), _new_data(session)), VIEWS_REMEMBERED - 1):
        began = perf_counter()
        try:
            session.draw_ahead(changes)
        except BaseException:  # A mistake is reported, or a module fetched, if the reader does go there.
            return
        yield perf_counter() - began < _SLOW_SECONDS


def _settings(session: Session) -> Iterator[dict[str, Any]]:
    """Those that are one move away, and then those that are two."""
    moves = _moves(session)
    return (dict(some) for count in (1, 2) for some in combinations(moves, count) if len(dict(some)) == count)


def _new_data(session: Session) -> Iterator[Mapping[str, Any]]:
    """The tour's stops that replace held data, as a stroke on a pad does. Code is slow at its first run."""
    figure = session.figure
    return (stop for stop in figure.tour if isinstance(stop, Mapping) and stop.keys() & figure.held)


def _moves(session: Session) -> list[tuple[str, Any]]:
    rows = []
    for name, control in session.figure.controls.items():
        now = control.position(session.state[name])
        if isinstance(control, Slider):
            places = sorted((abs(place - now), place) for place in range(len(control.stops or ())))
            rows.append([(name, control.at_position(place)) for distance, place in places if distance])
        elif control.kind in ("choice", "toggle"):
            rows.append([(name, each) for each in control.ends() if each != now])
    return [move for move in chain(*zip_longest(*rows)) if move]
