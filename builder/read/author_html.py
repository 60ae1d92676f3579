"""Reads the HTML that an author writes: its addresses and ids, and the formulas between its tags."""

import html
import re

from builder.faults import FileFaults
from builder.read.other_tools import refuse_foreign_address
from builder.read.spans import PLACEHOLDER, Spans
from builder.tree import Address, Content, Element, Html, HtmlTag

_TAG = r"""</?[a-zA-Z][^\s/<>]*(?:"[^"]*"|'[^']*'|[^<>"'])*>"""
_COMMENT_OR_TAG = re.compile(rf"(<!--.*?(?:-->|$)|{_TAG})", re.DOTALL)
_TAG_NAME = re.compile(r"</?[^\s/>]+")
_ATTRIBUTE = re.compile(r"""([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
_WITH_ADDRESSES = {
    "a",
    "img",
    "audio",
    "video",
    "source",
    "track",
    "iframe",
    "object",
    "embed",
    "link",
    "script",
}
_ADDRESS_ATTRIBUTES = ("href", "src", "poster", "data")
_SRCSET_CANDIDATE = re.compile(r"[\s,]*(\S*[^\s,])(?:,|(\s[^,]*)|$)")
_VERBATIM = ("pre", "code", "kbd", "samp", "textarea", "svg", "math", "script", "style")


def read_html(markup: str, line: int, fault: FileFaults) -> Content:
    content, verbatim = Content(), ""
    for index, piece in enumerate(_COMMENT_OR_TAG.split(markup)):
        if index % 2 == 0 and verbatim:
            content.append(Html(line, piece, "" if verbatim in ("script", "style") else html.unescape(piece)))
        elif index % 2 == 0:
            content += _between_tags(piece, line, fault)
        elif not piece.startswith("<!--"):
            content.append(tag := _read_tag(piece, line, fault))
            opens = tag.name if tag.name in _VERBATIM and not tag.closes_itself else ""
            verbatim = "" if tag.name == f"/{verbatim}" else verbatim or opens
        line += piece.count("\n")
    return content


def _between_tags(text: str, line: int, fault: FileFaults) -> Content:
    spans = Spans(text, line, fault)
    content = Content()
    for index, piece in enumerate(PLACEHOLDER.split(spans.text)):
        if index % 2 and not isinstance(node := spans.nodes[int(piece)], Element):  # which is a code span
            content.append(node)
        elif raw := spans.sources[int(piece)] if index % 2 else piece.replace("\\$", "$"):
            content.append(Html(line, raw, html.unescape(raw)))
    return content


def _read_tag(markup: str, line: int, fault: FileFaults) -> HtmlTag:
    opening = _TAG_NAME.findall(markup)[0]
    tag = HtmlTag(line, opening[1:].lower(), closes_itself=markup.endswith("/>"))
    for found in _ATTRIBUTE.finditer(markup, len(opening)):
        name, typed = found[1].lower(), found[2] or found[3] or found[4] or ""
        at = line + markup.count("\n", 0, found.end())
        tag.attributes.setdefault(name, read_attribute(tag.name, name, typed, at, fault))
    tag.typed = "" if tag.children() else markup
    return tag


def read_attribute(tag: str, name: str, typed: str, line: int, fault: FileFaults) -> str | Address | Content:
    def address(written: str) -> Address:
        refuse_foreign_address(written, line, fault)
        return Address(line, written)

    # Only a whole entity counts: "?a=1&copy=2" holds no ©.
    value = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), typed)
    if tag in _WITH_ADDRESSES and name == "srcset":
        candidates = _SRCSET_CANDIDATE.findall(value)
        return Content([each for written, size in candidates for each in (address(written), size, ", ")][:-1])
    return address(value.strip()) if tag in _WITH_ADDRESSES and name in _ADDRESS_ATTRIBUTES else value
