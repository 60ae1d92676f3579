"""Reads the table that pandas writes, so that its options for digits, rows and columns all apply."""

import html
import re
from typing import Any

from page_python.practice.output import Output

# pandas escapes what is in a cell, and its markup is regular enough to need no parser.
_CELL = re.compile(r"<(t[hd])([^>]*)>(.*?)</\1>", re.DOTALL)


def table_from(markup: str) -> Output:
    if "<tbody>" not in markup:  # as with the option large_repr="info"
        return {"kind": "html", "html": markup}
    head, _, body = markup.partition("<tbody>")
    size = re.search(r"</table>\s*<p>(.*?)</p>", body)
    return {"kind": "table", "head": _rows(head), "body": _rows(body), "note": size[1] if size else ""}


def _rows(markup: str) -> list[list[dict[str, Any]]]:
    return [[_cell(*cell) for cell in _CELL.findall(row)] for row in markup.split("<tr")[1:]]


def _cell(tag: str, attributes: str, content: str) -> dict[str, Any]:
    spans = {"col": "across", "row": "down"}
    spanned = {spans[way]: int(count) for way, count in re.findall(r'(col|row)span="(\d+)"', attributes)}
    return {"text": html.unescape(content), **({"header": True} if tag == "th" else {}), **spanned}
