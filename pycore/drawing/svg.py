"""Small pieces of SVG, and the room that text takes. Coordinates are written to one decimal."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pycore.drawing.bidi import isolate_numbers
from pycore.drawing.checks import Floats
from pycore.drawing.colours import GROUND, SOFT

LINE_HEIGHT = 1.25
_ESCAPES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord('"'): "&quot;"} | dict.fromkeys(
    range(32), " "
)
_WIDTHS = {
    **dict.fromkeys(" .,:;!'|ijlI()[]", 0.28),
    **dict.fromkeys("frt-/⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", 0.38),
    **dict.fromkeys("ABCDEFGHKNOPQRSTUVXYZ&", 0.64),
    **dict.fromkeys("mwMW%@—←→↑↓", 0.86),
}
_FIRST_FULL_WIDTH_LETTER = "\u2e80"
_TEXT_OR_LINK = re.compile(r'<text .*?</text>| data-link="[^"]*"')
_COLOUR = re.compile(rf"(?!{re.escape(GROUND)})var\(--[\w-]+\)")


def escape(words: str) -> str:
    return words.translate(_ESCAPES)


@lru_cache(maxsize=512)
def text_width(words: str, font: float) -> float:
    """A slight overestimate: Python cannot measure the reader's font."""
    return font * sum(_WIDTHS.get(c) or (0.53 if c < _FIRST_FULL_WIDTH_LETTER else 1.0) for c in words)


def wrap(words: str, font: float, room: float) -> list[str]:
    """Break text at its newlines, and wherever a line would be wider than `room`."""
    lines = []
    for paragraph in words.split("\n"):
        if text_width(paragraph, font) <= room:
            lines.append(paragraph)
            continue
        line, *rest = paragraph.split(" ")
        for word in rest:
            if text_width(f"{line} {word}", font) <= room:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def text(
    words: str, x: float, y: float, fill: str, anchor: str = "middle", bold: bool = False, halo: bool = False
) -> str:
    """One line of text, centred on the height `y`. A halo keeps it readable over other marks."""
    extras = ' font-weight="600"' if bold else ""
    if halo:
        extras += f' stroke="{GROUND}" stroke-width="3.5" stroke-opacity=".85" paint-order="stroke"'
    place = f'x="{x:.1f}" y="{y:.1f}" dy=".33em" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}"{extras}>{_written(words)}</text>'


@lru_cache(maxsize=512)
def _written(words: str) -> str:
    return escape(isolate_numbers(words))


def polyline(points: Floats) -> str:
    """Path data through the rows of an (n, 2) array, in one formatting call for speed."""
    return "M" + ("%.1f %.1f " * len(points)) % tuple(points.ravel().tolist()) if len(points) else ""


@lru_cache
def stroke(colour: str, width: float, dashed: bool = False, opacity: float = 1) -> str:
    dashes = f' stroke-dasharray="{2 + 1.5 * width:g} {2 + 2 * width:g}"' if dashed else ""
    fade = f' stroke-opacity="{opacity:.2f}"' if opacity != 1 else ""
    return f'stroke="{colour}" stroke-width="{width:.3g}"{dashes}{fade}'


def paths(pieces: Iterable[tuple[str, str]]) -> str:
    """One element for each distinct style, from (attributes, path data) pairs."""
    by_style: dict[str, list[str]] = {}
    for style, data in pieces:
        by_style.setdefault(style, []).append(data)
    return "".join(f'<path d="{"".join(data)}" {style}/>' for style, data in by_style.items())


def faint(markup: str) -> str:
    """The same shapes in pale grey, with no words."""
    shapes = _COLOUR.sub(SOFT, _TEXT_OR_LINK.sub("", markup))
    return f'<g data-reference="" opacity=".45">{shapes}</g>' if shapes else ""


def linked(link: str | None, index: int) -> str:
    """The attribute by which marks that share a link and an index light each other."""
    return f' data-link="{escape(link)}-{index}"' if link else ""
