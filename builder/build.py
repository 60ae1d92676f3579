"""The story of a build: read the course, build each lesson, check them together, assemble the site."""

import contextlib
import posixpath
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from builder.collect.crosscheck import crosscheck
from builder.collect.lesson import Lesson
from builder.faults import CourseError, Fault
from builder.pool import Pool
from builder.read.course import Course, LessonFile, read_course
from builder.read.notebook.places import placed_in_cell
from builder.runtime import Catalogue, Provision, Wants, prepare
from builder.runtime.packages import RefusedPackageError, requirement_name
from builder.stages import Stages
from builder.write.site import Site
from builder.write.templates import Templates


def build_site(folder: Path, *, packaged: bool = False) -> Site:
    """Raises CourseError with every fault. Nothing is written: that is a target's job."""
    with contextlib.closing(Builder(folder, packaged=packaged)) as builder:
        return builder.build()


def _error(course: Course, faults: list[Fault]) -> CourseError:
    return CourseError(course.folder, [placed_in_cell(fault, course.folder) for fault in faults])


class Builder:
    """Builds a course, and can build it again by redoing only the lessons that a change touches."""

    def __init__(self, folder: Path, *, drafts: bool = False, packaged: bool = False) -> None:
        self._folder, self._drafts, self._packaged = folder, drafts, packaged
        self._lessons: dict[LessonFile, Lesson | None] = {}
        self._pool: Pool | None = None
        self._stages: Stages | None = None
        self._common: object = None
        self._changed: set[str] = set()
        self._provided: dict[Wants, Provision] = {}

    def build(self, changed: Collection[str] = ()) -> Site:
        # A fault in course.yml, or trouble with the machine, must not make it forget a save.
        self._changed.update(changed)
        course = read_course(self._folder)
        templates = Templates(course)
        common = (course.settings, course.words, templates.overrides)
        is_cached = self._stages and all(path.exists() for path in self._stages.runtime.files.values())
        if not (self._pool and self._stages and is_cached and common == self._common):
            self.close()
            if self._drafts or (course.folder / "figures").is_dir():  # there will be many children
                templates.load_blocks()
            self._stages = Stages(course, prepare(), templates, self._drafts, self._packaged, self._provided)
            self._pool, self._common = Pool(course, self._stages.build, serving=self._drafts), common
        stages = self._stages
        self._lessons = {file: self._lessons[file] for file in course.lesson_files if file in self._lessons}
        if not self._provided:
            self._provide_packages(course, self._pool)
        self._lessons |= self._pool.build(self._stale(course.lesson_files, self._changed))
        self._changed.clear()
        catalogue = self._provide_packages(course, self._pool)
        while waiting := self._waiting_for_packages():
            self._lessons |= self._pool.build(dict.fromkeys(waiting, b""))
            catalogue = self._provide_packages(course, self._pool)
        self._lessons = {file: self._lessons[file] for file in course.lesson_files}
        lessons = self._renumbered(stages)
        imports = {name for lesson in lessons for name in lesson.package_imports}
        runtime = stages.runtime.carrying(catalogue, imports)

        faults = [*course.faults, *(fault for lesson in lessons for fault in lesson.faults)]
        faults += crosscheck(course, lessons)
        site = Site(course, runtime, stages.templates, [each for each in lessons if each.complete], faults)
        if faults:
            raise _error(course, faults)
        return site

    def _provide_packages(self, course: Course, pool: Pool) -> Catalogue:
        """Installs what the lessons are known to want. It is done here, where no time limit runs."""
        wanted = {Wants(), *(lesson.wants for lesson in self._lessons.values() if lesson)}
        installed = {each for wants in wanted for each in wants.requirements}
        catalogue = Catalogue(course.settings.packages, course.folder, installed)
        try:
            provided = {wants: catalogue.provide(wants) for wants in wanted}
        except RefusedPackageError as refusal:
            faults = [
                Fault(
                    lesson.file.name, line, refusal.problem, "Check its name and version, or do without it."
                )
                for lesson in filter(None, self._lessons.values())
                for each, line in lesson.requirements.items()
                if refusal.requirement in (each, requirement_name(each))
            ]
            raise (_error(course, faults) if faults else refusal) from None
        if provided != self._provided:
            self._provided.clear()
            self._provided |= provided
            pool.close()  # its idle children know only the old ones
        return catalogue

    def _waiting_for_packages(self) -> list[LessonFile]:
        """The lessons whose Python has not been run with the packages that it now gets."""
        return [
            file
            for file, lesson in self._lessons.items()
            if lesson
            and (lesson.provision or lesson.wants != Wants())
            and lesson.provision != self._provided[lesson.wants]
        ]

    def _stale(self, files: list[LessonFile], changed: Collection[str]) -> dict[LessonFile, bytes]:
        """The lessons to build, each with its last tree if that has results that still hold."""
        paths = tuple(f"{name}/" for name in changed)
        listings = {f"{posixpath.dirname(name) or '.'}/" for name in changed}
        stale: dict[LessonFile, bytes] = {}
        for file in files:
            lesson = self._lessons.get(file)
            reads = lesson.reads if lesson else set()
            if (
                file not in self._lessons
                or reads & listings
                or any(f"{name}/".startswith(paths) for name in reads)
            ):
                stale[file] = b""
            elif file.name in changed or (lesson and lesson.faults):
                stale[file] = lesson.pickled_document if lesson else b""
        return stale

    def _renumbered(self, stages: Stages) -> list[Lesson]:
        """Lessons are built on a guess at their numbers, since drafts show only once all are read."""
        listed = (lesson for lesson in self._lessons.values() if lesson and lesson.listed)
        numbers = {lesson.slug: number for number, lesson in enumerate(listed, 1)}
        for file, lesson in self._lessons.items():
            if lesson and any(numbers.get(slug, 0) != shown for slug, shown in lesson.numbers_shown.items()):
                renumbered = stages.finish(lesson.document(), numbers)
                self._lessons[file] = replace(renumbered, wants=lesson.wants, provision=lesson.provision)
        return [lesson for lesson in self._lessons.values() if lesson]

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool, self._lessons = None, {}
        self._provided.clear()
