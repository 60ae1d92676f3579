"""What the report's Python is given, by the command and by the teachers' page alike."""

from builder.collect.outline import course_outline
from builder.locations import TEMPLATE
from builder.tree import Question, walk
from builder.write.site import Site
from page_python.report.outline import Outline


def site_outline(site: Site) -> Outline:
    pages = [*filter(None, [site.introduction]), *site.pages]
    return course_outline(
        site.course,
        ((page, walk(page.document().content if page.questions else [], Question)) for page in pages),
    )


def report_styles() -> str:
    return styles("tokens", "base", "controls", "report")


def styles(*names: str) -> str:
    return "".join((TEMPLATE / "styles" / f"{name}.css").read_text("utf-8") for name in names)
