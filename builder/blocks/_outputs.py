"""What a cell showed when the build ran it. The page has this before Python loads, and in print."""

import base64
import io
import re
from dataclasses import dataclass
from typing import Any

from builder.faults import FileFaults
from builder.maths.mathml import typeset
from builder.read.reader import Reader
from builder.tree import Address, Content, Formula, Node, walk

_PICTURE_FILES = {"image/png": "output.png", "image/jpeg": "output.jpg", "image/gif": "output.gif"}
_LENGTH = r"""\s{}=["']([\d.]+)(px|pt|)["']"""
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3}


@dataclass(eq=False)
class Output(Node):
    output: dict[str, Any]
    """As page_python/practice/output.py lists them. For Markdown, `content` is its tree."""
    picture_file: Address | None = None

    template = "output"

    def text(self) -> str:
        return ""


def output_node(output: dict[str, Any], line: int) -> Output:
    if output["kind"] == "markdown":
        return Output(line, output | {"content": _read_markdown(output["text"])})
    if output["kind"] != "picture":
        return Output(line, output)
    content = base64.b64decode(output["data"])
    output = output | _size(output, content)
    # An SVG stays inside the page, as it does when it is live: opened as a file, it could run a script.
    if not (name := _PICTURE_FILES.get(output["type"])):
        return Output(line, output)
    return Output(line, output | {"data": ""}, Address(line, "attachment:", file_name=name, attached=content))


def _read_markdown(text: str) -> Content:
    unheard = FileFaults("output.ipynb")  # it is read as a notebook's is, and nothing in it is a fault
    reader = Reader({}, unheard)
    content = reader.page(reader.scan_text(text, 1))
    typeset(formulas := list(walk(content, Formula)), {}, set(), unheard)
    is_lost = not content or (unheard.found and not all(formula.mathml for formula in formulas))
    return Content([text]) if is_lost else content


def _size(output: dict[str, Any], content: bytes) -> dict[str, int]:
    """With both its sides stated, nothing moves when a picture arrives."""
    if output.get("width") and output.get("height"):
        return {}
    import imagesize  # type: ignore[import-untyped]

    try:
        is_svg = output["type"] == "image/svg+xml"
        width, height = _svg_size(content) if is_svg else imagesize.get(io.BytesIO(content))
    except ValueError:
        return {}
    if min(width, height) <= 0:
        return {}
    shown = output.get("width") or width
    return {"width": round(shown), "height": round(shown * height / width)}


def _svg_size(content: bytes) -> tuple[float, float]:
    tag = found[0] if (found := re.search(r"<svg[^>]*>", content.decode(errors="replace"))) else ""
    width, height = (re.search(_LENGTH.format(side), tag) for side in ("width", "height"))
    if width and height:
        return float(width[1]) * _PIXELS[width[2]], float(height[1]) * _PIXELS[height[2]]
    box = re.search(r"""viewBox=["'][^"']*?([\d.]+)[ ,]+([\d.]+) *["']""", tag)
    return (float(box[1]), float(box[2])) if box else (0, 0)
