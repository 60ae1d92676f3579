"""One lesson's tree, with what reading and evaluating find out about it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from builder.faults import FileFaults
from builder.read.course import LessonFile
from builder.read.front_matter import LessonSettings
from builder.read.source import Code
from builder.tree import Content


@dataclass
class Document:
    file: LessonFile
    settings: LessonSettings
    fault: FileFaults
    settings_lines: dict[str, int]
    content: Content
    names: set[str]
    word_count: int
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
