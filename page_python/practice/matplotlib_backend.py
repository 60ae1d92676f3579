"""The Matplotlib backend of cells: `plt.show()`, and the end of a cell, turn each open figure into a picture.

Most pages lack Matplotlib, so it is imported only once it has asked for this module's canvas.
"""

import io
import os
import sys
from typing import Any

from page_python.practice.output import Output, current_screen, picture
from page_python.practice.slips import Message, message

_PIXELS_PER_POINT = 2
_MAX_DESCRIBED = 6


def choose() -> None:
    """Whether Matplotlib has been imported already or is yet to be."""
    os.environ["MPLBACKEND"] = f"module://{__name__}"
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.use(os.environ["MPLBACKEND"])


def __getattr__(name: str) -> Any:
    if name == "FigureCanvas":
        # Matplotlib goes on to copy this module's variables.
        return globals().setdefault(name, _canvas_class())
    raise AttributeError(name)


def _canvas_class() -> type:
    from matplotlib.backend_bases import FigureManagerBase
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    class Manager(FigureManagerBase):
        def show(self) -> None:
            current_screen().show(figure_picture(self.canvas.figure))

        @classmethod
        def pyplot_show(cls, *, block: bool | None = None) -> None:
            show_open_figures()

    return type("FigureCanvas", (FigureCanvasAgg,), {"manager_class": Manager})


def is_matplotlib(value: Any, module: str, kind: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(f"matplotlib.{module}"), kind, ()))


def show_open_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for figure in map(pyplot.figure, pyplot.get_fignums()):
            if figure.axes or figure.images or figure.texts or figure.lines:
                current_screen().show(figure_picture(figure))
        close_figures()


def close_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def figure_picture(figure: Any) -> Output:
    """It is closed, so that the end of the cell does not show it again."""
    png = io.BytesIO()
    try:
        figure.savefig(png, format="png", dpi=figure.dpi * _PIXELS_PER_POINT, bbox_inches="tight")
    finally:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)
    return picture("image/png", png.getvalue(), _describe(figure), scale=1 / _PIXELS_PER_POINT)


def _describe(figure: Any) -> list[Message]:
    """A text alternative, from the figure's titles, axis labels and legends."""
    plots = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    heading = [message("cell_text", text=figure.get_suptitle())] if figure.get_suptitle() else []
    described = []
    for axes in plots[:_MAX_DESCRIBED]:
        x, y, title = axes.get_xlabel(), axes.get_ylabel(), axes.get_title()
        if x and y:
            described.append(message("cell_plot", x=x, y=y, title=title))
        else:
            described.append(message("cell_picture", title=", ".join(filter(None, (title, x, y)))))
        if legend := axes.get_legend():
            described.append(
                message("cell_legend", names=", ".join(t.get_text() for t in legend.get_texts()))
            )
    distinct = [each for index, each in enumerate(described) if each not in described[:index]]
    return heading + distinct or [message("cell_picture", title="")]
