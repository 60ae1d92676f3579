"""Finds what can span lines: `:::` directives, code fences, formulas and comments. Comments go no further."""

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable

from builder.faults import FileFaults
from builder.read.source import LIST_MARKER, Directive, Fence, Line, Source, dedented, make_line

MAX_DEPTH = 8
MAX_FORMULA_LINES = 100

_DIRECTIVE_MARKER = re.compile(r"\s*:{3,}\s*([^\s:]*):*\s*(.*)")
_SHORT_MARKER = re.compile(r"::\s*[a-zA-Z][\w-]*( .*)?")
_FENCE = re.compile(r"( *(?:(?:[-+*]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,})\s*(.*)")
_CODE_SPAN = r"(?P<ticks>`+)(?!`).{1,5000}?(?<!`)(?P=ticks)(?!`)|`+"
_COMMENT = re.compile(rf"\\[\\`<]|{_CODE_SPAN}|(?P<opening><!--)")
_FORMULA = re.compile(rf"(?P<opening>\$\$|\\?\\\[|\\begin\{{[a-zA-Z]+\*?\}})|\\[\\`$]|{_CODE_SPAN}")


class Scanner:
    """After a fault it carries on as best it can. `cannot_hold` tells it where a missing `:::` belongs."""

    def __init__(self, cannot_hold: Callable[[str, str], bool], fault: FileFaults) -> None:
        self.cannot_hold, self.fault = cannot_hold, fault
        self.coming: deque[Line] = deque()
        self.open = [Directive("", "", 0)]
        self.short_marker: int | None = None  # the latest line like ":: quiz"
        self.margin = 0  # where the text of the latest list item or footnote starts
        self.in_paragraph = False

    def feed(self, lines: Iterable[Line]) -> None:
        self.coming = deque(lines)
        while self.coming and len(self.open) <= MAX_DEPTH + 1:
            self.take(self.coming.popleft())

    def finish(self) -> list[Source]:
        if len(self.open) > MAX_DEPTH + 1:
            problem = f"Blocks are nested more than {MAX_DEPTH} deep."
            self.fault(self.open[-1].line, problem, 'Close the blocks above with ":::".')
            return []
        while len(self.open) > 1:
            self.close(missing=True)
        return self.open[0].children

    def take(self, line: Line) -> None:
        text, indent = line.text.strip(), line.indent
        is_indented_code = indent >= max(self.margin, self.open[-1].indent) + 4 and not self.in_paragraph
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
        elif fence := _FENCE.fullmatch(line.text):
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
            self.take_formula(line, "$", "")
        elif ("$$" in text or "\\" in text) and (unclosed := _unclosed_formula(text)):
            self.take_formula_lines(line, *unclosed)
        else:
            self.short_marker = line.line if _SHORT_MARKER.fullmatch(text) else self.short_marker
            self.add(line)

    def add(self, source: Source) -> None:
        around = self.open[-1]
        around.children.append(dedented(source, around.indent) if around.indent else source)

    def take_marker(self, line: Line, kind: str, argument: str) -> None:
        if kind:
            if self.cannot_hold(self.open[-1].kind, kind):
                self.close(missing=True)
            self.open.append(Directive(kind, argument.strip(), line.line, line.indent))
        elif len(self.open) > 1:
            self.close()
        elif self.short_marker:
            self.fault(self.short_marker, "This line has two colons.", 'Open a block with three, as ":::".')
            self.short_marker = None
        else:
            self.fault(line.line, 'This ":::" closes no block.', "Remove it, or name the block it opens.")

    def close(self, *, missing: bool = False) -> None:
        directive = self.open.pop()
        directive.mended = missing
        self.add(directive)
        if missing:
            self.never_closed(directive.line, f'"{directive.kind}" block', 'a line ":::"')

    def never_closed(self, line: int, thing: str, ending: str) -> None:
        self.fault(line, f"This {thing} is never closed.", f"End it with {ending}.")

    def take_fence(self, line: Line, prefix: str, ticks: str, info: str) -> None:
        if prefix.strip():
            self.add(Line(line.line, prefix))
        rows = self.until(re.compile(f" {{0,{len(prefix) + 3}}}{ticks}+\\s*").fullmatch)
        if (lost_end := _lost_end(rows, ticks)) is not None or not rows:
            self.never_closed(line.line, "code sample", f'a line "{ticks}"')
        if lost_end is not None:
            self.coming.extendleft(reversed(rows[lost_end:]))
        if rows:
            language, rest, *_ = *info.split(maxsplit=1), "", ""
            inside = rows[: -1 if lost_end is None else lost_end]
            code = "".join(row.dedented(len(prefix)).code + "\n" for row in inside)
            self.add(Fence(language.lower(), rest, code, line.line, len(prefix)))
            self.in_paragraph = False

    def take_formula_lines(self, line: Line, opening: re.Match[str], closing: str) -> None:
        """No line of a formula may be taken for a list item or a heading, whatever it starts with."""
        if opening.start() == 0 and opening[0].startswith(("\\begin", "$$")):
            self.take_formula(line, closing, opening.string.removeprefix("$$"))
            return
        # In a sentence the opening may be only text, so the formula must end within the paragraph.
        rest = self.look_ahead(lambda row: closing in row or opening[0] in row)
        self.take_joined(line, rest if rest and closing in rest[-1] else [])

    def look_ahead(self, is_last: Callable[[str], bool]) -> list[str]:
        """The coming lines up to and including the last, if that is in this paragraph."""
        rows = []
        for row in itertools.takewhile(_goes_on, itertools.islice(self.coming, MAX_FORMULA_LINES)):
            rows.append(row.text)
            if is_last(row.text):
                return rows
        return []

    def take_joined(self, line: Line, rest: list[str]) -> None:
        """Takes `line` and the `rest` that come next as one line."""
        for _ in rest:
            self.coming.popleft()
        self.add(self.without_comments(Line(line.line, "\n".join([line.text, *rest]))))

    def take_formula(self, line: Line, closing: str, start: str) -> None:
        if not (rows := self.until(lambda row: row.strip() == "$" if closing == "$" else closing in row)):
            hint = ", or write \\$ for a dollar sign" if "$" in closing else ""
            self.never_closed(line.line, "formula", f'"{closing}"{hint}')
            return
        last, _, after = rows[-1].text.partition(closing)
        formula = "\n".join([start, *(row.text for row in rows[:-1]), last + closing.strip("$")])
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
                    self.never_closed(line.line, "comment", '"-->"')
                    return Line(line.line, "")
                text, end = rows[-1].text, rows[-1].text.find("-->")
            start = end + len("-->")
        if not kept:
            return line
        return make_line(line.line, " " * line.indent + "".join([*kept, text[start:]]).lstrip())

    def until(self, is_last: Callable[[str], object]) -> list[Line]:
        """Takes the coming lines up to and including the last. If none is, the rest of the file is lost."""
        rows = []
        while self.coming:
            rows.append(self.coming.popleft())
            if is_last(rows[-1].text):
                return rows
        del self.open[1:]  # the directives around it have lost their ends, which is no fault of theirs
        return []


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
