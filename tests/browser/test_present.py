"""A figure, trace or quiz on a lecture's screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations
from tests.support.courses import TinyCourse
from tests.support.framing import frame_for, other_site
from tests.support.hosting import hosted
from tests.support.lecture import FILES
from tests.support.reader import wait_for_python, watched_page

LABEL_HEIGHT = "svg => svg.querySelector('text').getBoundingClientRect().height"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with hosted(TinyCourse(tmp_path_factory.mktemp("present"), FILES).build()) as url:
        yield url


@pytest.fixture(scope="module")
def hall(browser, url):
    with watched_page(browser, viewport={"width": 1920, "height": 1080}) as page:
        page.goto(f"{url}first.html")
        wait_for_python(page)
        yield page


def present(scope, name):
    scope.locator(f"#{name}").get_by_role("button", name="Present").click()
    return scope.get_by_role("dialog")


def leave(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog.present")).to_have_count(0)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_figure_fills_the_screen_with_large_labels_and_steps_both_ways(hall):
    picture = hall.locator("#stepped svg[role=img]:visible")
    usual = picture.evaluate(LABEL_HEIGHT)
    screen = present(hall, "stepped")
    hall.wait_for_function("document.fullscreenElement")
    assert picture.evaluate(LABEL_HEIGHT) > 2 * usual
    expect(screen.get_by_role("button", name="Step")).to_be_in_viewport(ratio=0.999)
    assert screen.locator("output").bounding_box()["x"] > sum(
        picture.bounding_box()[k] for k in ("x", "width")
    )
    press(hall, "PageDown", "PageDown", "PageDown", "PageUp")
    expect(screen.locator("output")).to_have_text("4")

    def place():
        box = screen.get_by_role("slider").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    x, y = place()
    press(hall, "PageUp")
    expect(screen.locator("output")).to_have_text("2")
    two_units = x - place()[0]
    hall.mouse.move(*place())
    hall.mouse.down()
    hall.mouse.move(x + 2 * two_units, y)
    hall.mouse.up()
    expect(screen.locator("output")).to_have_text("8")
    assert axe_violations(hall) == []

    hall.evaluate("document.exitFullscreen()")
    expect(hall.locator("article #stepped").get_by_role("button", name="Present")).to_be_focused()
    expect(hall.locator("#stepped output")).to_have_text("8")


@pytest.mark.parametrize("name", ["slid", "chosen", "held"])
def test_a_figure_with_no_button_steps_its_slider_choice_or_handle(hall, name):
    screen = present(hall, name)
    press(hall, "PageUp", "PageUp", "PageDown")
    expect(screen.locator("output")).to_have_text("4")
    leave(hall)


def test_a_trace_starts_at_its_first_frame(hall):
    hall.locator("#count").get_by_role("button", name="Next").click()
    screen = present(hall, "count")
    height = hall.evaluate("scrollY")
    expect(screen).to_contain_text("1 / 3")
    press(hall, "PageDown", "PageDown", "PageDown", "PageUp", "ArrowLeft")
    expect(screen).to_contain_text("1 / 3")
    press(hall, "PageDown", "PageDown")
    expect(screen).to_contain_text("3 / 3")
    leave(hall)
    expect(hall.locator("#count")).to_contain_text("2 / 3")
    assert hall.evaluate("scrollY") == height


def saved_work(page):
    (entry,) = (json.loads(text) for text in page.evaluate("Object.values(localStorage)") if "solved" in text)
    return entry


def test_a_quiz_starts_unanswered_and_a_check_of_it_counts(hall):
    quiz = hall.locator("#sum")
    screen = present(hall, "sum")
    screen.get_by_label("Three").check()
    press(hall, "PageDown")
    expect(screen.get_by_role("status")).to_contain_text("Too many.")
    press(hall, "PageDown")
    expect(screen.get_by_role("status")).to_have_text("Just so.")
    hall.emulate_media(color_scheme="dark")
    assert axe_violations(hall) == []
    press(hall, "PageUp")
    expect(screen.locator(":checked, [data-result]")).to_have_count(0)
    leave(hall)
    expect(quiz).to_have_attribute("data-result", "wrong")
    expect(quiz.get_by_label("Three")).to_be_checked()

    screen = present(hall, "sum")
    expect(screen.locator(":checked, [data-result]")).to_have_count(0)
    screen.get_by_label("Two").check()
    screen.get_by_role("button", name="Check").click()
    leave(hall)
    expect(quiz).to_have_attribute("data-result", "right")
    expect(quiz.get_by_label("Two")).to_be_checked()
    assert (saved_work(hall)["solved"], saved_work(hall)["firstRight"]) == (True, False)


def test_an_answer_that_was_shown_is_not_right_first_time(page, url):
    page.goto(f"{url}first.html")
    present(page, "sum")
    press(page, "PageDown")
    leave(page)
    expect(page.locator("#sum :checked")).to_have_count(0)
    page.get_by_label("Two").check()
    page.get_by_role("button", name="Check").click()
    assert (saved_work(page)["solved"], saved_work(page)["firstRight"]) == (True, False)


def test_a_tall_frame_that_may_not_go_full_screen_presents_where_the_reader_is(page, url, tmp_path):
    frame = frame_for(f"{url}first.html?embed", 'sandbox="allow-scripts"')
    with other_site(tmp_path, f'<script src="{url}embed.js"></script>{frame}') as (host,):
        page.goto(host)
        page.frames[1].wait_for_function("innerHeight > 2000")
        screen = present(page.frames[1], "sum")
        press(page, "PageDown")
        expect(screen.get_by_role("status")).to_contain_text("Just so.")
        expect(screen).to_be_in_viewport(ratio=0.99)
        assert not page.frames[1].evaluate("document.fullscreenElement")
        screen.get_by_role("button", name="Leave").click()
        expect(page.frames[1].locator("article #sum")).to_be_in_viewport()
