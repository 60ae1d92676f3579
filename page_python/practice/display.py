"""What a cell shows for the value of its last line."""

from typing import Any

from page_python.practice.output import MAX_CHARACTERS
from page_python.practice.slips import Message, message
from pycore.drawing import Plot, Scene
from pycore.drawing.panel import Panel


def display(value: Any) -> dict[str, Any]:
    if value is None or value is ...:
        return {}
    if isinstance(value, Panel | Scene):
        scene = value if isinstance(value, Scene) else Scene(value)
        return {"picture": scene.to_svg(), "alt": [_alt(panel) for row in scene.rows for panel in row]}
    text = repr(value)
    return {"value": text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"}


def _alt(panel: Panel) -> Message:
    if isinstance(panel, Plot) and panel.x.title and panel.y.title:
        return message("cell_plot", x=panel.x.title, y=panel.y.title, title=panel.title)
    return message("cell_picture", title=panel.title)
