"""`::: quiz ID`: a question, then a task list of options, each with its feedback in a quote."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from builder.blocks._questions import key_of, read_variants, running_text, short_hash
from builder.evaluate.variants import Collision, VariedQuestion
from builder.read.layout import ItemList, Quote
from builder.read.reader import Kind, Reader
from builder.read.source import LIST_MARKER, Directive, Line, Source
from builder.tree import Content, Formula, Node, text_of, walk

_BOX = re.compile(r"\[( ?|[xX])\](?: +|$)")
_HOW = 'Write each option as "- [ ] text", and a right one as "- [x] text".'


@dataclass(eq=False)
class Option(Node):
    key: str
    right: bool
    label: Content
    feedback: Content

    unsearched = ("feedback",)


@dataclass(eq=False, kw_only=True)
class Quiz(VariedQuestion):
    options: list[Option]
    explanation: Content

    kind = template = "quiz"
    unsearched = ("explanation",)

    def fingerprint(self) -> str:
        return short_hash(*sorted(option.key for option in self.options if option.right))

    def answer_key(self) -> dict[str, bool]:
        return {option.key: option.right for option in self.options}

    def collisions(self) -> Iterator[Collision]:
        seen: dict[tuple[str, ...], int] = {}
        for option in self.options if self.variants else ():
            reading = (text_of(option.label), *(text_of(each.latex) for each in walk(option.label, Formula)))
            if seen.setdefault(reading, option.line) != option.line:
                problem = f"This option reads the same as the one on line {seen[reading]}."
                yield option.line, problem, "Change how the numbers are drawn."


def read(directive: Directive, reader: Reader) -> Quiz:
    name = reader.names.claim(directive.argument, directive.line)
    body = [source for source in directive.children if source not in directive.parts("variants")]
    asking = list(itertools.takewhile(lambda source: not _opens_option(source), body))
    if not (question := reader.prose(asking)):
        reader.fault(directive.line, "This quiz asks no question.", "Write it above the options.")
    options, rest = _read_options(body[len(asking) :], reader)
    _check_options(directive, options, reader)
    return Quiz(
        directive.line,
        name=name,
        question=question,
        options=options,
        explanation=reader.prose(rest),
        variants=read_variants(directive, reader),
    )


def _opens_option(source: Source) -> bool:
    if not isinstance(source, Line) or source.indent >= 4:
        return False
    marker = LIST_MARKER.match(source.text)
    return bool(marker and _BOX.match(source.text, marker.end()))


def _read_options(sources: Sequence[Source], reader: Reader) -> tuple[list[Option], list[Source]]:
    """The options, and whatever follows them."""
    options: list[Option] = []
    end = 0
    for part in reader.lay_out(sources):
        if isinstance(part, ItemList):
            options += filter(None, (_read_option(item, reader) for item in part.items))
            end = part.items[-1][-1].line
        elif isinstance(part, Quote) and options:  # feedback that was not indented
            options[-1].feedback += reader.prose(part.nodes)
            end = _end_of_quote(sources, part.line)
        else:
            break
    rest = [source for source in sources if source.line > end]
    if stray := next(filter(_opens_option, rest), None):
        fix = 'Indent the text above it under its own option, and start feedback with ">".'
        reader.fault(stray.line, "This option is cut off from the others.", fix)
    return options, rest


def _end_of_quote(sources: Sequence[Source], start: int) -> int:
    after = (source for source in sources if source.line > start)
    ending = next((source for source in after if not isinstance(source, Line) or not source.text), None)
    return ending.line - 1 if ending else sources[-1].line


def _read_option(item: list[Source], reader: Reader) -> Option | None:
    first, *rest = item
    if not (isinstance(first, Line) and (box := _BOX.match(first.text))):
        reader.fault(first.line, "This option has no box.", _HOW)
        return None
    quoted = (
        i for i, each in enumerate(rest) if isinstance(each, Line) and each.text.lstrip().startswith(">")
    )
    split = next(quoted, len(rest))
    label = [running_text(first.line, first.text[box.end() :]), *rest[:split]]
    option = Option(first.line, key_of(label), box[1].lower() == "x", reader.inline(label), Content())
    for part in reader.lay_out(rest[split:]):
        if isinstance(part, Quote):
            option.feedback += reader.prose(part.nodes)
        else:
            fix = 'Start each of its lines with ">", or move it above the feedback.'
            reader.fault(first.line, "Something follows this option's feedback.", fix)
    return option


def _check_options(directive: Directive, options: list[Option], reader: Reader) -> None:
    if len(options) < 2:
        reader.fault(directive.line, "A quiz needs two options or more.", _HOW)
    elif not any(option.right for option in options):
        reader.fault(directive.line, "This quiz has no right answer.", 'Mark one with "- [x]".')
    seen: dict[str, int] = {}
    for option in options:
        if not option.label:
            reader.fault(option.line, "This option is empty.", "Write it after its box.")
        elif seen.setdefault(option.key, option.line) != option.line:
            problem = f"This option cannot be told from the one on line {seen[option.key]}."
            reader.fault(option.line, problem, "Reword one of them.")


KIND = Kind(read, parts=("variants",), only_python=("variants",))
