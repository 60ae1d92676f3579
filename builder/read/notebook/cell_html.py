"""Treats the HTML in a Markdown cell as Jupyter does: it stays in its cell, and restyles nothing."""

import re
from collections.abc import Iterable

from builder.tree import Address, Child, Content, Element, Heading, HtmlTag, ids_in

_DROPPED_WHOLE = {"script", "style", "title"}
_DROPPED = {"link", "meta", "base", "html", "head", "body", "main", "plaintext", "xmp", "template"}
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"}
_END_IS_OPTIONAL = {"p", "li", "dd", "dt", "td", "th", "tr", "thead", "tbody", "option"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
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
                named = [anchor(name, tag.line) for name in ids_in([tag])]
                content[start:] = [
                    Heading(tag.line, int(tag.name[1]), Content([*named, *content[start + 1 :]]))
                ]
            elif tag.name == "table":  # as a Markdown one is, so that it scrolls on a phone
                table = [*content[start:], HtmlTag(tag.line, "/table")]
                content[start:] = [
                    Element(tag.line, "div", Content(table), {"class": "table", "tabindex": "0"})
                ]
            elif tag.name not in _END_IS_OPTIONAL or (len(opened) == depth and as_written):
                content.append(HtmlTag(tag.line, f"/{tag.name}"))

    for child in children:
        if isinstance(child, Element | Heading):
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
            child.attributes = {name: value for name, value in child.attributes.items() if name[:2] != "on"}
            child.typed = ""
            in_drawing = any(tag.name in ("svg", "math") for tag, _ in opened)
            if not (child.name in _VOID or (in_drawing and child.closes_itself)):
                opened.append((child, len(content)))
            content.append(child)
    close_down_to(0, as_written=False)
    return content


def anchor(name: str, line: int) -> Element:
    """A place for links to lead to, which shows nothing."""
    return Element(line, "span", Content(), {"id": name})


def _badge_words(child: Child) -> str:
    """What a badge such as "Open in Colab" says. Its picture is on another host, and is missing offline."""
    match child:
        case Element(tag="img") | HtmlTag(name="img"):
            source = child.attributes.get("src")
            if isinstance(source, Address) and _BADGE.match(source.written):
                return str(child.attributes.get("alt", child.text())).strip() or source.written.split("/")[2]
    return ""
