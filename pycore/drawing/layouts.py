"""The widths at which a scene is laid out."""

from typing import NamedTuple


class Layout(NamedTuple):
    """A way to lay a scene out. The style sheet relies on these widths to keep text at 12 px or more."""

    name: str
    width: float
    font: float
    plot_height: float
    shared_height: float  # for the plots of one row, which a narrow screen stacks and must still fit
    side_by_side: bool
    has_text: bool = True


WIDE = Layout("wide", 720, 13.6, 290, 243.6, side_by_side=True)
NARROW = Layout("narrow", 320, 13.2, 215, 140, side_by_side=False)
THUMBNAIL = Layout("thumbnail", 320, 13.2, 180, 180, side_by_side=False, has_text=False)
LAYOUTS = {layout.name: layout for layout in (WIDE, NARROW)}
