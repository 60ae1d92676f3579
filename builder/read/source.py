"""What the scanner cuts a lesson into: lines, code fences and `:::` directives, each with its line number."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

LIST_MARKER = re.compile(r" *([-+*]|\d{1,9}[.)])( +|$)")
PYTHON = ("python", "py", "python3", "")

_TITLE = re.compile(r"title=\"([^\"]*)\"")
_MARKERS = re.compile(r"^(?:[-+*>#: \t\xa0]|\d+[.)]|\[.\])+", re.MULTILINE)
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_TABS_THAT_INDENT = re.compile(r"[ \t]*(?:(?:[-+*]|\d{1,9}[.)]|#+|\[.\])[ \t]+)*")
_LONG_QUOTE = re.compile("'''|\"\"\"")


class Line(NamedTuple):
    line: int
    text: str
    """With spaces for the tabs that indent it."""
    typed: str = ""
    """The line with its tabs, if it has any."""

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    def dedented(self, columns: int) -> "Line":
        return Line(self.line, self.text[min(columns, self.indent) :], self.typed)

    @property
    def code(self) -> str:
        """The text with its tabs back, as far as dedenting has left them."""
        if not self.typed:
            return self.text
        body = self.typed.lstrip(" \t")
        lead = self.typed[: len(self.typed) - len(body)]
        removed = len(lead.expandtabs(4)) - self.indent
        cut = next(end for end in range(len(lead) + 1) if len(lead[:end].expandtabs(4)) >= removed)
        return " " * (len(lead[:cut].expandtabs(4)) - removed) + lead[cut:] + body


def make_line(number: int, typed: str) -> Line:
    if "\t" not in typed:
        return Line(number, typed.rstrip())
    lead = found[0] if (found := _TABS_THAT_INDENT.match(typed)) else ""
    return Line(number, (lead.expandtabs(4) + typed[len(lead) :]).rstrip(), typed.rstrip(" "))


def number_lines(text: str, first: int) -> list[Line]:
    if "\xa0" in text:  # typed by accident, or pasted from a web page
        text = _MARKERS.sub(lambda markers: markers[0].replace("\xa0", " "), text)
    rows = _CONTROL_CHARACTERS.sub("", text).split("\n")
    return [make_line(number, row) for number, row in enumerate(rows, first)]


class Code(NamedTuple):
    """Python that starts at `line` of the lesson."""

    text: str
    line: int


@dataclass
class Fence:
    """A code sample. `line` is the opening fence's; `info` is whatever follows the language."""

    language: str
    info: str
    code: str
    line: int
    indent: int = 0

    @property
    def title(self) -> str:
        return found[1] if (found := _TITLE.search(self.info)) else ""

    @property
    def python(self) -> Code:
        """The code to run, indented by spaces as the learner's editor does. Tabs in strings stay."""
        rows, open_quote = [], ""
        for row in self.code.split("\n"):
            lead = "" if open_quote else row[: len(row) - len(row.lstrip(" \t"))]
            rows.append(lead.expandtabs(4) + row[len(lead) :])
            for quote in _LONG_QUOTE.findall(row):
                open_quote = "" if quote == open_quote else open_quote or quote
        return Code("\n".join(rows), self.line + 1)


@dataclass
class Directive:
    """`::: kind argument`, and all that stands before its closing `:::`."""

    kind: str
    argument: str
    line: int
    indent: int = 0
    children: list["Source"] = field(default_factory=list)
    mended: bool = False
    """Its kind or its end is a guess, made after a fault."""

    @property
    def fences(self) -> list[Fence]:
        return [child for child in self.children if isinstance(child, Fence)]

    @property
    def python_fences(self) -> list[Fence]:
        return [fence for fence in self.fences if fence.language in PYTHON]

    @property
    def directives(self) -> list["Directive"]:
        return [child for child in self.children if isinstance(child, Directive)]

    def parts(self, kind: str) -> list["Directive"]:
        return [child for child in self.directives if child.kind == kind]

    @property
    def lines(self) -> list[Line]:
        return [child for child in self.children if isinstance(child, Line)]

    @property
    def with_argument(self) -> list["Source"]:
        """For a kind whose opening line can hold the start of its prose."""
        return [Line(self.line, self.argument), *self.children]


Source = Line | Fence | Directive


def dedented(source: Source, columns: int) -> Source:
    if isinstance(source, Line):
        return source.dedented(columns)
    return replace(source, indent=max(0, source.indent - columns))
