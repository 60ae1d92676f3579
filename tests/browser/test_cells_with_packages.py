"""Matplotlib, pandas and scikit-learn in cells and exercises."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import sideways_overflow
from tests.support.courses import TinyCourse, block, lesson
from tests.support.distribution import packed
from tests.support.hosting import hosted
from tests.support.lessons import check_code
from tests.support.reader import PATIENCE_MS, PHONE, watched_page

SETUP = """
import numpy as np, pandas as pd
trips = pd.DataFrame({"km": np.arange(1, 5), "minutes": np.array([3, 6, 9, 50000]), "late": [0, 0, 1, 1]})
"""
CELLS = {
    "plots": """%matplotlib inline
import matplotlib.pyplot as plt
for power in (1, 2):
    plt.plot(trips.km ** power)
    plt.show()
trips.plot(x="km", y="minutes", ylabel="minutes");""",
    "table": "pd.concat([trips] * 4, axis=1)",
    "numbers": """limit = 2
print(trips.query("km > @limit").shape, (trips.minutes ** 2).max(), np.bincount(trips.late))
print(pd.Series([3e9]).astype(int)[0], trips.km.dtype)""",
    "model": """from sklearn.ensemble import RandomForestClassifier
from sklearn.cluster import KMeans
x, y = np.array([[0], [1], [8], [9]]), np.array([0, 0, 1, 1])
model = RandomForestClassifier(3, bootstrap=False, n_jobs=-1).fit(x, y)
print(model.predict(x), np.bincount(KMeans(2).fit(x).labels_))
model""",
}
EXERCISE = """
::: exercise late
```python
def late(trips): ...
```
::: cases
```python
late(trips)
late(trips.head(3))
```
:::
::: solution
```python
def late(trips): return trips[trips.late == 1]
```
:::
:::
"""


@pytest.mark.slow
def test_a_notebooks_libraries_work_as_in_jupyter(browser, tmp_path):
    packed(tmp_path / "packages", "matplotlib", "pandas", "scikit-learn")
    blocks = {"setup": SETUP} | {f"cell {name}": code for name, code in CELLS.items()}
    body = "".join(block(opening, code) for opening, code in blocks.items())
    site = TinyCourse(tmp_path, {"01-a.md": lesson(body + EXERCISE)}).build()
    with hosted(site) as url, watched_page(browser, **PHONE) as page:
        page.goto(url + "a.html")
        page.get_by_role("button", name="Run all cells").click()
        expect(page.get_by_text(re.compile("All cells have run|Stopped at"))).to_be_visible(
            timeout=3 * PATIENCE_MS
        )
        plots, table, numbers, model = (page.locator(f"#{name} [data-output]") for name in CELLS)
        expect(plots).to_have_text("")
        expect(plots.get_by_role("img")).to_have_count(3)
        expect(plots.get_by_role("img").last).to_have_attribute("alt", re.compile("minutes against km"))
        expect(table.get_by_role("table").get_by_role("row")).to_have_count(5)
        expect(numbers).to_have_text("(2, 3) 2500000000 [2 2] 3000000000 int64")
        expect(model.locator(".cell-printed")).to_have_text("[0 0 1 1] [2 2]")
        expect(model.get_by_text("RandomForestClassifier", exact=True)).to_be_visible()
        expect(model.get_by_text("please rerun this cell")).to_be_hidden()  # by the diagram's own styles
        assert not sideways_overflow(page)
        check_code(page, "late", "def late(t): return t", "wrong", "wrong number of rows")
        check_code(page, "late", "def late(t): return t.query('late > 0')", "right")
