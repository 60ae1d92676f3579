"""A small course of cells and code exercises, and the moves of a learner who runs them."""

from playwright.sync_api import expect

from tests.support.courses import cell, lesson

UNNAMED = "for step in range(5):\n    print('step', step, 'of the walk')"
OTHER = "squares = [n ** 2 for n in (1, 2, 3)]\nsum(squares)"
EXERCISE = """
::: exercise slope
Write `slope`.
```python
def slope(error, x):
    ...
```
::: cases
```python
slope(-3, 1) == -6
slope(2, 5)
```
:::
::: hint
It has three factors.
:::
::: hint
One of them is 2.
:::
::: mistake
You left out the **input**.
```python
def slope(error, x):
    return 2 * error
```
:::
::: solution
```python
def slope(error, x):
    return 2 * error * x
```
:::
:::
::: exercise downhill
Set `w` to minus three.
```python
w = 0
```
::: cases
```python
w
```
:::
::: solution
```python
w = -3
```
:::
:::
"""


DRAWS = """
::: setup
```python
import random
from numpy.random import default_rng
dice = [random.randint(1, 10 ** 6), *np.random.randint(10 ** 6, size=2), np.random.normal()]
dice += [*np.random.permutation(9), default_rng().integers(10 ** 12), random.Random().random()]
```
:::
The dice gave `{python} " ".join(map(str, dice))` today.

::: exercise root
Find a square root.
```python
def root(n): ...
```
::: cases
```python
np.random.seed(1)
root(np.random.randint(5, 99))
root(4)
```
:::
::: check
```python
def check(answer, n):
    return np.isclose(answer ** 2, n) or f"Its square is {answer ** 2:g}."
```
:::
::: solution
```python
def root(n): return n ** 0.5
```
:::
:::
"""
SETUP = "::: setup\n```python\nimport numpy as np, weights\nkm = [1, 3]\n```\n:::\n"
CELLS = (
    cell("rate = 3\nprint('first')", "first")
    + cell("rate * sum(km)", "second")
    + cell("km  # data/comment.txt", "scratch")
)
MENTIONS = "Try data/prose.txt.\n\n<!-- data/private.txt -->\n\n"
WEIGHTS = """import numpy as np
GRAMS, PEOPLE = np.array([50000, 3]), np.array([2_000_000_000])
def tally(a): return np.bincount(a)
def total(n): return (np.arange(n) ** 2).sum()
"""
FILES = {
    "weights.py": WEIGHTS,
    **{f"data/{name}.txt": name for name in ("prose", "comment", "private")},
    "01-a.md": lesson(SETUP + MENTIONS + CELLS + EXERCISE + DRAWS),
    "02-b.md": lesson(cell("open('data/trips.csv').read()", "reads") + cell(UNNAMED) + cell(OTHER)),
    "data/trips.csv": "km,minutes\n1,3\n",
}


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def start(page, code, name="scratch", press="Run"):
    root = page.locator(f"#{name}")
    root.get_by_role("textbox").fill(code)
    button(root, press).click()
    return root


def run(page, code, name="scratch"):
    """The output, once the code has ended."""
    root = start(page, code, name)
    expect(button(root, "Run")).to_be_enabled(timeout=60_000)
    return root.locator("[data-output]")


def wait_for_editor(root):
    root.scroll_into_view_if_needed()
    expect(root.locator(".language-python.prism-code-editor")).to_be_visible()
