"""The story of one lesson: read, evaluate, collect, write."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from builder.blocks import KINDS
from builder.collect.gather import collect
from builder.collect.lesson import Lesson
from builder.evaluate.lesson import evaluate, has_python
from builder.faults import FileFaults
from builder.maths.mathml import typeset
from builder.read.course import Course, LessonFile
from builder.read.document import Document, read_document, settle_title
from builder.read.files import read_text
from builder.read.front_matter import LessonSettings, split_lesson
from builder.read.reader import Reader
from builder.runtime import Runtime
from builder.tree import Formula, walk
from builder.write.body import Destination
from builder.write.lesson import write_lesson
from builder.write.templates import Templates

Watcher = Callable[[Lesson, int | None], None]
"""Told, with the lesson so far, the line of each piece of Python as it starts, and None as it ends."""


@dataclass
class Stages:
    course: Course
    runtime: Runtime
    templates: Templates
    drafts: bool

    def build(
        self, file: LessonFile, earlier: Lesson | None, numbers: Mapping[str, int], watcher: Watcher
    ) -> Lesson | None:
        """None for a file that is no part of the course. The slow results of `earlier` are reused."""
        fault = FileFaults(file.name)
        if (source := read_text(self.course.folder, file.name, fault.found)) is None:
            return Lesson(file, LessonSettings(file.slug), fault.found) if file.order is not None else None
        if not (text := split_lesson(source, file, fault)):
            return None
        so_far = Lesson(file, text.settings, fault.found)
        if text.settings.draft and not self.drafts:
            return so_far

        reader = Reader(KINDS, fault)
        document = read_document(file, text, reader)
        if has_python(document):
            watcher(so_far, None)
            results = earlier.document().results if earlier else {}
            evaluate(document, reader, self.course.folder, lambda line: watcher(so_far, line), results)
        typeset(list(walk(document.content, Formula)), self.course.settings.macros, document.names, fault)
        settle_title(document)
        return self.finish(document, numbers)

    def finish(self, document: Document, numbers: Mapping[str, int]) -> Lesson:
        """The stages that run no Python, and so can be repeated when the lessons' numbers change."""
        lesson = collect(document, self.course, self.runtime, numbers)
        return write_lesson(lesson, document.content, self.templates, Destination())
