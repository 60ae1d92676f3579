"""One lesson's tree, whether its file is Markdown or a notebook. Most courses never import the second."""

from builder.read.course import LessonFile
from builder.read.document import Document, read_document, settle_markdown_title
from builder.read.files import is_notebook
from builder.read.front_matter import LessonText
from builder.read.reader import Reader


def read_lesson(file: LessonFile, text: LessonText, reader: Reader) -> Document:
    if not is_notebook(file.name):
        return read_document(file, text, reader.scan(text.body), reader)
    from builder.read.notebook.document import read_notebook

    return read_notebook(file, text, reader)


def settle_title(document: Document) -> None:
    """Once its values and formulas are known, since the heading that becomes the title may hold some."""
    if not is_notebook(document.file.name):
        return settle_markdown_title(document)
    from builder.read.notebook.document import settle_notebook_title

    return settle_notebook_title(document)
