"""A site made fit for an LMS's package: perhaps cut down to one lesson, and with no link left dead."""

import dataclasses
import functools

from builder.collect.lesson import Lesson
from builder.read.course import Course
from builder.write.body import Destination, disguised
from builder.write.lesson import write_lesson
from builder.write.site import Site
from builder.write.templates import Templates


def packaged_site(site: Site, only: Lesson | None) -> Site:
    pages = _needed_by(only, site) if only else site.all_pages
    left_out = frozenset(page.slug for page in site.pages) - {page.slug for page in pages}
    destination = Destination(in_package=True, left_out=left_out, home=site.course.settings.url)
    fitted = [write_lesson(page, page.document().content, site.templates, destination) for page in pages]
    for page in fitted:
        page.assets = {disguised(name): content for name, content in page.assets.items()}
    course, templates = _without_blurb(site) if only else (site.course, site.templates)
    return Site(course, site.runtime, templates, fitted, [])


@functools.lru_cache(maxsize=1)  # so that each lesson's package does not load the templates again
def _without_blurb(site: Site) -> tuple[Course, Templates]:
    """What is said of the whole course is not true of one lesson."""
    settings = dataclasses.replace(site.course.settings, tagline="", summary="")
    course = dataclasses.replace(site.course, settings=settings)
    return course, Templates(course)


def _needed_by(lesson: Lesson, site: Site) -> list[Lesson]:
    """The lesson, and the unlisted pages that its links lead to, such as a glossary."""
    unlisted = {page.slug: page for page in site.pages if not page.listed}
    pages = [lesson]
    for page in pages:
        pages += [unlisted.pop(link.slug) for link in page.links if link.slug in unlisted]
    return pages
