"""The parts of a figure's state: controls, which a link can carry, and held data, which it cannot."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pycore.drawing import checks
from pycore.drawing.axis import round_step
from pycore.drawing.bidi import isolate_numbers
from pycore.drawing.checks import FigureError
from pycore.formatting import format_number

_LOG_STOPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)


class Control:
    """A small value. When it changes, the parts of the state named in `resets` return to their start."""

    kind = "hidden"
    start: Any

    def __init__(self, label: str, resets: Iterable[str]) -> None:
        self.label = checks.text("label", label)
        self.resets = (resets,) if isinstance(resets, str) else tuple(resets)

    def accept(self, value: Any) -> Any:
        """The nearest value that this control can hold. Raises ValueError or TypeError if there is none."""
        raise NotImplementedError

    def ends(self) -> list[Any]:
        """The values at which a figure is most likely to fail."""
        raise NotImplementedError

    def snap(self, value: Any) -> Any:
        """Where a dragged value comes to rest."""
        return value

    def between(self, origin: Any, target: Any, share: float) -> Any:
        """The value part of the way through a glide."""
        return target

    def position(self, value: Any) -> Any:
        """What the page's input holds for a value."""
        return value

    def at_position(self, position: Any) -> Any:
        return self.accept(position)

    def show(self, value: Any) -> str:
        return ""

    def to_link(self, value: Any) -> str:
        return str(value)

    def from_link(self, text: str) -> Any:
        return self.accept(text)


class Value(Control):
    """A number with no slider, which handles and buttons change. A whole `step` keeps it a whole number."""

    def __init__(
        self,
        low: float,
        high: float,
        *,
        start: float | None = None,
        step: float | None = None,
        resets: Iterable[str] = (),
    ) -> None:
        super().__init__("", resets)
        self.low, self.high, self.step = checks.finite("low", low), checks.finite("high", high), step
        if low >= high:
            raise FigureError(f"A range runs from low to high, but this one runs from {low} to {high}.")
        if step is not None:
            checks.positive("step", step)
        if start is not None and not low <= checks.finite("start", start) <= high:
            raise FigureError(f"`start` is {start}, which is outside the range {low:g} to {high:g}.")
        self.whole = isinstance(step, int) and self.low.is_integer()
        self.start = self.accept(low if start is None else start)

    def accept(self, value: Any) -> Any:
        number = float(value)
        if math.isnan(number):
            raise ValueError(value)
        number = min(max(number, self.low), self.high)
        return min(round(number), math.floor(self.high)) if self.whole else number

    def ends(self) -> list[Any]:
        return [self.accept(self.low), self.accept(self.high)]

    def between(self, origin: Any, target: Any, share: float) -> Any:
        # A count may size held data, which has already changed, so it does not glide.
        return target if self.whole else origin + share * (target - origin)

    def snap(self, value: Any) -> Any:
        if self.step is None:
            return value
        steps = round((value - self.low) / self.step)
        return self.accept(round(self.low + steps * self.step, 9 - math.floor(math.log10(self.step))))


class Slider(Value):
    """A number with a slider. A `log` slider stops at round numbers; `stops` lists your own."""

    kind = "slider"

    def __init__(
        self,
        label: str,
        low: float | None = None,
        high: float | None = None,
        *,
        start: float | None = None,
        step: float | None = None,
        log: bool = False,
        stops: Sequence[float] | None = None,
        unit: str = "",
        resets: Iterable[str] = (),
    ) -> None:
        self.stops = None if stops is None else sorted(stops)
        if self.stops:
            low, high = self.stops[0], self.stops[-1]
            step = 1 if all(isinstance(stop, int) for stop in self.stops) else None
        checks.text("label", label)
        low, high = checks.finite("low", low), checks.finite("high", high)
        if step is None and not log and not self.stops and high > low:
            step = round_step((high - low) / 200)
        super().__init__(low, high, start=start, step=step, resets=resets)
        self.label, self.unit = label, checks.text("unit", unit)
        if log:
            if low <= 0:
                raise FigureError(
                    "A log slider cannot reach zero. Start it at a small number, or list `stops=`."
                )
            powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            self.stops = [float(f"{size}e{power}") for power in powers for size in _LOG_STOPS]
        if self.stops:
            self.stops = sorted({self.start, *(self.accept(stop) for stop in self.stops)})

    def snap(self, value: Any) -> Any:
        return self.stops[self.position(value)] if self.stops else super().snap(value)

    def position(self, value: Any) -> Any:
        if not self.stops:
            return value
        distances = [abs(stop - value) for stop in self.stops]
        return distances.index(min(distances))

    def at_position(self, position: Any) -> Any:
        return self.stops[int(position)] if self.stops else self.accept(position)

    def from_link(self, text: str) -> Any:
        return self.snap(self.accept(text)) if self.stops or self.whole else self.accept(text)

    def show(self, value: Any) -> str:
        if self.stops or self.step is None:
            number = format_number(value if value in (self.stops or ()) else float(f"{value:.3g}"))
        else:
            places = (len(f"{size:.10f}".rstrip("0").partition(".")[2]) for size in (self.step, self.low))
            number = format_number(value, max(places))
        return isolate_numbers(f"{number}{'' if self.unit in ('', '°', '%') else ' '}{self.unit}")


class Values(Control):
    """A short tuple of numbers within one range, such as the heights of several draggable points."""

    def __init__(
        self,
        low: float,
        high: float,
        *,
        start: Iterable[float],
        most: int | None = None,
        resets: Iterable[str] = (),
    ) -> None:
        super().__init__("", resets)
        self._each = Value(low, high)
        self.start = tuple(Value(low, high, start=number).start for number in start)
        # With `most` the tuple may grow to that length; it is never shorter than at the start.
        self._lengths = range(len(self.start), max(most or 0, len(self.start)) + 1)

    def accept(self, value: Any) -> Any:
        numbers = tuple(self._each.accept(number) for number in value)
        if len(numbers) not in self._lengths:
            raise ValueError(value)
        return numbers

    def ends(self) -> list[Any]:
        return [(end,) * len(self.start) for end in self._each.ends()]

    def between(self, origin: Any, target: Any, share: float) -> Any:
        if len(origin) != len(target):
            return target
        return tuple(self._each.between(*pair, share) for pair in zip(origin, target, strict=True))

    def to_link(self, value: Any) -> str:
        return "_".join(map(str, value))

    def from_link(self, text: str) -> Any:
        return self.accept(text.split("_") if text else ())


class Choice(Control):
    """One of a few texts, shown as a row of options."""

    kind = "choice"

    def __init__(
        self, label: str, options: Iterable[str], *, start: str | None = None, resets: Iterable[str] = ()
    ) -> None:
        super().__init__(label, resets)
        self.options = [checks.text("each option", option) for option in options]
        if isinstance(options, str) or not 2 <= len(self.options) == len(set(self.options)):
            raise FigureError(f"`options` must be a list of two or more different texts, not {options!r}.")
        self.start = self.options[0] if start is None else self.accept(start)

    def accept(self, value: Any) -> Any:
        return checks.one_of("option", value, self.options)

    def ends(self) -> list[Any]:
        return self.options


class Toggle(Control):
    """On or off. With no label it has no switch, and only buttons and handles change it."""

    def __init__(self, label: str = "", *, start: bool = False, resets: Iterable[str] = ()) -> None:
        super().__init__(label, resets)
        self.kind, self.start = "toggle" if label else "hidden", bool(start)

    def accept(self, value: Any) -> Any:
        return bool(value)

    def ends(self) -> list[Any]:
        return [False, True]

    def to_link(self, value: Any) -> str:
        return "on" if value else "off"

    def from_link(self, text: str) -> Any:
        return checks.one_of("setting", text, ("on", "off")) == "on"


class TextBox(Control):
    """Text that the reader types or pastes. It is theirs: no link carries it, and Reset leaves it alone.

    `when` is the name of a Choice and one of its options. The box is then shown only with that option.
    """

    kind, start = "text", ""

    def __init__(self, label: str, *, when: Sequence[str] = (), resets: Iterable[str] = ()) -> None:
        super().__init__(label, resets)
        self.when = checks.texts("when", when, 2) if when else []

    def accept(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise TypeError(value)
        return value.encode(errors="replace").decode()  # half of a surrogate pair could not be drawn

    def ends(self) -> list[Any]:
        return ["", " \n", "one\ntwo, 3\t<é> 字 🙂"]

    def position(self, value: Any) -> Any:
        """Its length as JavaScript counts it. The text may be long, and the page has it already."""
        # Less its byte order mark. The codec with no mark is not among what a page starts with.
        return len(value.encode("utf-16")) // 2 - 1


class Held:
    """Data that stays in Python, such as a network's weights. Replace it; never change it in place.

    `start` is a value, or a function that makes one. The function's parameters name controls, and it is
    called again whenever one of those changes.
    """

    def __init__(self, start: Callable[..., Any] | Any = None) -> None:
        self.start = start
