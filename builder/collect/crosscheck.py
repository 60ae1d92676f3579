"""The faults that show only when every lesson is known: clashing names and broken links."""

from collections.abc import Iterator

from builder.collect.lesson import Lesson, PageLink
from builder.faults import Fault, suggest
from builder.read.course import SERIES_SLUG, Course, is_lesson_source
from builder.read.files import is_notebook


def crosscheck(course: Course, lessons: list[Lesson]) -> Iterator[Fault]:
    by_slug: dict[str, Lesson] = {}
    for lesson in sorted(lessons, key=lambda lesson: lesson.settings.draft):
        first = by_slug.setdefault(lesson.slug, lesson)
        if first is not lesson and not lesson.settings.draft:
            problem = f'{first.file.name} is also published as "{lesson.path}".'
            yield Fault(lesson.file.name, 1, problem, "Rename one of them.")
    if not lessons:
        yield from _no_lessons(course)
    for lesson in lessons:
        for link in lesson.links:
            if trouble := _trouble(link, lesson, by_slug):
                yield Fault(lesson.file.name, link.line, *trouble)


def _no_lessons(course: Course) -> Iterator[Fault]:
    problem, fix = "The course has no lessons.", 'Add a file such as "01-start.md".'
    if notebook := next((file.name for file in course.lesson_files if is_notebook(file.name)), None):
        yield Fault(notebook, 0, problem, f'Give each notebook a number, as in "01-{notebook}".')
        return
    if strays := [path for path in course.folder.glob("[!.]*/[0-9]*") if is_lesson_source(path.name)]:
        fix = f'Move them out of "{min(strays).parent.name}", to stand beside {course.settings_file}.'
    yield Fault(course.settings_file, 1, problem, fix)


def _trouble(link: PageLink, source: Lesson, by_slug: dict[str, Lesson]) -> tuple[str, str] | None:
    name = link.written.partition("#")[0]
    target = by_slug.get(link.slug) if name else source
    if target is None:
        if link.slug == SERIES_SLUG:
            return None
        others = (other for other in by_slug.values() if other is not source)
        names = (other.file.name if is_lesson_source(name) else other.path for other in others)
        return f'The link to "{name}" leads nowhere.', suggest(name, names, "Remove it, or add that lesson.")
    if target.settings.draft and not source.settings.draft:
        return f'"{name}" is a draft, so it is not published.', "Remove the link, or finish the draft."
    if link.shows_number and not target.listed and not target.settings.draft:
        return f'"{name}" is not a numbered lesson.', 'Remove "{number}" from the link.'
    if link.anchor and target.complete and link.anchor not in target.ids and link.anchor != "top":
        fix = suggest(link.anchor, target.ids, "Link to one of its headings.")
        return f'{target.file.name} has no "#{link.anchor}".', fix
    return None
