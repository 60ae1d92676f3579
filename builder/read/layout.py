"""Groups a lesson's lines into lists, quotes, HTML and text by GitHub's rules.

Python-Markdown has rules of its own for these (four spaces to nest, a blank line before a list, no
fence in an item), and it loses line numbers. So it is given only the runs of text that are left.
"""

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from markdown.util import BLOCK_LEVEL_ELEMENTS

from builder.read.source import LIST_MARKER, Fence, Line, Source, dedented, make_line

S = TypeVar("S", bound=Source)

_RULE = re.compile(r" {0,3}([-*_])(\s*\1){2,}")
_HEADING = re.compile(r" {0,3}#{1,6}( |$)")
_QUOTE = re.compile(r" {0,3}>[ \t]?")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\]]+)\]:\s*")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")
_HTML = re.compile(rf" {{0,3}}</?({'|'.join([*BLOCK_LEVEL_ELEMENTS, 'svg'])})(?=[\s/>]|$)", re.IGNORECASE)
_VERBATIM_TAGS = ("pre", "script", "style", "svg", "textarea")


class HtmlLines(NamedTuple):
    line: int
    markup: str


class Quote(NamedTuple):
    line: int
    nodes: list[Source]


class ItemList(NamedTuple):
    line: int
    start: int | None  # None for bullets
    items: list[list[Source]]
    loose: bool


class FootnoteLines(NamedTuple):
    line: int
    name: str
    nodes: list[Source]


Part = Source | HtmlLines | Quote | ItemList | FootnoteLines
"""Here a `Line` is a whole run of text: a paragraph, a heading, a table, a rule or definitions."""


def lay_out(sources: Iterable[Source], scan: Callable[[list[Line]], list[Source]]) -> Iterator[Part]:
    """The outermost parts of `sources`. What a list or a quote holds is laid out by another call."""
    coming = deque(sources)
    while coming:
        if not isinstance(first := coming[0], Line):
            yield coming.popleft()
        elif not first.text:
            coming.popleft()
        elif first.text[0].isalpha():  # which spares most lines every pattern
            yield _text(coming)
        elif first.indent >= 4:
            lines = _trimmed(_take_lines(coming, lambda _, line: not line.text or line.indent >= 4))
            yield Fence("", "", "".join(line.dedented(4).code + "\n" for line in lines), first.line - 1)
        elif _QUOTE.match(first.text):
            yield _quote(coming, scan)
        elif marker := _list_marker(first):
            yield _item_list(coming, marker[1])
        elif marker := _FOOTNOTE.match(first.text):
            note = _take_hanging(coming, first.text[marker.end() :], margin=4, least_indent=2)
            yield FootnoteLines(first.line, marker[1], note)
        elif tag := _HTML.match(first.text):
            yield _html(coming, tag[1].lower())
        else:
            yield _text(coming)


def _take_lines(coming: deque[Source], belongs: Callable[[Line, Line], object]) -> list[Line]:
    """The first line, and then each that `belongs` after the one before it."""
    lines: list[Line] = []
    while coming and isinstance(line := coming[0], Line) and (not lines or belongs(lines[-1], line)):
        lines.append(line)
        coming.popleft()
    return lines


def _take_hanging(coming: deque[Source], text: str, margin: int, least_indent: int) -> list[Source]:
    """An item or a footnote: the `text` after its marker, what is indented under it, and any blank lines."""
    taken: list[Source] = [Line(coming.popleft().line, text)]
    while coming:
        if coming[0].indent >= least_indent:
            margin = min(margin, coming[0].indent)
        elif not (_is_blank(coming[0]) or _goes_on_lazily(taken[-1], coming)):
            break
        taken.append(dedented(coming.popleft(), margin))
    return taken


def _text(coming: deque[Source]) -> Line:
    lines = _take_lines(coming, lambda previous, _: _goes_on(coming) and not _HEADING.match(previous.text))
    return Line(lines[0].line, "\n".join([line.text for line in lines]).lstrip(" "))


def _html(coming: deque[Source], tag: str) -> HtmlLines:
    if tag in _VERBATIM_TAGS:
        lines = _take_lines(coming, lambda previous, _: f"</{tag}" not in previous.text.lower())
    else:
        lines = _take_lines(coming, lambda _, line: line.text)
    return HtmlLines(lines[0].line, "\n".join(line.code for line in lines))


def _quote(coming: deque[Source], scan: Callable[[list[Line]], list[Source]]) -> Quote:
    lines = _take_lines(
        coming, lambda previous, line: _QUOTE.match(line.text) or _goes_on_lazily(_unquoted(previous), coming)
    )
    return Quote(lines[0].line, scan([_unquoted(line) for line in lines]))


def _unquoted(line: Line) -> Line:
    marker = _QUOTE.match(line.text)
    return make_line(line.line, line.code.lstrip()[len(marker[0].lstrip()) :]) if marker else line


def _item_list(coming: deque[Source], sign: str) -> ItemList:
    items = []
    while coming and (marker := _list_marker(coming[0])) and marker[1][-1] == sign[-1]:
        margin = marker.end() if 0 < len(marker[2]) <= 4 else marker.end(1) + 1
        # Two spaces nest, under a number too.
        items.append(_take_hanging(coming, marker.string[margin:], margin, coming[0].indent + 2))
    loose = any(item != _trimmed(item) for item in items[:-1]) or any(map(_has_gap, items))
    start = int(sign[:-1]) if sign[0].isdigit() else None
    return ItemList(items[0][0].line, start, [_trimmed(item) for item in items], loose)


def _list_marker(source: Source) -> re.Match[str] | None:
    if not isinstance(source, Line) or _RULE.fullmatch(source.text):
        return None
    return LIST_MARKER.match(source.text)


def _goes_on(coming: deque[Source]) -> bool:
    """Whether the next line goes on with a paragraph."""
    line, after = coming[0], coming[1] if len(coming) > 1 else None
    if not (isinstance(line, Line) and line.text):
        return False
    if isinstance(after, Line) and _TABLE_RULE.fullmatch(after.text):
        return False
    if (marker := _list_marker(line)) and line.indent < 4:
        # "1984. A good year" in the middle of a paragraph is not a list.
        return marker[1][:-1] not in ("", "1") or marker.end() == len(line.text)
    return not any(opening.match(line.text) for opening in (_QUOTE, _HEADING, _HTML, _FOOTNOTE))


def _goes_on_lazily(previous: Source, coming: deque[Source]) -> bool:
    """Whether the next line, though unmarked, goes on with the paragraph that `previous` is in."""
    if not (isinstance(previous, Line) and previous.text and isinstance(line := coming[0], Line)):
        return False
    return _goes_on(coming) and not (LIST_MARKER.match(line.text) or _RULE.fullmatch(line.text))


def _is_blank(source: Source) -> bool:
    return isinstance(source, Line) and not source.text


def _trimmed(sources: list[S]) -> list[S]:
    """Without the blank lines at its end."""
    end = len(sources)
    while end > 1 and _is_blank(sources[end - 1]):
        end -= 1
    return sources[:end]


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
