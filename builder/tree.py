"""A lesson as data. Reading makes these nodes, evaluating fills in their values, and the rest only walk them.

The kinds of `:::` block are nodes too, each in its module of blocks/. A tree holds plain data alone, because
it is pickled to cross from the process that ran the lesson's Python.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias, TypeVar

INLINE_TAGS = frozenset({"a", "b", "code", "del", "em", "i", "span", "strong", "sub"})
"""These can stand inside a word. Any other tag parts the text around it."""


@dataclass(eq=False)
class Node:
    line: int

    template: ClassVar[str] = ""
    """For a node that templates/blocks/NAME.html writes. Its fields are the template's variables."""
    unsearched: ClassVar[tuple[str, ...]] = ()
    """The fields that search leaves out, because they would give an answer away."""

    def children(self) -> Iterable["Child"]:
        """The nodes and text in its fields, in the order of the fields."""
        return itertools.chain.from_iterable(_stretches_in(vars(self).values()))

    def searched(self) -> list[Sequence["Child"]]:
        """Its children, field by field, less those that are `unsearched`."""
        return list(_stretches_in(value for name, value in vars(self).items() if name not in self.unsearched))

    def text(self) -> str:
        """How it reads with no markup."""
        return f" {text_of(self.children())} "


Child: TypeAlias = Node | str
N = TypeVar("N", bound=Node)


class Content(list[Child]):
    """A stretch of the lesson. In a template it is written as HTML."""


def _stretches_in(values: Iterable[object]) -> Iterator[Sequence[Child]]:
    for value in values:
        if isinstance(value, Content):
            yield value
        elif isinstance(value, Node):
            yield [value]
        elif isinstance(value, (list, tuple)):
            yield from _stretches_in(value)


def walk(children: Iterable[Child], kind: type[N]) -> Iterator[N]:
    """Each node of `kind`, in the order of the page. What the caller adds to a node is walked too."""
    for child in children:
        if isinstance(child, Node):
            if isinstance(child, kind):
                yield child
            yield from walk(child.children(), kind)


def text_of(children: Iterable[Child]) -> str:
    return "".join([child if isinstance(child, str) else child.text() for child in children])


def plain_text(children: Iterable[Child]) -> str:
    return " ".join(text_of(children).split())


@dataclass(eq=False)
class Heading(Node):
    level: int
    content: Content
    id: str = ""
    """The author's name for it, until collecting gives every heading one."""


@dataclass(eq=False)
class Address(Node):
    """Where a link or an image points. Collecting sets `page` or `asset`, unless that is another site."""

    written: str
    page: str | None = None
    """A page's slug; empty for this page."""
    asset: str = ""
    file_name: str = ""
    suffix: str = ""
    """The query and the anchor."""
    attached: bytes | None = None
    """The file itself, when a notebook holds it."""


Attributes: TypeAlias = dict[str, str | Address | Content]
"""`href`, `src` and their like hold an address, and `srcset` holds addresses with their sizes between."""


@dataclass(eq=False)
class Element(Node):
    """A paragraph, list, table, link, code span or the like, by its usual tag. An image holds its words."""

    tag: str
    content: Content
    attributes: Attributes = field(default_factory=dict)

    def children(self) -> list[Child]:
        return [*addresses_in(self.attributes), *self.content] if self.attributes else self.content

    def text(self) -> str:
        return text_of(self.content) if self.tag in INLINE_TAGS else f" {text_of(self.content)} "


@dataclass(eq=False)
class HtmlTag(Node):
    """One tag of the author's own HTML. What it encloses stands beside it."""

    name: str
    """Led by "/" in an end tag."""
    attributes: Attributes = field(default_factory=dict)
    closes_itself: bool = False
    typed: str = ""
    """Empty if it is to be written from its attributes. In a script, it may only look like a tag."""

    def children(self) -> list[Address]:
        return addresses_in(self.attributes)

    def text(self) -> str:
        return "" if self.name.lstrip("/") in INLINE_TAGS else " "


def addresses_in(attributes: Attributes) -> list[Address]:
    return [each for held in _stretches_in(attributes.values()) for each in held if isinstance(each, Address)]


def ids_in(nodes: Iterable[Node]) -> list[str]:
    """The anchors that the author's tags make."""
    tags = (node.attributes for node in nodes if isinstance(node, (Element, HtmlTag)))
    return [str(name) for each in tags if (name := each.get("id") or each.get("name"))]


@dataclass(eq=False)
class LessonNumber(Node):
    """`{number}` in the text of a link to a lesson."""

    number: int = 0

    def text(self) -> str:
        return str(self.number)


@dataclass(eq=False)
class CodeSample(Node):
    code: str
    language: str = "python"
    title: str = ""
    html: str = ""
    """Kept once it is written. Highlighting is slow, and a package or a later save writes it again."""

    template = "code"

    def text(self) -> str:
        return f" {self.title} {self.code} "


@dataclass(eq=False)
class Value(Node):
    """`{python} expression`."""

    COMPUTED_FIELDS = ("shown", "variants")
    expression: str
    bracketed: bool = False
    """It stands where a minus sign would be misread, as before a power."""
    shown: str = "?"
    variants: list[str] = field(default_factory=list)
    """What is shown in each variant of the question that it is in."""

    def children(self) -> tuple[()]:
        return ()  # or each walk would look through its thousand variants

    def text(self, variant: int | None = None) -> str:
        shown = self.shown if variant is None else self.variants[variant]
        return f"({shown})" if self.bracketed and re.match(r"−\d|[\d.]+ × 10", shown) else shown


@dataclass(eq=False)
class Formula(Node):
    latex: Content
    """LaTeX, with a `Value` wherever one is computed."""
    display: bool
    mathml: str = ""
    reading: str = ""
    """On one line, as in "1/2" or "10^3"."""
    variants: list[str] = field(default_factory=list)
    """Its MathML in each variant of the question that it is in, if that varies."""

    def children(self) -> Content:
        return self.latex

    def text(self) -> str:
        return self.reading


@dataclass(eq=False)
class Html(Node):
    """A piece of the author's own HTML, which is published as it is."""

    markup: str
    reads_as: str = ""

    def text(self) -> str:
        return self.reads_as


@dataclass(eq=False)
class FootnoteCall(Node):
    name: str
    number: int = 0
    id: str = ""

    def text(self) -> str:
        return ""


@dataclass(eq=False)
class Footnote(Node):
    name: str
    content: Content
    calls: list[str] = field(default_factory=list)
    """The id of each call to it."""


@dataclass(eq=False)
class Footnotes(Node):
    notes: list[Footnote]

    template = "footnotes"


@dataclass(eq=False, kw_only=True)
class Question(Node):
    """A block that the learner answers, and that counts towards their progress."""

    name: str
    question: Content

    kind: ClassVar[str]

    def summary(self) -> str:
        """What stands for it in a list of the learner's work."""
        return plain_text(node for node in self.question if not isinstance(node, Node) or not node.template)

    def fingerprint(self) -> str:
        """A hash of what decides its verdict, so that saved work can tell when that has changed."""
        return ""

    def answer_key(self) -> dict[str, bool] | None:
        """For a question with options: whether each is right, by its key. Any page can then mark it."""
        return None
