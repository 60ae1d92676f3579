"""Python-Markdown, set up to read a run of text as GitHub does, and to give nodes."""

import functools
import re
from typing import Any
from xml.etree import ElementTree

from markdown import Markdown
from markdown.blockprocessors import HashHeaderProcessor, ReferenceProcessor
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor, Pattern, SimpleTagInlineProcessor
from markdown.util import AtomicString

from builder.faults import FileFaults
from builder.read.author_html import read_attribute, read_html
from builder.read.spans import Spans
from builder.tree import Content, Element, Heading, LessonNumber, Node

MAX_BRACKET_DEPTH = 20

# What each kind of inline Markdown cannot be written without. Searching for absent kinds is slow.
_SIGNS = {
    "escape": ("\\",),
    "linebreak": ("  \n",),
    "entity": ("&",),
    "strike": ("~~",),
    "bare_address": ("://", "www.", "@"),
    "link": ("](",),
    "image_link": ("![",),
    **dict.fromkeys(["reference", "short_reference", "image_reference", "short_image_ref"], ("[",)),
    **dict.fromkeys(["autolink", "html"], ("<",)),
}
_ALL_SIGNS = {"*", "_"}.union(*_SIGNS.values())
# Any other kind of block has a line that does not start with a letter, or a bar.
_PLAIN_PARAGRAPH = re.compile(r"[^\W\d_][^\n|]*(?:\n[^\W\d_][^\n|]*)*")
_PLACEHOLDER = re.compile("\x02(n|wzxhzdk:|)(\\d+)\x03")
_UNCLOSED_LINK = re.compile(r"\]\((?![^()\s]*\)|[^)]{0,500}\))")
_CLASS = re.compile(r"\{\.([\w-]+)\}")
_IMAGE_OPTIONS = re.compile(r"\{:?([^{}]*=[^{}]*|#[^{}]*)\}")
_OPTION = re.compile(r"""([\w-]+)=(?:"([^"]*)"|'([^']*)'|(\S+))|\S+""")
_SIZE = re.compile(r"\d*\.?\d+(%|px|em|rem|cm|mm|in|pt|)")


class _BareAddress(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)
    PATTERN = (
        r"(?:http|www\.)(?<![\w/\"'=]....)(?:(?<=p)s?://|(?<=\.))[^\s<\x02]*[^\s<\x02?!.,:;*_~'\"]"
        r"|(?P<open><)?(?<![\w.+/:\"'=-])(?P<mail>[\w.+-]{1,64}@[a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)*\.[a-zA-Z]{2,})"
        r"(?(open)>|\b)"
    )

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[ElementTree.Element, int, int]:  # type: ignore[override]
        written = m[0]
        while written.endswith(")") and written.count(")") > written.count("("):
            written = written[:-1].rstrip("?!.,:;")
        scheme = "mailto:" if m["mail"] else "" if written.startswith("http") else "http://"
        link = ElementTree.Element("a", href=scheme + (m["mail"] or written))
        link.text = AtomicString(m["mail"] or written)
        return link, m.start(), m.start() + len(written)


class _SpacedHeading(HashHeaderProcessor):
    """A heading needs a space after its hashes, so "#1 choice" is text; and "C#" keeps its own."""

    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6})(?= |$)(?P<header>.*?)(?: #+ *)?(?:\n|$)")


@functools.cache
def engine() -> Markdown:
    md = Markdown(extensions=[TableExtension()])
    for laid_out_already in ("indent", "code", "olist", "ulist", "quote"):
        md.parser.blockprocessors.deregister(laid_out_already)
    md.parser.blockprocessors.register(_SpacedHeading(md.parser), "hashheader", 70)
    for replaced in ("backtick", "automail"):
        md.inlinePatterns.deregister(replaced)
    md.inlinePatterns.register(_BareAddress(_BareAddress.PATTERN, md), "bare_address", 85)
    strike = SimpleTagInlineProcessor(r"(~~)(?=\S)((?:[^~]|~(?!~))+)(?<=\S)~~", "del")
    md.inlinePatterns.register(strike, "strike", 65)
    reference: Any = md.inlinePatterns["reference"]
    reference.RE_LINK = re.compile(r"\[([^\]]*)\]")  # "[a] [b]" is two links, not one
    md.ESCAPED_CHARS += [c for c in "\"$%',/:;=?@^~" if c not in md.ESCAPED_CHARS]
    return md


def start_page(source: str) -> None:
    """Forgets the last page, and learns this one's link definitions, which may come after their use."""
    (md := engine()).reset()
    for definition in ReferenceProcessor.RE.finditer(source) if "]:" in source else ():
        if not definition[1].startswith("^"):
            md.parser.parseChunk(ElementTree.Element("div"), definition[0])


def read_markdown(source: str, line: int, fault: FileFaults) -> Content:
    """The paragraphs, heading, table or rule in a run of text."""
    md, spans = engine(), Spans(source, line, fault)
    text = _with_shallow_brackets(spans.text.replace("\t", " ").rstrip())
    root = ElementTree.Element("div")
    if _PLAIN_PARAGRAPH.fullmatch(text):
        ElementTree.SubElement(root, "p").text = text
    else:
        md.parser.parseChunk(root, text)
    if signs := frozenset([sign for sign in _ALL_SIGNS if sign in text]):
        inline: Any = md.treeprocessors["inline"]
        inline.inlinePatterns = _patterns_for(signs if md.references else signs - {"["})
        inline.run(root)
    return _NodeMaker(spans, line, fault).content(root)


@functools.cache
def _patterns_for(signs: frozenset[str]) -> list[Pattern]:
    patterns = engine().inlinePatterns
    absent = [patterns[name] for name, needed in _SIGNS.items() if signs.isdisjoint(needed)]
    return [pattern for pattern in patterns if pattern not in absent]


def _with_shallow_brackets(text: str) -> str:
    """Escapes what is never closed or is nested absurdly. Markdown would search on from each such bracket."""
    if text.count("[") <= MAX_BRACKET_DEPTH:
        return text
    pieces = re.split(r"(\\.|[\[\]])", _UNCLOSED_LINK.sub(r"]\\(", text))
    opened: list[int] = []
    for index, piece in enumerate(pieces):
        if piece == "[":
            opened.append(index)
            pieces[index] = "\x0291\x03"
        elif piece == "]" and opened:
            opening = opened.pop()
            if len(opened) < MAX_BRACKET_DEPTH:
                pieces[opening] = "["
            else:
                pieces[index] = "\x0293\x03"
    return "".join(pieces)


class _NodeMaker:
    """Python-Markdown keeps no line numbers, so this counts the line ends that it passes."""

    def __init__(self, spans: Spans, line: int, fault: FileFaults) -> None:
        self._spans, self._line, self._fault = spans, line, fault
        self._around: list[str] = []  # the tags of the elements that it is in

    def content(self, parent: ElementTree.Element) -> Content:
        content = Content()
        if parent.text:
            self._add_text(content, parent.text)
        for element in parent:
            content.append(self._node(element))
            if element.tail:
                self._add_text(content, element.tail)
        return content

    def _node(self, element: ElementTree.Element) -> Node:
        line, tag = self._line, element.tag
        if tag == "img":
            element.text = element.attrib.pop("alt")
        attributes = {
            name: read_attribute(tag, name, self._as_typed(value), line, self._fault)
            for name, value in element.items()
        }
        self._around.append(tag)
        content = self.content(element)
        self._around.pop()
        self._line += tag in ("br", "tr", "thead")
        if tag[0] == "h" and tag[1].isdigit():
            return Heading(line, int(tag[1]), content)
        return Element(line, tag, content, attributes)

    def _add_text(self, content: Content, text: str) -> None:
        taken = 0
        for found in _PLACEHOLDER.finditer(text):
            self._add_plain(content, text[taken : found.start()])
            kind, number, taken = found[1], int(found[2]), found.end()
            if kind == "n":
                content.append(node := self._spans.nodes[number])
                self._line = node.line + self._spans.sources[number].count("\n")
                if "table" in self._around and isinstance(node, Element):  # which is a code span
                    node.content = Content([node.text().replace("\\|", "|")])
            elif kind:
                markup = self._as_typed(found[0])
                content += read_html(markup, self._line, self._fault)
                self._line += markup.count("\n")
            else:
                content.append(chr(number))
        self._add_plain(content, text[taken:])

    def _add_plain(self, content: Content, text: str) -> None:
        if text.startswith("{") and content and isinstance(before := content[-1], Element):
            text = self._after_options(before, text)
        self._line += text.count("\n")
        first, *rest = text.split("{number}") if "a" in self._around else [text]
        content += [first] if first else []
        for piece in rest:
            content += [LessonNumber(self._line), piece]

    def _after_options(self, node: Element, text: str) -> str:
        """`**too high**{.high}` gives a class, and `![](a.png){width=50%}` a size. Other braces are text."""
        if found := _CLASS.match(text):
            node.attributes["class"] = found[1]
        elif node.tag == "img" and (found := _IMAGE_OPTIONS.match(text)):
            for option in _OPTION.finditer(found[1]):
                self._set_option(node, option)
        else:
            return text
        return text[found.end() :]

    def _set_option(self, image: Element, option: re.Match[str]) -> None:
        value = option[2] or option[3] or option[4] or ""
        if option[1] in ("width", "height") and (size := _SIZE.fullmatch(value)):
            rule = f"{option[1]}: {value}{'' if size[1] else 'px'};"
            image.attributes["style"] = f"{image.attributes.get('style', '')} {rule}".strip()
        else:
            problem = f'"{option[0]}" is not an option of an image.'
            self._fault(image.line, problem, "Give only a width or a height, as in {width=50%}.")

    def _as_typed(self, text: str) -> str:
        def restore(found: re.Match[str]) -> str:
            if found[1] == "n":
                return self._spans.sources[int(found[2])]
            stashed = engine().htmlStash.rawHtmlBlocks
            return _PLACEHOLDER.sub(restore, str(stashed[int(found[2])])) if found[1] else chr(int(found[2]))

        return _PLACEHOLDER.sub(restore, text)
