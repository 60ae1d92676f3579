"""Back returns to a page as it was left."""

import pytest
from playwright.sync_api import expect

from tests.support.courses import TinyCourse, lesson
from tests.support.figures import expect_readouts, figure_on, press, settle, swipe
from tests.support.hosting import hosted
from tests.support.reader import PHONE, wait_for_python, watched_page

FILLER = "\n\n".join(["A line to make the page long."] * 30)
FIGURE = """
from pycore.drawing import Held, Plot, Scene, Slider, Step, figure

more = Step(lambda count: {"count": count + 1})

@figure(n=Slider("n", 0, 10, start=5, step=1), count=Held(0), buttons=[more])
def counter(n, count):
    "A point."
    plot = Plot("n", "count")
    plot.points(n, count)
    return Scene(plot, readouts={"n": n, "count": count})
"""
FIRST = f"""
::: figure counter
:::

::: cell lines
```python
print(*range(10), sep="\\n")
```
:::

::: trace walk
```python
def frames():
    for n in range(3):
        yield Frame(None, "Count.", n=n)
```
:::

::: own-data
:::

{FILLER}

[Onward](02-p2.md)

{FILLER}
"""
FILES = {
    "figures/counting.py": FIGURE,
    "01-p1.md": lesson(FIRST, "Page 1"),
    "02-p2.md": lesson("::: figure counter\n:::", "Page 2"),
    **{f"0{n}-p{n}.md": lesson("Words.", f"Page {n}") for n in range(3, 8)},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return TinyCourse(tmp_path_factory.mktemp("back"), FILES).build()


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as url:
        yield url


def shows(page, number):
    expect(page.locator("h1")).to_have_text(f"Page {number}")


def work_then_leave(page, address):
    """Returns how far down the window the link was."""
    page.goto(address)
    wait_for_python(page)
    figure = figure_on(page, "counter")
    figure.get_by_role("slider").press("ArrowRight")
    press(figure, "Step", 2)
    expect_readouts(figure, n="6", count="2")
    figure.get_by_text("Show the code").click()
    press(page.locator("[data-cell]"), "Run")
    expect(page.locator("[data-output]")).to_contain_text("9")
    press(page.locator("[data-trace]"), "Next")
    page.locator("[data-own-data] textarea").fill("x,y\n1,2\n2,4\n3,7")
    expect(page.locator("[data-own-data] svg").first).to_be_visible()
    link = page.get_by_role("link", name="Onward")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    shows(page, 2)
    return top


def is_as_left(page, top):
    shows(page, 1)
    wait_for_python(page)
    expect_readouts(page, n="6", count="2")
    expect(page.locator(".figure-extras details")).to_have_attribute("open", "")
    expect(page.locator("[data-counter]")).to_have_text("2 / 3")
    expect(page.locator("[data-output]")).to_contain_text("9")
    expect(page.locator("[data-own-data] svg").first).to_be_visible()
    assert page.get_by_role("link", name="Onward").bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_page_that_was_left_is_kept_alive_until_five_more_have_been(page, url):
    top = work_then_leave(page, f"{url}p1.html")
    wait_for_python(page)
    press(page, "Step")
    expect_readouts(page, n="5", count="1")

    page.go_back()
    is_as_left(page, top)
    expect(page.get_by_role("link", name="Onward")).to_be_focused()
    assert page.title() == "Page 1 · Tiny"
    press(page, "Step")
    expect_readouts(page, n="6", count="3")
    page.locator("[data-cell]").get_by_role("textbox").fill("6 * 7")
    press(page.locator("[data-cell]"), "Run")
    expect(page.locator("[data-output]")).to_have_text("42")

    page.locator("a[rel=next]").click()
    shows(page, 2)
    expect_readouts(page, count="1")
    page.get_by_role("slider").press("Control+k")
    expect(page.locator("dialog[open]")).to_have_count(1)
    page.keyboard.press("Escape")
    for number in range(3, 8):
        page.locator("a[rel=next]").click()
        shows(page, number)
    page.evaluate("history.go(-6)")
    shows(page, 1)
    expect(page.get_by_role("link", name="Onward")).not_to_be_focused()
    expect_readouts(page, n="6", count="3")


def test_in_a_folder_back_loads_the_page_again_and_finds_the_same_place(page, site):
    top = work_then_leave(page, (site / "p1.html").as_uri())
    page.go_back()
    is_as_left(page, top)


def test_a_scroll_that_starts_on_a_slider_leaves_it_alone(browser, url):
    with watched_page(browser, **PHONE) as page:
        page.goto(f"{url}p1.html")
        wait_for_python(page)
        figure = figure_on(page, "counter")
        slider = figure.get_by_role("slider")

        def point(share):
            slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
            box = slider.bounding_box()
            return box["x"] + share * box["width"], box["y"] + box["height"] / 2

        page.touchscreen.tap(*point(0.02))
        expect_readouts(figure, n="0")
        swipe(page, *point(0.04), 300, 0)
        expect_readouts(figure, n="10")
        start, height = point(0.3), page.evaluate("scrollY")
        swipe(page, *start, 4, -150)
        page.wait_for_function("height => scrollY > height + 50", arg=height)
        settle(figure)
        expect(slider).to_have_value("10")
        expect_readouts(figure, n="10")
