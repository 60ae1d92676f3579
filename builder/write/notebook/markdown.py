"""Writes a lesson's tree as the Markdown that both JupyterLab and Colab show.

Colab shows neither attachments nor SVG in a text cell. So a picture is a `data:` address, and the page turns
each SVG into a PNG when the notebook is asked for.
"""

import base64
import functools
import html
import itertools
import mimetypes
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from builder import tree
from builder.blocks.callout import Callout
from builder.blocks.cell import Cell
from builder.blocks.cost import Cost
from builder.blocks.exercise import Exercise
from builder.blocks.figure import Figure
from builder.blocks.numbers import Numbers
from builder.blocks.quiz import Quiz
from builder.blocks.reveal import Reveal
from builder.blocks.tabs import Tab
from builder.blocks.trace import Trace
from builder.collect.lesson import Lesson
from builder.evaluate.nodes import FigureNode
from builder.read.course import Course
from builder.read.words import say
from builder.write.body import tag_of, with_urls
from builder.write.notebook.latex import COLOURS, standalone_formulas
from builder.write.site import read

_BREAK = "\0"
_CODE = "\0\1\0"
_INLINE = (str, tree.Value, tree.LessonNumber, tree.Formula, tree.Html, tree.HtmlTag, tree.FootnoteCall)
_EMPHASIS = {"em": "*", "strong": "**", "del": "~~"}
# MathJax reads the page after Markdown has, and pairs any two dollar signs that no tag parts.
_ESCAPES = {
    "$": "<span>\\$</span>",
    "<": "&lt;",
    "&": "&amp;",
    "\\": "&#92;",
    "]": "&#93;",
    "\0": "",
    "\n": " ",
}
_SPECIAL = re.compile(r"[$<\\*`|~\0\n]|&(?=#?\w+;)|\](?=[(:])|(?<![^\W_])_|_(?![^\W_])")
_OPENS_A_BLOCK = re.compile(r"\A(\d+(?=[.)](?:\s|\Z))|(?=[#>]|[-+=]+(?:\s|\Z)))")


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda sign: _ESCAPES.get(sign[0], f"\\{sign[0]}"), text)


def paragraph(markdown: str) -> str:
    return _OPENS_A_BLOCK.sub(r"\1\\", markdown.strip())


class MarkdownWriter:
    def __init__(self, content: tree.Content, lesson: Lesson, course: Course) -> None:
        self._content, self._lesson, self._home = content, lesson, course.settings.url
        self._say = functools.partial(say, course.words)
        self._latex = standalone_formulas(tree.walk(content, tree.Formula), course.settings.macros)
        self._linked = {link.anchor for link in lesson.links if link.slug == lesson.slug} - {""}
        self._called: set[str] = set()
        self._code: list[Cell | Exercise] = []
        self._in_table = False
        self.unshown: set[Cell] = set()
        """The cells that are part of an answer."""

    def pieces(self) -> Iterator[str | Cell | Exercise]:
        """The text of each Markdown cell, and between them the nodes that become code cells."""
        written, code = self._blocks(self._content), iter(self._code)
        for piece in written.split(_BREAK):
            if piece == _CODE.strip(_BREAK):
                yield next(code)
            elif piece.strip():
                yield piece.strip()

    def _blocks(self, children: Iterable[tree.Child], between: str = "\n\n") -> str:
        parts: list[str] = []
        for is_inline, group in itertools.groupby(children, _is_inline):
            if is_inline:
                parts.append(paragraph(self._inline(group)))
            else:
                parts += (self._block(node) for node in group if isinstance(node, tree.Node))
        return between.join(filter(None, parts))

    def _block(self, node: tree.Node) -> str:
        anchor = self._anchor(getattr(node, "id", "") or getattr(getattr(node, "editor", None), "id", ""))
        match node:
            case tree.Element():
                return self._element(node)
            case tree.Heading():
                return f"{_BREAK}{'#' * node.level} {anchor}{self._inline(node.content).strip()}"
            case tree.CodeSample():
                return _joined(self._label(node.title), _fenced(node.code, node.language))
            case tree.Footnotes():
                return self._footnotes(node)
            case Exercise() | Quiz() | Numbers():
                return _joined(self._anchor(node.name), self._question(node))
            case Cell():
                before = self._blocks(node.before)
                return _joined(anchor, before, self._code_cell(node), self._blocks(node.after))
            case Callout():
                label = " · ".join(
                    filter(None, [self._label_of(f"callout_{node.kind}"), self._inline(node.title)])
                )
                return _quoted(_joined(label, self._blocks(node.body)))
            case Reveal():
                self.unshown.update(cells := list(tree.walk(node.body, Cell)))
                return _joined(*map(self._code_cell, cells))
            case Figure():
                return _BREAK + _joined(anchor, self._picture(node), self._blocks(node.caption)) + _BREAK
            case FigureNode():
                return _joined(anchor, _quoted(paragraph(escaped(self._say("notebook_only_on_page")))))
            case Trace():
                return _joined(self._anchor(node.name), self._trace(node))
            case Tab():
                return _joined(self._label(node.label), self._blocks(node.content))
            case Cost():
                return _list(f"{self._inline(label)}: {self._inline(value)}" for label, value in node.badges)
        return self._blocks(itertools.chain.from_iterable(node.searched()))

    def _code_cell(self, node: Cell | Exercise) -> str:
        self._code.append(node)
        return _CODE

    def _question(self, node: Exercise | Quiz | Numbers) -> str:
        """Its hints, feedback and explanation are left out along with its answer."""
        asked = self._blocks(node.question)
        match node:
            case Exercise():
                label = self._label_of("exercise_titled" if node.title else "exercise", title=node.title)
                code = self._code_cell(node)
                figure = self._block(node.figure) if node.figure else ""
                return _BREAK + _joined(label, asked, code, figure, self._blocks(node.after))
            case Quiz():
                label = self._label_of(
                    "quiz_several" if sum(each.right for each in node.options) > 1 else "quiz"
                )
                answers = [f"☐ {self._blocks(option.label)}" for option in node.options]
            case Numbers():
                label, blank = self._label_of("numbers"), "\\_" * 6
                answers = [
                    f"{self._blocks(each.label)}: {blank} {self._inline(each.unit)}" for each in node.fields
                ]
        return _BREAK + _joined(label, asked, _list(answers)) + _BREAK

    def _trace(self, trace: Trace) -> str:
        steps = _list(map(self._blocks, trace.narrations), start=1)
        summary = f"<details><summary>{html.escape(self._say('notebook_steps'))}</summary>"
        code = trace.pseudo_code and _fenced(trace.pseudo_code, trace.language)
        label = self._label(trace.title or self._say("trace"))
        return _joined(label, code, summary, steps, "</details>", self._blocks(trace.caption))

    def _picture(self, figure: Figure) -> str:
        if not (figure.result and figure.result.pictures):
            return ""
        from pycore.drawing.standalone import PALETTE, document

        picture = figure.result.pictures[0]
        width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', picture.attributes)[0])
        # The same for every reader, whatever colours their browser prefers on the day.
        light = "".join(f"--{name}:{pair[0]};" for name, pair in PALETTE.items())
        # A picture cannot use the page's font. Shrunk to its x-height, a wider one still fits the layout.
        style = f"<style>svg:root{{{light}background:var(--card);font-size-adjust:0.47}}</style>"
        svg = document(picture.attributes, style + "".join(picture.parts), width, height)
        panels = (
            panel if isinstance(panel, str) else self._say("figure_plot_of", x=panel[0], y=panel[1])
            for panel in figure.result.description
        )
        return _image(" ".join(panels) or self._say("figure_diagram"), _data_address("a.svg", svg.encode()))

    def _footnotes(self, footnotes: tree.Footnotes) -> str:
        """One that only an answer calls is left out."""
        notes = [
            f"<sup>{number}</sup> {self._blocks(note.content)}"
            for number, note in enumerate(footnotes.notes, 1)
            if note.name in self._called
        ]
        return _BREAK + _joined("***", *notes) if notes else ""

    def _element(self, element: tree.Element) -> str:
        match element.tag:
            case "hr":
                return "***"
            case "blockquote":
                return _quoted(self._blocks(element.content))
            case "ul" | "ol":
                start = int(str(element.attributes.get("start", 1))) if element.tag == "ol" else None
                items = (item.content for item in element.content if isinstance(item, tree.Element))
                return _list((self._item(item) for item in items), start)
            case "table":
                return self._table(element)
        return self._blocks(element.content)

    def _item(self, content: tree.Content) -> str:
        is_tight = all(_is_inline(each) or getattr(each, "tag", "") == "ul" for each in content)
        return self._blocks(content, "\n" if is_tight else "\n\n")

    def _table(self, table: tree.Element) -> str:
        rows = [
            [cell for cell in row.content if isinstance(cell, tree.Element)]
            for row in tree.walk([table], tree.Element)
            if row.tag == "tr"
        ]
        self._in_table = True
        head, *body = ([self._inline(cell.content) for cell in row] for row in rows)
        self._in_table = False
        sides = (str(cell.attributes.get("style", "")) for cell in rows[0])
        rule = [":-:" if "center" in side else "--:" if "right" in side else ":--" for side in sides]
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))

    def _inline(self, children: Iterable[tree.Child]) -> str:
        runs = itertools.groupby(
            children, lambda each: isinstance(each, str | tree.Value | tree.LessonNumber)
        )
        return "".join(
            escaped(tree.text_of(run)) if is_text else "".join(map(self._span, run)) for is_text, run in runs
        )

    def _span(self, node: tree.Child) -> str:
        match node:
            case tree.Element(tag="br"):
                return "<br>"
            case tree.Element(tag="code"):
                code = node.text().replace("|", "\\|") if self._in_table else node.text()
                ticks, space = _ticks(code, 1), " " * ("`" in code)
                return f"{ticks}{space}{code}{space}{ticks}"
            case tree.Element(tag="a", attributes={"href": tree.Address() as address}):
                text, url = self._inline(node.content), self._url(address)
                return f"[{text}]({_destination(url)})" if url else text
            case tree.Element(tag="img", attributes={"src": tree.Address() as address}):
                return _image(tree.plain_text(node.content), self._url(address, is_picture=True))
            case tree.Element(tag="span", attributes={"id": str(name)}):
                return self._anchor(name)
            case tree.Element():
                return _emphasised(node.tag, self._inline(node.content), str(node.attributes.get("class")))
            case tree.Formula():
                return self._formula(node)
            case tree.Html():
                return node.markup.replace(_BREAK, "")
            case tree.HtmlTag():
                return self._tag(node)
            case tree.FootnoteCall():
                self._called.add(node.name)
                return f"<sup>{node.number}</sup>"
        return "" if isinstance(node, str) else self._inline(node.children())

    def _formula(self, formula: tree.Formula) -> str:
        latex, dollars = self._latex[formula], "$$" if formula.display else "$"
        if self._in_table:
            latex = latex.replace("\\|", "\\Vert{}").replace("|", "\\vert{}")
        return latex and f"{dollars}{latex}{dollars}"

    def _tag(self, tag: tree.HtmlTag) -> str:
        attributes = {name: value for name, value in tag.attributes.items() if name != "srcset"}
        is_picture = tag.name == "img"
        return tag_of(tag, with_urls(attributes, lambda each: self._url(each, is_picture=is_picture) or None))

    def _url(self, address: tree.Address, *, is_picture: bool = False) -> str:
        """Empty for a part of the site, if the course does not say where that is."""
        if address.page in ("", self._lesson.slug):
            return address.suffix if unquote(address.suffix[1:]) in self._linked else ""
        if address.page is not None:
            return self._home and f"{self._home}{quote(address.page)}.html{address.suffix}"
        if not address.file_name:
            return re.sub("^//", "https://", address.written)
        if is_picture and address.asset:
            return _data_address(address.file_name, read(self._lesson.assets[address.asset]))
        return self._home and self._home + address.asset + address.suffix

    def _anchor(self, name: str) -> str:
        return f'<a name="{html.escape(name)}" id="{html.escape(name)}"></a>' if name in self._linked else ""

    def _label(self, text: str) -> str:
        return text and _emphasised("strong", escaped(text))

    def _label_of(self, key: str, **slots: str) -> str:
        return self._label(self._say(key, **slots))


def _is_inline(child: tree.Child) -> bool:
    return isinstance(child, _INLINE) or getattr(child, "tag", "") in (*tree.INLINE_TAGS, "br", "img")


def _joined(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def _emphasised(tag: str, text: str, meaning: str = "") -> str:
    # Beside punctuation, whether Markdown's signs count depends on what stands outside them.
    is_safe = text[:1].isalnum() and text[-1:].isalnum()
    written = f"{_EMPHASIS[tag]}{text}{_EMPHASIS[tag]}" if is_safe else f"<{tag}>{text}</{tag}>"
    return f'<font color="{COLOURS[meaning]}">{written}</font>' if meaning in COLOURS else written


def _indented(text: str, first: str, rest: str) -> str:
    """A quote or an item ends where its cell does. What follows in it stands at the margin."""
    inside, parting, after = text.lstrip(_BREAK).partition(_BREAK)
    return first + inside.rstrip().replace("\n", f"\n{rest}") + parting + after


def _quoted(text: str) -> str:
    return text if text.startswith(_CODE) else _indented(text, "> ", "> ")


def _list(items: Iterable[str], start: int | None = None) -> str:
    markers = (
        itertools.repeat("- ") if start is None else (f"{number}. " for number in itertools.count(start))
    )
    written = [
        item if item.startswith(_CODE) else _indented(item, marker, " " * len(marker))
        for item, marker in zip(items, markers, strict=False)
    ]
    return ("\n\n" if any(re.search(r"\n\s*\n", item) for item in written) else "\n").join(written)


def _ticks(code: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", code))])


def _fenced(code: str, language: str) -> str:
    return f"{_ticks(code, 3)}{language}\n{code.replace(_BREAK, '').rstrip()}\n{_ticks(code, 3)}"


def _destination(url: str) -> str:
    return re.sub(r"[\s()<>|$]", lambda sign: quote(sign[0]), url)


def _image(description: str, url: str) -> str:
    words = re.sub(r"[\[\]$\\*_`<|]", lambda sign: f"&#{ord(sign[0])};", " ".join(description.split()))
    return f"![{words}]({_destination(url)})"


def _data_address(name: str, content: bytes) -> str:
    kind = mimetypes.guess_type(name)[0] or f"image/{name.rpartition('.')[2].lower()}"
    if kind == "image/svg+xml":  # base64 would hide its repeats from the host's gzip
        return f"data:{kind},{quote(content, safe='/=:,;')}"
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
