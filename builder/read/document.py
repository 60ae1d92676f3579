"""One lesson, from its file to its tree."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from builder.faults import FileFaults
from builder.read.course import LessonFile
from builder.read.front_matter import LessonSettings, LessonText
from builder.read.reader import Reader
from builder.read.source import Code, Source
from builder.tree import Content, Heading, plain_text, walk


@dataclass
class Document:
    file: LessonFile
    settings: LessonSettings
    fault: FileFaults
    settings_lines: dict[str, int] = field(default_factory=dict)
    content: Content = field(default_factory=Content)
    names: set[str] = field(default_factory=set)
    word_count: int = 0
    requirements: dict[str, int] = field(default_factory=dict)
    """Packages that it names for the course, as pip takes them, each with its line."""
    package_modules: frozenset[str] = frozenset()
    """The top-level modules that its Python imports from packages."""
    package_names: frozenset[tuple[str, str]] = frozenset()
    """Each of those modules, with a package that has it."""

    # Evaluating fills in the rest.
    page_setup: list[Code] = field(default_factory=list)
    """What the page runs of the lesson's setup."""
    page_files: dict[str, int] = field(default_factory=dict)
    """Each file that the page's Python opened, and the line that led to it."""
    offered_files: set[str] = field(default_factory=set)
    """The paths under data/ that the text of a page with cells names."""
    written_files: set[str] = field(default_factory=set)
    """What its cells write. The page makes these for itself, so the course's own are not published."""
    reads: set[str] = field(default_factory=set)
    """The course's files that the results depend on. A folder that was listed ends in "/"."""
    results: dict[Hashable, object] = field(default_factory=dict)
    """Slow results by what they came from, for `serve` to reuse after the next save."""


def read_document(file: LessonFile, text: LessonText, sources: list[Source], reader: Reader) -> Document:
    content = reader.page(sources)
    names = set(reader.names.lines)
    return Document(file, text.settings, reader.fault, text.settings_lines, content, names, reader.word_count)


def settle_markdown_title(document: Document) -> None:
    """Takes a missing title from the first heading, and drops a heading that only repeats the title."""
    settings, content = document.settings, document.content
    first = next(walk(content, Heading), None)
    if not settings.title:
        settings.title = plain_text(first.content) if first else ""
        if not settings.title and document.settings_lines:
            line = min(document.settings_lines.values())
            document.fault(line, '"title" is missing.', 'Add a line "title: …".')
        elif not settings.title:
            document.fault(1, "This lesson has no title.", 'Start it with a heading, as in "# First steps".')
    elif first and (
        first.level > 1 or content[0] is not first or plain_text(first.content) != settings.title
    ):
        return
    if first and first in content and (first.level == 1 or content[0] is first):
        content.remove(first)
