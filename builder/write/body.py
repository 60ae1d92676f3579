"""Writes a lesson's tree as HTML. Prose is written here, and each block by its template."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote

from markupsafe import Markup

from builder import tree
from builder.collect.links import SHOWN_IN_PLACE
from builder.faults import Fault
from builder.write.templates import Templates
from builder.write.variants import differences

_CHARACTERS_ON_A_PHONE = 24
_ANOTHER_SITE = re.compile(r"(https?:)?//", re.IGNORECASE)


@dataclass(frozen=True)
class Destination:
    """Where the HTML will be shown, as far as that changes its links."""

    in_package: bool = False
    left_out: frozenset[str] = frozenset()
    """The slugs of the pages that the package lacks."""
    home: str = ""
    """The address of the whole site, if it has one."""
    quoted_from: str = ""
    """The path of the HTML's own page, when it is shown on another."""


def disguised(path: str) -> str:
    """An LMS may unpack or refuse a zip inside a package. The link's `download` gives its name back."""
    return f"{path}.bin" if path.endswith(".zip") else path


class BodyWriter:
    def __init__(self, templates: Templates, destination: Destination, faults: list[Fault]) -> None:
        self._templates, self._destination, self._faults = templates, destination, faults

    def __call__(self, children: Iterable[tree.Child]) -> Markup:
        return Markup(self._all(children))

    def _all(self, children: Iterable[tree.Child]) -> str:
        return "".join(
            [
                html.escape(each, quote=False) if isinstance(each, str) else self._node(each)
                for each in children
            ]
        )

    def _node(self, node: tree.Node) -> str:
        match node:
            case tree.Element():
                return self._element(node)
            case tree.Heading():
                return _tag(f"h{node.level}", {"id": node.id}, self._all(node.content))
            case tree.Value():
                variants = [self._all([node.text(number)]) for number in range(len(node.variants))]
                return _tag("span", {"class": "value"} | _varying(variants), self._all([node.text()]))
            case tree.LessonNumber():
                return node.text()
            case tree.Formula():
                return _formula(node)
            case tree.CodeSample():
                node.html = node.html or self._block(node)
                return node.html
            case tree.Html():
                return node.markup
            case tree.HtmlTag():
                return tag_of(node, self._attributes(node.name, node.attributes))
            case tree.FootnoteCall():
                address = f"{self._destination.quoted_from}#fn:{node.name}"
                link = _tag("a", {"class": "footnote-ref", "href": address}, str(node.number))
                return _tag("sup", {} if self._destination.quoted_from else {"id": node.id}, link)
        return self._block(node) if node.template else self._all(node.children())

    def _block(self, node: tree.Node) -> str:
        name = f"blocks/{node.template}.html"
        return self._templates.render(name, self._faults, **vars(node), node=node, write=self)

    def _element(self, element: tree.Element) -> str:
        tag = element.tag
        attributes = self._attributes(tag, element.attributes) if element.attributes else {}
        if tag == "img":
            return _tag(tag, {"alt": tree.plain_text(element.content)} | attributes)
        inner = self._all(element.content)
        match tag:
            case "br" | "hr":
                return _tag(tag, {})
            case "p" if not inner.strip():  # it only defined LaTeX commands
                return ""
            case "a" if "href" not in attributes:
                return inner
            case "th" if not inner:  # a screen reader should not say that a blank corner heads anything
                return _tag("td", attributes, "")
            case "table":  # a wide one scrolls sideways, so the keyboard must be able to reach it
                return _tag("div", {"class": "table", "tabindex": "0"}, _tag(tag, attributes, inner))
        return _tag(tag, attributes, inner)

    def _attributes(self, tag: str, attributes: tree.Attributes) -> dict[str, str]:
        written = with_urls(attributes, self._url)
        if tag == "a" and isinstance(address := attributes.get("href"), tree.Address):
            if address.file_name and not address.file_name.lower().endswith(SHOWN_IN_PLACE):
                written.setdefault("download", address.file_name)
            # Another site may refuse to be framed, and would take the lesson's place if it did not.
            if self._destination.in_package and _ANOTHER_SITE.match(written.get("href", "")):
                written.setdefault("target", "_blank")
        return written

    def _url(self, address: tree.Address) -> str | None:
        destination = self._destination
        if address.page is not None:
            home = destination.home if (is_left_out := address.page in destination.left_out) else ""
            page = f"{home}{quote(address.page)}.html" if address.page else destination.quoted_from
            return None if is_left_out and not home else page + address.suffix
        if address.file_name:
            return (disguised(address.asset) if destination.in_package else address.asset) + address.suffix
        return address.written


def with_urls(attributes: tree.Attributes, url_of: Callable[[tree.Address], str | None]) -> dict[str, str]:
    """An attribute is left out if `url_of` finds no way to one of its addresses."""
    written = {}
    for name, value in attributes.items():
        parts = value if isinstance(value, tree.Content) else [value]
        texts = [url_of(part) if isinstance(part, tree.Address) else part for part in parts]
        if None not in texts:
            written[name] = "".join(map(str, texts))
    return written


def tag_of(tag: tree.HtmlTag, attributes: Mapping[str, str]) -> str:
    return tag.typed or _tag(tag.name, attributes)[:-1] + ("/>" if tag.closes_itself else ">")


def _formula(formula: tree.Formula) -> str:
    # A long formula scrolls sideways, so the keyboard must be able to reach it.
    if formula.display:
        attributes = {"class": "formula", "tabindex": "0"}
    elif len(re.sub(r"[\^_/]", "", formula.reading)) > _CHARACTERS_ON_A_PHONE:
        attributes = {"class": "maths long", "tabindex": "0"}
    else:
        attributes = {"class": "maths"}
    return formula.mathml and _tag("span", attributes | _varying(formula.variants), formula.mathml)


def _varying(variants: list[str]) -> dict[str, str]:
    return {"data-variants": packed} if (packed := differences(variants)) else {}


def _tag(name: str, attributes: Mapping[str, str], inner: str | None = None) -> str:
    pairs = "".join([f' {key}="{html.escape(value)}"' for key, value in attributes.items()])
    opening = f"<{name}{pairs}>"
    return opening if inner is None else f"{opening}{inner}</{name}>"
