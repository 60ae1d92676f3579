"""Figures that show what a few lines of Python give, for each place of a slider."""

from playwright.sync_api import expect

from tests.support.figures import figure_on

FIGURE = """
import sys
import numpy as np
from pycore.drawing import Axis, Plot, Scene, Slider, figure

def answer(n):
    {body}

@figure(n=Slider("n", 0, 9, start=0, step=1))
def {name}(n):
    return Scene(Plot(Axis("x", 0, 1), Axis("y", 0, 1)), readouts={{"answer": str(answer(n))}})
"""


def figure_file(name, body):
    return {f"figures/{name}.py": FIGURE.format(name=name, body=body)}


def step(page, name):
    figure_on(page, name).get_by_role("slider").press("ArrowRight")
    return figure_on(page, name)


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-python", state, timeout=60_000)
