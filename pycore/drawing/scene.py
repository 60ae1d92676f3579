"""A scene is what a figure's function returns: plots in rows, readouts, and a sentence of status."""

import math
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import chain
from typing import Any, NamedTuple, SupportsFloat

import numpy as np

from pycore.drawing import checks
from pycore.drawing.bidi import isolate_numbers
from pycore.drawing.checks import FigureError
from pycore.drawing.colours import Colour, paint
from pycore.drawing.grips import Grip
from pycore.drawing.layouts import NARROW, THUMBNAIL, Layout
from pycore.drawing.panel import Panel, Slot
from pycore.drawing.plot_area import PlotArea
from pycore.drawing.render_cache import RenderCache
from pycore.drawing.standalone import document, shortened
from pycore.formatting import format_briefly, format_number

_COLUMN_GAP, _ROW_GAP = 20.0, 14.0


class Readout:
    """A value shown under the plots. Whole numbers show whole, and others to two decimals unless told."""

    def __init__(
        self,
        value: SupportsFloat | str,
        label: str | None = None,
        *,
        decimals: int | None = None,
        unit: str = "",
        colour: Colour | None = None,
    ) -> None:
        self.label = None if label is None else isolate_numbers(checks.text("label", label))
        self.unit = checks.text("unit", unit)
        self.paint = None if colour is None else paint(colour)
        if isinstance(value, str):
            self.text = isolate_numbers(value)
        elif isinstance(value, (int, np.integer)):
            self.text = format_number(value, decimals or 0)
        elif isinstance(value, (float, np.floating)) or (isinstance(value, np.ndarray) and not value.ndim):
            self.text = format_briefly(value) if decimals is None else format_number(value, decimals)
        else:
            raise FigureError(f"A readout must be one number or some text, not {value!r:.60}.")


class Picture(NamedTuple):
    """A scene in one layout. Its parts are pieces of SVG, each of which may change on its own."""

    layout: Layout
    height: int
    parts: list[str]
    grips: dict[str, tuple[Grip, PlotArea]]
    off_plot: bool

    def attributes(self) -> str:
        """What the <svg> around the parts needs."""
        size = f'viewBox="0 0 {self.layout.width:g} {self.height}" font-size="{self.layout.font:g}"'
        return f'{size} fill="none" stroke-linecap="round" stroke-linejoin="round"'

    def standalone(self) -> str:
        return document(self.attributes(), "".join(self.parts), self.layout.width, self.height)

    def describe_grips(self) -> list[dict[str, Any]]:
        return [grip.describe(area) for grip, area in self.grips.values()]


class Together:
    """Plots in a row that stay side by side on a narrow screen too."""

    def __init__(self, *panels: Panel) -> None:
        self.panels = list(panels)


class Scene:
    """Each argument is a row: one plot, or a list of plots that stand side by side when there is room."""

    def __init__(
        self,
        *rows: Panel | Together | Sequence[Panel | Together],
        readouts: Mapping[str, Readout | SupportsFloat | str] | None = None,
        status: str = "",
    ) -> None:
        groups = [
            [each.panels if isinstance(each, Together) else [each] for each in row]
            for row in (row if isinstance(row, Sequence) else [row] for row in rows)
        ]
        self.rows = [[panel for group in row for panel in group] for row in groups]
        self._narrow_rows = [group for row in groups for group in row if group]
        if not self.rows or not all(
            row and all(isinstance(each, Panel) for each in row) for row in self.rows
        ):
            raise FigureError("A Scene takes plots, or lists of plots, and then `readouts=` and `status=`.")
        if not (readouts is None or isinstance(readouts, Mapping)):
            raise FigureError('`readouts` must be a dict from names to values, such as {"height": 2.5}.')
        self.readouts = {
            checks.text("a readout's name", name): value if isinstance(value, Readout) else Readout(value)
            for name, value in (readouts or {}).items()
        }
        self.status = isolate_numbers(checks.text("status", status))
        self.reference: Scene | None = None
        """This scene as an exercise's solution would have it. What differs is drawn faintly."""

    def emptied(self) -> "Scene":
        """The same axes and readouts, with nothing in them."""
        empty = copy(self)
        panels = {panel: panel.emptied() for panel in chain(*self.rows)}
        empty.rows = [[panels[panel] for panel in row] for row in self.rows]
        empty._narrow_rows = [[panels[panel] for panel in row] for row in self._narrow_rows]
        empty.readouts, empty.status = {name: copy(each) for name, each in self.readouts.items()}, ""
        for readout in empty.readouts.values():
            readout.text = "—"
        return empty

    def differing_readouts(self) -> dict[str, str]:
        """The reference's readouts, where they are not this scene's."""
        theirs = self.reference.readouts if self.reference else {}
        return {
            name: theirs[name].text
            for name, readout in self.readouts.items()
            if name in theirs and theirs[name].text != readout.text
        }

    def draw(self, layout: Layout, cache: RenderCache | None = None) -> Picture:
        cache = cache or RenderCache()
        cache.next_picture()
        rows = self.rows if layout.side_by_side else self._narrow_rows
        parts: list[str] = []
        grips: dict[str, tuple[Grip, PlotArea]] = {}
        references = dict(
            zip(chain(*self.rows), chain(*self.reference.rows if self.reference else ()), strict=False)
        )
        top, off_plot = 0.0, False
        for row in rows if layout.has_text else rows[:1]:
            slots = _slots(row, top, layout, alone=row in self.rows and len(row) == 1)
            headers = [panel.header(slot) for panel, slot in zip(row, slots, strict=True)]
            tallest = max(height for _, height in headers)
            # Marks cope with overflow themselves, so NumPy need not warn of it.
            with np.errstate(all="ignore"):
                drawn = [
                    p.render(slot._replace(header=tallest), cache, references.get(p))
                    for p, slot in zip(row, slots, strict=True)
                ]
            for (header, _), panel in zip(headers, drawn, strict=True):
                parts += [part for part in (header, *panel.parts) if part]
                off_plot |= panel.off_plot
                for grip, area in panel.grips:
                    if grips.setdefault(grip.name, (grip, area))[0] is not grip:
                        message = f"Two handles are named {grip.name!r}. Give each its own name."
                        raise FigureError(message, grip.respond)
            top += max(panel.height for panel in drawn) + _ROW_GAP
        return Picture(layout, math.ceil(top - _ROW_GAP - 1e-6), parts, grips, off_plot)

    def to_svg(self) -> str:
        """A whole SVG document with its own styles, for an <img> or a file."""
        return self.draw(NARROW).standalone()

    def thumbnail(self) -> str:
        """The first plot without its words, as a whole SVG document."""
        return shortened(self.draw(THUMBNAIL).standalone())

    _repr_svg_ = to_svg


def _slots(row: Sequence[Panel], top: float, layout: Layout, alone: bool) -> list[Slot]:
    share = (layout.width - _COLUMN_GAP * (len(row) - 1)) / sum(panel.width for panel in row)
    slots, left = [], 0.0
    for panel in row:
        slots.append(Slot(left, top, panel.width * share, layout, alone))
        left += panel.width * share + _COLUMN_GAP
    return slots
