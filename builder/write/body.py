"""Writes a lesson's tree as HTML. Prose is written here, and each block by its template."""

import html
import re
from collections.abc import Iterable, Mapping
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
            case tree.CodeSpan():
                return _tag("code", node.attributes, self._all([node.code]))
            case tree.Link():
                attributes, text = self._address("href", node.address), self._all(node.content)
                return _tag("a", attributes | node.attributes, text) if attributes else text
            case tree.Heading():
                return _tag(f"h{node.level}", {"id": node.id}, self._all(node.content))
            case tree.Image():
                description = {"alt": tree.plain_text(node.description)}
                return _tag("img", description | self._address("src", node.address) | node.attributes)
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
                return "".join(
                    each if isinstance(each, str) else self._attribute(each, node) for each in node.pieces
                )
            case tree.FootnoteCall():
                address = f"{self._destination.quoted_from}#fn:{node.name}"
                link = _tag("a", {"class": "footnote-ref", "href": address}, str(node.number))
                return _tag("sup", {} if self._destination.quoted_from else {"id": node.id}, link)
        return self._block(node) if node.template else self._all(node.children())

    def _block(self, node: tree.Node) -> str:
        name = f"blocks/{node.template}.html"
        return self._templates.render(name, self._faults, **vars(node), node=node, write=self)

    def _element(self, element: tree.Element) -> str:
        if element.tag in ("br", "hr"):
            return _tag(element.tag, {})
        inner = self._all(element.content)
        if element.tag == "p" and not inner.strip():  # it only defined LaTeX commands
            return ""
        # A blank corner heads nothing, and a screen reader should not say that it does.
        written = _tag("td" if element.tag == "th" and not inner else element.tag, element.attributes, inner)
        # A wide table scrolls sideways, so the keyboard must be able to reach it.
        return (
            _tag("div", {"class": "table", "tabindex": "0"}, written) if element.tag == "table" else written
        )

    def _attribute(self, attribute: tree.AddressAttribute, tag: tree.HtmlTag) -> str:
        if attribute.name == "srcset":
            candidates = (
                self._address("src", address).get("src", "") + size for address, size in attribute.addresses
            )
            return _attributes({"srcset": ", ".join(candidates)}).lstrip()
        found = self._address(attribute.name, attribute.addresses[0][0])
        own = "".join(piece for piece in tag.pieces if isinstance(piece, str))
        wanted = {attribute.name, *(("download", "target") if tag.name == "a" else ())}
        kept = {
            name: value
            for name, value in found.items()
            if name in wanted and not re.search(rf"\s{name}\b", own)
        }
        return _attributes(kept).lstrip()

    def _address(self, name: str, address: tree.Address) -> dict[str, str]:
        """The attributes that lead there; none if nothing can."""
        destination, url, extra = self._destination, address.written, {}
        if address.page is not None:
            if address.page in destination.left_out and not destination.home:
                return {}
            home = destination.home if address.page in destination.left_out else ""
            url = (
                f"{home}{quote(address.page)}.html" if address.page else destination.quoted_from
            ) + address.suffix
        elif address.file_name:
            url = (disguised(address.asset) if destination.in_package else address.asset) + address.suffix
            if name == "href" and not address.file_name.lower().endswith(SHOWN_IN_PLACE):
                extra["download"] = address.file_name
        # Another site may refuse to be framed, and would take the lesson's place if it did not.
        if name == "href" and destination.in_package and _ANOTHER_SITE.match(url):
            extra["target"] = "_blank"
        return {name: url, **extra}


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
    opening = f"<{name}{_attributes(attributes)}>" if attributes else f"<{name}>"
    return opening if inner is None else f"{opening}{inner}</{name}>"


def _attributes(attributes: Mapping[str, str]) -> str:
    return "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())
