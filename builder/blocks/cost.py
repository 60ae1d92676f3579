"""`::: cost`: badges that say what an algorithm costs, one "label: value" on each line."""

from dataclasses import dataclass

from builder.read.reader import Kind, Reader
from builder.read.source import LIST_MARKER, Directive, Line
from builder.tree import Content, Node, text_of

_FIX = 'Write each badge on a line of its own, as in "- Time: $O(n)$".'


@dataclass(eq=False)
class Cost(Node):
    badges: list[tuple[Content, Content]]

    template = "cost"

    def text(self) -> str:
        return "".join(f" {text_of(label)} {text_of(value)} " for label, value in self.badges)


def read(directive: Directive, reader: Reader) -> Cost:
    lines = [line for line in directive.lines if line.text]
    if not lines or directive.fences or directive.directives:
        reader.fault(directive.line, "A cost block holds a list of badges.", _FIX)
    badges = []
    for number, text, _ in lines:
        marker = LIST_MARKER.match(text)
        label, _, value = (part.strip() for part in text[marker.end() if marker else 0 :].partition(":"))
        if not (label and value):
            reader.fault(number, "This badge needs a label, a colon and a value.", _FIX)
        badges.append((reader.inline([Line(number, label)]), reader.inline([Line(number, value)])))
    return Cost(directive.line, badges)


KIND = Kind(read)
