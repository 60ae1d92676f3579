"""Treats the HTML in a Markdown cell as Jupyter does: it stays in its cell, and restyles nothing."""

import re
from collections.abc import Iterable
from html import escape, unescape

from builder.tree import AddressAttribute, Child, Content, Element, Heading, HtmlTag, Image, Link

_DROPPED_WHOLE = {"script", "style", "title"}
_DROPPED = {"link", "meta", "base", "html", "head", "body", "main", "plaintext", "xmp", "template"}
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"}
_END_IS_OPTIONAL = {"p", "li", "dd", "dt", "td", "th", "tr", "thead", "tbody", "option"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_HANDLER = re.compile(r"""\son\w+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)
_ALT = re.compile(r"""\salt\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE)
_BADGE = re.compile(
    r"(https?:)?//([^/]*\b(shields\.io|mybinder\.org)/|.*(badge|open-in-kaggle|studiolab|launch-in)[^/]*\.svg)"
)


def tidy(children: Iterable[Child]) -> Content:
    """With every tag closed, no stray end tag, and `<h2>` as a heading."""
    content = Content()
    opened: list[tuple[HtmlTag, int]] = []

    def close_down_to(depth: int, *, as_written: bool) -> None:
        while len(opened) > depth:
            tag, start = opened.pop()
            if tag.name in _DROPPED_WHOLE:
                del content[start:]
            elif tag.name in _HEADINGS:
                named = [anchor(tag.id, tag.line)] if tag.id else []
                content[start:] = [Heading(tag.line, int(tag.name[1]), Content(named + content[start + 1 :]))]
            elif tag.name == "table":  # as a Markdown one is, so that it scrolls on a phone
                table = [*content[start:], HtmlTag(tag.line, "/table", ["</table>"])]
                content[start:] = [
                    Element(tag.line, "div", Content(table), {"class": "table", "tabindex": "0"})
                ]
            elif tag.name not in _END_IS_OPTIONAL or (len(opened) == depth and as_written):
                content.append(HtmlTag(tag.line, f"/{tag.name}", [f"</{tag.name}>"]))

    for child in children:
        if isinstance(child, Element | Heading | Link):
            child.content = tidy(child.content)
        if not isinstance(child, HtmlTag) or _badge_words(child):
            content.append(_badge_words(child) or child)
        elif child.name.startswith("/"):
            depths = [depth for depth, (tag, _) in enumerate(opened) if f"/{tag.name}" == child.name]
            if depths:
                close_down_to(depths[-1], as_written=True)
            elif child.name == "/br":  # browsers take it for <br>
                content.append(child)
        elif child.name not in _DROPPED:
            child.pieces = [
                _HANDLER.sub("", each) if isinstance(each, str) else each for each in child.pieces
            ]
            in_drawing = any(tag.name in ("svg", "math") for tag, _ in opened)
            if not (child.name in _VOID or (in_drawing and str(child.pieces[-1]).endswith("/>"))):
                opened.append((child, len(content)))
            content.append(child)
    close_down_to(0, as_written=False)
    return content


def anchor(name: str, line: int) -> HtmlTag:
    """A place for links to lead to, which shows nothing."""
    return HtmlTag(line, "span", [f'<span id="{escape(name)}"></span>'], name)


def _badge_words(child: Child) -> str:
    """What a badge such as "Open in Colab" says. Its picture is on another host, and is missing offline."""
    if isinstance(child, Image) and _BADGE.match(child.address.written):
        return child.text() or _host(child.address.written)
    if isinstance(child, HtmlTag) and child.name == "img":
        sources = (
            each.addresses[0][0]
            for each in child.pieces
            if isinstance(each, AddressAttribute) and each.addresses
        )
        if (source := next(sources, None)) and _BADGE.match(source.written):
            alt = _ALT.search(" ".join(each for each in child.pieces if isinstance(each, str)))
            return (alt and unescape(alt[1] or alt[2] or "")) or _host(source.written)
    return ""


def _host(address: str) -> str:
    return address.split("/")[2]
