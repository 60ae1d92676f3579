"""Reads a course as far as its questions. No figure, cell or proof is run, and nothing is packed."""

import contextlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from pickle import dumps

from builder.blocks import KINDS
from builder.blocks.exercise import Mistake
from builder.build import build_site
from builder.collect.lesson import Lesson
from builder.collect.links import resolve_links
from builder.collect.outline import course_outline
from builder.evaluate.lesson import evaluate, has_python
from builder.evaluate.nodes import LiveNode, Setup
from builder.faults import FileFaults
from builder.maths.mathml import typeset
from builder.pool import Pool
from builder.read.course import Course, LessonFile, read_course
from builder.read.document import Document
from builder.read.lesson import read_lesson, settle_title
from builder.read.reader import Reader
from builder.stages import Watcher, begin_lesson
from builder.tree import Content, Formula, Node, Question, walk
from builder.write.report_parts import site_outline
from page_python.report.outline import Outline


def read_outline(folder: Path, answered: Collection[str]) -> tuple[Outline, dict[str, str]]:
    """The outline and the course's words. Values are computed only in the `answered` lessons, by slug."""
    course = read_course(folder)
    with contextlib.closing(Pool(course, partial(_read_questions, course, answered))) as pool:
        built = pool.build(dict.fromkeys(course.lesson_files, b""))
    lessons = [lesson for file in course.lesson_files if (lesson := built[file])]
    if course.faults or any(lesson.faults for lesson in lessons):
        # A build installs the packages that a setup may have lacked, or else reports the faults.
        return site_outline(build_site(folder)), course.words

    listed = (lesson.slug for lesson in lessons if lesson.listed)
    numbers = {slug: number for number, slug in enumerate(listed, 1)}
    questions = [
        (lesson, list(walk(lesson.document().content, Question))) for lesson in lessons if lesson.complete
    ]
    for lesson, nodes in questions:  # a message may name a lesson by its number
        resolve_links(list(walk(nodes, Node)), lesson, course.folder, numbers)
    return course_outline(course, questions), course.words


def _read_questions(
    course: Course,
    answered: Collection[str],
    file: LessonFile,
    earlier: bytes,
    numbers: Mapping[str, int],
    watcher: Watcher,
) -> Lesson | None:
    """What the pool runs in place of `Stages.build`."""
    lesson, text = begin_lesson(course, file, fault := FileFaults(file.name), drafts=False)
    if not (lesson and text):
        return lesson
    reader = Reader(KINDS, fault)
    document = read_lesson(file, text, reader)
    asking = replace(document, content=_wording_and_answers(document))
    if file.slug in answered and has_python(walk(asking.content, Node)):
        asking.content += walk(document.content, Setup)
        watcher(lesson, None)
        evaluate(asking, reader, course.folder, lambda line: watcher(lesson, line), {})
    # Outside the questions values are not computed, so a formula's fault there means nothing.
    formulas = list(walk(document.content, Formula))
    typeset(formulas, course.settings.macros, document.names, FileFaults(file.name))
    settle_title(document)
    return replace(lesson, complete=True, pickled_document=dumps(document))


def _wording_and_answers(document: Document) -> Content:
    content = Content()
    for question in walk(document.content, Question):
        is_proved = isinstance(question, LiveNode)
        content += [*question.question, *walk([question], Mistake)] if is_proved else [question]
    return content
