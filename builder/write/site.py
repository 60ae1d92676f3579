"""Puts rendered lessons together as a site: every file's path, and a way to get its bytes."""

import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from builder.assets import asset_path, data_script
from builder.collect.lesson import Lesson
from builder.collect.search import search_index
from builder.faults import CourseError, Fault
from builder.read.course import SERIES_SLUG, Course
from builder.read.words import REPORT_WORDS, TABLE_WORDS, TEACHERS_WORDS
from builder.runtime import Runtime
from builder.write.accent import Accent
from builder.write.course_styles import course_styles
from builder.write.templates import Templates

FileContent = bytes | Path | Callable[[], bytes]
"""A page is made only when it is asked for, so a rebuild does not grow with the course."""


def read(content: FileContent) -> bytes:
    if isinstance(content, bytes):
        return content
    return content.read_bytes() if isinstance(content, Path) else content()


class Part(NamedTuple):
    """A run of lessons under one title. Those before the first `part:` have none."""

    title: str
    first_number: int
    lessons: list[Lesson]


class Site:
    def __init__(
        self, course: Course, runtime: Runtime, templates: Templates, pages: list[Lesson], faults: list[Fault]
    ) -> None:
        imported = {name for page in pages for name in page.package_imports}
        runtime = runtime.only_for(imported)
        offered = sorted({*imported, *runtime.named_imports})
        self._offer = {"packages": offered} if offered else {}
        self.course, self.runtime, self.templates = course, runtime, templates
        self.all_pages = sorted(pages, key=lambda page: page.slug != SERIES_SLUG)
        self.introduction = next((page for page in pages if page.slug == SERIES_SLUG), None)
        self.pages = [page for page in pages if page is not self.introduction]
        """The lessons, then the unlisted pages."""
        self.lessons = [page for page in self.pages if page.listed]
        self._positions = {lesson.slug: index for index, lesson in enumerate(self.lessons)}

        self.files: dict[str, FileContent] = dict(runtime.files)
        self.stylesheets = [runtime.stylesheet, *course_styles(course, self._publish, faults)]
        self.stylesheets.append(runtime.top_font_stylesheet)
        self.head_script = read(self.files.pop(runtime.scripts["head"])).decode().strip()
        self.accent = Accent(course, faults)
        if course.settings.accent:
            self.stylesheets.insert(1, self._publish("accent.css", self.accent.css))
        for page in pages:
            self.files |= page.assets
        self.scripts = [self._publish_script("site", self._site_data(pages)), runtime.scripts["page"]]
        # Each page names these two itself. In the site's data, they would rename it at every edit.
        self.search_index, make_index = search_index(pages)
        self.files[self.search_index] = make_index
        terms = next((page.definitions for page in pages if page.definitions), None)
        self.glossary = self._publish_script("glossary", terms) if terms else ""

        self.files["index.html"] = self.series_page
        for page in self.pages:
            self.files[page.path] = functools.partial(self._lesson_page, page)
        if templates.overrides and not faults:
            self._try_templates(faults)

    @property
    def parts(self) -> list[Part]:
        parts: list[Part] = []
        for number, lesson in enumerate(self.lessons, 1):
            if lesson.settings.part or not parts:
                parts.append(Part(lesson.settings.part, number, []))
            parts[-1].lessons.append(lesson)
        return parts

    @property
    def published_data(self) -> list[str]:
        """The course's files that readers get whole, other than pictures and code."""
        return sorted({name for page in self.all_pages for name in page.published_data})

    def _publish_script(self, name: str, data: object) -> str:
        """Publishes `data` as `window.foghill[name]`."""
        return self._publish(f"{name}.js", data_script(name, json.dumps(data, separators=(",", ":"))))

    def _publish(self, name: str, content: bytes | Path) -> str:
        self.files[path := asset_path(name, content)] = content
        return path

    def render(self, template: str, **context: object) -> bytes:
        faults: list[Fault] = []
        html = self.templates.render(template, faults, site=self, **context)
        if faults:
            raise CourseError(self.course.folder, faults)
        return html.encode()

    def _site_data(self, pages: list[Lesson]) -> dict[str, Any]:
        settings, elsewhere = self.course.settings, TABLE_WORDS + TEACHERS_WORDS + REPORT_WORDS
        return {
            "course": {
                "id": settings.id,
                "title": settings.title,
                "grading": settings.grading,
                "url": settings.url,
            },
            "lessons": [
                {
                    "slug": lesson.slug,
                    "title": lesson.settings.title,
                    "questions": [question._asdict() for question in lesson.questions],
                }
                for lesson in self.lessons
            ],
            "words": {key: text for key, text in self.course.words.items() if not key.startswith(elsewhere)},
            "scripts": self.runtime.scripts,
            "runtime": self.runtime.manifest,
            "data": {name: path for page in pages for name, path in page.data_files.items()},
        }

    def series_page(self, download: str = "", teachers: str = "") -> bytes:
        """Given the paths of the offline zip and of the teachers' page, where the site has them."""
        data = _page_data(self.introduction) | self._offer | self._head_start()
        return self.render(
            "series.html", lesson=self.introduction, page_data=data, download=download, teachers=teachers
        )

    def _head_start(self) -> dict[str, Any]:
        """What the first lesson that runs Python needs of it, for scripts/python/head-start.js."""
        python = next(filter(None, (lesson.data.get("python") for lesson in self.lessons)), None)
        return {"ahead": {key: python[key] for key in ("figures", "parts")}} if python else {}

    def _lesson_page(self, lesson: Lesson) -> bytes:
        index = self._positions.get(lesson.slug) if lesson.listed else None
        return self.render(
            "lesson.html",
            lesson=lesson,
            page_data=_page_data(lesson) | self._offer,
            number=None if index is None else index + 1,
            previous=self.lessons[index - 1] if index else None,
            next=self.lessons[index + 1] if index is not None and index + 1 < len(self.lessons) else None,
        )

    def _try_templates(self, faults: list[Fault]) -> None:
        """So that `check` finds a fault in a course's own templates, though it writes no page."""
        for path in ["index.html", *(page.path for page in self.pages[:1] + self.pages[-1:])]:
            try:
                read(self.files[path])
            except CourseError as error:
                faults += error.faults


def _page_data(lesson: Lesson | None) -> dict[str, Any]:
    if lesson is None:
        return {"slug": SERIES_SLUG, "python": None}
    return {"slug": lesson.slug, "title": lesson.settings.title, "listed": lesson.listed, **lesson.data}
