"""What the kinds of question share. Saved work holds these names, so their rules cannot change."""

import ast
import hashlib
import re
from collections.abc import Iterator, Sequence

from builder.blocks._editor import only_fence
from builder.evaluate.variants import Variants
from builder.read.reader import Reader
from builder.read.source import LIST_MARKER, Directive, Fence, Line, Source

MAX_VARIANTS = 1000


def read_variants(question: Directive, reader: Reader) -> Variants | None:
    """`::: variants N`, or `::: variants N practice`."""
    if not (found := question.parts("variants")):
        return None
    first, *extras = found
    for extra in extras:
        reader.fault(extra.line, f'This question has a "variants" block on line {first.line}.', "Keep one.")
    for trace in _traces_in(question):
        problem = "A trace is the same for everyone, so it cannot stand in a question with variants."
        reader.fault(trace.line, problem, "Move it above the question.")
    written = re.fullmatch(r"(\d{1,9})(\s+practice)?", first.argument.lower())
    if not (written and 2 <= int(written[1]) <= MAX_VARIANTS):
        problem = f"A question can have 2 to {MAX_VARIANTS:,} variants."
        reader.fault(first.line, problem, 'Write "::: variants 20", or "::: variants 20 practice".')
        return None
    fence = only_fence(first, reader)
    return Variants(first.line, fence.python, int(written[1]), practice=bool(written[2])) if fence else None


def _traces_in(directive: Directive) -> Iterator[Directive]:
    for inner in directive.directives:
        yield from [inner] if inner.kind == "trace" else _traces_in(inner)


def is_withheld(solution: Directive) -> bool:
    return solution.argument.lower() == "withheld"


def key_of(sources: Sequence[Source]) -> str:
    """A short name for an option or a field. It comes from the wording, so it survives reordering."""
    words = " ".join(map(_wording, sources)).split()
    return short_hash(" ".join(words))


def name_of_mistake(*code: str) -> str:
    """It comes from the code alone, so it survives a new message, comment or layout."""
    return short_hash(*map(canonical_python, code), length=6)


def short_hash(*parts: str, length: int = 4) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:length]


def canonical_python(code: str) -> str:
    """The syntax tree, written out again."""
    try:
        return ast.unparse(ast.parse(code))
    except (SyntaxError, ValueError):
        return code


def _wording(source: Source) -> str:
    if isinstance(source, Directive):
        return " ".join(map(_wording, source.children))
    return source.code if isinstance(source, Fence) else source.text


def running_text(line: int, text: str) -> Line:
    """The rest of a line that began with a marker. There, "45." starts no list and "> 0" no quote."""
    if text.startswith((">", "#")) or LIST_MARKER.match(text):
        text = f"&#{ord(text[0])};{text[1:]}"
    return Line(line, text)
