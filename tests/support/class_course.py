"""A small course for a class: figures to change and to drive, variants, a notebook and a playground."""

from tests.support.courses import lesson
from tests.support.notebooks import code, notebook
from tests.support.playground import playground_block, shop_table

FIGURES = '''
from pycore.drawing import Axis, LearnerFunction, Plot, Scene, Slider, figure

PACE = 3


@figure(km=Slider("km", 0, 9, start=2, step=1))
def trip(km):
    """A trip's time against its length."""
    plot = Plot(Axis("km", 0, 9), Axis("minutes", 0, 50)).points(km, PACE * km)
    return Scene(plot, readouts={"minutes": PACE * km})


@figure(double=LearnerFunction(), x=Slider("x", 0, 6, start=5, step=1))
def doubling(double, x):
    """What your function makes of x."""
    plot = Plot(Axis("x", 0, 6), Axis("y", 0, 40)).points(x, double(x))
    return Scene(plot, readouts={"y": double(x)})
'''


def doubling_exercise(figure=None):
    figure = f"::: figure {figure}\n:::\n" if figure else ""
    return f"""\
::: exercise double Double it
```python
def double(x):
    ...
```
{figure}::: cases
```python
double(3)
double(-1)
```
:::
::: mistake That squares it.
```python
def double(x):
    return x * x
```
:::
::: solution
```python
def double(x):
    return 2 * x
```
:::
:::
"""


TRIPS = f"""
::: setup
```python
import numpy as np
km = np.array([1, 3])
```
:::

::: cell times
```python
minutes = 3 * km
```
:::

::: figure trip
:::

::: numbers area
A field is `{{python}} width` m by `{{python}} length` m.

::: variants 30
```python
width, length = np.random.randint(3, 9), np.random.randint(10, 99)
```
:::

- Its area = `width * length`
  - `2 * (width + length)`: That is the way round it.
:::

{doubling_exercise("doubling")}
Go on to [the notes](02-notes.ipynb).
"""

NOTES = notebook(
    "# Notes",
    code("rows = open('data/shop.csv').read().splitlines()"),
    code("print(len(rows), 'lines')"),
    "Go on to [the playground](playground.md).",
)

FILES = {
    "course.yml": "title: Tiny\ngrading: correct\n",
    "01-trips.md": lesson(TRIPS, "Trips"),
    "02-notes.ipynb": NOTES,
    "playground.md": lesson(playground_block("data/shop.csv predicts price"), "Playground", unlisted="true"),
    "figures/trips.py": FIGURES,
    "data/shop.csv": shop_table(100),
}
