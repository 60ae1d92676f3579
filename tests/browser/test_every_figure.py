"""What must hold for every figure in the course, whichever they are."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pycore.drawing import Axis, Plot, Scene
from pycore.drawing.standalone import shortened
from tests.support.accessibility import sideways_overflow
from tests.support.reader import PHONE, WIDE, wait_for_python, watched_page

PICTURES = """html => {
    const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
    return [...document.querySelectorAll("figure[data-figure]")].map(({ id }) => {
        const { drawn } = document.getElementById(id).querySelector(".figure-stage").dataset;
        const shown = `[data-layout=${drawn}], .figure-status, output`;
        const parts = page.getElementById(id).querySelectorAll(shown);
        return [id, ...[...parts].map((part) => part.innerHTML)];
    });
}"""

UNREADABLE = """() => [...document.querySelectorAll(".figure-stage > svg")].flatMap((svg) => {
    const stage = svg.getBoundingClientRect();
    if (!stage.width) return [];
    const size = svg.getAttribute("font-size") * stage.width / svg.viewBox.baseVal.width;
    const texts = [...svg.querySelectorAll("text")].map((t) => [t.textContent, t.getBoundingClientRect()]);
    const problems = size < 12 ? [`text is ${size} px`] : [];
    for (const [index, [words, box]] of texts.entries()) {
        if (box.left < stage.left - 3 || box.right > stage.right + 3) problems.push(`"${words}" sticks out`);
        for (const [others, other] of texts.slice(0, index)) {
            const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
            const apart = Math.abs(box.top - other.top);
            if (across > 1 && apart < 0.85 * size) problems.push(`"${words}" overlaps "${others}"`);
        }
    }
    return problems.map((problem) => `${svg.closest("figure").id}: ${problem}`);
})"""


def test_a_stored_picture_has_the_shapes_of_the_live_one(page):
    chance = np.random.default_rng(0)
    plot = Plot(Axis("x", -1, 1), Axis("y", -1, 1))
    plot.regions(lambda x, y: np.column_stack([x * y, np.sin(9 * x), y])).arrow((0, 0), (1, 1))
    for scale in (0.003, 0.1, 3):
        xs, ys = chance.normal(0, scale, (2, 60)).cumsum(axis=1)
        plot.path(xs, ys, dots=True).bars(xs[:5], ys[:5])
    live = Scene(plot).to_svg()
    assert len(shortened(live)) < 0.9 * len(live)

    def shapes(svg):
        """As the browser reads them, in absolute numbers."""
        page.set_content(svg)
        data = page.locator("path").evaluate_all("all => all.map((path) => getComputedStyle(path).d).join()")
        return re.findall(r"[A-Z]", data), [
            float(number) for number in re.findall(r"(?<= )-?\d[\d.e-]*", data)
        ]

    (commands, numbers), (stored_commands, stored_numbers) = shapes(live), shapes(shortened(live))
    assert len(numbers) > 1000 and stored_commands == commands
    assert stored_numbers == pytest.approx(numbers, abs=0.02)


@pytest.mark.slow
def test_every_first_picture_equals_its_live_picture(page, shipped_url, shipped_site):
    page.goto(shipped_url)
    lessons = [path for path in sorted(shipped_site.glob("*.html")) if "data-figure=" in path.read_text()]
    assert lessons
    for path in lessons:
        page.goto(shipped_url + path.name)
        wait_for_python(page)
        expect(page.locator("figure[data-figure]:not([data-settled=true])")).to_have_count(0)
        live = [[*map(shortened, figure)] for figure in page.evaluate(PICTURES, "")]
        assert live == page.evaluate(PICTURES, path.read_text())


@pytest.mark.parametrize("screen", [WIDE, PHONE], ids=["wide", "phone"])
def test_with_no_scripts_every_figure_can_be_read_and_no_page_scrolls_sideways_or_needs_a_font_file(
    browser, shipped_url, shipped_site, screen
):
    """A sandboxed frame is refused font files, so every character of the course must be inlined."""
    problems, fonts = [], []
    with watched_page(browser, **screen, java_script_enabled=False) as page:
        page.on("request", lambda request: request.url.endswith(".woff2") and fonts.append(request.url))
        for path in sorted(shipped_site.glob("*.html")):
            page.goto(shipped_url + path.name)
            figures = page.locator("figure[data-figure]")
            expect(figures.get_by_role("img")).to_have_count(figures.count())
            expect(figures.get_by_role("button")).to_have_count(0)
            problems += page.evaluate(UNREADABLE)
            assert sideways_overflow(page) <= 0 and not fonts, path.name
    assert not problems


TOO_TALL = """() => [...document.querySelectorAll(".figure-card, .trace-card")].flatMap((card) => {
    const first = card.querySelector(".trace-state, .figure-stage").getBoundingClientRect();
    const height = card.getBoundingClientRect().bottom - first.top;
    return height > innerHeight - 20 ? `${card.closest("figure").id} needs ${height} px` : [];
})"""


def test_on_a_phone_each_figure_and_trace_is_on_screen_with_its_controls(browser, shipped_url, shipped_site):
    with watched_page(browser, **PHONE) as page:
        # The layout with scripts on, at none of their cost.
        page.route("**/assets/*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
        for path in sorted(shipped_site.glob("*.html")):
            page.goto(shipped_url + path.name)
            page.evaluate("document.fonts.ready")
            assert page.evaluate(TOO_TALL) == []
            for trace in page.locator("[data-trace]").all():
                below = trace.locator(".trace-narration").first.bounding_box()["y"]
                assert 0 < trace.get_by_role("button", name="Next").bounding_box()["y"] - below < 400
