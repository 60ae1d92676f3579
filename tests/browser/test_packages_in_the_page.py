"""Which packages a page fetches, and that the large ones work there."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, cell, lesson
from tests.support.distribution import SETTING, small_distribution
from tests.support.figures import expect_readouts, figure_on
from tests.support.hosting import hosted
from tests.support.lessons import check_code
from tests.support.reader import PHONE, wait_for_python, watched_page

FIGURE = """
{imports}
from pycore.drawing import Axis, Plot, Scene, Slider, figure

@figure(n=Slider("n", 0, 9, start=0, step=1))
def {name}(n):
    return Scene(Plot(Axis("x", 0, 1), Axis("y", 0, 1)), readouts={{"answer": str({answer})}})
"""
WITHHELD = """
::: exercise half
```python
def half(n): ...
```
::: cases
```python
half(3)
half(4)
```
:::
::: mistake
Odd numbers have halves too.
```python
import halver
def half(n): raise halver.OddError("SECRET")
```
:::
::: solution withheld
```python
def half(n): return n / 2
```
:::
:::
"""


def run(page, code=None):
    if code:
        page.locator("[data-cell]").get_by_role("textbox").fill(code)
    page.get_by_role("button", name="Run", exact=True).click()
    return page.locator("[data-output]")


def packages_fetched(page):
    names = set()
    page.on("request", lambda request: names.update(re.findall(r"/python-package-([a-z]+)[.-]", request.url)))
    return names


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    mirror = small_distribution(
        folder / "mirror",
        base=("NAME = 'added'", []),
        doubler=(
            "import base, statistics\ndef double(n): return 2 * statistics.mode([n])",
            ["base", "numpy"],
        ),
        halver=("def halve(n): return n / 2\nclass OddError(Exception): ...", []),
        unused=("", []),
    )
    files = {
        "01-plain.md": lesson("::: figure plain\n:::\n"),
        "02-packaged.md": lesson("::: figure packaged\n:::\n"),
        "03-cell.md": lesson(cell("from helpers import halve\nhalve(9)")),
        "04-withheld.md": lesson(WITHHELD),
        "helpers.py": "from halver import halve",
        "figures/plain.py": FIGURE.format(name="plain", imports="", answer="n"),
        "figures/packaged.py": FIGURE.format(
            name="packaged", imports="import doubler", answer="doubler.double(n)"
        ),
    }
    course = TinyCourse(folder, files)
    result = course.run("build", "-o", course.site, env={SETTING: str(mirror)})
    assert result.returncode == 0, result.stderr
    with hosted(course.site) as url:
        yield url


def test_a_figure_fetches_the_packages_that_it_imports_and_another_page_does_not(page, url):
    fetched = packages_fetched(page)
    page.goto(f"{url}plain.html")
    wait_for_python(page)
    assert fetched == set()
    page.locator("a[rel=next]").click()
    figure_on(page, "packaged").get_by_role("slider").press("ArrowRight")
    expect_readouts(figure_on(page, "packaged"), answer="2")
    assert fetched == {"base", "doubler"}


@pytest.mark.slow
def test_a_cell_fetches_a_package_when_the_learner_imports_it(browser, url):
    with watched_page(browser, **PHONE) as page:
        fetched, held = packages_fetched(page), []
        page.goto(f"{url}cell.html")
        expect(run(page)).to_have_text("4.5")
        assert fetched == {"halver"}

        page.route("**/python-package-doubler.*", lambda route: held.append(route), times=1)
        output = run(page, "import math, doubler as d\nd.double(21)")
        expect(page.get_by_role("progressbar", name="Fetching doubler")).to_be_visible()
        assert (axe_violations(page), sideways_overflow(page)) == ([], 0)
        held[0].abort()
        expect(output).to_contain_text("connection")
        expect(page.get_by_role("progressbar")).to_be_hidden()
        expect(run(page)).to_have_text("42")

        expect(run(page, "import unused")).to_contain_text("numpy, pycore, doubler, halver.")
        page.problems.clear()


def test_completion_fetches_no_package_and_withheld_answers_fetch_theirs(page, url):
    fetched = packages_fetched(page)
    page.goto(f"{url}withheld.html")
    answers = json.loads(page.locator("[data-judging]").text_content())["answers"]
    assert b"SECRET" not in base64.b64decode(answers.splitlines()[-1])
    check_code(page, "half", "def half(n): return n * 0.5", "right")
    assert fetched == {"halver"}

    page.get_by_role("textbox").first.fill("import doubler\n")
    page.keyboard.type("pri")
    expect(page.get_by_role("option", name="print")).to_be_visible()
    assert fetched == {"halver"}


PLOT = """import io, pandas as pd
table = pd.DataFrame({"km": [1, 2]}, index=pd.date_range("2030-07-01", periods=2, tz="Europe/Paris"))
table.plot(title="$x^2$").figure.savefig(picture := io.BytesIO(), format="pdf")
print(picture.getvalue()[:4], table.index[0].isoformat(), len(pd.DataFrame.mean.__doc__) > 200)"""


@pytest.mark.slow
def test_a_dataframe_plots_from_a_folder_with_no_setting_and_no_import_of_matplotlib(
    distribution, course, page
):
    site = course.write({"01-one.md": lesson(cell(PLOT))}).build()
    assert "DejaVu" in (site / "licences/matplotlib.txt").read_text("utf-8")
    page.goto((site / "one.html").as_uri())
    expect(run(page)).to_contain_text("b'%PDF' 2030-07-01T00:00:00+02:00 True", timeout=90_000)
