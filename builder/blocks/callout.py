"""`::: callout KIND [title]`: a passage set apart from the text around it."""

from dataclasses import dataclass

from builder.faults import suggest
from builder.read.reader import Kind, Reader
from builder.read.source import Directive, Line
from builder.tree import Content, Node

KINDS = ("note", "warning", "image", "mistakes", "try", "takeaway", "misreading", "next")


@dataclass(eq=False)
class Callout(Node):
    kind: str
    title: Content
    body: Content

    template = "callout"


def read(directive: Directive, reader: Reader) -> Callout:
    written, _, title = directive.argument.partition(" ")
    kind = written.lower() or "note"
    heading, body = reader.inline([Line(directive.line, title.strip())]), reader.prose(directive.children)
    if kind not in KINDS:
        reader.fault(directive.line, f'There is no kind of callout called "{written}".', suggest(kind, KINDS))
    elif not heading and not body:
        reader.fault(directive.line, "This callout is empty.", 'Write its text before the closing ":::".')
    return Callout(directive.line, kind if kind in KINDS else "note", heading, body)


KIND = Kind(read, subkinds=KINDS)
