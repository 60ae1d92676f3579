"""What quizzes and number exercises share."""

import hashlib
from collections.abc import Sequence

from builder.read.source import LIST_MARKER, Directive, Fence, Line, Source


def key_of(sources: Sequence[Source]) -> str:
    """A short name for an option or a field. It comes from the wording, so it survives reordering."""
    words = " ".join(map(_wording, sources)).split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:4]


def _wording(source: Source) -> str:
    if isinstance(source, Directive):
        return " ".join(map(_wording, source.children))
    return source.code if isinstance(source, Fence) else source.text


def running_text(line: int, text: str) -> Line:
    """The rest of a line that began with a marker. There, "45." starts no list and "> 0" no quote."""
    if text.startswith((">", "#")) or LIST_MARKER.match(text):
        text = f"&#{ord(text[0])};{text[1:]}"
    return Line(line, text)
