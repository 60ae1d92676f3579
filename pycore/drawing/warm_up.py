"""A lesson's first idle seconds: draw ahead, and use a throwaway figure.

Chromium optimises the interpreter's functions as they are used. That slows a frame, so it is best done now.
The build draws the same figure, to learn which functions a worker should compile ahead.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from pycore import descend, loss, losses
from pycore.drawing import Axis, Changes, Play, Plot, Readout, Reset, Scene, Slider, Values, figure, live
from pycore.drawing.draw_ahead import pictures

THROWAWAY_FRAMES = 49
X, Y = [1, 2, 4], [3, 5, 13]


@lru_cache(maxsize=4)
def _height(w: float) -> float:
    return loss(w, X, Y)


def _step(path: tuple[float, ...], rate: float) -> Changes:
    return {"path": (*path, descend(path[-1], X, Y, rate, 1)[-1].w)} if len(path) < 5 else None


@figure(path=Values(-9, 9, start=[0], most=5), rate=Slider("rate", 0, 0.2), buttons=[Play(_step), Reset()])
def throwaway(path: tuple[float, ...], rate: float) -> Scene:
    heights = [_height(w) for w in path]
    plot = Plot(Axis("w", -1, 7), Axis("loss", 0, max(heights) + 1))
    plot.curve(lambda ws: losses(ws, X, Y)).path(path, heights, dots=True, legend="path").bars(X, Y)
    plot.arrow((0, 0), (path[-1], rate)).label("start", (path[0], heights[0])).label("end", (3, np.pi))
    plot.handle("w", (path[-1], heights[-1]), lambda x, y: {"path": [round(x, 2)]})
    return Scene(plot, readouts={"loss": Readout(heights[-1], decimals=2)}, status=f"{len(path)} steps")


def use_throwaway(turn: int) -> dict[str, Any]:
    moves: list[list[list[Any]]] = [
        [["set", "rate", str(0.01 + turn / 1000)]],
        [["press", 0, False]],
        [["tick", 0.25]],
        [["tick", 0.25]],
        [["grab", "w"], ["drag", turn, 1]],
        [["nudge", "w", 1, 0]],
        [["press", 1, False]],
    ]
    start = {"module": __name__, "name": "throwaway", "id": "", "layout": "wide", "link": {}, "fresh": False}
    return live.respond(start | {"events": moves[turn % len(moves)]})


_throwaway_frames = map(use_throwaway, range(THROWAWAY_FRAMES))
_ahead: Iterator[bool] = iter(())


def use(request: dict[str, int]) -> bool:
    """Takes a turn on a `page` that has had `count` so far, and says whether there was anything to do."""
    global _ahead
    if not request["count"]:
        _ahead = pictures(request["page"])
    return any([next(_ahead, False), next(_throwaway_frames, False)])
