"""In part one, an exercise's figure and its code are seen together."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.figures import picture
from tests.support.reader import PHONE, wait_for_fonts, watched_page
from tests.support.shipped import LESSON_SLUGS


@pytest.mark.parametrize("slug", LESSON_SLUGS[:8])
def test_the_picture_and_the_solution_share_a_phones_screen(browser, shipped_url, slug):
    with watched_page(browser, **PHONE) as page:
        page.route("**/assets/python-*", lambda route: None)  # Python takes long to start, and moves nothing
        page.goto(f"{shipped_url}{slug}.html", wait_until="domcontentloaded")
        wait_for_fonts(page)
        exercise = page.locator("[data-exercise]:has([data-judging])")
        expect(exercise.locator("figure[data-driven]")).to_have_count(1)
        solution = json.loads(exercise.locator("[data-judging]").text_content())["solution"]
        exercise.get_by_role("textbox").fill(solution)
        top, bar = picture(exercise).bounding_box(), exercise.locator("[data-cell] [data-run]").bounding_box()
        assert 0 < bar["y"] + bar["height"] - top["y"] <= PHONE["viewport"]["height"]
