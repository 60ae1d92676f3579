"""`::: own-data [SAMPLE]`: the reader fits a line to a table of their own, which never leaves the browser."""

from builder.lesson.page import Page
from builder.source.files import RefusedFileError, locate
from builder.source.scanner import Block


def render(block: Block, page: Page) -> str:
    page.browser.add_figure_module("page_python.tables.report", block.line)
    return page.template(
        "own_data",
        id=page.new_id("own-data"),
        sample=_checked_sample(block, page) if block.argument else "",
        caption=page.markdown(block.children),
    )


def _checked_sample(block: Block, page: Page) -> str:
    """The path of a table for readers who have none. Reading it here is what publishes it."""
    from page_python.tables.problem import TableProblem
    from page_python.tables.table import read_table

    try:
        path = locate(page.course.folder, block.argument)
    except RefusedFileError as refusal:
        page.fault(block.line, *refusal.args)
        return ""
    with page.python.running(block.line):
        try:
            read_table(path.read_text(encoding="utf-8"))
        except UnicodeDecodeError:
            page.fault(block.line, f'"{block.argument}" is not UTF-8.', 'In Excel, save it as "CSV UTF-8".')
        except TableProblem as problem:
            reason = page.say(f"own_data_problem_{problem.key}", **problem.slots)
            page.fault(block.line, f'"{block.argument}" cannot be the sample table.', reason)
    return path.relative_to(page.course.folder).as_posix()
