"""A small course with one of each thing that can be embedded or presented."""

from tests.support.courses import lesson

FIGURES = """
from pycore.drawing import Axis, Choice, Plot, Scene, Slider, Step, Value, figure

def drawn(n):
    plot = Plot(Axis("n", 0, 10), Axis("height", 0, 2))
    plot.handle("Point", (n, 1), lambda x, y: {"n": x}, along="x", step=0.1)
    return Scene(plot, readouts={"n": n})

@figure(n=Value(0, 10, start=0, step=1), buttons=[Step(lambda n: {"n": n + 2})])
def stepped(n):
    "A point that steps."
    return drawn(n)

@figure(n=Slider("n", 0, 10, start=5, step=1))
def slid(n):
    "A point that slides."
    return drawn(n)

@figure(n=Choice("n", ["3", "4", "5"], start="5"))
def chosen(n):
    "A point in one of three places."
    plot = Plot("n", "height")
    plot.points(int(n), 1)
    return Scene(plot, readouts={"n": n})

@figure(n=Value(0, 10, start=5, step=1))
def held(n):
    "A point that can only be dragged."
    return drawn(n)
"""
FIRST = """
Opening words, [onward](02-second.md), [elsewhere](https://example.org/) and [down](#end).
A [term](glossary.md#term), and [the far end](03-third.md#far).

::: figure stepped
See [the end](#end).
:::

::: trace count
```python
def frames():
    for n in range(3):
        yield Frame(None, "Count.", n=n)
```
:::

::: quiz sum
One and one?

- [ ] Three
  > Too many.
- [x] Two
  > Just so.
:::

::: cell given
```python
given = 6
```
:::

::: reveal
LONG

::: cell nested
```python
given * 7
```
:::
:::

::: figure slid
:::

::: figure chosen
:::

::: figure held
:::

## End

[To the top of the second](02-second.md)
""".replace("LONG", "More words.\n\n" * 12)

FILES = {
    "figures/points.py": FIGURES,
    "01-first.md": lesson(FIRST, title="'\"First\" <b>'"),
    "02-second.md": lesson("A short lesson. [Back](01-first.md)", title="Second"),
    "03-third.md": lesson("Many words.\n\n" * 60 + "## Far\n\n" + "More.\n\n" * 30, title="Third"),
    "glossary.md": lesson(
        "## Term\n\nOne [word](#word).\n\n## Word\n\nSome letters.", title="Glossary", unlisted="true"
    ),
}
