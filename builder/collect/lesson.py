"""What the builder keeps of a lesson once its own process is done with it."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from builder.assets import asset_path
from builder.faults import Fault
from builder.read.course import LessonFile
from builder.read.document import Document
from builder.read.front_matter import LessonSettings
from builder.runtime import Provision, Wants
from builder.tree import Child

WORDS_A_MINUTE = 180


class QuestionEntry(NamedTuple):
    """Something that the learner answers, and that counts towards their progress."""

    id: str
    kind: str
    title: str
    fingerprint: str
    options: dict[str, bool] | None


class PageLink(NamedTuple):
    """A link to a page of the course, checked once every page is known."""

    written: str
    slug: str
    anchor: str
    line: int
    shows_number: bool = False


class HeadingEntry(NamedTuple):
    level: int
    id: str
    text: str
    content: Sequence[Child] = ()
    """Only for a heading with a formula: its text and its formulas, which are written as `html`."""
    html: str = ""


@dataclass
class Lesson:
    file: LessonFile
    settings: LessonSettings
    faults: list[Fault]
    complete: bool = False
    """Whether it was read through."""
    pickled_document: bytes = b""
    """Empty if nothing will need the tree again."""
    html_pieces: list[str] = field(default_factory=list)
    """One for each child of the tree's root."""
    headings: list[HeadingEntry] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)
    links: list[PageLink] = field(default_factory=list)
    numbers_shown: dict[str, int] = field(default_factory=dict)
    """By slug, the lesson numbers that its links show."""
    questions: list[QuestionEntry] = field(default_factory=list)
    word_count: int = 0
    search: str = ""
    search_digest: bytes = b""
    definitions: dict[str, tuple[str, str]] = field(default_factory=dict)
    """In the glossary, by anchor: each term, and the HTML of the paragraphs that open its entry."""
    thumbnail: str = ""
    """The site path of the lesson's picture on the series page."""
    assets: dict[str, bytes | Path | Callable[[], bytes]] = field(default_factory=dict)
    python_files: dict[str, Path] = field(default_factory=dict)
    """The course's modules and data files that the page's Python gets."""
    data_files: dict[str, str] = field(default_factory=dict)
    """The site path of the parcel that carries each data file."""
    published_data: set[str] = field(default_factory=set)
    """Those files, and the ones that it links to for download."""
    data: dict[str, Any] = field(default_factory=dict)
    """What the page's scripts get from `pageData()`."""
    reads: set[str] = field(default_factory=set)
    """The course's files that it depends on. A folder that its Python listed ends in "/"."""
    wants: Wants = field(default_factory=Wants)
    requirements: dict[str, int] = field(default_factory=dict)
    """While it waits for them, the line that names each package that it installs."""
    provision: Provision | None = None
    """What it was given for its `wants`. None if it is waiting for them, and has not been evaluated."""
    package_imports: set[str] = field(default_factory=set)
    """The top-level modules that the page's Python imports from packages."""

    def document(self) -> Document:
        document: Document = pickle.loads(self.pickled_document)
        return document

    def publish(self, name: str, content: bytes | Path) -> str:
        """Adds `content` to the site, and returns its address."""
        self.assets[path := asset_path(name, content)] = content
        return path

    def fault(self, line: int, problem: str, fix: str) -> None:
        self.faults.append(Fault(self.file.name, line, problem, fix))

    @property
    def html(self) -> str:
        return "".join(self.html_pieces)

    @property
    def slug(self) -> str:
        return self.file.slug

    @property
    def path(self) -> str:
        return f"{self.slug}.html"

    @property
    def listed(self) -> bool:
        return self.file.order is not None and not (self.settings.unlisted or self.settings.draft)

    @property
    def minutes(self) -> int:
        """Reading time, with half a minute for each question."""
        return max(1, round(self.word_count / WORDS_A_MINUTE + len(self.questions) / 2))
