"""A figure is a pure function from state to scene, with that state declared beside it."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np

from pycore.drawing import checks
from pycore.drawing.buttons import Button, Reset
from pycore.drawing.checks import FigureError
from pycore.drawing.controls import Choice, Control, Held, TextBox
from pycore.drawing.grips import Changes
from pycore.drawing.learner import LearnerFunction
from pycore.drawing.panel import Panel
from pycore.drawing.scene import Scene

State = dict[str, Any]
TourStop = str | Mapping[str, Any]
Drawing = Callable[..., Scene | Panel]

_strict_tours = ContextVar("strict_tours", default=True)


@contextmanager
def lenient_tours() -> Iterator[None]:
    """A learner who narrows a slider or renames a button loses those stops of the tour, not the figure."""
    token = _strict_tours.set(False)
    try:
        yield
    finally:
        _strict_tours.reset(token)


def figure(
    bare: None = None,
    /,
    *,
    buttons: Sequence[Button] = (),
    tour: Sequence[TourStop] = (),
    **state: Control | Held | LearnerFunction,
) -> Callable[[Drawing], "Figure"]:
    """Make a function a figure. Each keyword declares a part of the state, which it receives by that name.

    The function's docstring describes the figure to readers who cannot see it. A `tour` lists what
    each press of a clicker does in Present: a button's label, or a dict of changes.
    """
    if bare is not None:
        raise FigureError(
            'Write @figure() with brackets, and name each control: @figure(w=Slider("w", 0, 6)).'
        )
    return lambda function: Figure(function, state, buttons, tour)


class Figure:
    def __init__(
        self,
        function: Drawing,
        state: Mapping[str, Control | Held | LearnerFunction],
        buttons: Sequence[Button],
        tour: Sequence[TourStop] = (),
    ) -> None:
        self.function, self.names = function, tuple(state)
        self.name = function.__name__
        self.description = " ".join((function.__doc__ or "").split())
        self.controls = {name: part for name, part in state.items() if isinstance(part, Control)}
        self.held = {name: part for name, part in state.items() if isinstance(part, Held)}
        self.learner_functions = {
            name: part for name, part in state.items() if isinstance(part, LearnerFunction)
        }
        self.supplied: dict[str, Callable[..., Any]] = {}
        for name, part in state.items():
            if not isinstance(part, (Control, Held, LearnerFunction)):
                kinds = "Slider, Choice, Toggle, TextBox, Value, Values, Held or LearnerFunction"
                raise FigureError(f"`{name}` must be a {kinds}.")
        if not isinstance(buttons, (list, tuple)) or not all(
            isinstance(button, Button) for button in buttons
        ):
            raise FigureError("`buttons` must be a list of Button, Step, Play and Reset, such as [Reset()].")
        self.buttons: list[Button] = list(buttons)

        self._check_names(_parameters(function), self.names, function)
        for button in buttons:
            wanted = button.keep if isinstance(button, Reset) else _parameters(button.action)
            self._check_names(wanted, self.names, None if isinstance(button, Reset) else button.action)
        for resets in (each.resets for each in (self.controls | self.learner_functions).values()):
            self._check_names(resets, (*self.controls, *self.held))
        self._texts = {name: part for name, part in state.items() if isinstance(part, TextBox)}
        choices = {name: part for name, part in state.items() if isinstance(part, Choice)}
        for name, option in (box.when for box in self._texts.values() if box.when):
            choices[checks.one_of("Choice named", name, choices)].accept(option)
        self._resets = {name: list(control.resets) for name, control in self.controls.items()}
        for name, held in self.held.items():
            needs = _parameters(held.start)
            self._check_names(needs, (*self.controls, *self.learner_functions), held.start)
            for need in self.controls.keys() & needs:
                self._resets[need].append(name)
        if not isinstance(tour, (list, tuple)) or not all(isinstance(stop, (str, Mapping)) for stop in tour):
            raise FigureError('`tour` must be a list of labels and changes, such as ["Step", {"w": 2}].')
        self.tour: list[Button | Mapping[str, Any]] = []
        for stop in tour:
            try:
                self.tour.append(self._tour_stop(stop))
            except FigureError:
                if _strict_tours.get():
                    raise

    def _tour_stop(self, stop: TourStop) -> Button | Mapping[str, Any]:
        if isinstance(stop, str):
            # An unlabelled button goes by its class, whatever the page's language calls it.
            buttons = {button.label or type(button).__name__: button for button in self.buttons}
            return buttons[checks.one_of("button labelled", stop, buttons)]
        self._check_names(stop, self.names)
        for name in stop.keys() & self.controls.keys():
            try:
                fits = np.array_equal(self.controls[name].accept(stop[name]), stop[name])
            except (TypeError, ValueError):
                fits = False
            if not fits or name in self._texts:
                raise FigureError(f"The tour sets `{name}` to {stop[name]!r:.60}, which it cannot hold.")
        return stop

    def __call__(self, **values: Any) -> Scene:
        """The scene at the start, or with some of the state given."""
        self._check_names(values, self.names)
        return self.scene(self.start(values))

    def start(self, given: Mapping[str, Any] | None = None) -> State:
        state = {name: control.start for name, control in self.controls.items()}
        state |= self.supplied | dict(given or {})
        for name in self.learner_functions.keys() - state.keys():
            raise FigureError(
                f"`{self.name}` takes the learner's `{name}`, and was not given one.", self.function
            )
        return state | {name: self._start_of(name, state) for name in self.held if name not in state}

    def reset(self, state: State, keep: Iterable[str]) -> State:
        return self.start({name: state[name] for name in (*keep, *self._texts)})

    def act(self, action: Callable[..., Changes], state: State) -> Changes:
        """The changes that a button's action asks for."""
        changes: Changes = call(action, state)
        return changes

    def supplied_with(self, functions: Mapping[str, Callable[..., Any]]) -> "Figure":
        """A copy in which these stand for the learner's functions."""
        figure = copy(self)
        figure.supplied = dict(functions)
        return figure

    @property
    def compares(self) -> bool:
        """Whether an exercise's solution is to be drawn beside the learner's work."""
        wanted = [each.compare for each in self.learner_functions.values()]
        return bool(wanted) and all(wanted)

    def scene(self, state: State) -> Scene:
        scene = call(self.function, state)
        if scene is None:
            raise FigureError(f"`{self.name}` returns nothing. End it with `return plot`.", self.function)
        if not isinstance(scene, (Scene, Panel)):
            raise FigureError(
                f"`{self.name}` must return a Plot or a Scene, not {scene!r:.60}.", self.function
            )
        return scene if isinstance(scene, Scene) else Scene(scene)

    def changed(
        self, state: State, changes: Changes, source: Callable[..., Any] | None = None, snap: bool = False
    ) -> State:
        """The state after `changes`, which `source` returned. Controls are kept within their ranges."""
        if changes is None:
            return state
        if not isinstance(changes, Mapping):
            example = f'{{"{next(iter(self.names), "w")}": …}}'
            message = f"This must return a dict of changes, such as {example}, not {changes!s:.60}."
            raise FigureError(message, source)
        self._check_names(changes, self.names, source)
        after, stale = dict(state), []
        for name, value in changes.items():
            if control := self.controls.get(name):
                try:
                    value = control.snap(control.accept(value)) if snap else control.accept(value)
                except (TypeError, ValueError):
                    raise FigureError(f"`{name}` cannot be set to {value!r:.60}.", source) from None
                if value != state[name]:
                    stale += self._resets[name]
            after[name] = value
        # Controls go first, because held data may be made from them.
        for name in sorted(dict.fromkeys(stale), key=lambda name: name in self.held):
            if name not in changes:
                after[name] = self._start_of(name, after)
        return after

    def differs(self, state: State, other: State) -> bool:
        """Held data is never changed in place, so it differs if it has been replaced."""
        replaced = any(state[name] is not other[name] for name in self.held)
        return replaced or any(state[name] != other[name] for name in self.controls)

    def link(self, state: State) -> dict[str, str]:
        """The controls that have left their start, as text."""
        controls = self._linked().items()
        return {
            name: control.to_link(state[name]) for name, control in controls if state[name] != control.start
        }

    def _linked(self) -> dict[str, Control]:
        return {name: control for name, control in self.controls.items() if name not in self._texts}

    def from_link(self, link: Mapping[str, str]) -> State:
        """The state that a link describes. Whatever no control can hold is left at its start."""
        values = {}
        for name, control in self._linked().items():
            try:
                values[name] = control.from_link(link[name])
            except (KeyError, ValueError):
                continue
        return self.start(values)

    def _start_of(self, name: str, state: State) -> Any:
        if name in self.controls:
            return self.controls[name].start
        start = self.held[name].start
        return call(start, state) if callable(start) else start

    @staticmethod
    def _check_names(
        names: Iterable[str], known: Sequence[str], culprit: Callable[..., Any] | None = None
    ) -> None:
        for name in names:
            if name not in known:
                checks.one_of("part of the figure's state named", name, known, culprit)


def call(function: Callable[..., Any], state: State) -> Any:
    """Call a function with the parts of the state that it names."""
    return function(**{name: state[name] for name in _parameters(function, optional=True) if name in state})


def _parameters(function: Any, optional: bool = False) -> list[str]:
    """A function's parameter names, without those that have a default unless `optional`."""
    if not callable(function) or isinstance(function, type):
        return []
    return [
        p.name
        for p in _signature(function)
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and (optional or p.default is p.empty)
    ]


@lru_cache(maxsize=128)
def _signature(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return list(inspect.signature(function).parameters.values())
