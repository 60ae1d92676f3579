"""The fields of a number exercise: how each is written, and the proof that its messages can be earned."""

import math
import numbers
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from builder.blocks._questions import key_of, name_of_mistake, running_text
from builder.evaluate.nodes import ComputedNode, ComputedNumber
from builder.evaluate.runner import Namespace, Runner
from builder.evaluate.values import show
from builder.evaluate.variants import Collision
from builder.read.layout import ItemList
from builder.read.reader import Reader
from builder.read.source import LIST_MARKER, Code, Line, Source
from builder.tree import Content

HOW = 'Write each field as "- Label = `expression`".'

_FIELD = re.compile(r"(?P<label>.*\S)\s*[=:]\s*`(?:\{python\})?(?P<answer>[^`]+)`\s*(?P<rest>[^`]*)")
_TOLERANCE = re.compile(r"(?:±|\+/?-)\s*(?P<size>[^\s%]*)(?P<percent>%?)")
_WRONG_VALUE = re.compile(r"`(?:\{python\})?(?P<value>[^`]+)`\s*:\s*(?P<message>.*)")
# Lets through a number that is exactly at the edge, as 2.63 is for 2.625 ± 0.005.
_SLACK = 1 + 1e-9


@dataclass(frozen=True)
class Target:
    """A value, and how far from it a typed number may be."""

    value: float = math.nan
    tolerance: float = 0

    def admits(self, value: float) -> bool:
        return abs(value - self.value) <= self.tolerance

    def __str__(self) -> str:
        return show(self.value) if math.isfinite(self.value) else "?"


@dataclass
class Tolerance:
    size: float | None = None
    relative: bool = False

    def around(self, value: float) -> Target:
        if self.size is None:
            # Two decimals are enough, unless the value is so small that they would lose it.
            allowed = min(0.005, abs(value) / 100) if value else 0.005
        else:
            allowed = self.size * abs(value) / 100 if self.relative else self.size
        return Target(value, allowed * _SLACK + abs(value) * 1e-12)


@dataclass(eq=False, kw_only=True)
class NumberNode(ComputedNumber):
    """A number that a learner may type."""

    COMPUTED_FIELDS = ("target", "variants")
    expression: str
    target: Target = Target()
    variants: list[Target] = field(default_factory=list)

    @property
    def variant_texts(self) -> list[str]:
        return [f"{target.value:.15g} {target.tolerance:.13g}" for target in self.variants]


@dataclass(eq=False, kw_only=True)
class WrongValue(NumberNode):
    name: str
    message: Content


@dataclass(eq=False, kw_only=True)
class Field(NumberNode, ComputedNode):
    key: str
    label: Content
    unit: Content
    tolerance: Tolerance
    wrong_values: list[WrongValue]

    unsearched = ("unit", "wrong_values")

    def evaluate(self, runner: Runner, namespace: Namespace, reader: Reader) -> None:
        for each in (self, *self.wrong_values):
            each.target = self.tolerance.around(_number(Code(each.expression, each.line), runner, namespace))

    def collisions(self) -> Iterator[Collision]:
        """The page tries the answer, then the wrong values in order, so each must match itself first."""
        for index, wrong in enumerate(self.wrong_values):
            value = wrong.target.value
            earlier = next((other for other in self.wrong_values[:index] if other.target.admits(value)), None)
            if self.target.admits(value):
                problem = f"This wrong value, {wrong.target}, would be marked right."
                yield wrong.line, problem, "Change the exercise's numbers, or narrow the tolerance."
            elif earlier:
                problem = f"This wrong value, {wrong.target}, would get the message on line {earlier.line}."
                yield wrong.line, problem, "Change the exercise's numbers, or join the two messages."


def _number(expression: Code, runner: Runner, namespace: Namespace) -> float:
    """NaN, which matches nothing, once its fault is recorded."""
    with runner.running(expression.line, names=namespace):
        value = runner.program(expression).run(namespace)
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value):
            return float(value) + 0.0  # not −0
        fix = "Give each number a field of its own." if isinstance(value, list | tuple) else "Correct it."
        runner.fault(
            expression.line, f"`{expression.text}` gives {value!r:.60}, which is not one number.", fix
        )
    return math.nan


def opens_field(source: Source) -> bool:
    if not isinstance(source, Line) or source.indent >= 2:
        return False
    marker = LIST_MARKER.match(source.text)
    return bool(marker and _FIELD.fullmatch(source.text[marker.end() :].strip()))


def read_field(item: list[Source], reader: Reader) -> Field | None:
    """None once its fault is recorded."""
    first, *rest = item
    if not (isinstance(first, Line) and (written := _FIELD.fullmatch(first.text.strip()))):
        reader.fault(first.line, "This field has no answer.", HOW)
        return None
    label = running_text(first.line, written["label"])
    return Field(
        first.line,
        key=key_of([label]),
        label=reader.inline([label]),
        unit=reader.inline([Line(first.line, _TOLERANCE.sub("", written["rest"]).strip())]),
        expression=written["answer"].strip(),
        tolerance=_read_tolerance(written["rest"], first.line, reader),
        wrong_values=_read_wrong_values(rest, written["answer"].strip(), first.line, reader),
    )


def _read_tolerance(text: str, line: int, reader: Reader) -> Tolerance:
    if not (written := _TOLERANCE.search(text)):
        return Tolerance()
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE]-?\d\d?)?", written["size"]):
        reader.fault(line, f'"{written[0]}" is not a tolerance.', 'Write it as "± 0.01" or "± 2%".')
        return Tolerance()
    return Tolerance(float(written["size"]), relative=bool(written["percent"]))


def _read_wrong_values(sources: list[Source], answer: str, line: int, reader: Reader) -> list[WrongValue]:
    fix = 'List each under its field, as "- `wrong value`: message".'
    wrong_values = []
    for part in reader.lay_out(sources):
        if not isinstance(part, ItemList):
            reader.fault(line, "Only wrong values can stand under a field.", fix)
            continue
        for first, *rest in part.items:
            written = _WRONG_VALUE.fullmatch(first.text.strip()) if isinstance(first, Line) else None
            if written and (written["message"] or rest):
                message = reader.inline([running_text(first.line, written["message"]), *rest])
                value = written["value"].strip()
                name = name_of_mistake(answer, value)
                wrong_values.append(WrongValue(first.line, name=name, expression=value, message=message))
            else:
                reader.fault(first.line, "This is not a wrong value with its message.", fix)
    return wrong_values
