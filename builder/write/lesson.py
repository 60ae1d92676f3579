"""Writes a lesson's HTML: its body, its contents and, in the glossary, its definitions."""

import dataclasses
import itertools

from builder.collect.lesson import Lesson
from builder.tree import Address, Child, Content, Element, Heading, plain_text, walk
from builder.write.body import BodyWriter, Destination
from builder.write.templates import Templates

GLOSSARY_SLUG = "glossary"


def write_lesson(lesson: Lesson, content: Content, templates: Templates, destination: Destination) -> Lesson:
    write = BodyWriter(templates, destination, lesson.faults)
    headings = [each._replace(html=write(each.content)) if each.content else each for each in lesson.headings]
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


def _is_paragraph(child: Child) -> bool:
    return isinstance(child, Element) and child.tag == "p"
