"""The text that search looks through. Each lesson gives its own; the page indexes it on demand."""

import json
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import quote

from builder.assets import asset_path, data_script
from builder.collect.lesson import Lesson
from builder.read.document import Document
from builder.tree import INLINE_TAGS, Child, Element, Formula, Heading, HtmlTag, plain_text

# What an author folds away or draws in HTML is no more searched than a reveal or a figure is.
_UNSEARCHED_TAGS = ("details", "svg", "template", "noscript", "button", "select", "textarea")
_WITHOUT_END_TAG = ("input", "img", "hr", "br")


def search_text(document: Document, path: str) -> str:
    """A lesson's share of the index, as JSON."""
    sections = _Sections()
    sections.add(document.content)
    parts = [(anchor, title, plain_text(text), bold) for anchor, title, text, bold in sections.found]
    settings, (_, _, opening, bold) = document.settings, parts[0]
    overview = [settings.tagline, settings.summary, opening, ", ".join(settings.tags)]
    parts[0] = ("", "", " ".join(filter(None, overview)), bold)
    return json.dumps([quote(path), settings.title, parts], separators=(",", ":"))


def search_index(pages: Sequence[Lesson]) -> tuple[str, Callable[[], bytes]]:
    """The index's site path and its maker. Naming it reads no text, which keeps a rebuild quick."""
    path = asset_path("search-index.js", b"".join(page.search_digest for page in pages))
    return path, lambda: data_script("search", f"[{','.join(page.search for page in pages)}]")


def _hides_its_content(tag: HtmlTag) -> bool:
    return tag.name in _UNSEARCHED_TAGS or ("hidden" in tag.attributes and tag.name not in _WITHOUT_END_TAG)


class _Sections:
    def __init__(self) -> None:
        # Each one's anchor and heading, its text, and its bold phrases, which are the terms that it defines.
        self.found: list[tuple[str, str, list[str], list[str]]] = [("", "", [], [])]
        self._folds: list[str] = []

    def add(self, children: Iterable[Child]) -> None:
        for child in children:
            _, _, text, bold = self.found[-1]
            if isinstance(child, str):
                text.append("" if self._folds else child)
            elif isinstance(child, HtmlTag) and (child.name in self._folds or _hides_its_content(child)):
                self._folds.append(child.name)
            elif self._folds:
                if isinstance(child, HtmlTag) and child.name == f"/{self._folds[-1]}":
                    self._folds.pop()
            elif isinstance(child, Heading):
                self.found.append((child.id, plain_text(child.content), [], []))
            elif isinstance(child, Formula):
                text.append(" " if child.display else child.reading)
            elif isinstance(child, Element) and child.tag in INLINE_TAGS:
                start = len(text)
                self.add(child.content)
                bold += [plain_text(text[start:])] if child.tag == "strong" else []
            elif isinstance(child, Element):
                self.add([" "] if child.tag == "img" else [" ", *child.content, " "])
            elif isinstance(child, HtmlTag) or not any(child.children()):
                text.append(child.text())
            else:
                self.add(each for stretch in child.searched() for each in (" ", *stretch, " "))
