"""A grid of small images, each with a label under it."""

import math
from collections.abc import Sequence
from copy import copy
from typing import Self

from numpy.typing import ArrayLike

from pycore.drawing import checks, svg
from pycore.drawing.checks import FigureError, Floats, Point
from pycore.drawing.colours import RULE, Colour, Colours, paint, paints
from pycore.drawing.marks.pixels import checked_cells, shaded
from pycore.drawing.panel import DrawnPanel, Panel, Slot
from pycore.drawing.render_cache import RenderCache
from pycore.drawing.scene import Scene

_GAP = 6.0
_SMALLEST, _LARGEST = 30.0, 150.0


class Images(Panel):
    """`images` has the shape (images, rows, columns). `most` is the value that is shaded darkest.

    `slots` keeps room for that many, so that the figure holds still while their number changes.
    """

    def __init__(
        self,
        images: ArrayLike,
        labels: Sequence[str] | None = None,
        *,
        title: str = "",
        columns: int = 10,
        slots: int = 0,
        colour: Colour = "ink",
        label_colour: Colours = "soft",
        most: float | None = None,
        width: float = 1,
    ) -> None:
        super().__init__(title, width)
        self._images = checked_cells("images", images, 3)
        count = len(self._images)
        self._labelled = labels is not None
        self._labels = list(
            zip(checks.texts("labels", labels, count), paints(label_colour, count), strict=True)
        )
        self._fill, self._most, self._slots = paint(colour), most, max(slots, count, 1)
        if not (isinstance(columns, int) and columns >= 1):
            raise FigureError(f"`columns` must be a whole number, 1 or more, not {columns!r}.")
        self._columns = min(columns, self._slots)

    def render(self, slot: Slot, cache: RenderCache, reference: Panel | None = None) -> DrawnPanel:
        room, columns = slot.width - 2 + _GAP, self._columns
        while room / columns - _GAP < _SMALLEST and columns > 1:
            columns = math.ceil(columns / 2)
        width = min(room / columns - _GAP, _LARGEST)
        rows, cells_across = self._images.shape[1:]
        height = width * rows / cells_across
        labelled = self._labelled and slot.layout.has_text
        pitch = height + _GAP + (slot.layout.font + 4 if labelled else 0)
        parts = []
        for index, (cells, (words, ink)) in enumerate(zip(self._images, self._labels, strict=True)):
            x = slot.left + 1 + index % columns * (width + _GAP)
            y = slot.top + slot.header + 2 + index // columns * pitch
            parts.append(cache.get(_tile, cells, (x, y), width / cells_across, self._fill, self._most))
            if labelled and words:
                parts.append(
                    svg.text(words, x + width / 2, y + height + slot.layout.font / 2 + 3, ink, bold=True)
                )
        return DrawnPanel(parts, slot.header + 2 + math.ceil(self._slots / columns) * pitch, [])

    def emptied(self) -> Self:
        empty = copy(self)
        empty._images, empty._labels = self._images[:0], []
        return empty

    def _repr_svg_(self) -> str:
        return Scene(self).to_svg()


def _tile(cells: Floats, corner: Point, cell_size: float, fill: str, most: float | None) -> str:
    height, width = (count * cell_size for count in cells.shape)
    size = f'x="{corner[0]:.1f}" y="{corner[1]:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return shaded(cells, corner, (cell_size, cell_size), fill, most) + f"<rect {size} {svg.stroke(RULE, 1)}/>"
