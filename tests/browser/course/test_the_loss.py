import pytest
from playwright.sync_api import expect

from tests.support.figures import expect_readouts, figure_on, nudge, press
from tests.support.lessons import check_code, run_cell, try_every_option

LESSON = "the-loss.html"


def test_an_error_is_prediction_minus_truth(lesson):
    figure = figure_on(lesson, "one-error")
    expect_readouts(figure, prediction="8.0", truth="4.7", error="3.3")
    expect(figure).to_contain_text("The prediction is too high.")
    nudge(figure, "Prediction", "Shift+ArrowDown", times=4)
    expect_readouts(figure, prediction="4.0", error="−0.7")
    expect(figure).to_contain_text("The prediction is too low.")


def test_the_errors_of_a_bad_line_cancel(lesson):
    figure = figure_on(lesson, "cancel")
    expect_readouts(figure, high="10.45", low="−10.45", total="0.00")
    figure.get_by_label("slope").fill("-1.5")
    expect_readouts(figure, high="22.45", low="−22.45", total="0.00")


def test_twice_the_error_costs_four_times_as_much_on_either_side(lesson):
    figure = figure_on(lesson, "error-area")
    for error, area in [("1", "1.00"), ("2", "4.00"), ("4", "16.00"), ("-2", "4.00")]:
        figure.get_by_role("slider", name="error", exact=True).fill(error)
        expect_readouts(figure, area=area)


def test_the_best_fit_has_the_lowest_loss(lesson):
    figure = figure_on(lesson, "squares")
    expect_readouts(figure, loss="17.81", slope="−0.10", intercept="4.00", best="2.03")
    press(figure, "Best fit")
    expect_readouts(figure, loss="2.03", slope="1.21", intercept="0.74")
    press(figure, "Reset")
    expect_readouts(figure, loss="17.81")


def test_different_lines_share_a_loss(lesson):
    figure = figure_on(lesson, "twins")
    expect_readouts(figure, a="9.66", b="9.66")
    nudge(figure, "Left end", "Shift+ArrowDown", times=6)
    nudge(figure, "Right end", "Shift+ArrowDown", times=2)
    expect_readouts(figure, a="34.67", b="34.67")


def test_only_the_squared_error_keeps_chasing_an_outlier(lesson):
    figure = figure_on(lesson, "outlier")
    expect_readouts(figure, squared="1.21", absolute="1.44")
    nudge(figure, "The last point", "Shift+ArrowUp", times=2)
    expect_readouts(figure, squared="2.04", absolute="1.86")
    nudge(figure, "The last point", "Shift+ArrowUp", times=5)
    expect_readouts(figure, squared="3.88", absolute="1.86")


@pytest.mark.parametrize(
    "sentence",
    [
        "every seedling is 6.1625 cm tall",
        "its errors add up to 0.",
        "starts with a loss of 17.81",
        "Its loss is still 2.03",
        "each has a loss of 9.6648",
    ],
)
def test_the_prose_has_the_right_numbers(lesson, sentence):
    expect(lesson.locator("main")).to_contain_text(sentence)


def test_the_cell_agrees_with_the_figure(lesson):
    expect(run_cell(lesson, "loss-of-a-line")).to_contain_text("loss: 17.81")
    expect(run_cell(lesson, "loss-of-a-line", "-0.1, 4", "1.21, 0.74")).to_contain_text("loss: 2.03")


@pytest.mark.parametrize(
    ("ending", "result", "words"),
    [
        ("return e.mean()", "wrong", "without squaring"),
        ("return e @ e", "wrong", "the total area"),
        ("return e.mean() * e.mean()", "wrong", "averaged first"),
        ("return np.abs(e).mean()", "wrong", "mean absolute error"),
        ("answer = (e * e).mean()", "wrong", "hands nothing back"),
        ("return (e * e).mean()", "right", ""),
    ],
)
def test_write_loss(lesson, ending, result, words):
    start = "import numpy as np\ndef loss(w, x, y):\n  e = np.array(x) * w - y\n  "
    check_code(lesson, "write-loss", start + ending, result, words)


@pytest.mark.parametrize(
    ("name", "right"),
    [("two-errors", "9"), ("same-loss", "average squares are equal"), ("more-examples", "stays the same")],
)
def test_quiz(lesson, name, right):
    try_every_option(lesson, name, right)
