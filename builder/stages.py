"""The story of one lesson: read, evaluate, collect, write."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from builder.blocks import KINDS
from builder.collect.gather import collect
from builder.collect.lesson import Lesson
from builder.collect.package_needs import installs_of, wants_of
from builder.evaluate.lesson import evaluate, has_python
from builder.faults import FileFaults
from builder.maths.mathml import typeset
from builder.read.course import Course, LessonFile
from builder.read.document import Document
from builder.read.files import is_notebook
from builder.read.front_matter import LessonSettings, LessonText, open_lesson
from builder.read.lesson import read_lesson, settle_title
from builder.read.reader import Reader
from builder.runtime import Provision, Runtime, Wants
from builder.tree import CodeSample, Formula, Node, walk
from builder.write.body import Destination
from builder.write.lesson import write_lesson
from builder.write.templates import Templates

Watcher = Callable[[Lesson, int | None], None]
"""Told, with the lesson so far, the line of each piece of Python as it starts, and None as it ends."""


def begin_lesson(
    course: Course, file: LessonFile, fault: FileFaults, *, drafts: bool
) -> tuple[Lesson | None, LessonText | None]:
    """The lesson with its settings alone, and its text unless the build is to go no further."""
    if not (text := open_lesson(course.folder, file, fault)):
        return None if file.order is None else Lesson(file, LessonSettings(file.slug), fault.found), None
    return Lesson(file, text.settings, fault.found), text if drafts or not text.settings.draft else None


def _keep_highlighting(last: Document, document: Document) -> None:
    """A new process takes longer to set up a language's lexer than to write most lessons."""
    written = {(each.code, each.language, each.title): each.html for each in walk(last.content, CodeSample)}
    for sample in walk(document.content, CodeSample):
        sample.html = written.get((sample.code, sample.language, sample.title), "")


@dataclass
class Stages:
    course: Course
    runtime: Runtime
    templates: Templates
    drafts: bool
    packaged: bool
    """Whether the site is to go into a SCORM package, for which each lesson is written again."""
    provided: Mapping[Wants, Provision]
    """A lesson that wants something else is handed back, to be built once the packages are installed."""

    def build(
        self, file: LessonFile, earlier: bytes, numbers: Mapping[str, int], watcher: Watcher
    ) -> Lesson | None:
        """None for a file that is no part of the course. `earlier` is its last tree, pickled, if any."""
        so_far, text = begin_lesson(self.course, file, fault := FileFaults(file.name), drafts=self.drafts)
        if not (so_far and text):
            return so_far

        choices = (text.settings.outputs, self.course.settings.outputs, is_notebook(file.name))
        reader = Reader(KINDS, fault, shows_outputs=next(each for each in choices if each is not None))
        document = read_lesson(file, text, reader)
        last: Document | None = pickle.loads(earlier) if earlier else None
        wants, provision = Wants(), None
        nodes = list(walk(document.content, Node))
        if has_python(nodes):
            watcher(so_far, None)
            document.requirements = installs_of(document)
            wants = wants_of(document, self.course.folder, self.runtime)
            if not (provision := self.provided.get(wants)):
                return replace(so_far, wants=wants, requirements=document.requirements)
            provision.install()
            document.package_modules, document.package_names = provision.modules, provision.names
            evaluate(
                document,
                reader,
                self.course.folder,
                lambda line: watcher(so_far, line),
                last.results if last else {},
            )
            nodes = list(walk(document.content, Node))
        formulas = [node for node in nodes if isinstance(node, Formula)]
        typeset(formulas, self.course.settings.macros, document.names, fault)
        settle_title(document)
        if last:
            _keep_highlighting(last, document)
        return replace(self.finish(document, numbers), wants=wants, provision=provision)

    def finish(self, document: Document, numbers: Mapping[str, int]) -> Lesson:
        """The stages that run no Python, and so can be repeated when the lessons' numbers change."""
        lesson = collect(document, self.course, self.runtime, numbers)
        if lesson.data["python"]:
            from builder.write.notebook.lesson import publish_notebook

            publish_notebook(lesson, document, self.course)
        lesson = write_lesson(lesson, document.content, self.templates, Destination())
        lesson.complete, is_packaged = True, self.packaged or self.course.settings.scorm_download
        if is_packaged or lesson.questions or lesson.numbers_shown or document.results:
            lesson.pickled_document = pickle.dumps(document)
        return lesson
