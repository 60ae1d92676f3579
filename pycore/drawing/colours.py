"""Colours are named by what they mean. The page's style sheet decides how each one looks."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from pycore.drawing.checks import FigureError, one_of

Colour = str | int
Colours = Colour | Iterable[Colour]

INK = "var(--ink)"
SOFT = "var(--ink-soft)"
RULE = "var(--rule)"
GROUND = "var(--card)"

_MEANINGS = ("data", "model", "high", "low", "gradient", "right", "wrong", "accent", "ink")
_PAINTS: dict[Colour, str] = {name: f"var(--{name})" for name in _MEANINGS}
_PAINTS["soft"] = SOFT
_PAINTS.update({number: f"var(--series-{number + 1})" for number in range(10)})


def paint(colour: Any) -> str:
    """The CSS value for a meaning such as "model", or for a class numbered 0 to 9."""
    if type(colour) is str and colour in _PAINTS:
        return _PAINTS[colour]
    if isinstance(colour, np.generic):
        colour = colour.item()
    if isinstance(colour, float) and colour.is_integer():
        colour = int(colour)
    return _PAINTS[one_of("colour", colour, _PAINTS)]


def paints(colours: Colours, count: int) -> list[str]:
    """A CSS value for each of `count` things, from one colour or from a list of them."""
    if isinstance(colours, str) or not isinstance(colours, Iterable):
        return [paint(colours)] * count
    names = colours.tolist() if isinstance(colours, np.ndarray) else list(colours)
    if len(names) != count:
        raise FigureError(f"Give one colour, or one for each of the {count} things drawn, not {len(names)}.")
    return [(isinstance(name, (str, int)) and _PAINTS.get(name)) or paint(name) for name in names]


def first_paint(colours: Colours, painted: list[str]) -> str:
    """The colour for a legend, which keeps its entry even while there is nothing to draw."""
    if painted:
        return painted[0]
    return paint(colours) if isinstance(colours, (str, int)) else SOFT
