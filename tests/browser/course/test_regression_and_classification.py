"""Lesson 4: each figure makes its point, and the practice names each mistake."""

import pytest
from playwright.sync_api import expect

from tests.support.figures import (
    drag,
    expect_readouts,
    figure_on,
    nudge,
    press,
    reading,
    settle,
)
from tests.support.lessons import check_code, run_cell, try_every_option
from tests.support.reader import PHONE, watched_page

LESSON = "regression-and-classification.html"


def test_lines_on_opposite_sides_of_the_bottom_share_a_ring(lesson):
    figure = figure_on(lesson, "loss-map")
    expect_readouts(figure, slope="1.00", intercept="1.00", loss="42.00")
    for slope, intercept, loss in [("3.00", "4.00", "1.00"), ("5.00", "7.00", "42.00")]:
        nudge(figure, "This line", "Shift+ArrowRight", 2)
        nudge(figure, "This line", "Shift+ArrowUp", 3)
        expect_readouts(figure, slope=slope, intercept=intercept, loss=loss)


def test_both_parameters_step_from_the_same_old_values(lesson):
    figure = figure_on(lesson, "bowl")
    press(figure, "Reset")
    expect(figure.locator(".figure-status")).to_contain_text("−33.00 for w and −17.00 for b")
    press(figure, "1 step")
    expect_readouts(figure, steps="1", slope="1.65", intercept="0.85")
    press(figure, "25 steps")
    expect_readouts(figure, steps="26")
    assert reading(figure, "slope") > 3.3, "the path swings past the best slope before it turns"


def test_descent_ends_at_the_same_line_from_another_start(lesson):
    figure = figure_on(lesson, "bowl")
    press(figure, "1 step")
    drag(figure.get_by_role("slider", name="Start"), 180, -150)
    expect_readouts(figure, steps="0")
    settle(figure)
    assert reading(figure, "slope") > 4 and reading(figure, "intercept") > 5
    for steps in ("100", "200", "300"):
        press(figure, "100 steps")
        expect_readouts(figure, steps=steps)
    expect_readouts(figure, slope="3.00", intercept="4.00", loss="1.00")


def test_any_score_becomes_a_probability(lesson):
    figure = figure_on(lesson, "squash")
    for key, times, probability in [("Left", 1, "0.500"), ("Right", 7, "0.998"), ("Left", 13, "0.002")]:
        nudge(figure, "Score", f"Shift+Arrow{key}", times)
        expect_readouts(figure, probability=probability)


def test_only_log_loss_slopes_where_the_model_is_sure_and_wrong(lesson):
    figure = figure_on(lesson, "sure-and-wrong")
    expect_readouts(figure, squared="−0.250", log="−0.500")
    nudge(figure, "Score, for squared error", "Shift+ArrowLeft", 6)
    expect_readouts(figure, probability="0.002", squared="−0.005", log="−0.998")


def test_training_improves_on_a_boundary_placed_by_hand(lesson):
    figure = figure_on(lesson, "boundary")
    expect_readouts(figure, mistakes="12")
    at_start = reading(figure, "loss")
    nudge(figure, "First handle", "Shift+ArrowUp", 4)
    nudge(figure, "Second handle", "Shift+ArrowDown", 2)
    settle(figure)
    assert 0.35 < reading(figure, "loss") < at_start and reading(figure, "mistakes") < 8
    press(figure, "Train")
    expect_readouts(figure, steps="1000", loss="0.32", mistakes="5")


def test_the_threshold_trades_false_alarms_for_misses(lesson):
    figure = figure_on(lesson, "threshold")
    nudge(figure, "Threshold", "Shift+ArrowLeft", 5)
    expect_readouts(figure, threshold="0.00", alarms="15", misses="0")
    counts = []
    for tenths in range(1, 11):
        nudge(figure, "Threshold", "Shift+ArrowRight")
        expect_readouts(figure, threshold=f"{tenths / 10:.2f}")
        counts.append((reading(figure, "alarms"), reading(figure, "misses")))
    alarms, misses = map(list, zip(*counts, strict=True))
    assert alarms == sorted(alarms, reverse=True) and misses == sorted(misses)
    assert (0, 0) not in counts and counts[-1] == (0, 15)


def test_the_cell_trains_a_filter(lesson):
    output = run_cell(lesson, "spam-filter")
    expect(output).to_contain_text("loss 0.693")
    expect(output).to_contain_text("chance of spam: [0.9")


def test_on_a_phone_the_whole_bowl_and_its_buttons_fit_the_screen(browser, shipped_url):
    with watched_page(browser, **PHONE) as page:
        page.goto(f"{shipped_url}regression-and-classification.html")
        card = page.locator("[data-figure=bowl] .figure-card")
        expect(card.get_by_role("button", name="100 steps")).to_be_visible()
        assert card.bounding_box()["height"] <= PHONE["viewport"]["height"]


@pytest.mark.parametrize(
    ("ending", "result", "words"),
    [
        ("w -= r * 2 * e @ x / n; return w, b - r * 2 * (w * x + b - y).mean()", "wrong", "used the new w"),
        ("return w - r * 2 * e @ x / n, b - r * 2 * e @ x / n", "wrong", "input is 1"),
        ("return w - r * e @ x / n, b - r * e.mean()", "wrong", "keep their 2"),
        ("return [w - r * 2 * e @ x / n, b - r * 2 * e.mean()]", "right", ""),
    ],
)
def test_two_parameters(lesson, ending, result, words):
    start = (
        "import numpy as np\ndef step(w, b, x, y, r):\n  x, n = np.array(x), len(x)\n  e = w * x + b - y\n  "
    )
    check_code(lesson, "two-parameters", start + ending, result, words)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("same-ring", "the same loss"),
        ("why-log-loss", "still steep"),
        ("raise-threshold", "Fewer false alarms"),
    ],
)
def test_quiz(lesson, name, right):
    try_every_option(lesson, name, right)
