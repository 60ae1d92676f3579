"""Writes a lesson's HTML: its body, its contents and, in the glossary, its definitions."""

import dataclasses
import itertools

from builder.collect.lesson import Lesson
from builder.tree import Address, Child, Content, Element, Formula, Heading, plain_text, walk
from builder.write.body import BodyWriter, Destination
from builder.write.templates import Templates

GLOSSARY_SLUG = "glossary"


def write_lesson(lesson: Lesson, content: Content, templates: Templates, destination: Destination) -> Lesson:
    write = BodyWriter(templates, destination, lesson.faults)
    headings = [
        entry._replace(html=write(_without_links(heading.content)))
        if any(walk(heading.content, Formula))
        else entry
        for entry, heading in zip(lesson.headings, walk(content, Heading), strict=True)
    ]
    definitions = {}
    if lesson.slug == GLOSSARY_SLUG:
        quote = BodyWriter(
            templates, dataclasses.replace(destination, quoted_from=lesson.path), lesson.faults
        )
        for index, node in enumerate(content):
            if isinstance(node, Heading):
                opening = itertools.takewhile(_is_paragraph, itertools.islice(content, index + 1, None))
                definitions[node.id] = (plain_text(node.content), str(quote(opening)))
    # A lesson is written again for each package that has it, and only its addresses differ there.
    pieces = [
        written if written and not any(walk([child], Address)) else str(write([child]))
        for child, written in zip(content, lesson.html_pieces or [""] * len(content), strict=True)
    ]
    return dataclasses.replace(lesson, html_pieces=pieces, headings=headings, definitions=definitions)


def _without_links(content: Content) -> list[Child]:
    return [child if isinstance(child, str | Formula) else child.text() for child in content]


def _is_paragraph(child: Child) -> bool:
    return isinstance(child, Element) and child.tag == "p"
