"""The scratch cell, and the editor's completions and help."""

import pytest
from playwright.sync_api import expect

from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.reader import PHONE, watched_page

SETUP = "::: setup\n```python\nimport numpy as np\nkm = np.array([1, 3])\nIMPORT\n```\n:::\n"
CELL = "::: cell\n```python\nminutes = 3 * km\nprint(minutes)\n```\n:::\n"
FIGURE = """
from pycore.drawing import Plot, figure

@figure()
def dot():
    plot = Plot("x", "y")
    plot.points([1, 2], [1, 2])
    return plot
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    files = {
        "01-cell.md": lesson(SETUP.replace("IMPORT", "") + CELL),
        "02-figure.md": lesson(SETUP.replace("IMPORT", "import yaml") + "::: figure dot\n:::"),
        "03-prose.md": lesson("Text."),
        "figures/dot.py": FIGURE,
    }
    with hosted(TinyCourse(tmp_path_factory.mktemp("scratch"), files).build()) as url:
        yield url


def try_out(page, code):
    page.get_by_role("button", name="Scratch").click()
    scratch = page.locator("[data-scratch]")
    scratch.get_by_role("textbox").fill(code)
    scratch.get_by_role("button", name="Run", exact=True).click()
    return scratch


def test_the_scratch_cell_sees_the_lessons_names_changes_none_and_is_saved(page, url):
    page.goto(f"{url}cell.html")
    scratch = try_out(page, "km[0] = 100\nprint(minutes.sum())")
    expect(scratch.locator("[data-output]")).to_have_text("12")
    scratch.get_by_role("button", name="Close").click()
    cell = page.locator("article [data-cell]")
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(cell.locator("[data-output]")).to_have_text("[3 9]")

    page.reload()
    page.get_by_role("button", name="Scratch").click()
    expect(scratch.get_by_role("textbox")).to_have_value("km[0] = 100\nprint(minutes.sum())")
    expect(scratch.locator("[data-output]")).to_be_empty()
    scratch.get_by_role("button", name="Close").click()

    page.locator("a[rel=next]").click()
    expect(page.locator("[data-figure]")).to_be_visible()
    expect(try_out(page, "km.sum()").locator("[data-output]")).to_have_text("4")
    page.goto(f"{url}prose.html")
    assert page.locator("[data-scratch]").count() == 0


def test_the_editor_completes_a_name_and_explains_a_call(page, url):
    page.goto(f"{url}cell.html")
    cell = page.locator("article [data-cell]")
    expect(cell.locator(".cell-assist")).to_be_attached()
    field = cell.get_by_role("textbox")
    field.fill("")
    field.press_sequentially("np.linsp")
    expect(cell.get_by_role("option")).to_have_text(["linspace"])
    field.press("Tab")
    field.press("(")
    expect(cell.locator(".cell-assist")).to_contain_text("np.linspace(start, stop, num=50")
    expect(cell.locator(".cell-assist")).to_contain_text("Return evenly spaced numbers")
    field.press("k")
    expect(cell.get_by_role("option").first).to_have_text("km")
    field.press("Enter")
    assert field.input_value().startswith("np.linspace(k\n")


def test_closing_it_stops_its_code_so_that_the_cells_can_run(page, url):
    page.goto(f"{url}cell.html")
    scratch = try_out(page, "input('Well?')")
    expect(scratch.get_by_label("Well?")).to_be_visible()
    scratch.get_by_role("button", name="Close").click()
    cell = page.locator("article [data-cell]")
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(cell.locator("[data-output]")).to_have_text("[3 9]")


@pytest.mark.parametrize("state", ["loading", "failed"])
def test_no_notice_about_python_meets_its_button_on_a_phone(browser, url, state):
    with watched_page(browser, **PHONE) as page:
        page.goto(f"{url}cell.html")
        page.evaluate("state => document.documentElement.dataset.python = state", state)
        notice = page.locator(f".python-{state}")
        expect(notice).to_be_visible()
        above, button = notice.bounding_box(), page.get_by_role("button", name="Scratch").bounding_box()
        assert above["y"] + above["height"] <= button["y"]


def test_the_keys_of_the_editor_in_use_are_in_reach_on_a_phone(browser, url):
    def covered(root):
        return root.locator(".cell-keys > button").evaluate_all("""keys => keys.filter(key => {
            const { x, y, width, height } = key.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) !== key;
        }).map(key => key.textContent)""")

    with watched_page(browser, **{**PHONE, "viewport": {"width": 360, "height": 360}}) as page:
        page.goto(f"{url}cell.html")
        cell, scratch = page.locator("article [data-cell]"), page.locator("[data-scratch]")
        for control in ("Scratch", "Close"):
            cell.get_by_role("textbox").focus()
            cell.locator(".cell-keys").evaluate(
                "row => row.scrollIntoView({block: 'end', behavior: 'instant'})"
            )
            assert covered(cell) == []
            cell.get_by_role("textbox").blur()
            scratch.get_by_role("button", name=control).tap()
            if control == "Scratch":
                scratch.get_by_role("textbox").fill("x = 1\n" * 30)
                scratch.locator(".scratch-panel").evaluate("panel => panel.scrollTo(0, 0)")
                assert covered(scratch) == []
