"""Reads YAML into a dataclass, with a located fault for each thing that does not fit.

The dataclass's annotations say what each value is, so YAML never guesses:
`title: 1984` and `language: no` are text, and `time_limit: 1e3` is a number.
"""

import contextlib
import dataclasses
import re
import typing
from typing import Any, Literal, TypeVar

import yaml

from builder.faults import Fault, suggest

T = TypeVar("T")

_QUOTE_IT = 'Put the value in quotes, as in title: "Loss: the score".'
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
        if not (root := self._root()):
            return None
        fields = {field.name: field for field in dataclasses.fields(typing.cast("Any", kind))}
        values: dict[str, Any] = {}
        blamed = False  # an unknown key or a bad value may be the setting that is missing
        for key, node in self._pairs(root):
            name, line = key.value.lower().replace("-", "_"), key.start_mark.line
            if not (field := fields.get(name)):
                self._fault(line, f'"{key.value}" is not a setting here.', suggest(name, fields))
            if not field or (value := self._value(node, field.type, f'"{name}"')) is None:
                blamed = True
            elif value and (rule := field.metadata) and not re.fullmatch(rule["pattern"], value):
                self._fault(line, f'"{name}" cannot be "{value}".', f"It should be {rule['wanted']}.")
            elif value != "":
                values[name] = value
        missing = [name for name, field in fields.items() if name not in values and _is_required(field)]
        for name in [] if blamed else missing:
            self._fault(root.start_mark.line, f'"{name}" is missing.', f'Add a line "{name}: …".')
        return None if missing else kind(**values)

    def read_texts(self) -> dict[str, str]:
        """For YAML whose keys are free, and whose values are all text."""
        return self._texts(root) if (root := self._root()) else {}

    def _root(self) -> yaml.MappingNode | None:
        if self._text.count("[") + self._text.count("{") > _MAX_BRACKETS:
            self._fault(0, "These settings hold too many brackets.", "Keep data in a file of its own.")
            return None
        try:
            root: Any = yaml.compose(self._text, yaml.CBaseLoader) or yaml.compose("{}", yaml.CBaseLoader)
        except yaml.YAMLError as error:
            mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
            cause = getattr(error, "problem", None) or "it holds a control character"
            self._fault(mark.line if mark else 0, f"This is not valid YAML: {cause}.", _QUOTE_IT)
            return None
        return self._mapping(root, "The settings")

    def _fault(self, offset: int, problem: str, fix: str) -> None:
        self._faults.append(Fault(self._file, self._first_line + offset, problem, fix))

    def _mapping(self, node: yaml.Node, name: str) -> yaml.MappingNode | None:
        if isinstance(node, yaml.MappingNode):
            return node
        fix = "Write one on each line, with a space after the colon."
        self._fault(node.start_mark.line, f'{name} should be "key: value" pairs.', fix)
        return None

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

    def _texts(self, node: yaml.MappingNode) -> dict[str, str]:
        texts = {key.value: self._scalar(value, str, f'"{key.value}"') for key, value in self._pairs(node)}
        return {key: text for key, text in texts.items() if text is not None}

    def _value(self, node: yaml.Node, kind: Any, name: str) -> Any:
        """None once its fault is recorded."""
        if kind == list[str]:
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            return [text for item in items if (text := self._scalar(item, str, f"Each of {name}"))]
        if kind == dict[str, str]:
            return self._texts(mapping) if (mapping := self._mapping(node, name)) else None
        return self._scalar(node, kind, name)

    def _scalar(self, node: yaml.Node, kind: Any, name: str) -> Any:
        """`kind` is text, a number, a Literal's choices, or else a switch."""
        text, end = node.value.strip() if isinstance(node, yaml.ScalarNode) else "", node.end_mark
        rest = "".join(self._source_lines[end.line : end.line + 1])[end.column :]
        problem = f'{name} cannot be "{text}".'
        if not isinstance(node, yaml.ScalarNode):
            problem, fix = f"{name} should be a single value.", _QUOTE_IT
        elif not node.style and re.match(r"\s*#\S", rest):
            problem, fix = f'YAML reads "{rest.strip()}" as a comment.', "Put the whole value in quotes."
        elif kind in (str, float):
            with contextlib.suppress(ValueError):
                return kind(text)
            fix = "Write a number, such as 12."
        elif typing.get_origin(kind) is Literal:
            if text.lower() in typing.get_args(kind):
                return text.lower()
            fix = suggest(text, typing.get_args(kind))
        elif (switch := yaml.SafeLoader.bool_values.get(text.lower())) is not None:
            return switch
        else:
            fix = "Write true or false."
        self._fault(node.start_mark.line, problem, fix)
        return None


def _is_required(field: dataclasses.Field[Any]) -> bool:
    return field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
