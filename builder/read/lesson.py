"""One lesson's tree, whether its file is Markdown or a notebook. Most courses never import the second."""

from builder.read.course import LessonFile
from builder.read.document import Document
from builder.read.files import is_notebook
from builder.read.front_matter import LessonText
from builder.read.reader import Reader
from builder.tree import Heading, plain_text, walk


def read_lesson(file: LessonFile, text: LessonText, reader: Reader) -> Document:
    if is_notebook(file.name):
        from builder.read.notebook.document import read_notebook

        content = read_notebook(text.cells, reader)
    else:
        content = reader.page(reader.scan(text.body))
    names = set(reader.names.lines)
    return Document(file, text.settings, reader.fault, text.settings_lines, content, names, reader.word_count)


def settle_title(document: Document) -> None:
    """Takes a missing title from the first heading, and drops a heading that only repeats the title.

    It waits until values and formulas are known, since the heading may hold some.
    """
    if is_notebook(document.file.name):
        from builder.read.notebook.document import settle_notebook_title

        return settle_notebook_title(document)
    settings, content = document.settings, document.content
    if first := next(walk(content, Heading), None):
        words, is_major, is_at_top = plain_text(first.content), first.level == 1, content[0] is first
        is_repeat = is_major and is_at_top and words == settings.title
        if first in content and (is_repeat or (not settings.title and (is_major or is_at_top))):
            content.remove(first)
        settings.title = settings.title or words
    if not settings.title and document.settings_lines:
        document.fault(min(document.settings_lines.values()), '"title" is missing.', 'Add a line "title: …".')
    elif not settings.title:
        document.fault(1, "This lesson has no title.", 'Start it with a heading, as in "# First steps".')
