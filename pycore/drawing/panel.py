"""What a scene asks of anything that it lays out: a plot, or a grid of images."""

from typing import NamedTuple, Self

from pycore.drawing import checks, svg
from pycore.drawing.colours import INK
from pycore.drawing.grips import Grip
from pycore.drawing.layouts import Layout
from pycore.drawing.plot_area import PlotArea
from pycore.drawing.render_cache import RenderCache


class Slot(NamedTuple):
    """The room that a panel is given. It chooses its own height."""

    left: float
    top: float
    width: float
    layout: Layout
    alone: bool = True  # plots that share a row, or did before it was stacked, are shorter
    header: float = 0  # the tallest header in its row, so that plots side by side line up


class DrawnPanel(NamedTuple):
    parts: list[str]
    height: float
    grips: list[tuple[Grip, PlotArea]]
    off_plot: bool = False


class Panel:
    def __init__(self, title: str, width: float) -> None:
        self.title = checks.text("title", title)
        self.width = checks.finite("width", width)
        if width <= 0:
            raise checks.FigureError(
                f"`width` is a share of the row, so it must be more than zero, not {width}."
            )

    def header(self, slot: Slot) -> tuple[str, float]:
        """The words above the panel, and their height."""
        if not (self.title and slot.layout.has_text):
            return "", 0
        line_height = slot.layout.font * svg.LINE_HEIGHT
        lines = svg.wrap(self.title, slot.layout.font * 1.04, slot.width)
        markup = "".join(
            svg.text(line, slot.left + 1, slot.top + (row + 0.55) * line_height, INK, "start", bold=True)
            for row, line in enumerate(lines)
        )
        return markup, len(lines) * line_height + 5

    def render(self, slot: Slot, cache: RenderCache, reference: "Panel | None" = None) -> DrawnPanel:
        """`reference` is the same panel as an exercise's solution would have it."""
        raise NotImplementedError

    def emptied(self) -> Self:
        """A copy of the same size that shows nothing."""
        raise NotImplementedError
