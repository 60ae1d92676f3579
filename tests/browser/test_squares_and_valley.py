"""The two figures at the heart of lessons 2 and 3, in the built course."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.figures import (
    centre,
    drag,
    expect_readouts,
    figure_on,
    picture,
    press,
    reading,
    settle,
    swipe,
)
from tests.support.reader import PHONE, wait_for_python, watched_page


@pytest.fixture(scope="module")
def tab(browser, shipped_url):
    with watched_page(browser) as page:
        yield page


def reset_figure(tab, url, name):
    if not tab.url.startswith(url):
        tab.goto(url)
        wait_for_python(tab)
    figure = figure_on(tab, name)
    press(figure, "Reset")
    settle(figure)
    return figure


@pytest.fixture
def squares(tab, shipped_url):
    return reset_figure(tab, f"{shipped_url}the-loss.html", "squares")


@pytest.fixture
def valley(tab, shipped_url):
    return reset_figure(tab, f"{shipped_url}gradient-descent.html", "valley")


def grip(figure, name):
    return figure.get_by_role("slider", name=name)


def square_boxes(squares):
    return [picture(squares).locator(f"[data-link=error-{n}][fill-opacity]").bounding_box() for n in range(8)]


def losses_shown(squares):
    return squares.evaluate_handle("""figure => {
        const losses = new Set();
        figure.addEventListener("figure-drawn", () => losses.add(figure.querySelector("output").value));
        return losses;
    }""")


def test_the_line_starts_as_a_poor_fit(squares):
    expect_readouts(squares, loss="17.81", slope="−0.10", intercept="4.00", best="2.03")
    expect(squares.locator("dt").first).to_contain_text("average")


def test_dragging_the_line_changes_only_its_intercept(squares):
    before = centre(grip(squares, "The line"))
    drag(grip(squares, "The line"), 30, -50)
    settle(squares)
    assert reading(squares, "slope") == -0.1
    assert reading(squares, "intercept") > 5
    assert reading(squares, "loss") < 17.81
    assert centre(grip(squares, "The line")) == pytest.approx((before[0], before[1] - 50), abs=1)


@pytest.mark.parametrize(("moved", "still", "sign"), [("Left", "Right", -1), ("Right", "Left", 1)])
def test_each_handle_tilts_the_line_about_the_other(squares, moved, still, sign):
    pivot = centre(grip(squares, still))
    drag(grip(squares, moved), 0, -80)
    settle(squares)
    assert sign * (reading(squares, "slope") + 0.1) > 0.3
    assert centre(grip(squares, still)) == pytest.approx(pivot, abs=0.5)


def test_arrow_keys_make_small_moves_and_larger_ones_with_shift(squares):
    grip(squares, "The line").press("ArrowUp")
    expect_readouts(squares, intercept="4.05")
    grip(squares, "The line").press("Shift+ArrowDown")
    expect_readouts(squares, intercept="3.55")
    grip(squares, "Right").press("ArrowUp")
    expect_readouts(squares, slope="−0.09")
    grip(squares, "Right").press("Shift+ArrowUp")
    expect_readouts(squares, slope="0.01")
    expect(grip(squares, "Right")).to_have_attribute("aria-valuetext", "slope 0.01")
    expect(squares.locator(".figure-announcer")).to_contain_text("slope 0.01")


def test_a_handle_moves_without_dragging_by_two_clicks(squares):
    x, y = centre(grip(squares, "Right"))
    squares.page.mouse.click(x, y)
    squares.page.mouse.click(x, y - 120)
    settle(squares)
    assert centre(grip(squares, "Right")) == pytest.approx((x, y - 120), abs=1)


def test_best_fit_glides_to_the_optimum_and_the_squares_shrink(squares):
    before = square_boxes(squares)
    seen = losses_shown(squares)
    press(squares, "Best fit")
    settle(squares)
    expect_readouts(squares, loss="2.03", slope="1.21", intercept="0.74")
    assert seen.evaluate("losses => losses.size") > 2
    areas = [sum((box["width"] - 1.4) ** 2 for box in boxes) for boxes in (before, square_boxes(squares))]
    assert areas[0] / areas[1] == pytest.approx(17.81 / 2.03, rel=0.25)


def test_the_squares_are_square_and_sorted_to_each_side_by_sign(squares):
    boxes, stage = square_boxes(squares), picture(squares).bounding_box()
    assert all(box["width"] == pytest.approx(box["height"], abs=0.3) for box in boxes)
    assert [box["x"] > stage["x"] + stage["width"] / 2 - 3 for box in boxes] == [True] * 2 + [False] * 6


def test_the_strip_zooms_out_rather_than_overflow_and_nothing_else_moves(squares):
    buttons, size = centre(squares.get_by_role("button", name="Reset")), squares.bounding_box()["height"]
    grip(squares, "The line").press("End")
    expect(picture(squares)).to_contain_text("zoomed out")
    stage = picture(squares).bounding_box()
    assert all(box["x"] + box["width"] <= stage["x"] + stage["width"] for box in square_boxes(squares))
    assert centre(squares.get_by_role("button", name="Reset")) == buttons
    assert squares.bounding_box()["height"] == size


def test_pointing_at_a_segment_lights_its_square(squares):
    squares.page.mouse.move(*centre(picture(squares).locator("[data-reach][data-link=error-5]")))
    expect(picture(squares).locator(".lit[fill-opacity]")).to_have_attribute("data-link", "error-5")
    squares.page.mouse.move(0, 0)
    expect(squares.locator(".lit")).to_have_count(0)


def test_stepping_halves_the_distance_to_the_bottom(valley):
    expect_readouts(valley, w="0.00", loss="45.00", gradient="−30.00")
    for words in ("start", "first step", "minimum"):
        expect(picture(valley).get_by_text(words, exact=True)).to_be_visible()
    for w, loss, gradient in [
        ("1.50", "11.25", "−15.00"),
        ("2.25", "2.81", "−7.50"),
        ("2.63", "0.70", "−3.75"),
        ("2.81", "0.18", "−1.88"),
        ("2.91", "0.04", "−0.94"),
    ]:
        press(valley, "Step")
        expect_readouts(valley, w=w, loss=loss, gradient=gradient)


def test_one_step_from_a_dragged_start(valley):
    for _ in range(8):
        grip(valley, "Current w").press("Shift+ArrowRight")
    expect_readouts(valley, w="4.00", loss="5.00", gradient="10.00")
    press(valley, "Step")
    expect_readouts(valley, w="3.50", loss="1.25")


@pytest.mark.parametrize(
    ("rate", "name", "values", "story"),
    [
        ("0.001", "loss", ["44.10", "43.23"], "the loss fell"),
        ("0.1", "w", ["3.00"], "the bottom"),
        ("0.15", "w", ["4.50", "2.25", "3.38"], "overshot"),
        ("0.2", "w", ["6.00", "0.00", "6.00"], "bounced"),
        ("0.25", "loss", ["101.25", "227.81"], "blows up"),
    ],
)
def test_each_rate_has_its_own_fate(valley, rate, name, values, story):
    grip(valley, "learning rate").fill(rate)
    for value in values:
        press(valley, "Step")
        expect_readouts(valley, **{name: value})
    expect(valley.locator(".figure-status")).to_contain_text(story)


def test_a_blow_up_stops_by_itself_drawn_and_explained(valley):
    grip(valley, "learning rate").fill("0.3")
    press(valley, "Play")
    expect(valley.locator(".figure-status")).to_contain_text("Blown up")
    settle(valley)
    assert not re.search(
        r"\b(nan|inf|infinity)\b", valley.locator(".figure-card").inner_html(), re.IGNORECASE
    )
    expect(valley.locator(".figure-key")).to_be_hidden()
    drag(grip(valley, "Current w"), 200, 0)
    settle(valley)
    assert 0 <= reading(valley, "w") <= 6


def test_play_can_be_paused(valley):
    grip(valley, "learning rate").fill("0.001")
    press(valley, "Play")
    expect(valley.locator(".figure-status")).to_contain_text(re.compile("Step ([2-9]|\\d\\d)"))
    press(valley, "Pause")
    settle(valley)
    expect(valley.get_by_role("button", name="Play")).to_be_visible()
    assert 0 < reading(valley, "w") < 1.3


def test_a_finger_drags_a_handle_and_scrolls_anywhere_else(browser, shipped_url):
    with watched_page(browser, **PHONE, reduced_motion="reduce") as page:
        page.goto(f"{shipped_url}the-loss.html")
        wait_for_python(page)
        squares = figure_on(page, "squares")
        x, y = centre(grip(squares, "Right"))
        scrolled = page.evaluate("scrollY")
        swipe(page, x, y, 0, -70)
        settle(squares)
        assert reading(squares, "slope") > 0.4
        assert page.evaluate("scrollY") == scrolled

        slope = reading(squares, "slope")
        swipe(page, x, y + 20, 0, -90)
        page.wait_for_function("before => scrollY > before", arg=scrolled)
        assert reading(squares, "slope") == slope

        seen = losses_shown(squares)
        press(squares, "Best fit")
        settle(squares)
        assert seen.evaluate("losses => [...losses]") == ["2.03"], "under reduced motion a glide is instant"


def test_what_is_done_while_python_loads_takes_effect(page, shipped_url):
    held = []
    page.route("**/assets/code.*", lambda route: held.append(route))
    page.goto(f"{shipped_url}gradient-descent.html", wait_until="domcontentloaded")
    valley = figure_on(page, "valley")
    size = valley.bounding_box()["height"]
    drag(grip(valley, "Current w"), 900, 0)
    press(valley, "Step")
    expect(valley.locator(".figure-notice")).to_contain_text("kept")
    expect_readouts(valley, w="0.00")
    page.unroute("**/assets/code.*")
    wait_for_python(page)
    expect_readouts(valley, w="4.50")
    expect(valley.locator(".figure-notice")).to_be_empty()
    assert valley.bounding_box()["height"] == size
