"""The page around a lesson, and the ways a course can change it."""

import pytest
from playwright.sync_api import expect

from builder.blocks.callout import KINDS
from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, lesson
from tests.support.reader import PHONE, wait_for_fonts, watched_page

CALLOUTS = "".join(f"::: callout {kind} A *title*\nText with a [link](#first).\n:::\n\n" for kind in KINDS)
BODY = f"""
## First

**too high**{{.high}} and $\\high{{x}} + `{{python}} -3`$, → η ŷ ≈ `{{python}} -3`.

{CALLOUTS}
## Second

::: reveal Show *why*
Because.
:::

```python
print("{"a long line " * 12}")
```

$$ {" + ".join("x" * 40)} $$

In a sentence, ${" + ".join("x" * 20)}$.

| {" | ".join(["Heading"] * 12)} |
|{"---|" * 12}
| {" | ".join("1" * 12)} |

https://example.org/{"long" * 30}
"""
FILES = {
    "course.yml": "title: Tiny <b>\ntagline: Small.\nauthor: A & B\nlicence: CC0\n",
    "index.md": "Welcome.",
    "01-one.md": lesson("Text.", "One", summary="The first.", picture="dot.svg"),
    "02-two.md": lesson(BODY, "Two", tagline="A <line>.", summary='Say "two".', tags="[a, b]", part="On <b>"),
    "03-three.md": lesson("Text.", "Donaudampfschifffahrtsgesellschaftskapitän"),
    "primer.md": lesson("Text.", "Primer", unlisted="true"),
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return TinyCourse(tmp_path_factory.mktemp("appearance"), FILES).build()


def visit(page, site, slug):
    page.goto((site / f"{slug}.html").as_uri())


def test_a_lesson_has_its_head_contents_and_neighbours(page, site):
    visit(page, site, "two")
    expect(page.locator(".opening")).to_have_text("Lesson 2 of 3 1 min Two A <line>.")
    expect(page.locator("meta[name=description]")).to_have_attribute("content", 'Say "two".')
    expect(page.get_by_role("list", name="Topics").locator("li")).to_have_text(["a", "b"])
    expect(page.get_by_role("navigation", name="Contents").get_by_role("link")).to_have_text(
        ["First", "Second"]
    )
    expect(page.locator("a[rel=prev]")).to_have_attribute("href", "one.html")
    expect(page.locator("a[rel=next]")).to_have_attribute("href", "three.html")
    expect(page.get_by_role("contentinfo")).to_contain_text("Tiny <b> By A & B CC0")
    expect(page.get_by_text("Because.")).to_be_hidden()
    page.get_by_text("Show why").click()
    expect(page.get_by_text("Because.")).to_be_visible()


def test_the_series_page_has_a_card_for_each_lesson_and_links_the_rest(page, site):
    visit(page, site, "index")
    expect(page.get_by_text("Welcome.")).to_be_visible()
    expect(page.locator(".card")).to_have_count(3)
    expect(page.locator(".card").first).to_contain_text("The first.")
    expect(page.locator(".card img")).to_have_js_property("naturalWidth", 8)
    expect(page.get_by_role("link", name="Primer")).to_have_attribute("href", "primer.html")
    page.locator(".card").nth(1).click()
    expect(page.locator("h1")).to_have_text("Two")


def test_a_part_runs_from_the_lesson_that_opens_it(page, site):
    visit(page, site, "index")
    expect(page.locator("h2:has(+ .cards)")).to_have_text(["Lessons", "On <b>"])
    expect(page.locator(".part-title")).to_have_text(["On <b>"])
    expect(page.locator(".part-title + .cards .card")).to_contain_text(["Lesson 2", "Lesson 3"])


def test_the_first_tab_stop_skips_to_the_lesson(page, site):
    visit(page, site, "two")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the text")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_be_focused()


def test_a_meaning_has_one_colour_in_prose_and_in_formulas(page, site):
    visit(page, site, "two")
    colours = page.locator("strong.high, math .high, h1").evaluate_all(
        "all => all.map((each) => getComputedStyle(each).color)"
    )
    assert colours[0] != colours[1] == colours[2]


def test_signs_and_greek_are_set_in_the_sites_own_fonts(page, site):
    visit(page, site, "two")
    wait_for_fonts(page)
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": "article > p"})
    fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert fonts and all(font["isCustomFont"] for font in fonts), fonts


def test_long_words_code_formulas_and_tables_stay_inside_a_phone(browser, site):
    with watched_page(browser, **PHONE) as page:
        for slug in ("index", "two", "three"):
            visit(page, site, slug)
            assert sideways_overflow(page) <= 0, slug
        visit(page, site, "two")
        assert axe_violations(page) == []


def test_a_handout_has_the_lesson_in_dark_ink_and_nothing_to_press(page, site):
    visit(page, site, "two")
    ink = page.locator("h1").evaluate("title => getComputedStyle(title).color")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("h1")).to_have_css("color", ink)
    expect(page.locator(":is(nav, button, summary, .masthead):visible")).to_have_count(0)
    assert page.locator("pre").evaluate("code => code.scrollWidth <= code.clientWidth")


@pytest.mark.parametrize("accent", ['"#ff0"', "Navy", "black"])
def test_any_accent_can_be_read_in_light_and_dark(page, course, accent):
    site = course.write({**FILES, "course.yml": f"title: Tiny\naccent: {accent}\n"}).build()
    visit(page, site, "two")
    # axe cannot judge text on a gradient, so give the sky its darkest colour throughout.
    page.add_style_tag(content=".opening {background: var(--sky)}")
    assert page.evaluate("getComputedStyle(document.body).getPropertyValue('--accent')") != "#1b5f68"
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe_violations(page, only="color-contrast") == []


def test_a_course_can_replace_words_a_part_and_a_block_and_add_css(page, course):
    files = {
        "course.yml": 'title: Tiny\naccent: "#0b6e4f"\ncss: mine.css\n',
        "mine.css": "h1 {color: var(--accent)}",
        "words.yml": "callout_try: À vous\n",
        "templates/parts/footer.html": "<footer>Our school</footer>",
        "templates/lesson.html": '{% extends "foghill/lesson.html" %}{% block contents %}None{% endblock %}',
    }
    visit(page, course.write({**FILES, **files}).build(), "two")
    expect(page.locator("h1")).to_have_css("color", "rgb(11, 110, 79)")
    expect(page.locator(".callout[data-kind=try] .label")).to_have_text("À vous")
    expect(page.locator("footer")).to_have_text("Our school")
    expect(page.locator(".contents")).to_have_count(0)


def test_a_right_to_left_course_is_mirrored_but_its_code_and_maths_are_not(page, course):
    visit(page, course.write({**FILES, "course.yml": "title: دورة\nlanguage: ar\n"}).build(), "two")
    left_of = {name: page.locator(name).bounding_box()["x"] for name in ("article", "[data-contents]")}
    assert left_of["[data-contents]"] > left_of["article"]
    assert page.locator("a[rel=next]").bounding_box()["x"] < page.locator("a[rel=prev]").bounding_box()["x"]
    for name in ("pre", "math"):
        expect(page.locator(name).first).to_have_css("direction", "ltr")
    expect(page.locator(".label").first).to_have_css("letter-spacing", "normal")
    page.set_viewport_size(PHONE["viewport"])
    assert sideways_overflow(page) <= 0


def test_no_text_moves_as_the_fonts_arrive(page, site):
    visit(page, site, "index")
    page.wait_for_function("document.querySelector('[data-later-fonts]').sheet")
    shifts = page.evaluate("""async () => {
        await document.fonts.ready;
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        return observer.takeRecords().map((shift) => shift.value);
    }""")
    assert sum(shifts) < 0.001
