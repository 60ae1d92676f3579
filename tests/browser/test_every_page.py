"""What must hold on every page of the shipped course."""

import pytest
from playwright.sync_api import expect

from builder.read.course import lesson_file
from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import ROOT
from tests.support.reader import PATIENCE_MS, PHONE, watched_page

PAGES = sorted({"index", *(lesson_file(path.name).slug for path in (ROOT / "content").glob("*.md"))})


@pytest.fixture(scope="module")
def reader(browser):
    with watched_page(browser, reduced_motion="reduce") as page:
        yield page


@pytest.mark.parametrize("slug", PAGES)
@pytest.mark.slow
def test_axe_finds_nothing_wide_in_light_or_narrow_in_dark(reader, shipped_url, slug):
    reader.emulate_media(color_scheme="light")
    reader.set_viewport_size({"width": 1280, "height": 900})
    reader.goto(f"{shipped_url}{slug}.html")
    expect(reader.locator("html")).not_to_have_attribute("data-python", "loading", timeout=PATIENCE_MS)
    assert axe_violations(reader) == []
    assert sideways_overflow(reader) <= 0

    reader.emulate_media(color_scheme="dark")
    reader.set_viewport_size(PHONE["viewport"])
    expect(reader.locator(".figure-stage[data-drawn=wide]")).to_have_count(0)
    assert axe_violations(reader) == []
    assert sideways_overflow(reader) <= 0
