"""Download as a notebook: what the file holds, how it runs in Jupyter, and the hosts that it comes from."""

import base64
import io
import json
import re
import zipfile

import pytest
from markdown_it import MarkdownIt
from PIL import Image
from playwright.sync_api import expect

from tests.support import notebooks
from tests.support.courses import TinyCourse, lesson
from tests.support.downloaded import BUTTON, carried, download, prose, read, run_all, sources, text_of
from tests.support.framing import frame_for, other_site
from tests.support.hosting import hosted
from tests.support.reader import watched_page
from tests.support.wheels import wheel

CODE = """
::: setup
```python
import random
import numpy as np
from helpers.units import double
mark = open("private/marks.txt").read()
drawn = [random.random(), np.random.random(), np.random.default_rng().random()]
km = [1, 3]
def area(side):
    return side * side
```
:::

Drawn: `{python} f"{sum(drawn):.9f}"`. The length is `{python} len(mark)`. <!-- SECRET comment -->

::: figure dots
Two dots.
:::

::: cell first
```python
km.append(double(len(open("data/trips.csv").read())))
print(f"{sum(drawn):.9f}")
```
:::

::: exercise squaring Square it
Write `area`.[^asked]

```python
def area(side):
    ...
km.append(area(2) + 1)
```

::: cases
```python
area(3) == 9
area(4)
```
:::

::: hint
SECRET hint[^told]
:::

::: mistake
SECRET mistake
```python
def area(side):
    return side + side
```
:::

::: solution
```python
from helpers.answers import SECRET
def area(side):
    return SECRET(side)
```
:::
:::

- In a list:

  ::: cell forever fails
  ```python
  while True: pass
  ```
  :::

  And after it.

::: reveal
SECRET reveal

::: cell
```python
print("SECRET cell")
```
:::

::: cell
```python
needed = 7
```
:::
:::

::: cell last
```python
print(area(5), km, needed)
```
:::

::: quiz pick
Which?

- [ ] This one
  > SECRET feedback
- [x] That one

SECRET explanation
:::

::: numbers count
How far?

- Distance = `123456` km
  - `7`: SECRET wrong value

::: solution
SECRET working
:::
:::

[^asked]: A note for all.
[^told]: SECRET note
"""

WORDS = r"""
$\newcommand{\half}[1]{\frac{#1}{2}} \DeclareMathOperator*{\best}{best}$

It costs $3 or $4, \*not\* <kbd>x</kbd> `a|b`
`{python} "<b>_x_ [a](b) &amp;"` **bold.**then \(\half x \in \R\).

1984\. See [below](#rows), [the code](01-code.md#first) and \eqref{second}. $\model{w} = `{python} -2`^2$

## Rows

\begin{align}
a &= \best_x 5% \nonumber \\
c &= \begin{matrix} 1 \\ 2 \end{matrix} \label{second} % a remark
\end{align}

| Left | Right |
|---|--:|
| $\lvert x \rvert = |x|$ | ![A $5 dot](dot.png) |

::: callout note Mind
1. One
   - inner
2. Two
:::

::: cell
```python
1
```
:::
"""

FIGURE = """
from pycore.drawing import Plot, figure

@figure()
def dots():
    return Plot("x", "y").points([1, 2], [3, 4])
"""

FROM_JUPYTER = [
    notebooks.code("%pip install -q numpy\n%xmode Plain", "hide-input"),
    notebooks.code("%%time\ntotal = 5\ntotal / 0", outputs=[notebooks.ERROR]),
    notebooks.code("import tiny_tool\nprint(total, tiny_tool.NAME)"),
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("download"))
    wheel_name, wheel_bytes = wheel("tiny_tool", "NAME = 'tool'")
    settings = {"title": "Tiny", "url": "https://example.org/tiny/", "macros": {"R": r"\mathbb{R}"}}
    course.write(
        {
            "course.yml": json.dumps(settings | {"packages": [wheel_name]}),
            wheel_name: wheel_bytes,
            "01-code.md": lesson(CODE),
            "02-words.md": lesson(WORDS),
            "03-jupyter.ipynb": notebooks.notebook("# From Jupyter\n\n## A part", *FROM_JUPYTER),
            "04-plain.ipynb": notebooks.notebook("# Plain", notebooks.code("%time print(1)")),
            "05-prose.md": lesson("No code."),
            "figures/dots.py": FIGURE,
            "helpers/units.py": "from helpers.factors import TWO\ndouble = lambda x: TWO * x\n",
            "helpers/factors.py": "TWO = 2\n",
            "helpers/answers.py": "SECRET = lambda side: side * side\n",
            "data/trips.csv": "1,2\n",
            "data/unused.csv": "SECRET data",
            "private/marks.txt": "SECRET marks",
            "dot.png": base64.b64decode(notebooks.PNG),
        }
    ).build()
    return course


@pytest.fixture(scope="module")
def url(course):
    with hosted(course.site) as url:
        yield url


@pytest.fixture(scope="module")
def untouched(browser, url):
    with watched_page(browser, color_scheme="dark") as page:
        found = {}
        for slug in ("code", "words", "jupyter", "plain"):
            page.goto(f"{url}{slug}.html")
            found[slug] = download(page)
        return found


def test_it_has_the_questions_and_nothing_that_answers_them(untouched):
    notebook = untouched["code"]
    files = carried(notebook)
    assert "SECRET" not in json.dumps(notebook) + "".join(files.values())
    assert "private" not in files["lesson-setup.py"] and "123456" not in prose(notebook)
    assert {name for name in files if not name.startswith("page_python/")} == {
        *("lesson-setup.py", "helpers/units.py", "helpers/factors.py", "data/trips.csv")
    }
    for shown in ("- ☐ This one\n- ☐ That one", "- Distance: \\_", "A note for all.", "\n\nAnd after it."):
        assert shown in prose(notebook)


def test_a_figure_is_a_light_png_even_from_a_dark_page(untouched):
    [data] = re.findall(r"!\[.+\]\(data:image/png;base64,(.+)\)\n\nTwo dots", prose(untouched["code"]))
    picture = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")
    assert picture.width > 700 and min(picture.getpixel((2, 2))) > 240
    assert picture.convert("L").getextrema()[0] < 80


def test_run_all_passes_an_unfinished_exercise_and_an_endless_cell_twice(untouched, tmp_path):
    notebook = untouched["code"]
    *_, first, exercise, endless, _, last = map(text_of, run_all(notebook, tmp_path, times=2))
    assert f"Drawn: {first.strip()}." in prose(notebook)
    assert "TypeError" in exercise and endless == ""
    assert last == "25 [1, 3, 8] 7\n"
    assert [path.name for path in tmp_path.glob("**/*-files")] == ["code-files"]


def test_text_stays_text_and_formulas_stand_alone(untouched):
    markdown = prose(untouched["words"])
    formulas = re.findall(r"(?<!\\)(\$\$?)(.+?)\1", markdown)
    assert ["".join(latex.split()) for _, latex in formulas] == [
        r"\frac{x}{2}\in\mathbb{R}",
        r"\text{(1)}",
        r"{\color{#9651bd}{w}}={(-2)}^2",
        r"\begin{align*}a&=\operatorname*{best}_x5\%\nonumber\\"
        r"c&=\begin{matrix}1\\2\end{matrix}\tag{1}\end{align*}",
        r"\lvertx\rvert=\vert{}x\vert{}",
    ]
    html = MarkdownIt().enable("table").render(markdown)
    for expected in (
        "It costs <span>$</span>3 or <span>$</span>4, *not* <kbd>x</kbd> <code>a|b</code>",
        "&lt;b&gt;_x_ [a](b) &amp;amp; <strong>bold.</strong>then",
        '<p>1984. See <a href="#rows">below</a>, <a href="https://example.org/tiny/code.html#first">',
        '<h2><a name="rows" id="rows"></a>Rows</h2>',
        f'<td style="text-align:right"><img src="data:image/png;base64,{notebooks.PNG}"',
        "<strong>Note</strong> · Mind</p>\n<ol>\n<li>One\n<ul>\n<li>inner</li>",
    ):
        assert expected in html


def test_a_notebook_comes_back_with_its_magics_tags_and_packages(untouched, tmp_path):
    assert sources(untouched["plain"], "code") == ["%time print(1)"]
    notebook = untouched["jupyter"]
    assert sources(notebook, "markdown")[1:] == ["## A part"]
    _, install, _, *own = (cell for cell in notebook.cells if cell.cell_type == "code")
    tool = re.fullmatch(r'%pip install -q "(tiny_tool.*\.whl)"', install.source)[1]
    assert tool in carried(notebook)
    assert all(
        cell.source.endswith("".join(was["source"])) for cell, was in zip(own, FROM_JUPYTER, strict=True)
    )
    assert [cell.metadata.get("tags") for cell in own] == [["hide-input"], ["raises-exception"], None]

    # Nothing is installed into the tests' own environment.
    install.source, own[0].source = f"import sys; sys.path.append({tool!r})", ""
    *_, failing, last = map(text_of, run_all(notebook, tmp_path))
    assert "ZeroDivisionError" in failing and last == "5 tool\n"


def test_the_learners_code_goes_in_with_the_parts_of_pycore_that_it_names(page, url, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{url}code.html")
    drawing = "from pycore.drawing import Plot\nPlot('é', '</script>$&').points([1], [2])"
    page.locator("[data-cell=last] textarea").fill(drawing)
    page.locator("[data-cell=squaring] textarea").fill("def area(side:")
    page.reload()
    assert not [address for address in requests if "notebook" in address]
    notebook = download(page)
    assert sources(notebook, "code")[-1] == drawing
    assert "pycore/language/__init__.py" not in carried(notebook)
    *_, exercise, _, _, last = run_all(notebook, tmp_path)
    assert "SyntaxError" in text_of(exercise) and "image/svg+xml" in last[0].data


def test_a_failed_download_says_so_and_can_be_tried_again(page, url):
    page.goto(f"{url}prose.html")
    expect(page.get_by_role("button", name=BUTTON)).to_have_count(0)
    page.locator("a[rel=prev]").click()
    page.route("**/*notebook*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name=BUTTON).click()
    expect(page.locator(".work-message")).to_contain_text("could not be fetched")
    page.problems.clear()
    assert sources(download(page), "code") == ["%time print(1)"]


def test_it_comes_from_a_folder_a_frame_and_a_scorm_package(page, course, url, untouched, tmp_path):
    expected = untouched["code"]
    page.goto((course.site / "code.html").as_uri())
    assert download(page) == expected

    frames = [frame_for(f"{url}code.html?embed", sandbox) for sandbox in ("", 'sandbox="allow-scripts"')]
    with other_site(tmp_path, *frames) as (plain, sandboxed):
        page.goto(plain)
        assert download(page, page.frame_locator("iframe")) == expected
        page.goto(sandboxed)
        panel = page.frame_locator("iframe").locator("[data-work]")
        panel.get_by_role("button", name=BUTTON).click()
        expect(panel.get_by_role("status")).to_contain_text("Save the text below as code.ipynb")
        assert read(panel.locator("textarea").input_value()) == expected

    assert course.run("scorm", "--lesson", "code", "-o", tmp_path / "one.zip").returncode == 0
    zipfile.ZipFile(tmp_path / "one.zip").extractall(tmp_path / "package")
    with hosted(tmp_path / "package") as package:
        page.goto(f"{package}scorm.launch.html")
        assert download(page, page.frame_locator("iframe")) == expected
