"""What a cell shows for a value: that of its last line, or one given to `display`."""

import base64
import re
from collections.abc import Iterator
from typing import Any

from page_python.practice.frames import is_pandas
from page_python.practice.html_table import table_from
from page_python.practice.matplotlib_backend import figure_picture, is_matplotlib
from page_python.practice.output import Output, current_screen, picture
from page_python.practice.slips import Message, message
from page_python.practice.terminal import MAX_CHARACTERS, without_escape_codes
from pycore.drawing import Plot, Scene
from pycore.drawing.panel import Panel

# In Jupyter's order of preference.
_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "image/gif": "_repr_gif_",
}
_MAX_MARKUP = 1_000_000
_SCENE_WIDTH = 448


def display(*values: Any, **options: Any) -> None:
    """Shows each value as it would be shown on a cell's last line."""
    for value in values:
        if method := _method(value, "_ipython_display_"):
            method()
        else:
            current_screen().show(_output_for(value))


def display_last(value: Any) -> None:
    """What a plotting call returns is left out, since the picture says it all."""
    parts = value if type(value) is list and value else [value]
    is_drawn = all(is_matplotlib(part, "artist", "Artist") for part in parts)
    if is_matplotlib(value, "figure", "Figure") or not (is_drawn or value is None or value is ...):
        display(value)


def _output_for(value: Any) -> Output:
    if isinstance(value, Panel | Scene):
        scene = value if isinstance(value, Scene) else Scene(value)
        alt = [_describe(panel) for row in scene.rows for panel in row]
        # The page puts white behind a picture, which would hide a scene's light ink in dark mode.
        drawing = scene.to_svg().replace("<svg ", '<svg style="background:var(--card)" ', 1)
        return picture("image/svg+xml", drawing.encode(), alt) | {
            "width": _SCENE_WIDTH,
            "themed": True,
        }
    if is_matplotlib(value, "figure", "Figure"):
        return figure_picture(value)
    for media_type, content in _representations(value):
        if media_type.startswith("image/"):
            return _image(media_type, content, value)
        if len(content) <= _MAX_MARKUP:
            return _markup(media_type, content, value)
    text = without_escape_codes(repr(value))
    return {"kind": "value", "text": text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"}


def _method(value: Any, name: str) -> Any:
    """Looked for on the type, so that a class, or an object that answers to any name, is not called."""
    return getattr(value, name, None) if hasattr(type(value), name) else None


def _representations(value: Any) -> Iterator[tuple[str, Any]]:
    def content(result: Any) -> Any:
        return result[0] if isinstance(result, tuple) else result  # the rest is metadata

    method = _method(value, "_repr_mimebundle_")
    bundle = (content(method(include=None, exclude=None)) if method else None) or {}
    for media_type, name in _METHODS.items():
        found = bundle.get(media_type) or ((method := _method(value, name)) and content(method()))
        if found and isinstance(found, (str, bytes) if media_type.startswith("image/") else str):
            yield media_type, found


def _markup(media_type: str, text: str, value: Any) -> Output:
    if media_type == "text/html":
        return table_from(text) if is_pandas(value, "DataFrame") else {"kind": "html", "html": text}
    if media_type == "text/latex" and not re.search(r"\$|\\[(\[]|^\s*\\begin\{", text):
        text = f"$${text}$$"
    # A blank line would end a Markdown paragraph in the middle of a formula.
    return {"kind": "markdown", "text": " ".join(text.split()) if media_type == "text/latex" else text}


def _image(media_type: str, content: str | bytes, value: Any) -> Output:
    if media_type == "image/svg+xml":
        content = content.encode() if isinstance(content, str) else content
        if b"xmlns=" not in content:  # HTML does without it, but an image does not
            content = content.replace(b"<svg", b'<svg xmlns="http://www.w3.org/2000/svg"', 1)
    elif isinstance(content, str):
        content = base64.b64decode(content)
    alt = getattr(value, "alt", None)
    described = message("cell_text", text=alt) if isinstance(alt, str) else message("cell_picture", title="")
    output = picture(media_type, content, [described])
    width = getattr(value, "shown_width", None)
    return output | {"width": width, "height": None} if isinstance(width, int) else output


def _describe(panel: Panel) -> Message:
    if isinstance(panel, Plot) and panel.x.title and panel.y.title:
        return message("cell_plot", x=panel.x.title, y=panel.y.title, title=panel.title)
    return message("cell_picture", title=panel.title)
