"""The first three lessons and the pages beside them, as text."""

import pytest
from playwright.sync_api import expect

from tests.support.reader import watched_page


@pytest.mark.parametrize(
    ("slug", "figures", "words"),
    [
        ("what-is-machine-learning", 4, "it will take 15 minutes"),
        ("the-loss", 7, "is called the best fit"),
        ("gradient-descent", 4, "the last column, which is 45"),
    ],
)
def test_a_lesson_can_be_read_without_scripts(browser, shipped_url, slug, figures, words):
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto(f"{shipped_url}{slug}.html")
        expect(page.get_by_text(words)).to_be_visible()
        expect(page.locator(".formula math").first).to_be_visible()
        expect(page.locator("[data-figure] svg[role=img]:visible")).to_have_count(figures)
        for kind in ("image", "mistakes", "try", "takeaway", "misreading", "next"):
            expect(page.locator(f"[data-kind={kind}]")).to_be_visible()


def test_the_whole_trace_can_be_read_without_scripts(browser, shipped_url):
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto(shipped_url + "gradient-descent.html")
        expect(page.locator(".trace-narration strong:visible")).to_have_text(
            ["Start.", "The first gradient.", "Step 1.", "The second gradient."]
            + [f"Step {number}." for number in range(2, 6)]
        )


def test_the_primer_is_linked_where_it_is_needed_and_its_cells_run(page, shipped_url):
    page.goto(shipped_url + "gradient-descent.html")
    page.get_by_role("link", name="the @ sign").click()
    expect(page.get_by_role("heading", name="The @ sign")).to_be_in_viewport()
    cell = page.locator("[data-cell]").filter(has_text="trips @ w")
    cell.get_by_role("button", name="Run").click()
    expect(cell.locator("[data-output]")).to_contain_text("10.0 [ 3. 10. 8.]", timeout=60_000)
