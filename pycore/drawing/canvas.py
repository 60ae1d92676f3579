"""What a mark needs of its plot: the axes, and somewhere to add itself."""

from typing import Self, TypeVar

from pycore.drawing import checks
from pycore.drawing.axis import Axis
from pycore.drawing.checks import Floats
from pycore.drawing.grips import Grip
from pycore.drawing.panel import Panel
from pycore.drawing.plot_area import Draw, Sampled


class Canvas(Panel):
    def __init__(self, x: Axis, y: Axis, equal: bool, title: str, width: float) -> None:
        super().__init__(title, width)
        self.x, self.y, self.equal = x, y, equal
        self.xs: list[Floats] = []
        self.ys: list[Floats] = []
        self.grips: list[Grip] = []
        self._marks: list[Draw | Sampled] = []
        self._top_marks: list[Draw | Sampled] = []
        self._legend: dict[str, str] = {}

    def add(
        self,
        draw: Draw | Sampled | None,
        x: Floats | None = None,
        y: Floats | None = None,
        on_top: bool = False,
    ) -> Self:
        """Add a mark, and the values that an axis with no range of its own should make room for."""
        if draw:
            (self._top_marks if on_top else self._marks).append(draw)
        if x is not None:
            self.xs.append(x)
        if y is not None:
            self.ys.append(y)
        return self

    def add_to_legend(self, name: str, swatch: str) -> None:
        self._legend.setdefault(checks.text("legend", name), swatch)


AnyPlot = TypeVar("AnyPlot", bound=Canvas)
