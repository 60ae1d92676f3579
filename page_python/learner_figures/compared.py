"""A figure that follows the learner's functions and the solution's side by side."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pycore.drawing import Changes, Figure, Scene
from pycore.drawing.figures import State


class ComparedFigure(Figure):
    """The two share the controls, which are the reader's. Each has held data of its own.

    Both sets of data are in the one state, so undo and replay need not know of the reference.
    """

    def __init__(self, own: Figure, reference: Figure) -> None:
        vars(self).update(vars(own))
        self._own, self._reference = own, reference
        self._keys = {name: f"reference {name}" for name in own.held}

    def start(self, given: Mapping[str, Any] | None = None) -> State:
        given = dict(given or {})
        kept = {name: given.pop(key) for name, key in self._keys.items() if key in given}
        return self._joined(self._own.start(given), self._reference.start(given | kept))

    def reset(self, state: State, keep: Iterable[str]) -> State:
        names = [*keep, *self._texts, *(self._keys[name] for name in keep if name in self._keys)]
        return self.start({name: state[name] for name in names})

    def act(self, action: Callable[..., Changes], state: State) -> Changes:
        """The learner's run sets the pace, and ends both."""
        changes = self._own.act(action, state)
        if not isinstance(changes, Mapping):
            return changes
        theirs = {name: state[key] for name, key in self._keys.items() if name in changes}
        with contextlib.suppress(Exception):  # the learner's code has led the controls somewhere absurd
            theirs |= self._reference.act(action, self._reference_state(state)) or {}
        return {**changes, **{key: theirs[name] for name, key in self._keys.items() if name in theirs}}

    def changed(
        self, state: State, changes: Changes, source: Callable[..., Any] | None = None, snap: bool = False
    ) -> State:
        """What a handle changes, it changes for both."""
        if not isinstance(changes, Mapping):
            return self._own.changed(state, changes, source, snap)
        own = {name: value for name, value in changes.items() if name not in self._keys.values()}
        theirs = own | {name: changes[key] for name, key in self._keys.items() if key in changes}
        return self._joined(
            self._own.changed(state, own, source, snap),
            self._reference.changed(self._reference_state(state), theirs, source, snap),
        )

    def scene(self, state: State) -> Scene:
        scene = self._own.scene(state)
        with contextlib.suppress(Exception):  # as in `act`
            scene.reference = self._reference.scene(self._reference_state(state))
        return scene

    def _reference_state(self, state: State) -> State:
        return state | self._reference.supplied | {name: state[key] for name, key in self._keys.items()}

    def _joined(self, own: State, reference: State) -> State:
        return own | {key: reference[name] for name, key in self._keys.items()}
