"""Reads the HTML that an author writes: its addresses and ids, and the formulas between its tags."""

import html
import re

from builder.faults import FileFaults
from builder.read.other_tools import refuse_foreign_address
from builder.read.spans import PLACEHOLDER, Spans
from builder.tree import Address, AddressAttribute, CodeSpan, Content, Html, HtmlTag

_TAG = r"""</?[a-zA-Z][^\s/<>]*(?:"[^"]*"|'[^']*'|[^<>"'])*>"""
_COMMENT_OR_TAG = re.compile(rf"(<!--.*?(?:-->|$)|{_TAG})", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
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
_ADDRESS_ATTRIBUTES = ("href", "src", "poster", "data", "srcset")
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
            content.append(tag := read_tag(piece, line, fault))
            opens = tag.name if tag.name in _VERBATIM and not piece.endswith("/>") else ""
            verbatim = "" if tag.name == f"/{verbatim}" else verbatim or opens
        line += piece.count("\n")
    return content


def _between_tags(text: str, line: int, fault: FileFaults) -> Content:
    spans = Spans(text, line, fault)
    content = Content()
    for index, piece in enumerate(PLACEHOLDER.split(spans.text)):
        if index % 2 and not isinstance(node := spans.nodes[int(piece)], CodeSpan):
            content.append(node)
        elif raw := spans.sources[int(piece)] if index % 2 else piece.replace("\\$", "$"):
            content.append(Html(line, raw, html.unescape(raw)))
    return content


def read_tag(markup: str, line: int, fault: FileFaults) -> HtmlTag:
    tag = HtmlTag(line, re.split(r"(?<=..)[\s/>]", markup, maxsplit=1)[0][1:].lower(), [])
    taken = 0
    for attribute in _ATTRIBUTE.finditer(markup):
        name = attribute[1].lower()
        value = html.unescape(attribute[2] or attribute[3] or attribute[4] or "").strip()
        if name == "id" or (name == "name" and not tag.id):
            tag.id = value
        elif name in _ADDRESS_ATTRIBUTES and tag.name in _WITH_ADDRESSES:
            at = line + markup.count("\n", 0, attribute.end())
            candidates = _SRCSET_CANDIDATE.findall(value) if name == "srcset" else [(value, "")]
            addresses = [(read_address(written, at, fault), size) for written, size in candidates]
            tag.pieces += [markup[taken : attribute.start() + 1], AddressAttribute(at, name, addresses)]
            taken = attribute.end()
    tag.pieces.append(markup[taken:])
    return tag


def read_address(written: str, line: int, fault: FileFaults) -> Address:
    refuse_foreign_address(written, line, fault)
    return Address(line, written)
