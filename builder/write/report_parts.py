"""What the report's Python is given, by the command and by the teachers' page alike."""

from builder.collect.outline import course_outline
from builder.locations import TEMPLATE
from builder.tree import Question, walk
from builder.write.site import Site
from page_python.report.outline import Outline


def site_outline(site: Site) -> Outline:
    trees = ((page, page.document().content if page.questions else []) for page in site.all_pages)
    return course_outline(site.course, ((page, walk(tree, Question)) for page, tree in trees))


def report_styles() -> str:
    return styles("tokens", "base", "controls", "report")


def styles(*names: str) -> str:
    return "".join((TEMPLATE / "styles" / f"{name}.css").read_text("utf-8") for name in names)
