"""The controls, the pad and the links, on the gallery's figures."""

import re

import pytest
from playwright.sync_api import expect

from docs.draw_gallery import examples
from tests.support.accessibility import axe_violations
from tests.support.courses import TinyCourse, lesson
from tests.support.figures import centre, drag, expect_readouts, figure_on, picture, press, reading, settle
from tests.support.hosting import hosted
from tests.support.reader import WIDE, wait_for_python, watched_page

AWKWARD = """
from pycore.drawing import *

WORDS = '<img src=x onerror="alert(1)"> & co'

@figure(n=Slider(WORDS, 0, 4, step=1), buttons=[Button(WORDS, lambda: {"n": 1})])
def awkward(n):
    plot = Plot(Axis(WORDS, 0, 1), Axis("y", 0, 2), title=WORDS)
    plot.points(0.5, n, legend=WORDS).label(WORDS, (0.5, n))
    return Scene(plot, readouts={"share": 6 / (n - 3), "words": WORDS * (n > 0)}, status=WORDS)

@figure(n=Held(0), buttons=[Play(lambda n: {"n": n + 1}, per_second=None)])
def endless(n):
    return Scene(Plot("x", "y").points(n, 0), readouts={"steps": n})
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    sources = {**examples("figures.md"), **examples(), "awkward": AWKWARD}
    alone = [name for name, source in sources.items() if "LearnerFunction" not in source]
    body = "".join(f"::: figure {name}\n:::\n\n" for name in [*alone, "endless", "throw"])
    files = {f"figures/{name}.py": source for name, source in sources.items()}
    with hosted(
        TinyCourse(tmp_path_factory.mktemp("gallery"), {"01-all.md": lesson(body), **files}).build()
    ) as url:
        yield f"{url}all.html"


@pytest.fixture(scope="module")
def tab(browser, url):
    with watched_page(browser, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.goto(url)
        wait_for_python(page)
        yield page


def test_a_figure_shown_twice_has_two_states_and_a_link_restores_one(tab, page):
    first, second = tab.locator("#throw"), tab.locator("#throw-1")
    second.get_by_role("slider", name="speed").fill("14")
    second.get_by_role("slider", name="Aim").press("ArrowUp")
    expect_readouts(second, angle="31")
    expect_readouts(first, angle="30", range="28.63")
    second.get_by_role("link").click()
    expect(second.get_by_role("link")).to_have_text("Link copied")

    page.goto(tab.evaluate("navigator.clipboard.readText()"))
    wait_for_python(page)
    expect_readouts(page.locator("#throw-1"), angle="31", range="17.66")
    expect(page.locator("#throw-1")).to_be_in_viewport()
    expect(page.locator("#throw-1").get_by_role("slider", name="speed")).to_have_value("14")
    expect_readouts(page.locator("#throw"), angle="30")


def test_choices_toggles_and_log_sliders(tab):
    growth, ring = figure_on(tab, "growth"), figure_on(tab, "ring")
    growth.get_by_role("slider").press("End")
    expect(growth.get_by_role("slider")).to_have_attribute("aria-valuetext", "20%")
    expect(growth.locator(".figure-status")).to_contain_text("3.8 years")
    growth.get_by_role("radio", name="plain").check()
    expect(picture(growth).get_by_text("400", exact=True)).to_be_visible()
    ring.get_by_role("checkbox").uncheck()
    expect(picture(ring).locator("[fill-opacity='0.14']")).to_have_count(0)


def test_a_drag_leaves_the_contour_map_alone_and_play_replays(tab):
    bowl = figure_on(tab, "bowl")
    contours = picture(bowl).locator("g[fill-rule]").element_handle()
    drag(bowl.get_by_role("slider"), 60, -60)
    settle(bowl)
    assert reading(bowl, "loss") < 18
    for _ in range(38):
        bowl.get_by_role("button", name="Step").dispatch_event("click")
    press(bowl, "Play")
    settle(bowl)
    expect_readouts(bowl, steps="40", loss="0.07")
    assert contours.evaluate("map => map.isConnected")
    bowl.get_by_role("button", name="Play").evaluate("play => { play.click(); play.click(); }")
    expect_readouts(bowl, steps="1")


def test_the_pad_takes_strokes_from_the_pointer_and_the_keyboard(tab):
    sketch = figure_on(tab, "sketch")
    pad = sketch.get_by_role("application", name="Sketch")
    press(sketch, "Clear")
    x, y = centre(pad)
    tab.mouse.click(x + 5, y + 5)
    expect_readouts(sketch, strokes="1", cells="1")
    for key in ["Space", "ArrowUp", "ArrowUp", "ArrowUp", "Space"]:
        pad.press(key)
    expect_readouts(sketch, strokes="2", cells="3")
    drag(pad, -900, 0)
    expect_readouts(sketch, strokes="3")
    expect(pad.locator("polyline")).to_have_count(0)


def test_words_stay_text_and_what_is_off_the_plot_is_explained(tab):
    awkward = figure_on(tab, "awkward")
    expect(awkward.locator(".figure-key")).to_be_hidden()
    awkward.get_by_role("slider").fill("4")
    expect(awkward.locator(".figure-key")).to_be_visible()
    expect(awkward.locator("output[name=words]")).to_contain_text("<img")
    expect(picture(awkward).locator("text", has_text="<img")).to_have_count(4)
    expect(awkward.locator("img")).to_have_count(0)


def test_a_frame_that_raises_says_so_and_the_figure_carries_on(tab):
    awkward = figure_on(tab, "awkward")
    awkward.get_by_role("slider").fill("3")
    expect(awkward.locator(".figure-notice")).to_contain_text("could not draw")
    awkward.get_by_role("slider").fill("2")
    expect_readouts(awkward, share="−6.00")
    expect(awkward.locator(".figure-notice")).to_be_empty()
    assert "ZeroDivisionError" in tab.problems.pop()


def test_the_state_survives_a_change_of_layout(tab):
    ring = figure_on(tab, "ring")
    ring.get_by_role("slider").press("End")
    expect_readouts(ring, mistakes="28")
    tab.set_viewport_size({"width": 360, "height": 740})
    expect(ring.locator(".figure-stage")).to_have_attribute("data-drawn", "narrow")
    knob = picture(ring).locator("circle").last
    assert centre(ring.get_by_role("slider")) == pytest.approx(centre(knob), abs=1)
    expect_readouts(ring, mistakes="28")
    tab.set_viewport_size(WIDE["viewport"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_any_kind_of_control(tab, scheme):
    tab.emulate_media(color_scheme=scheme)
    assert axe_violations(tab) == []


def test_show_the_code_is_the_real_source(tab):
    coins = figure_on(tab, "coins")
    coins.get_by_text("Show the code").click()
    assert coins.locator("pre").inner_text().strip() == examples()["coins"].strip()


ARABIC = """
from pycore.drawing import *

@figure(x=Slider("س", -1, 1, start=-0.1, step=0.1, unit="م"))
def arabic(x):
    plot = Plot(Axis("س", -1, 1), Axis("ص", -1, 1)).label(f"القيمة {format_number(x, 1)}", (x, x))
    return Scene(plot, readouts={"x": x, "نص": f"عند {x:.1f}"}, status=f"الميل {format_number(x, 2)} هنا")
"""
# For each minus sign that can be seen, whether it stands just left of its first digit.
SIGNS = """(figure) => {
    const walker = document.createTreeWalker(figure.querySelector(".figure-card"), NodeFilter.SHOW_TEXT);
    const found = [];
    for (let node; (node = walker.nextNode()); ) {
        for (const { index } of node.data.matchAll(/[−-]\\d/g)) {
            const [sign, digit] = [index, index + 1].map((at) => {
                const range = new Range();
                range.setStart(node, at);
                range.setEnd(node, at + 1);
                return range.getBoundingClientRect();
            });
            if (sign.width) found.push([node.data, Math.abs(digit.left - sign.right) < 2]);
        }
    }
    return found;
}"""


def test_a_minus_sign_leads_its_number_on_a_right_to_left_page(course, page):
    files = {"01-a.md": lesson("::: figure arabic\n:::"), "figures/arabic.py": ARABIC}
    page.goto((course.write({"course.yml": "title: T\nlanguage: ar\n", **files}).build() / "a.html").as_uri())
    signs = figure_on(page, "arabic").evaluate(SIGNS)
    assert len(signs) >= 7  # ticks on two axes, a label, the status, two readouts and the slider
    assert [words for words, leads in signs if not leads] == []


def test_a_picker_follows_the_mouse_and_the_keys_and_a_text_box_keeps_its_text(tab):
    repeats = figure_on(tab, "repeats")
    tab.mouse.move(*centre(picture(repeats).get_by_text("know")))
    expect_readouts(repeats, word="know", copies="1")
    repeats.get_by_role("slider", name="Word").press("ArrowLeft")
    expect(repeats.get_by_role("slider", name="Word")).to_have_attribute("aria-valuetext", "you")

    box = repeats.get_by_role("textbox", name="Your words")
    expect(box).to_be_hidden()
    repeats.get_by_role("radio", name="Mine").check()
    box.fill("<b> 🙂 <b> да")
    expect_readouts(repeats, word="да")
    press(repeats, "Reset")
    expect_readouts(repeats, word="<b>", copies="2")
    assert "typed" not in repeats.locator(".figure-link").get_attribute("href")

    # Other code starts the figure afresh, in a worker that has never seen the text.
    press(repeats, "Change the code")
    editor = repeats.locator(".figure-editor").get_by_role("textbox")
    editor.fill(editor.input_value().replace("int(same.sum())", "10 * int(same.sum())"))
    press(repeats, "Run")
    expect_readouts(repeats, word="<b>", copies="20")
    expect(box).to_have_value("<b> 🙂 <b> да")


def test_play_at_full_speed_pauses_and_rests_while_the_page_has_no_frames(tab):
    endless = figure_on(tab, "endless")
    press(endless, "Play")
    expect(endless.locator("output")).to_have_text(re.compile(r"\d,\d{3}"))
    requests = endless.evaluate("""async () => {
      const [request, post, waiting] = [requestAnimationFrame, Worker.prototype.postMessage, []];
      await new Promise((done) => (window.requestAnimationFrame = (frame) => done(waiting.push(frame))));
      let count = 0;
      Worker.prototype.postMessage = function (...order) { count++; post.apply(this, order); };
      await new Promise((resolve) => setTimeout(resolve, 300));
      [window.requestAnimationFrame, Worker.prototype.postMessage] = [request, post];
      for (const frame of waiting) frame();
      return count;
    }""")
    assert requests < 10
    press(endless, "Pause")
    settle(endless)
    expect(endless.get_by_role("button", name="Play")).to_be_visible()
