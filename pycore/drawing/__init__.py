"""The figure toolkit: state in, SVG and readouts out. docs/figures.md is its reference."""

from pycore.drawing.axis import Axis
from pycore.drawing.buttons import Button, Play, Reset, Step
from pycore.drawing.checks import FigureError
from pycore.drawing.controls import Choice, Held, Slider, TextBox, Toggle, Value, Values
from pycore.drawing.figures import Figure, figure
from pycore.drawing.grips import Changes, Stroke
from pycore.drawing.images import Images
from pycore.drawing.learner import LearnerFunction
from pycore.drawing.plot import Plot
from pycore.drawing.scene import Readout, Scene, Together
from pycore.formatting import format_number

__all__ = [
    "Axis",
    "Button",
    "Changes",
    "Choice",
    "Figure",
    "FigureError",
    "Held",
    "Images",
    "LearnerFunction",
    "Play",
    "Plot",
    "Readout",
    "Reset",
    "Scene",
    "Slider",
    "Step",
    "Stroke",
    "TextBox",
    "Together",
    "Toggle",
    "Value",
    "Values",
    "figure",
    "format_number",
]
