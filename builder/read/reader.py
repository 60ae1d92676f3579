"""Turns a lesson's lines into nodes, and hands each `:::` directive to its kind of block."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from builder.faults import FileFaults, nearest, suggest
from builder.read import layout
from builder.read.author_html import read_html
from builder.read.markdown import read_markdown, start_page
from builder.read.names import Names
from builder.read.other_tools import CALLOUTS, braced_fence, refuse_foreign_line
from builder.read.scanner import Scanner
from builder.read.source import Directive, Fence, Line, Source, number_lines
from builder.read.spans import read_formula
from builder.tree import CodeSample, Content, Element, Footnote, FootnoteCall, Footnotes, Heading, Node, walk

MAX_CONTAINERS = 40

_NAMED_HEADING = re.compile(r"(#{1,6} .*)\{#([^\s{}]+)\}")
_TASK = re.compile(r"\[([ xX])\] ")
_ALERT = re.compile(r"\[!(\w+)\]")


class Kind(NamedTuple):
    """A kind of `:::` block. `read` gives None once it has recorded a fault that leaves nothing to show."""

    read: Callable[[Directive, "Reader"], Node | None]
    parts: tuple[str, ...] = ()
    """The directives that stand only inside it, and that it reads itself."""
    only_python: tuple[str, ...] = ()
    """Those of its own name and its parts' that can hold no directive."""
    subkinds: tuple[str, ...] = ()
    """The first arguments that an author may mistake for kinds, as "note" in "callout note"."""


class Reader:
    def __init__(self, kinds: Mapping[str, Kind], fault: FileFaults, *, shows_outputs: bool = False) -> None:
        self._kinds, self.fault = kinds, fault
        self.shows_outputs = shows_outputs
        """Whether the page is to have the outputs of its cells before Python loads."""
        self._known = {*kinds, *(part for kind in kinds.values() for part in kind.parts)}
        self._footnotes: dict[str, Footnote] = {}
        self._depth = 0
        self.names = Names(fault)
        self.word_count = 0

    def page(self, sources: list[Source]) -> Content:
        start_page("\n".join(line.text.lstrip("> ") for line in _lines_in(sources)))
        content = self.prose(sources)
        if notes := self._called_footnotes(content):
            content.append(Footnotes(0, notes))
        return content

    def scan(self, lines: list[Line]) -> list[Source]:
        scanner = Scanner(self.cannot_hold, self.fault)
        scanner.feed(lines)
        return scanner.finish()

    def cannot_hold(self, around: str, inner: str) -> bool:
        """Whether the first directive holds only Python, or both are parts of one kind of block."""
        return any(
            around in kind.only_python or {around, inner} <= {*kind.parts} for kind in self._kinds.values()
        )

    def scan_text(self, text: str, line: int) -> list[Source]:
        """For Markdown that is not written out in the lesson, so that all of it is placed at `line`."""
        return self.scan([row._replace(line=line) for row in number_lines(text, line)])

    def lay_out(self, sources: Sequence[Source]) -> Iterator[layout.Part]:
        return layout.lay_out(sources, self.scan)

    def inline(self, sources: Sequence[Source]) -> Content:
        """As `prose`, with no paragraph around it."""
        content = Content()
        for node in self.prose(sources):
            content += node.content if isinstance(node, Element) and node.tag == "p" else [node]
        return content

    def prose(self, sources: Sequence[Source]) -> Content:
        content = Content()
        self._depth += 1
        for part in self.lay_out(sources):
            content += self._read_part(part)
        self._depth -= 1
        return content

    def _read_part(self, part: layout.Part) -> Sequence[Node | str]:
        if isinstance(part, Line):
            return self._text(part)
        if isinstance(part, layout.HtmlLines):
            return read_html(part.markup, part.line, self.fault)
        if self._depth > MAX_CONTAINERS:
            problem = f"Lists and quotes are nested more than {MAX_CONTAINERS} deep."
            self.fault(part.line, problem, "Flatten them.")
            return []
        match part:
            case Directive():
                return self._block(part)
            case Fence():
                return self._fence(part)
            case layout.Quote():
                return self._quote(part)
            case layout.ItemList():
                return [self._list(part)]
            case layout.FootnoteLines():
                self._define_footnote(part)
                return []

    def _text(self, run: Line) -> Content:
        text, line = run.text, run.line
        self.word_count += len(text.split())
        refuse_foreign_line(run, self.fault)
        named = _NAMED_HEADING.fullmatch(text)
        content = read_markdown(named[1] if named else text, line, self.fault)
        if named and isinstance(content[0], Heading):
            content[0].id = self.names.claim(named[2], line)
        return content

    def _fence(self, fence: Fence) -> Sequence[Node | str]:
        meant = braced_fence(fence, self.fault) if fence.language.startswith("{") else fence
        if isinstance(meant, Directive):
            meant.children = self.scan(meant.lines) or meant.children
            return self._block(meant)
        if meant.language == "math":
            return [Element(meant.line, "p", Content([read_formula(meant.code, meant.line, display=True)]))]
        return [CodeSample(meant.line, meant.code, meant.language, meant.title)]

    def _quote(self, quote: layout.Quote) -> Sequence[Node | str]:
        match quote.nodes:
            case [Line(text=text), *rest] if alert := _ALERT.fullmatch(text.strip()):
                if kind := CALLOUTS.get(alert[1].lower()):
                    return self._block(Directive("callout", kind, quote.line, children=rest))
        return [Element(quote.line, "blockquote", self.prose(quote.nodes))]

    def _list(self, written: layout.ItemList) -> Element:
        items = Content()
        for first, *rest in written.items:
            if isinstance(first, Line) and (task := _TASK.match(first.text)):
                first = Line(first.line, ("☐ " if task[1] == " " else "☑ ") + first.text[task.end() :])
            items.append(
                Element(first.line, "li", (self.prose if written.loose else self.inline)([first, *rest]))
            )
        tag, is_usual = "ul" if written.start is None else "ol", written.start in (None, 1)
        return Element(written.line, tag, items, {} if is_usual else {"start": str(written.start)})

    def _block(self, directive: Directive) -> Sequence[Node | str]:
        for each in (directive, *directive.directives):
            if each.kind not in self._known and not each.mended:
                self._mend_kind(each)
        if directive.kind not in self._kinds:
            return self._stray(directive)
        faults = self.fault.found
        before = len(faults)
        node = self._kinds[directive.kind].read(directive, self)
        if directive.mended:  # its opening line has a fault already, which explains any other
            faults[before:] = [fault for fault in faults[before:] if fault.line != directive.line]
        return [node] if node else []

    def _stray(self, directive: Directive) -> Content:
        """A part outside its block, or an unknown kind, which is read for the faults inside it."""
        if owner := next((name for name, kind in self._kinds.items() if directive.kind in kind.parts), ""):
            fix = f'Move it between "::: {owner} NAME" and the ":::" that closes the {owner}.'
            article = "an" if owner[0] in "aeiou" else "a"
            self.fault(directive.line, f'A "{directive.kind}" block belongs inside {article} {owner}.', fix)
            return Content()
        parts = [each for each in directive.directives if each.kind in self._known - self._kinds.keys()]
        return self.prose([source for source in directive.children if source not in parts])

    def _mend_kind(self, directive: Directive) -> None:
        """A misspelt block is read as what it resembles, so that those in and around it are not blamed."""
        problem = f'There is no block called "{directive.kind}".'
        word = directive.kind.strip("{.}").removeprefix("callout-")
        word = CALLOUTS.get(word, word) if word not in self._known else word
        if meant := next(
            (f"{name} {word}" for name, kind in self._kinds.items() if word in kind.subkinds), ""
        ):
            self.fault(directive.line, problem, f'Did you mean "{meant}"?')
        else:
            self.fault(directive.line, problem, suggest(directive.kind, self._known))
            directive.kind = nearest(directive.kind, self._known) or directive.kind
        directive.mended = True

    def _define_footnote(self, written: layout.FootnoteLines) -> None:
        footnote = Footnote(written.line, written.name, self.prose(written.nodes))
        if (first := self._footnotes.setdefault(written.name, footnote)) is not footnote:
            problem = f'The footnote "{written.name}" is already written on line {first.line}.'
            self.fault(written.line, problem, "Give one of them another name.")

    def _called_footnotes(self, content: Content) -> list[Footnote]:
        """Numbers them as they are called. One that is never called is left out."""
        numbers: dict[str, int] = {}
        calls = list(walk(content, FootnoteCall))
        for call in calls:
            if not (footnote := self._footnotes.get(call.name)):
                self.fault(
                    call.line, f'There is no footnote "{call.name}".', f'Add a line "[^{call.name}]: …".'
                )
                continue
            if not footnote.calls:
                calls += walk(footnote.content, FootnoteCall)
            call.number = numbers.setdefault(call.name, len(numbers) + 1)
            call.id = f"fnref{len(footnote.calls) + 1 if footnote.calls else ''}:{call.name}"
            footnote.calls.append(call.id)
        return [self._footnotes[name] for name in numbers]


def _lines_in(sources: Sequence[Source]) -> Iterator[Line]:
    for source in sources:
        if isinstance(source, Directive):
            yield from _lines_in(source.children)
        elif isinstance(source, Line):
            yield source
