"""Makes a cell's HTML safe to stand in the page, by the rules of scripts/cells/html-output.js.

Nothing in it can run or fetch, and its styles are kept apart, to apply only inside a shadow root.
"""

import re
from typing import NamedTuple

from markupsafe import Markup

_TAGS = """input label font big section address meter progress tfoot
    svg g defs use symbol marker clipPath linearGradient radialGradient stop path rect circle ellipse line
    polyline polygon text tspan
    math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub msup msubsup
    munder mover munderover mmultiscripts mprescripts mtable mtr mtd"""
_ATTRIBUTES = """class id style title lang dir align valign width height color bgcolor size face border hidden
    open for checked disabled value min max
    viewBox preserveAspectRatio x y x1 y1 x2 y2 cx cy r rx ry dx dy d points transform offset opacity fill
    fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin
    stop-color clip-path marker-start marker-end text-anchor dominant-baseline font-size font-family
    font-weight display displaystyle scriptlevel mathvariant stretchy symmetric largeop movablelimits form
    lspace rspace minsize maxsize accent accentunder linethickness depth voffset notation
    columnspan rowspan"""
# Any address but one within the markup. An escape could spell one.
_FETCHES = re.compile(r"""url\((?!["']?(?:#|data:))|image-set\(|src\(|@import|\\""", re.IGNORECASE)
_DECLARATION = re.compile(r"[^;{}]+;?")
_SETS_COLOURS = re.compile(r"(?:color|background)\s*[:=]", re.IGNORECASE)


class Sanitised(NamedTuple):
    html: Markup
    css: Markup
    sets_colours: bool
    """If so they were chosen for a white page."""


def sanitised(html: str) -> Sanitised:
    import nh3
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    css = "\n".join(_without_fetching(style.get_text()) for style in soup.find_all("style"))
    # Of the fields, only those that open and close a part, as in scikit-learn's diagrams.
    for field in soup.find_all("input", type=lambda kind: kind != "checkbox"):
        field.decompose()
    clean = nh3.clean(
        soup.decode_contents(),
        tags=(nh3.ALLOWED_TAGS | set(_TAGS.split())) - {"area", "map"},
        clean_content_tags={"script", "style", "title", "template", "textarea", "select"},
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": set(_ATTRIBUTES.split()), "use": {"href"}},
        attribute_filter=_allowed_value,
        set_tag_attribute_values={"a": {"target": "_blank"}, "input": {"type": "checkbox"}},
        url_schemes={"http", "https", "data"},
    )
    return Sanitised(Markup(clean), Markup(css.replace("</", "<\\/")), bool(_SETS_COLOURS.search(html)))


def _allowed_value(tag: str, name: str, value: str) -> str | None:
    if name == "style":
        return _without_fetching(value)
    if name in ("href", "src"):
        allowed = "https?:" if tag == "a" else "data:image/" if name == "src" else "#"
        return value if re.match(allowed, value, re.IGNORECASE) else None
    return None if _FETCHES.search(value) else value


def _without_fetching(css: str) -> str:
    kept = _DECLARATION.sub(lambda found: "" if _FETCHES.search(found[0]) else found[0], css)
    return "" if _FETCHES.search(kept) else kept
