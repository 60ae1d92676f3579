"""Groups a lesson's lines into lists, quotes, HTML and text by GitHub's rules.

Python-Markdown has rules of its own for these (four spaces to nest, a blank line before a list, no
fence in an item), and it loses line numbers. So it is given only the runs of text that are left.
"""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from markdown.util import BLOCK_LEVEL_ELEMENTS

from builder.read.source import LIST_MARKER, Directive, Fence, Line, Source, make_line

_RULE = re.compile(r" {0,3}([-*_])(\s*\1){2,}")
_HEADING = re.compile(r" {0,3}#{1,6}( |$)")
_QUOTE = re.compile(r" {0,3}>[ \t]?")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\]]+)\]:\s*")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")
_HTML = re.compile(rf" {{0,3}}</?({'|'.join([*BLOCK_LEVEL_ELEMENTS, 'svg'])})(?=[\s/>]|$)", re.IGNORECASE)
_VERBATIM_TAGS = ("pre", "script", "style", "svg", "textarea")


@dataclass
class Text:
    """Paragraphs, a heading, a table, a rule or definitions: what Python-Markdown parses."""

    lines: list[Line]


@dataclass
class HtmlLines:
    lines: list[Line]


@dataclass
class Quote:
    line: int
    nodes: list[Source]


@dataclass
class ItemList:
    line: int
    start: int | None  # None for bullets
    items: list[list[Source]]
    loose: bool


@dataclass
class FootnoteLines:
    line: int
    name: str
    nodes: list[Source]


Part = Text | HtmlLines | Quote | ItemList | FootnoteLines | Fence | Directive
Scan = Callable[[list[Line]], list[Source]]


def lay_out(nodes: Sequence[Source], scan: Scan) -> Iterator[Part]:
    """The outermost parts of `nodes`. What a list or a quote holds is laid out by another call."""
    grouper = _Grouper(nodes, scan)
    while (node := grouper.peek()) is not None:
        if not isinstance(node, Line):
            grouper.position += 1
            yield node
        elif not node.text:
            grouper.position += 1
        elif node.text[0].isalpha():
            yield grouper.text(node)
        elif node.indent >= 4:
            yield grouper.indented_code(node)
        elif _QUOTE.match(node.text):
            yield grouper.quote(node)
        elif marker := _list_marker(node):
            yield grouper.item_list(node, marker)
        elif marker := _FOOTNOTE.match(node.text):
            yield grouper.footnote(node, marker)
        elif tag := _HTML.match(node.text):
            yield grouper.html(tag[1].lower())
        else:
            yield grouper.text(node)


def _list_marker(node: Source | None) -> re.Match[str] | None:
    if not isinstance(node, Line) or _RULE.fullmatch(node.text):
        return None
    return LIST_MARKER.match(node.text)


def _ends_paragraph(line: Line) -> bool:
    text = line.text
    if not text or text[0].isalpha():
        return not text
    if (marker := _list_marker(line)) and line.indent < 4:
        # "1984. A good year" in the middle of a paragraph is not a list.
        return marker[1][:-1] in ("", "1") and marker.end() < len(text)
    return bool(_QUOTE.match(text) or _HEADING.match(text) or _HTML.match(text) or _FOOTNOTE.match(text))


def _dedented(node: Source, columns: int) -> Source:
    return (
        node.dedented(columns)
        if isinstance(node, Line)
        else replace(node, indent=max(0, node.indent - columns))
    )


def _is_blank(node: Source | None) -> bool:
    return isinstance(node, Line) and not node.text


class _Grouper:
    def __init__(self, nodes: Sequence[Source], scan: Scan) -> None:
        self.nodes, self.scan = nodes, scan
        self.position = 0

    def peek(self, ahead: int = 0) -> Source | None:
        index = self.position + ahead
        return self.nodes[index] if index < len(self.nodes) else None

    def blank_lines(self) -> int:
        count = 0
        while _is_blank(self.peek(count)):
            count += 1
        return count

    def take_lines(self, count: int) -> list[Line]:
        self.position += count
        return [node for node in self.nodes[self.position - count : self.position] if isinstance(node, Line)]

    def take_indented(self) -> list[Line]:
        lines: list[Line] = []
        while isinstance(node := self.peek(gap := self.blank_lines()), Line) and node.indent >= 4:
            lines += self.take_lines(gap + 1)
        return lines

    def continues_paragraph(self) -> bool:
        node, after = self.peek(), self.peek(1)
        if not isinstance(node, Line) or _ends_paragraph(node):
            return False
        return not (isinstance(after, Line) and "|" in after.text and _TABLE_RULE.fullmatch(after.text))

    def continues_lazily(self, previous: Source) -> bool:
        """Whether an unmarked line goes on with the paragraph that `previous` is in."""
        node = self.peek()
        if not (isinstance(previous, Line) and previous.text and isinstance(node, Line)):
            return False
        return self.continues_paragraph() and not (LIST_MARKER.match(node.text) or _RULE.fullmatch(node.text))

    def indented_code(self, first: Line) -> Fence:
        code = "".join(line.dedented(4).code + "\n" for line in self.take_indented())
        return Fence("", "", code, first.line - 1)

    def text(self, first: Line) -> Text:
        self.position += 1
        lines = [first.dedented(3) if first.text[0] == " " else first]
        while not _HEADING.match(first.text) and self.continues_paragraph():
            lines += self.take_lines(1)
        return Text(lines)

    def footnote(self, first: Line, marker: re.Match[str]) -> FootnoteLines:
        self.position += 1
        nodes: list[Source] = [Line(first.line, first.text[marker.end() :])]
        margin = 4
        while (node := self.peek(gap := self.blank_lines())) is not None:
            if node.indent < 2 and (gap or not self.continues_lazily(nodes[-1])):
                break
            margin = min(margin, node.indent) if node.indent >= 2 else margin
            nodes += [*self.take_lines(gap), _dedented(node, margin)]
            self.position += 1
        return FootnoteLines(first.line, marker[1], nodes)

    def html(self, tag: str) -> HtmlLines:
        lines: list[Line] = []
        while isinstance(node := self.peek(), Line) and (node.text or tag in _VERBATIM_TAGS):
            lines += self.take_lines(1)
            if tag in _VERBATIM_TAGS and f"</{tag}" in node.text.lower():
                break
        return HtmlLines(lines)

    def quote(self, first: Line) -> Quote:
        lines: list[Line] = []
        while isinstance(node := self.peek(), Line):
            marker = _QUOTE.match(node.text)
            if not marker and not self.continues_lazily(lines[-1]):
                break
            lines.append(
                make_line(node.line, node.code.lstrip()[len(marker[0].lstrip()) :]) if marker else node
            )
            self.position += 1
        return Quote(first.line, self.scan(lines))

    def item_list(self, first: Line, first_marker: re.Match[str]) -> ItemList:
        start = int(first_marker[1][:-1]) if first_marker[1][0].isdigit() else None
        result = ItemList(first.line, start, [], loose=False)
        while True:
            gap = self.blank_lines()
            node = self.peek(gap)
            marker = _list_marker(node)
            if not (isinstance(node, Line) and marker and marker[1][-1] == first_marker[1][-1]):
                return result
            self.position += gap + 1
            result.items.append(item := self.item(node, marker))
            result.loose = result.loose or gap > 0 or _has_gap(item)

    def item(self, first: Line, marker: re.Match[str]) -> list[Source]:
        margin = marker.end() if 0 < len(marker[2]) <= 4 else marker.end(1) + 1
        nodes: list[Source] = [Line(first.line, first.text[margin:])]
        while (node := self.peek(gap := self.blank_lines())) is not None:
            # Two spaces nest, under a number too.
            nested = node.indent >= min(margin, first.indent + 2)
            if not nested and (gap or not self.continues_lazily(nodes[-1])):
                break
            margin = min(margin, node.indent) if nested else margin
            nodes += self.take_lines(gap)
            nodes.append(_dedented(node, margin))
            self.position += 1
        return nodes


def _has_gap(item: list[Source]) -> bool:
    """Whether a blank line parts two of the item's own parts, and not two of a list within it."""
    in_sublist = False
    for before, node in itertools.pairwise(item):
        if _is_blank(node):
            continue
        stays_in_sublist = in_sublist and (node.indent > 0 or bool(_list_marker(node)))
        if _is_blank(before) and before is not item[0] and not stays_in_sublist:
            return True
        in_sublist = stays_in_sublist or bool(_list_marker(node))
    return False
