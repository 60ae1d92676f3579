"""One figure on a page: its state, and what each thing the reader does makes of that state."""

import math
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from time import perf_counter
from typing import Any, NamedTuple

from pycore.drawing.buttons import Button, Play, Reset, Step
from pycore.drawing.figures import Figure, State
from pycore.drawing.grips import Changes, Handle, Pad, Picker
from pycore.drawing.layouts import Layout
from pycore.drawing.plot_area import PlotArea
from pycore.drawing.render_cache import RenderCache
from pycore.drawing.scene import Picture, Scene

GLIDE_SECONDS = 0.7
_STEP_BUDGET_SECONDS = 0.007
_WORK_SECONDS = 0.003  # a frame, or the reader, may have to wait this long
_LONGEST_TICK_SECONDS = 0.25
_PRESSES_REMEMBERED = 50
VIEWS_REMEMBERED = 12


class _Glide(NamedTuple):
    origin: State
    target: State
    progress: float = 0.0


class _View(NamedTuple):
    state: State  # keeps its held data alive, whose ids are in the view's key
    scene: Scene
    pictures: dict[Layout, Picture]


class Session:
    """Every field but the caches is replaced and never changed in place, so a shallow copy is a snapshot."""

    def __init__(self, figure: Figure, layout: Layout, state: State | None = None) -> None:
        self.figure, self.layout = figure, layout
        self.state = figure.start() if state is None else state
        self.playing: Play | None = None
        self._glide: _Glide | None = None
        self._steps_due = 0.0
        self._has_worked = False
        self._before_steps: State = {}
        self.tour_position = 0
        self._before_presses: tuple[tuple[State, int], ...] = ()
        self._grabbed: tuple[Handle, PlotArea] | None = None
        self._cache = RenderCache()
        self._recent_views: dict[Hashable, _View] = {}

    @property
    def moving(self) -> bool:
        return bool(self.playing or self._glide)

    @property
    def at_full_speed(self) -> bool:
        return self.playing is not None and self.playing.per_second is None

    def scene(self) -> Scene:
        return self._view().scene

    def picture(self) -> Picture:
        _, scene, pictures = self._view()
        if self.layout not in pictures:
            pictures[self.layout] = scene.draw(self.layout, self._cache)
        return pictures[self.layout]

    def draw_ahead(self, changes: Changes) -> None:
        """Puts the picture after some changes among the recent ones, and changes nothing else."""
        trial = copy(self)
        trial._cache = copy(self._cache)
        trial.state = self._after(changes)
        trial.picture()

    def _view(self) -> _View:
        """A figure is pure, so a slider that comes back to a recent place needs nothing worked out again."""
        controls, recent = self.figure.controls, self._recent_views
        key = tuple([(name, value if name in controls else id(value)) for name, value in self.state.items()])
        view = recent.pop(key) if key in recent else _View(self.state, self.figure.scene(self.state), {})
        recent[key] = view
        if len(recent) > VIEWS_REMEMBERED:
            del recent[next(iter(recent))]
        return view

    def _after(self, changes: Changes, source: Callable[..., Any] | None = None, snap: bool = False) -> State:
        """The state after `changes`. Held data that comes back as it went may have been changed in place."""
        after = self.figure.changed(self.state, changes, source, snap)
        if any(after[name] is self.state[name] for name in self.figure.held if name in (changes or ())):
            self._recent_views.clear()
        return after

    def set(self, name: str, position: Any) -> None:
        """A slider, choice or toggle was moved. Play carries on, so that its effect can be watched."""
        self._glide = None
        self._alter(self._after({name: self.figure.controls[name].at_position(position)}))

    def grab(self, name: str) -> None:
        """A drag goes on using the handle and the axes as they were when it began."""
        self.stop()
        grip, area = self.picture().grips.get(name, (None, None))
        self._grabbed = (grip, area) if isinstance(grip, Handle) and area else None

    def drag(self, dx: float, dy: float) -> None:
        if self._grabbed:
            handle, area = self._grabbed
            self._alter(self._after(handle.dragged(area, dx, dy), handle.respond, snap=True))

    def nudge(self, name: str, right: float, up: float) -> None:
        grip, area = self.picture().grips.get(name, (None, None))
        if isinstance(grip, Picker) and area:
            self._alter(self._after(grip.nudged(area, right, up), grip.respond))
            return
        self.grab(name)
        if not self._grabbed:
            return
        handle, area = self._grabbed
        # A control with coarse steps would snap straight back, so push until something gives.
        for push in (1, 2, 3, 5, 8, 12, 20, 30, 50, 80):
            changes = handle.nudged(area, right * push, up * push)
            after = self._after(changes, handle.respond, snap=True)
            moved = [name for name in changes or () if name in self.figure.controls]
            if not moved or any(after[name] != self.state[name] for name in moved):
                break
        self._alter(after)

    def point(self, name: str, x: float, y: float) -> None:
        """Play carries on, since a pointer may only be passing over."""
        picker, area = self.picture().grips.get(name, (None, None))
        if isinstance(picker, Picker) and area:
            self._alter(self._after(picker.pointed(area, x, y), picker.respond))

    def stroke(self, name: str, positions: Sequence[Sequence[float]]) -> None:
        pad, area = self.picture().grips.get(name, (None, None))
        if isinstance(pad, Pad) and area and positions:
            self._alter(self._after(pad.stroked(area, positions), pad.respond))

    def press(self, index: int, instant: bool = False) -> None:
        button, was_playing = self.figure.buttons[index], self.playing
        self._begin_press()
        if isinstance(button, Play):
            if was_playing is not button:
                self._play(button)
        elif isinstance(button, Step):
            for _ in range(button.times):
                if not self.advance(button):
                    break
        else:
            origin = self.state
            if isinstance(button, Reset):
                self.tour_position = 0
                self._alter(self.figure.reset(origin, button.keep))
            else:
                self._alter(self._after(self.figure.act(button.action, origin), button.action))
            if button.glide and not instant:
                self._glide_from(origin)

    def jump(self, changes: Changes, glide: bool = False, undoable: bool = True) -> None:
        """Makes changes as a button would."""
        if undoable:
            self._begin_press()
        origin = self.state
        self._alter(self._after(changes))
        if glide:
            self._glide_from(origin)

    def undo(self) -> bool:
        """Returns to the state before the last press, if there was one."""
        self.stop()
        if not self._before_presses:
            return False
        state, self.tour_position = self._before_presses[-1]
        self._before_presses = self._before_presses[:-1]
        self._alter(state)
        return True

    def finish_glide(self) -> None:
        if self._glide:
            self.state, self._glide = self._glide.target, None

    def _begin_press(self) -> None:
        self.finish_glide()
        self.stop()
        before = self.state, self.tour_position
        self._before_presses = (*self._before_presses, before)[-_PRESSES_REMEMBERED:]

    def _glide_from(self, origin: State) -> None:
        self._glide = _Glide(origin, self.state)
        self.tick(0)

    def tick(self, seconds: float) -> None:
        """Time has passed: carry a glide forward, or take the steps that are due and fit in a frame."""
        seconds = min(seconds, _LONGEST_TICK_SECONDS)
        if self._glide:
            origin, target, progress = self._glide
            progress += seconds / GLIDE_SECONDS
            self._glide = _Glide(origin, target, progress) if progress < 1 else None
            self.state = self._between(origin, target, progress) if self._glide else target
        elif play := self.playing:
            if play.per_second is not None:
                due = self._steps_due + seconds * play.per_second
                self._steps_due = min(self._take_steps(play, due, _STEP_BUDGET_SECONDS), 1.0)
            elif not self._has_worked:
                self._take_steps(play, math.inf, _STEP_BUDGET_SECONDS)
            self._has_worked = False

    def work(self, seconds: float) -> None:
        """Play at full speed takes its steps between frames, so that a frame has only to draw."""
        if self.playing and self.at_full_speed:
            self._take_steps(self.playing, math.inf, seconds or _WORK_SECONDS)
            self._has_worked = True

    def _take_steps(self, play: Play, due: float, seconds: float) -> float:
        """Gives the number that are still due."""
        deadline = perf_counter() + seconds
        while due >= 1 and self.playing:
            began = perf_counter()
            self.playing, due = play if self.advance(play) else None, due - 1
            if 2 * perf_counter() - began > deadline:  # One more step like this would overrun.
                break
        return due

    def _play(self, button: Play) -> None:
        """At the end of a run, Play starts that run again."""
        if not self.advance(button):
            self.state = self.state | self._before_steps
            if not self.advance(button):
                return
        self.playing, self._steps_due = button, 0.0

    def advance(self, button: Button) -> bool:
        changes = self.figure.act(button.action, self.state)
        if changes is None:
            return False
        before, self.state = self.state, self._after(changes, button.action)
        self._before_steps = {name: before[name] for name in changes} | self._before_steps
        return True

    def _alter(self, state: State) -> None:
        if any(state[name] is not self.state[name] for name in self._before_steps):
            self._before_steps = {}
        self.state = state

    def stop(self) -> None:
        self.playing = self._glide = None

    def _between(self, origin: State, target: State, progress: float) -> State:
        share = progress * progress * (3 - 2 * progress)
        controls = self.figure.controls.items()
        return target | {
            name: control.between(origin[name], target[name], share) for name, control in controls
        }
