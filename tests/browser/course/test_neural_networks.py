"""Lesson 7: each figure makes its point, and the practice can be done."""

import pytest
from playwright.sync_api import expect

from tests.support.figures import expect_readouts, expect_status, figure_on, nudge, play_to_the_end, press
from tests.support.lessons import check_code, run_cell, try_every_option

LESSON = "neural-networks.html"


def trained_loss(figure, position):
    figure.get_by_role("slider").fill(str(position))
    expect_readouts(figure, steps="0")
    play_to_the_end(figure, "Train")
    expect_readouts(figure, steps="600")
    return float(figure.locator("output[name=loss]").inner_text())


def test_even_the_best_line_fits_badly(lesson):
    figure = figure_on(lesson, "straight")
    press(figure, "Best fit")
    expect_readouts(figure, loss="50.54")
    expect_status(figure, "too low at both ends")


def test_a_unit_can_be_turned_from_a_cooler_into_a_heater(lesson):
    figure = figure_on(lesson, "unit")
    expect_status(figure, "on above 15.0")
    figure.get_by_role("slider", name="weight").fill("-1")
    expect_status(figure, "off at all these temperatures")
    figure.get_by_role("slider", name="bias").fill("10")
    expect_status(figure, "on below 10.0")


def test_two_units_set_by_hand_beat_the_best_line(lesson):
    figure = figure_on(lesson, "two-units")
    nudge(figure, "Cold end", "ArrowUp", 18)
    nudge(figure, "Heater's hinge", "Shift+ArrowRight")
    nudge(figure, "Heater's hinge", "ArrowDown", 14)
    nudge(figure, "Cooler's hinge", "ArrowLeft", 8)
    nudge(figure, "Hot end", "ArrowUp", 24)
    expect_readouts(figure, loss="0.49", line="50.54")
    expect_status(figure, "6 + 2 × ReLU(10 − x) + 3 × ReLU(x − 22)")


def test_without_the_activation_the_network_is_a_line(lesson):
    figure = figure_on(lesson, "wiring")

    def expect_predictions(*texts):
        for temperature, text in zip((0, 15, 30), texts, strict=True):
            figure.get_by_role("slider").fill(str(temperature))
            expect_readouts(figure, prediction=text)

    expect_predictions("26", "6", "30")
    figure.get_by_label("Use ReLU").uncheck()
    expect_predictions("−40", "−25", "−10")


def test_more_units_follow_more_of_the_shape(lesson):
    figure = figure_on(lesson, "grow")
    assert trained_loss(figure, 0) > 0.7
    expect_status(figure, "Give it more units")
    assert trained_loss(figure, 4) < 0.05
    expect_status(figure, "follows the whole shape")


def test_different_starts_end_in_different_dips(lesson):
    figure = figure_on(lesson, "dips")
    deep, shallow = trained_loss(figure, 1), trained_loss(figure, 3)
    assert shallow > 8 * deep
    expect_status(figure, "Stuck in a shallow dip")
    expect_readouts(figure, best=f"{deep:.3f}")


def test_the_trace_ends_by_checking_the_chain_rule_with_a_nudge(lesson):
    trace = lesson.locator("[data-trace]")
    press(trace, "Next", 7)
    expect(trace).to_contain_text("8 / 8")
    narration = trace.locator(".trace-narration:visible")
    for words in ("from 4 to 3.976036", "23.96", "The chain rule said −24"):
        expect(narration).to_contain_text(words)


def test_the_cell_finds_the_same_slopes_both_ways(lesson):
    output = run_cell(lesson, "check-by-nudging", "(1, 3, 1)", "(1, 3, 3, 1)")
    expect(lesson.locator("[data-cell=check-by-nudging]").get_by_role("button", name="Run")).to_be_enabled()
    rows = [[float(each) for each in line.split()] for line in output.inner_text().strip().splitlines()[1:]]
    assert len(rows) == 22 and any(chained for chained, _ in rows)
    assert all(chained == pytest.approx(nudged, abs=0.002) for chained, nudged in rows)


def test_the_exercises(lesson):
    code = "def network(x, w, b, v, c):\n    return c + np.dot(v, {})"
    score = "np.multiply(w, x) + b"
    check_code(lesson, "write-network", code.format(score), "wrong", "There is no bend")
    check_code(lesson, "write-network", code.format(f"np.maximum({score}, 0)"), "right")

    exercise = lesson.locator("[data-exercise=hot-day]")
    for field, answer in zip(exercise.get_by_role("textbox").all(), ("18", "24", "468"), strict=True):
        field.fill(answer)
    press(exercise, "Check")
    expect(exercise).to_have_attribute("data-result", "right")


@pytest.mark.parametrize(
    ("name", "right"), [("no-activation", "straight line"), ("unit-off", "Zero"), ("two-runs", "dips")]
)
def test_a_question_explains_every_option(lesson, name, right):
    try_every_option(lesson, name, right)
