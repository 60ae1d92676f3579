"""The slips of a new author. Each earns one fault, at its own line, with a fix that works."""

import pytest

from tests.support.courses import TinyCourse, lesson

# The body starts on line 4.
LESSON = """\
::: setup
```python
from math import radians, sin
```
:::
![A ball](images/ball.svg)

::: cell
```python
import csv
rows = csv.DictReader(open("data/throws.csv"))
for row in rows:
    print(row["metres"])
```
:::
::: exercise reach
```python
def reach(angle): ...
```
::: cases
```python
reach(30)
reach(45)
```
:::
::: solution
```python
def reach(angle):
    return 10 * sin(radians(2 * angle))
```
:::
:::
::: reveal
The end.
:::
"""

FIGURE = """\
import math
import numpy as np
from pycore.drawing import Axis, Plot, Value, figure
G = 9.8
@figure(angle=Value(5, 85, start=30))
def NAME(angle):
    x = np.linspace(0, 1)
    plot = Plot(Axis("x", 0, 1), Axis("y", 0, 1))
    plot.path(x, np.sin(x) - G * x**2)
    plot.handle("Aim", (0, 0), drag=lambda x, y: {"angle": x})
    return plot
"""

CELL = 'This cell is not marked "fails", but raises'
NEVER_CLOSED = 'block is never closed. End it with a line ":::".'
AS_UTF8 = 'open it with encoding="utf-8-sig".'

# What was right, what was written, and the fault.
IN_A_LESSON = {
    "unclosed_setup": ("sin\n```\n:::", "sin\n```", f'4: This "setup" {NEVER_CLOSED}'),
    "unclosed_cell": ("])\n```\n:::", "])\n```", f'11: This "cell" {NEVER_CLOSED}'),
    "unclosed_cases": ("45)\n```\n:::", "45)\n```", f'23: This "cases" {NEVER_CLOSED}'),
    "unclosed_code": ("])\n```", "])", '12: This code sample is never closed. End it with a line "```".'),
    "unclosed_starter": (
        "...\n```",
        "...",
        '20: This code sample is never closed. End it with a line "```".',
    ),
    "two_colons": (
        "::: reveal",
        ":: reveal",
        '36: This line has two colons. Open a block with three, as ":::".',
    ),
    "misspelt_exercise": (
        "exercise",
        "excercise",
        '19: There is no block called "excercise". Did you mean "exercise"?',
    ),
    "misspelt_part": (
        "solution",
        "soluton",
        '29: There is no block called "soluton". Did you mean "solution"?',
    ),
    "bare_callout": ("reveal", "note", '36: There is no block called "note". Did you mean "callout note"?'),
    "no_return": (
        "return 10",
        "10",
        '25: The solution gives None for reach(30). Look for a missing "return".',
    ),
    "rounded_case": (
        "reach(30)",
        "reach(30) == 8.66",
        "25: The solution gives 8.660254 for reach(30), not 8.66. "
        'Give more decimals, or allow for rounding with "::: cases within 0.05".',
    ),
    "image_elsewhere": ("images/", "", '9: There is no file "ball.svg". Did you mean "images/ball.svg"?'),
    "image_from_the_root": (
        "images/",
        "/images/",
        '9: "/images/ball.svg" is outside the course\'s folder. Did you mean "images/ball.svg"?',
    ),
    "data_elsewhere": (
        "data/",
        "",
        f"14: {CELL} FileNotFoundError: [Errno 2] No such file or directory: 'throws.csv'. "
        'Did you mean "data/throws.csv"?',
    ),
    "misspelt_column": ("metres", "meters", f"16: {CELL} KeyError: 'meters'. Did you mean \"metres\"?"),
    "excel_utf8": (
        "throws",
        "marked",
        f"16: {CELL} KeyError: 'metres'. "
        f"The file starts with a byte-order mark, as Excel writes it, so {AS_UTF8}",
    ),
    "excel_windows": (
        "throws",
        "windows",
        f"15: {CELL} UnicodeDecodeError: 'utf-8' codec can't decode byte 0xb0 in position 7: "
        f'invalid start byte. Save the file as UTF-8 ("CSV UTF-8" in Excel), and {AS_UTF8}',
    ),
    "excel_semicolons": (
        "throws",
        "semicolons",
        f"16: {CELL} KeyError: 'metres'. "
        'The file\'s columns are parted by semicolons, so read it with delimiter=";".',
    ),
    "misspelt_import": (
        "radians, sin",
        "radian, sin",
        "6: ImportError: cannot import name 'radian' from 'math'. Did you mean \"radians\"?",
    ),
    "no_browser_has_it": (
        "import csv",
        "import csv\ndef draw(): import turtle",
        '14: The browser will not have "turtle". '
        "Do without it: that part of the standard library cannot run in a page.",
    ),
}

# Python's own words for an error differ between its versions, so these give the line and the fix.
IN_A_FIGURE = {
    "keyword": ("x**2)", "x**2, color='model')", 9, 'Did you mean "colour"?'),
    "unlike_keyword": (
        "x**2)",
        "x**2, marker='o')",
        9,
        "path takes x, y, colour, width, dashed, opacity, dots, legend.",
    ),
    "keyword_of_a_control": ("start=", "default=", 5, "Value takes low, high, start, step, resets."),
    "matplotlib_mark": ("plot.path", "plot.scatter", 9, 'Did you mean "points"?'),
    "line_for_path": (
        "plot.path",
        "plot.line",
        9,
        "`line` takes a slope and an intercept. To join points, use `path(x, y)`.",
    ),
    "imports_no_package_of_pyodides": (
        "import math",
        "import plotnine",
        1,
        'Check its spelling, or add its package to "packages" in course.yml.',
    ),
    "neighbour": ("import math", "import sound", 1, 'Name it from the course\'s folder, as "figures.sound".'),
    "not_imported": ("Axis, ", "", 8, 'Add "from pycore.drawing import Axis".'),
    "wrong_case": ("- G", "- g", 9, 'Did you mean "G"?'),
    "caret": ("x**2", "x^2", 9, 'In Python, "^" is not a power. Write "x ** 2" to square x.'),
    "math_on_an_array": ("np.sin", "math.sin", 9, "For arrays, write np.sin and not math.sin."),
    "asks_for_input": ("G = 9.8", "G = input()", 4, "Remove input(): nobody can type an answer here."),
    "drag_gives_a_number": (
        '{"angle": x}',
        "1.5",
        10,
        'This must return a dict of changes, such as {"angle": …}, not 1.5.',
    ),
}


def with_slip(source, right, wrong):
    assert right in source
    return source.replace(right, wrong, 1)


@pytest.fixture(scope="module")
def faults_in(tmp_path_factory):
    files = {
        "images/ball.svg": "<svg/>",
        "data/throws.csv": "metres,angle\n9,30\n",
        "data/marked.csv": "metres,angle\n9,30\n".encode("utf-8-sig"),
        "data/windows.csv": "metres,°\n9,30\n".encode("cp1252"),
        "data/semicolons.csv": "metres;angle\n9,5;30\n",
        "1-sound.md": lesson(LESSON + "::: figure sound\n:::"),
        "figures/sound.py": FIGURE.replace("NAME", "sound"),
    }
    for name, (right, wrong, _) in IN_A_LESSON.items():
        files[f"2-{name}.md"] = lesson(with_slip(LESSON, right, wrong))
    for name, (right, wrong, *_) in IN_A_FIGURE.items():
        files[f"3-{name}.md"] = lesson(f"::: figure {name}\n:::")
        files[f"figures/{name}.py"] = with_slip(FIGURE, right, wrong).replace("NAME", name)
    faults = TinyCourse(tmp_path_factory.mktemp("slips"), files).faults()
    assert len(faults) == len(IN_A_LESSON) + len(IN_A_FIGURE), "\n".join(faults)
    return lambda file: [fault.partition(":")[2] for fault in faults if fault.startswith(f"{file}:")]


@pytest.mark.parametrize("name", IN_A_LESSON)
def test_a_slip_in_a_lesson(faults_in, name):
    assert faults_in(f"2-{name}.md") == [IN_A_LESSON[name][2]]


@pytest.mark.parametrize("name", IN_A_FIGURE)
def test_a_slip_in_a_figure(faults_in, name):
    *_, line, fix = IN_A_FIGURE[name]
    (fault,) = faults_in(f"figures/{name}.py")
    assert fault.startswith(f"{line}: ")
    assert fault.endswith(fix)
