"""The text that search looks through. Each lesson gives its own; the page indexes it on demand."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import quote

from builder.assets import asset_path, data_script
from builder.collect.lesson import Lesson, SearchText
from builder.read.document import Document
from builder.tree import (
    INLINE_TAGS,
    Child,
    Content,
    Element,
    Formula,
    Heading,
    HtmlTag,
    Link,
    Node,
    children_in,
    plain_text,
)

# What an author folds away or draws in HTML is no more searched than a reveal or a figure is.
_UNSEARCHED_TAGS = ("details", "svg", "template", "noscript", "button", "select", "textarea")
_WITHOUT_END_TAG = ("input", "img", "hr", "br")
_HIDDEN = re.compile(r"\shidden[\s=/>]")
_QUOTED = re.compile(r'"[^"]*"')


def search_text(document: Document, path: str) -> SearchText:
    sections = _Sections()
    sections.add(document.content)
    settings = document.settings
    (_, opening, bold), *rest = sections.found
    overview = [settings.tagline, settings.summary, plain_text(opening), ", ".join(settings.tags)]
    parts = [("", "", " ".join(filter(None, overview)), bold)]
    parts += [
        (heading.id, plain_text(heading.content), plain_text(text), bold)
        for heading, text, bold in rest
        if heading
    ]
    entry = json.dumps([quote(path), settings.title, parts], separators=(",", ":"))
    return SearchText(entry, hashlib.sha256(entry.encode()).digest())


def search_index(pages: Sequence[Lesson]) -> tuple[str, Callable[[], bytes]]:
    """The index's site path and its maker. Naming it reads no text, which keeps a rebuild quick."""
    path = asset_path("search-index.js", b"".join(page.search.digest for page in pages))
    return path, lambda: data_script("search", f"[{','.join(page.search.json for page in pages)}]")


def _hides_its_content(tag: HtmlTag) -> bool:
    source = "".join(piece for piece in tag.pieces if isinstance(piece, str))
    is_hidden = bool(_HIDDEN.search(_QUOTED.sub("", source))) and tag.name not in _WITHOUT_END_TAG
    return is_hidden or tag.name in _UNSEARCHED_TAGS


class _Sections:
    def __init__(self) -> None:
        # Each section's heading, its text, and its bold phrases, which are the terms that it defines.
        self.found: list[tuple[Heading | None, list[str], list[str]]] = [(None, [], [])]
        self._folds: list[str] = []

    def add(self, children: Iterable[Child]) -> None:
        for child in children:
            if isinstance(child, str):
                self.found[-1][1].append("" if self._folds else child)
            elif isinstance(child, HtmlTag) and (child.name in self._folds or _hides_its_content(child)):
                self._folds.append(child.name)
            elif isinstance(child, HtmlTag) and self._folds and child.name == f"/{self._folds[-1]}":
                self._folds.pop()
            elif self._folds:
                continue
            elif isinstance(child, Heading):
                self.found.append((child, [], []))
            elif isinstance(child, Formula):
                self.add([" " if child.display else child.reading])
            elif isinstance(child, Element) and child.tag == "strong":
                _, text, bold = self.found[-1]
                start = len(text)
                self.add(child.content)
                bold.append(plain_text(text[start:]))
            elif isinstance(child, Link) or (isinstance(child, Element) and child.tag in INLINE_TAGS):
                self.add(child.content)
            elif isinstance(child, Element):
                self.add([" ", *child.content, " "])
            elif isinstance(child, HtmlTag) or next(iter(child.children()), None) is None:
                self.add([child.text()])
            else:
                self._add_fields(
                    [value for name, value in vars(child).items() if name not in child.unsearched]
                )

    def _add_fields(self, values: Iterable[object]) -> None:
        for value in values:
            if isinstance(value, Content | Node):
                self.add([" ", *children_in([value]), " "])
            elif isinstance(value, list | tuple):
                self._add_fields(value)
