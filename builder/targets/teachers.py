"""The teachers' page: the class report for dropped files, and what sets the course up in an LMS."""

from functools import partial

from builder.collect.lesson import Lesson
from builder.read.words import TEACHERS_WORDS, words_of
from builder.targets.scorm import SUSPEND_DATA_LENGTH, package_name, package_recipe
from builder.write.report_parts import report_styles, site_outline, styles
from builder.write.site import FileContent, Site
from page_python.report.uploads import MOST_ZIP_MB, TEXT_SUFFIXES

_SLUG = "teachers"


def teachers_path(site: Site) -> str:
    # No lesson's slug has a dot, so none can take the second name.
    return f"for.{_SLUG}.html" if f"{_SLUG}.html" in site.files else f"{_SLUG}.html"


def teachers_files(site: Site, *, hosted: bool) -> dict[str, FileContent]:
    """A package is zipped in the browser, from its recipe and the site's own files. That needs a host."""
    packaged: dict[str, Lesson | None] = {}
    if hosted and site.course.settings.scorm_download and site.lessons:
        packaged = {"scorm/course.json": None}
        packaged |= {f"scorm/lesson-{lesson.slug}.json": lesson for lesson in site.lessons}
    # The last files are made first, and the whole course's takes the longest.
    files: dict[str, FileContent] = {
        path: partial(package_recipe, site, only) for path, only in reversed(packaged.items())
    }
    return files | {teachers_path(site): partial(_page, site, packaged)}


def _page(site: Site, packaged: dict[str, Lesson | None]) -> bytes:
    offers = [
        {
            "recipe": path,
            "slug": only.slug if only else "",
            "title": only.settings.title if only else "",
            "names": {version: package_name(site, version, only) for version in SUSPEND_DATA_LENGTH},
        }
        for path, only in packaged.items()
    ]
    report = {"outline": site_outline(site), "words": site.course.words, "styles": report_styles()}
    limits = {"megabytes": MOST_ZIP_MB, "suffixes": [*TEXT_SUFFIXES, ".zip"]}
    data: dict[str, object] = {"slug": "index", "python": None, "report": report, "limits": limits}
    data |= {"offers": offers, "words": words_of(site.course.words, TEACHERS_WORDS)}
    return site.render(
        "teachers.html", lesson=None, page_data=data, offers=offers, styles=styles("report", "teachers")
    )
