import inspect

import pytest
from playwright.sync_api import expect

import pycore
from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.reader import PHONE, WIDE, wait_for_fonts, watched_page

TABS = """
::: tabs
```python
print("loops")
```
Only for Python.

::: source pycore.gradient title="NumPy"
:::

```javascript
console.log("script");
```
:::
"""

TRACE = r"""
::: setup
```python
label = "<img src=x> **bold** `tick` $5$"
```
:::

::: trace sort
```text title="Sorting"
compare
swap
```
```python
import numpy as np

def swap(cards):
    cards[0], cards[1] = cards[1], cards[0]
    yield Frame(2, r"**Swapped**: $\frac{{{cards[0]}}}{{{parts}}}$." + " More." * 120, cards=cards, swaps=1)

def frames():
    cards, parts = [5, -2, 8], 2
    yield Frame(1, "Called {{label}}.", cards=cards, swaps=0, name=label, focus={"cards": [0, 1]})
    yield from swap(cards)
    yield Frame(None, "A third is {{1 / 3}}.", grid=np.eye(2) / 3, decimals=2)
```
:::

::: cost
- Time: $O(n^2)$
- Space: constant
:::
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    files = {"1-one.md": lesson(TRACE + TABS + TABS), "2-two.md": lesson(TABS)}
    with hosted(TinyCourse(tmp_path_factory.mktemp("code"), files).build()) as address:
        yield address


def test_a_trace_steps_both_ways_and_marks_what_changed(page, url):
    page.goto(url + "one.html")
    trace = page.locator("[data-trace]")
    frame, counter = trace.locator(".trace-frame:visible"), trace.locator("[data-counter]")
    back, forward = (trace.get_by_role("button", name=name) for name in ("Back", "Next"))
    expect(back).to_be_disabled()
    expect(frame.locator("[aria-current]")).to_have_text("compare")
    expect(frame.locator(".focused")).to_have_text(["5 (in focus)", "−2 (in focus)"])
    expect(frame.locator("mark")).to_have_count(0)

    forward.click()
    expect(counter).to_have_text("2 / 3")
    expect(frame.locator("[aria-current]")).to_have_text("swap")
    expect(frame.locator("mark")).to_have_text(["−2", "5", "1"])
    expect(frame.locator("[data-variable=swaps] small")).to_have_text("was 0")
    expect(frame.locator("mfrac")).to_have_text("−22")
    expect(trace.locator("[aria-live]")).to_contain_text("Swapped")

    page.keyboard.press("ArrowRight")
    expect(frame.locator("[data-array=grid] mark")).to_have_text(["0.33", "0.00", "0.00", "0.33"])
    expect(frame.locator("[data-array=cards] td")).to_have_text(["−2", "5", "8"])
    expect(frame).to_contain_text("A third is 0.33.")
    expect(forward).to_be_disabled()
    for key, shown in [("ArrowRight", 3), ("ArrowLeft", 2), ("Home", 1), ("ArrowLeft", 1), ("End", 3)]:
        page.keyboard.press(key)
        expect(counter).to_have_text(f"{shown} / 3")
    back.click()
    expect(counter).to_have_text("2 / 3")


def test_computed_values_stay_text(page, url):
    page.goto(url + "one.html")
    frame = page.locator(".trace-frame:visible")
    expect(frame.locator(".trace-narration")).to_have_text("Called <img src=x> **bold** `tick` $5$.")
    expect(frame.locator("[data-variable=name] dd")).to_have_text("<img src=x> **bold** `tick` $5$")


@pytest.mark.parametrize("device", [WIDE, PHONE], ids=["wide", "phone"])
def test_a_trace_keeps_its_size(browser, url, device):
    with watched_page(browser, **device) as page:
        page.goto(url + "one.html")
        wait_for_fonts(page)
        trace = page.locator("[data-trace]")
        height = trace.bounding_box()["height"]
        for _ in range(2):
            trace.get_by_role("button", name="Next").click()
            assert trace.bounding_box()["height"] == pytest.approx(height)
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


@pytest.mark.parametrize(("scripts", "media"), [(False, "screen"), (True, "print")])
def test_every_frame_and_tab_shows_without_scripts_and_in_print(browser, url, scripts, media):
    with watched_page(browser, java_script_enabled=scripts) as page:
        page.emulate_media(media=media)
        page.goto(url + "one.html")
        expect(page.locator(".trace-number:visible")).to_have_text([f"Frame {n} of 3" for n in (1, 2, 3)])
        expect(page.locator(".trace-narration:visible")).to_have_count(3)
        expect(page.locator(".tabs-label:visible")).to_have_text(["Python", "NumPy", "JavaScript"] * 2)
        expect(page.locator(":is([data-trace], [data-tabs]) button:visible")).to_have_count(0)


def test_the_chosen_tab_is_shared_and_remembered(page, url):
    page.goto(url + "one.html")
    expect(page.get_by_role("tabpanel")).to_contain_text(["Only for Python."] * 2)
    page.get_by_role("tab", name="NumPy").last.click()
    expect(page.get_by_role("tabpanel")).to_have_text([f"NumPy {inspect.getsource(pycore.gradient)}"] * 2)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tab", name="JavaScript").last).to_be_focused()
    page.goto(url + "two.html")
    expect(page.get_by_role("tab", selected=True)).to_have_text("JavaScript")
    expect(page.get_by_role("tabpanel")).to_contain_text("console.log")


def test_tabs_work_with_storage_blocked(page, url):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})")
    page.goto(url + "two.html")
    page.get_by_role("tab", name="JavaScript").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("console.log")


def test_cost_badges_pair_a_label_with_its_value(page, url):
    page.goto(url + "one.html")
    expect(page.locator(".cost dt")).to_have_text(["Time", "Space"])
    expect(page.locator(".cost dd msup")).to_have_text("n2")
