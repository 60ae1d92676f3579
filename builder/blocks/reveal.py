"""`::: reveal [label]`: an answer that stays folded away until the reader asks for it."""

from dataclasses import dataclass

from builder.read.reader import Kind, Reader
from builder.read.source import Directive, Line
from builder.tree import Content, Node


@dataclass(eq=False)
class Reveal(Node):
    label: Content
    body: Content

    template = "reveal"
    unsearched = ("label", "body")


def read(directive: Directive, reader: Reader) -> Reveal:
    label, body = reader.inline([Line(directive.line, directive.argument)]), reader.prose(directive.children)
    if not body:
        fix = 'Write the answer before the closing ":::".'
        reader.fault(directive.line, "There is nothing to reveal.", fix)
    return Reveal(directive.line, label, body)


KIND = Kind(read)
