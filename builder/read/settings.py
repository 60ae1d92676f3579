"""Reads YAML into a dataclass, with a located fault for each thing that does not fit.

The dataclass's annotations say what each value is, so YAML never guesses:
`title: 1984` and `language: no` are text, and `tolerance: 1e-3` is a number.
"""

import dataclasses
import math
import re
import types
import typing
from typing import Any, Literal, TypeVar

import yaml

from builder.faults import Fault, suggest

T = TypeVar("T")

_QUOTE_IT = 'Put the value in quotes, as in title: "Loss: the score".'
_NO_SETTINGS: Any = yaml.compose("{}", Loader=yaml.CBaseLoader)
_MAX_BRACKETS = 2000  # libyaml recurses once for each level


def matching(pattern: str, wanted: str, default: str = "") -> Any:
    """A text field that must match `pattern`; `wanted` completes "It should be …"."""
    return dataclasses.field(default=default, metadata={"pattern": pattern, "wanted": wanted})


class SettingsReader:
    """Reads one piece of YAML that starts at `first_line` of `file`. `lines` then places each top key."""

    def __init__(self, text: str, file: str, first_line: int, faults: list[Fault]) -> None:
        self._text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text.replace("\xa0", " "))
        self._source_lines = self._text.splitlines()
        self._file, self._first_line, self._faults = file, first_line, faults
        self.lines: dict[str, int] = {}

    def read(self, kind: type[T]) -> T | None:
        """The settings, less any optional value that was at fault; None if that leaves too little."""
        if self._text.count("[") + self._text.count("{") > _MAX_BRACKETS:
            self._fault(0, "These settings hold too many brackets.", "Keep data in a file of its own.")
            return None
        try:
            root = yaml.compose(self._text, Loader=yaml.CBaseLoader)
        except yaml.YAMLError as error:
            mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or "it holds a control character"
            self._fault(mark.line if mark else 0, f"This is not valid YAML: {cause}.", _QUOTE_IT)
            return None
        return typing.cast("T | None", self._value(root or _NO_SETTINGS, kind, "The settings"))

    def _fault(self, offset: int, problem: str, fix: str) -> None:
        self._faults.append(Fault(self._file, self._first_line + offset, problem, fix))

    def _value(self, node: yaml.Node, kind: Any, name: str) -> Any:
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if origin in (types.UnionType, typing.Union):
            return self._value(node, arguments[0], name)
        if origin is list:
            return self._list(node, arguments[0], name)
        if origin is dict or dataclasses.is_dataclass(kind):
            if not isinstance(node, yaml.MappingNode):
                fix = "Write one on each line, with a space after the colon."
                self._fault(node.start_mark.line, f'{name} should be "key: value" pairs.', fix)
                return None
            return self._dict(node, *arguments) if origin is dict else self._record(node, kind)
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node, kind, name)
        self._fault(node.start_mark.line, f"{name} should be a single value.", _QUOTE_IT)
        return None

    def _list(self, node: yaml.Node, kind: Any, name: str) -> list[Any]:
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        values = (self._value(item, kind, f"Each of {name}") for item in items)
        return [value for value in values if value is not None and value != ""]

    def _dict(self, node: yaml.MappingNode, key_kind: Any, kind: Any) -> dict[Any, Any]:
        pairs = (
            (self._value(key, key_kind, "A key"), self._value(value, kind, f'"{key.value}"'))
            for key, value in self._pairs(node)
        )
        return {key: value for key, value in pairs if key is not None and value is not None}

    def _record(self, node: yaml.MappingNode, kind: Any) -> Any:
        fields = {field.name: field for field in dataclasses.fields(kind)}
        values: dict[str, Any] = {}
        blamed = False
        for key, value_node in self._pairs(node):
            name, line = key.value.lower().replace("-", "_"), key.start_mark.line
            if name not in fields:
                self._fault(line, f'"{key.value}" is not a setting here.', suggest(name, fields))
                blamed = True
                continue
            value = self._value(value_node, fields[name].type, f'"{name}"')
            rule = fields[name].metadata
            if value and rule and not re.fullmatch(rule["pattern"], value):
                self._fault(line, f'"{name}" cannot be "{value}".', f"It should be {rule['wanted']}.")
            elif value is None:
                blamed = True
            elif value != "":
                values[name] = value
        missing = [name for name, field in fields.items() if name not in values and _is_required(field)]
        for name in [] if blamed else missing:
            self._fault(node.start_mark.line, f'"{name}" is missing.', f'Add a line "{name}: …".')
        return None if missing else kind(**values)

    def _pairs(self, node: yaml.MappingNode) -> list[tuple[yaml.Node, yaml.Node]]:
        pairs: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        for key, value in node.value:
            line = key.start_mark.line
            if not isinstance(key, yaml.ScalarNode):
                self._fault(line, "A key should be plain text.", _QUOTE_IT)
            elif earlier := pairs.get(key.value.lower()):
                first = self._first_line + earlier[0].start_mark.line
                self._fault(line, f'"{key.value}" is already set on line {first}.', "Keep one of them.")
            else:
                pairs[key.value.lower()] = (key, value)
                self.lines.setdefault(key.value.lower(), self._first_line + line)
        return list(pairs.values())

    def _scalar(self, node: yaml.ScalarNode, kind: Any, name: str) -> Any:
        text: str = node.value.strip()
        end = node.end_mark
        rest = "".join(self._source_lines[end.line : end.line + 1])[end.column :]
        if not node.style and re.match(r"\s*#\S", rest):
            problem, fix = f'YAML reads "{rest.strip()}" as a comment.', "Put the whole value in quotes."
        elif kind is str:
            return text
        elif kind is bool:
            if (switch := yaml.SafeLoader.bool_values.get(text.lower())) is not None:
                return switch
            problem, fix = f'{name} cannot be "{text}".', "Write true or false."
        elif typing.get_origin(kind) is Literal:
            if text.lower() in typing.get_args(kind):
                return text.lower()
            problem, fix = f'{name} cannot be "{text}".', suggest(text, typing.get_args(kind))
        elif (number := _number(text, kind)) is not None:
            return number
        else:
            problem, fix = f'{name} cannot be "{text}".', "Write a number, such as 12."
        self._fault(node.start_mark.line, problem, fix)
        return None


def _number(text: str, kind: type[float]) -> float | None:
    try:
        number = kind(text.replace("−", "-"))
        return number if math.isfinite(number) else None
    except (ValueError, OverflowError):
        return None


def _is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
