"""How a figure inside an exercise asks for one of the learner's functions."""

from collections.abc import Callable, Iterable

from pycore.drawing import checks
from pycore.drawing.checks import FigureError

Shape = int | tuple[int, ...]


class LearnerFunction:
    """The learner's function of this name. The figure, its actions and its held data can all ask for it.

    What it returns is checked before the figure sees it: finite numbers, none beyond `limit`, in the given
    `shape`. That is () for one number, 3 for three, or a function that works it out from the arguments.
    With `shape=None`, anything but None will do. Each Run returns held data to its start, and with it the
    controls named in `resets`. `compare=False` saves running the solution alongside.
    """

    def __init__(
        self,
        shape: Shape | Callable[..., Shape] | None = (),
        *,
        limit: float = 1e12,
        resets: Iterable[str] = (),
        compare: bool = True,
    ) -> None:
        sizes = shape if isinstance(shape, tuple) else (shape,)
        if not (shape is None or callable(shape) or all(isinstance(size, int) for size in sizes)):
            raise FigureError(
                f"`shape` must be such as (), 2, (4, 4), a function or None, not {shape!r:.60}."
            )
        checks.positive("limit", limit)
        self.shape, self.limit, self.compare = shape, limit, compare
        self.resets = (resets,) if isinstance(resets, str) else tuple(resets)
