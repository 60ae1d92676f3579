"""The build tries an exercise's figure with the solution, each mistake and the starter."""

import pytest

from tests.support.courses import lesson

FIGURE = """
from pycore.drawing import *

@figure({name}=LearnerFunction({shape}), x=Slider("x", 1, 4, step=1, start=2))
def doubled({name}, x):
    return Scene(Plot(), readouts={{"share": 1 / ({name}(x) - {pole})}})
"""
EXERCISE = """
::: exercise twice
```python
def double(x):
    return x
```
::: figure doubled
:::
::: cases
```python
double(1)
double(3)
```
:::
::: mistake
That is three times.
```python
def double(x):
    return 3 * x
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


@pytest.mark.parametrize(
    ("body", "changes", "fault"),
    [
        (EXERCISE, {"pole": 8}, 'doubled.py:6: The figure "doubled" fails with the solution with x at 4.'),
        (EXERCISE, {"pole": 12}, "fails with the mistake on line 19 of 01-a.md with x at 4."),
        (EXERCISE, {"pole": 1}, "fails with the starter with x at 1."),
        (EXERCISE, {"shape": 2}, '"double" gave one number, where the figure needs 2.'),
        (EXERCISE, {"name": "treble"}, 'needs a function called "treble"'),
        ("::: figure doubled\n:::", {}, '01-a.md:4: The figure "doubled" takes the learner\'s "double".'),
    ],
    ids=["solution", "mistake", "starter", "shape", "name", "outside"],
)
def test_a_fault_says_which_program_broke_the_figure(course, body, changes, fault):
    source = FIGURE.format(**{"name": "double", "shape": "", "pole": 0, **changes})
    (found,) = course.write({"01-a.md": lesson(body), "figures/doubled.py": source}).faults()
    assert fault in found
