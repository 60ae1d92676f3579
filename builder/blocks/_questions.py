"""What the kinds of question share. Saved work holds these names, so their rules cannot change."""

import ast
import hashlib
from collections.abc import Sequence

from builder.read.source import LIST_MARKER, Directive, Fence, Line, Source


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
