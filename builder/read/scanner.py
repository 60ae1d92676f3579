"""Finds what can span lines: `:::` directives, code fences, formulas and comments. Comments go no further."""

import itertools
import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from builder.faults import FileFaults
from builder.read.source import LIST_MARKER, Directive, Fence, Line, Source, make_line

MAX_DEPTH = 8
MAX_FORMULA_LINES = 100

_DIRECTIVE_MARKER = re.compile(r"\s*:{3,}\s*([^\s:]*):*\s*(.*)")
_SHORT_MARKER = re.compile(r"::\s*[a-zA-Z][\w-]*( .*)?")
_FENCE = re.compile(r"( *(?:(?:[-+*]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,})\s*(.*)")
_CODE_SPAN = r"(?P<ticks>`+)(?!`).{1,5000}?(?<!`)(?P=ticks)(?!`)|`+"
_COMMENT = re.compile(rf"\\[\\`<]|{_CODE_SPAN}|(?P<opening><!--)")
_FORMULA = re.compile(rf"(?P<opening>\$\$|\\?\\\[|\\begin\{{[a-zA-Z]+\*?\}})|\\[\\`$]|{_CODE_SPAN}")
# Outside these characters no line can open anything, which spares most lines every pattern.
_MAY_OPEN = frozenset(":`~-+*0123456789")


class Grammar(NamedTuple):
    """What the scanner knows of the kinds of block. It tells where a missing `:::` belongs."""

    parts: Mapping[str, Collection[str]]
    only_python: Collection[str]


def scan(lines: list[Line], grammar: Grammar, fault: FileFaults) -> list[Source]:
    """The structure of `lines`. After a fault the scan carries on as best it can."""
    return Scanner(lines, grammar, fault).run()


class Scanner:
    def __init__(self, lines: list[Line], grammar: Grammar, fault: FileFaults) -> None:
        self.lines, self.grammar, self.fault = lines, grammar, fault
        self.position = 0
        self.open = [Directive("", "", 0)]
        self.indents = [0]  # where each open directive stands in the file
        self.short_marker: int | None = None  # the latest line like ":: quiz"
        self.margin = 0  # where the text of the latest list item or footnote starts
        self.in_paragraph = False

    def take_all(self) -> None:
        while self.position < len(self.lines) and len(self.open) <= MAX_DEPTH + 1:
            self.position += 1
            self.take(self.lines[self.position - 1])

    def run(self) -> list[Source]:
        self.take_all()
        if len(self.open) > MAX_DEPTH + 1:
            problem = f"Blocks are nested more than {MAX_DEPTH} deep."
            self.fault(self.open[-1].line, problem, 'Close the blocks above with ":::".')
            return []
        while len(self.open) > 1:
            self.close(missing=True)
        return self.open[0].children

    def take(self, line: Line) -> None:
        text, indent = line.text.strip(), line.indent
        is_indented_code = indent >= max(self.margin, self.indents[-1]) + 4 and not self.in_paragraph
        if not text or is_indented_code:
            self.in_paragraph = False
            self.add(line)
            return
        self.margin = self.margin if self.in_paragraph else min(self.margin, indent)
        self.in_paragraph = True
        if text.startswith("[^") and "]:" in text:
            self.margin = indent + 4
        elif item := LIST_MARKER.match(line.text):
            self.margin = item.end()
        if text[0] == ">":  # a quote is scanned again without its markers
            self.add(line)
        elif text[0] in _MAY_OPEN and (fence := _FENCE.fullmatch(line.text)):
            self.take_fence(line, *fence.groups())
        elif "<!--" not in text:
            self.take_text(line)
        elif (rest := self.without_comments(line)).text:
            self.take_text(rest)

    def take_text(self, line: Line) -> None:
        text = line.text.strip()
        if marker := _DIRECTIVE_MARKER.fullmatch(text):
            self.take_marker(line, marker[1].lower(), marker[2])
        elif text == "$":
            self.take_formula(line, "$", "", lambda row: row.strip() == "$")
        elif ("$$" in text or "\\" in text) and (unclosed := _unclosed_formula(text)):
            self.take_formula_lines(line, *unclosed)
        else:
            self.short_marker = line.line if _SHORT_MARKER.fullmatch(text) else self.short_marker
            self.add(line)

    def add(self, node: Source) -> None:
        outer = self.indents[-1]
        if not isinstance(node, Line):
            node.indent = max(0, node.indent - outer)
        self.open[-1].children.append(node.dedented(outer) if isinstance(node, Line) and outer else node)

    def take_marker(self, line: Line, kind: str, argument: str) -> None:
        if kind:
            if self.cannot_hold(kind):
                self.close(missing=True)
            directive = Directive(kind, argument.strip(), line.line, line.indent)
            self.add(directive)
            self.open.append(directive)
            self.indents.append(line.indent)
        elif len(self.open) > 1:
            self.close()
        elif self.short_marker:
            self.fault(self.short_marker, "This line has two colons.", 'Open a block with three, as ":::".')
            self.short_marker = None
        else:
            self.fault(line.line, 'This ":::" closes no block.', "Remove it, or name the block it opens.")

    def cannot_hold(self, kind: str) -> bool:
        around = self.open[-1].kind
        siblings = any(around in parts and kind in parts for parts in self.grammar.parts.values())
        return siblings or around in self.grammar.only_python

    def close(self, *, missing: bool = False) -> None:
        directive = self.open.pop()
        self.indents.pop()
        if missing:
            directive.mended = True
            problem = f'This "{directive.kind}" block is never closed.'
            self.fault(directive.line, problem, 'End it with a line ":::".')

    def take_fence(self, line: Line, prefix: str, ticks: str, info: str) -> None:
        if prefix.strip():
            self.add(Line(line.line, prefix))
        closing = re.compile(f" {{0,{len(prefix) + 3}}}{ticks}+\\s*")
        rows = self.until(lambda text: bool(closing.fullmatch(text)))
        lost_end = _lost_end(rows, ticks) if rows else None
        if rows is None or lost_end is not None:
            self.fault(line.line, "This code sample is never closed.", f'End it with a line "{ticks}".')
        if rows is None:
            return
        if lost_end is not None:
            self.position -= len(rows) - lost_end
            rows = rows[: lost_end + 1]
        language, rest, *_ = *info.split(maxsplit=1), "", ""
        code = "".join(row.dedented(len(prefix)).code + "\n" for row in rows[:-1])
        self.add(Fence(language.lower(), rest, code, line.line, len(prefix)))
        self.in_paragraph = False

    def take_formula_lines(self, line: Line, opening: re.Match[str], closing: str) -> None:
        """No line of a formula may be taken for a list item or a heading, whatever it starts with."""
        is_environment = opening[0].startswith("\\begin")
        if opening.start() == 0 and (is_environment or opening[0] == "$$"):
            start = opening.string[0 if is_environment else 2 :]
            self.take_formula(line, closing, start, lambda row: closing in row)
            return
        # In a sentence the opening may be only text, so the formula must end within the paragraph.
        coming = self.lines[self.position : self.position + MAX_FORMULA_LINES]
        rows = [line.text]
        for row in itertools.takewhile(_goes_on, coming):
            rows.append(row.text)
            if closing in row.text or opening[0] in row.text:
                break
        rows = rows if closing in rows[-1] else rows[:1]
        self.position += len(rows) - 1
        self.add(self.without_comments(Line(line.line, "\n".join(rows))))

    def take_formula(self, line: Line, closing: str, start: str, is_last: Callable[[str], bool]) -> None:
        rows = self.until(is_last)
        if rows is None:
            fix = f'End it with "{closing}"' + (
                ", or write \\$ for a dollar sign." if "$" in closing else "."
            )
            self.fault(line.line, "This formula is never closed.", fix)
            return
        last, _, after = rows[-1].text.partition(closing)
        formula = "\n".join(
            [start, *(row.text for row in rows[:-1]), last + ("" if "$" in closing else closing)]
        )
        if "<!--" in (formula := re.sub(r"(?s)<!--.*?-->", "", formula)):
            self.fault(line.line, "This formula ends inside a comment.", "Move the comment out of it.")
        self.add(Fence("math", "", formula, line.line, line.indent))
        self.take(Line(rows[-1].line, " " * line.indent + after.strip() if after.strip() else ""))

    def without_comments(self, line: Line) -> Line:
        """`line`, joined to the end of the line on which its last comment ends."""
        kept, text, start = [], line.text, 0
        while opening := next((each for each in _COMMENT.finditer(text, start) if each["opening"]), None):
            kept.append(text[start : opening.start()])
            if (end := text.find("-->", opening.start() + 2)) < 0:
                if not (rows := self.until(lambda row: "-->" in row)):
                    self.fault(line.line, "This comment is never closed.", 'End it with "-->".')
                    return Line(line.line, "")
                text, end = rows[-1].text, rows[-1].text.find("-->")
            start = end + len("-->")
        if not kept:
            return line
        return make_line(line.line, " " * line.indent + "".join([*kept, text[start:]]).lstrip())

    def until(self, is_last: Callable[[str], bool]) -> list[Line] | None:
        """The coming lines up to and including the last. If none is, the rest of the file is lost."""
        start = self.position
        for index in range(start, len(self.lines)):
            if is_last(self.lines[index].text):
                self.position = index + 1
                return self.lines[start : self.position]
        self.position = len(self.lines)
        if len(self.open) > 1:
            # The directives around it have lost their ends, which is no fault of theirs.
            del self.open[1:], self.indents[1:]
            self.open[0].children.pop()
        return None


def _goes_on(line: Line) -> bool:
    return bool(line.text) and not line.text.lstrip().startswith((":::", "```"))


def _unclosed_formula(text: str) -> tuple[re.Match[str], str] | None:
    """The opening of a displayed formula that goes on past this line, and what will close it."""
    position = 0
    while found := _FORMULA.search(text, position):
        position = found.end()
        if opening := found["opening"]:
            closing = opening.replace("[", "]").replace("\\begin", "\\end")
            if (end := text.find(closing, position)) < 0:
                return found, closing
            position = end + len(closing)
    return None


def _lost_end(rows: list[Line], ticks: str) -> int | None:
    """Where a code sample should have ended, if it has run over a ":::" and on into the next sample."""
    marker = None
    for index, row in enumerate(rows[:-1]):
        if marker is None:
            marker = index if _DIRECTIVE_MARKER.fullmatch(row.text) else None
        elif (fence := _FENCE.fullmatch(row.text)) and fence[2] == ticks and fence[3]:
            return marker
    return None
