"""Gathers from a lesson's tree all that the rest of the site needs to know of it."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePath

from builder.collect.browser_code import publish_python
from builder.collect.lesson import HeadingEntry, Lesson, QuestionEntry
from builder.collect.links import publish_file, resolve_links
from builder.collect.search import search_text
from builder.evaluate.nodes import FigureNode
from builder.read.course import Course, slugify
from builder.read.document import Document
from builder.read.words import TABLE_WORDS, words_of
from builder.runtime import Runtime
from builder.tree import Footnote, Formula, Heading, Node, Question, ids_in, plain_text, walk


def collect(document: Document, course: Course, runtime: Runtime, numbers: Mapping[str, int]) -> Lesson:
    """`numbers` are the lessons' numbers, by slug."""
    nodes = list(walk(document.content, Node))
    lesson = Lesson(document.file, document.settings, list(document.fault.found), reads=set(document.reads))
    lesson.word_count = document.word_count
    resolve_links(nodes, lesson, course.folder, numbers)
    lesson.ids = document.names | set(ids_in(nodes))
    lesson.ids |= {f"fn:{node.name}" for node in nodes if isinstance(node, Footnote)}
    lesson.headings = _name_headings([node for node in nodes if isinstance(node, Heading)], document.names)
    lesson.ids |= {heading.id for heading in lesson.headings}
    lesson.questions = [
        QuestionEntry(
            node.name, node.kind, node.summary() or node.name, node.fingerprint(), node.answer_key()
        )
        for node in nodes
        if isinstance(node, Question)
    ]
    lesson.search = search_text(document, lesson.path)
    lesson.search_digest = hashlib.sha256(lesson.search.encode()).digest()
    figures = [node for node in nodes if isinstance(node, FigureNode)]
    lesson.thumbnail = _thumbnail(figures, document, lesson, course)
    if any(figure.reads_tables for figure in figures):
        lesson.data["words"] = words_of(course.words, TABLE_WORDS)
    publish_python(document, nodes, lesson, course, runtime)
    return lesson


def _name_headings(headings: list[Heading], names: set[str]) -> list[HeadingEntry]:
    taken = set(names)
    repeats: Counter[str] = Counter()
    entries = []
    for heading in headings:
        heading.level = max(heading.level, 2)  # the lesson's title is the page's one first-level heading
        text = words = plain_text(heading.content)
        formulas = list(walk(heading.content, Formula))
        if not heading.id:
            for formula in formulas:  # a subscript adds nothing to an anchor
                words = words.replace(formula.reading, formula.reading.replace("_", ""))
            heading.id = base = slugify(words) or "section"
            while heading.id in taken:
                repeats[base] += 1
                heading.id = f"{base}-{repeats[base]}"
        taken.add(heading.id)
        unlinked = (each if isinstance(each, str | Formula) else each.text() for each in heading.content)
        entries.append(HeadingEntry(heading.level, heading.id, text, list(unlinked) if formulas else ()))
    return entries


def _thumbnail(figures: list[FigureNode], document: Document, lesson: Lesson, course: Course) -> str:
    picture, line = document.settings.picture, document.settings_lines.get("picture", 1)
    if PurePath(picture).suffix:
        return publish_file(picture, line, lesson, course.folder)
    if svg := next(filter(None, (figure.thumbnail(picture) for figure in figures)), ""):
        return lesson.publish(f"{lesson.slug}.svg", svg.encode())
    if picture and not lesson.faults:
        fix = "Name one of its figures, or an image file."
        lesson.fault(line, f'This lesson has no figure called "{picture}".', fix)
    return ""
