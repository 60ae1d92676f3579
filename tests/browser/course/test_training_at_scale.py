"""Lesson 8: each figure makes its point, and the network reads what is drawn."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.figures import expect_readouts, figure_on, nudge, play_to_the_end, press
from tests.support.handwriting import FRESH_HANDS, TUNING_HANDS, written
from tests.support.lessons import check_code, run_cell, try_every_option
from tests.support.reader import PATIENCE_MS

LESSON = "training-at-scale.html"


@pytest.fixture(scope="module")
def trained(lesson):
    figure = figure_on(lesson, "digits")
    press(figure, "Forget the training")
    expect_readouts(figure, steps="0")
    play_to_the_end(figure, "Train")
    expect_readouts(figure, steps="900")
    return figure


def readout(figure, name):
    expect(figure).to_have_attribute("data-settled", "true")
    return figure.locator(f"output[name={name}]").inner_text()


def number_at(figure, position, shown, name):
    figure.get_by_role("slider").fill(str(position))
    expect(figure.get_by_role("slider")).to_have_attribute("aria-valuetext", shown)
    return float(readout(figure, name).replace(",", ""))


def draw(figure, strokes):
    """Draws on a clean pad with the mouse, and gives what the network reads."""
    figure.get_by_role("button", name="Clear the pad").press("Enter")
    pad, mouse = figure.get_by_role("application"), figure.page.mouse
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    for stroke in strokes:
        first, *rest = [(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]) for x, y in stroke]
        mouse.move(*first)
        mouse.down()
        for point in rest:
            mouse.move(*point)
        mouse.up()
    return readout(figure, "reads")


def test_larger_batches_point_closer_to_the_true_gradient(lesson):
    figure = figure_on(lesson, "poll")
    one, fifty, every = (number_at(figure, *stop, "off") for stop in [(0, "1"), (5, "50"), (9, "1000")])
    assert one > 100 and 0 < fifty < one / 4 and every == 0


def test_small_batches_arrive_after_reading_far_fewer_examples(lesson):
    figure = figure_on(lesson, "batches")
    assert number_at(figure, 3, "10", "needed") == 100
    assert number_at(figure, 9, "1000", "needed") == 10_000
    assert number_at(figure, 0, "1", "loss") > number_at(figure, 9, "1000", "loss")


def test_a_picture_is_64_numbers(lesson):
    figure = figure_on(lesson, "pixels")
    assert number_at(figure, 1, "1", "truth") == 0
    numbers = [text for text in figure.locator("svg:visible text").all_text_contents() if text.isdigit()]
    assert len(numbers) == 64 and numbers[:8] == ["0", "0", "5", "13", "9", "1", "0", "0"]


def test_only_the_gaps_between_scores_matter(lesson):
    figure = figure_on(lesson, "shares")
    press(figure, "Add 1 to every score")
    expect(figure.get_by_role("slider", name="Score for 7")).to_have_attribute(
        "aria-valuetext", re.compile(r"\b3(\.0+)?$")
    )
    expect_readouts(figure, truth="28", total="100", loss="1.28")
    nudge(figure, "Score for 9", "Shift+ArrowDown", 4)
    expect_readouts(figure, truth="51", total="100")


def test_a_drawing_made_before_training_is_explained(lesson):
    figure = figure_on(lesson, "digits")
    assert float(readout(figure, "accuracy")) < 20
    assert draw(figure, [[(0.5, 0.5)]]) == "—"
    expect(figure.locator(".figure-status")).to_contain_text("too small to read")
    assert draw(figure, written(TUNING_HANDS["round"][3])).isdigit()
    expect(figure.locator(".figure-status")).to_contain_text("has not been trained")


def test_training_passes_95_percent_on_held_out_digits(trained):
    assert float(readout(trained, "accuracy")) >= 95


@pytest.mark.slow
def test_it_reads_drawings_of_any_size_and_place_in_styles_it_was_not_tuned_on(trained):
    right = [
        draw(trained, written(strokes, seed=10 * number + digit)) == str(digit)
        for number, hand in enumerate(FRESH_HANDS.values())
        for digit, strokes in enumerate(hand)
    ]
    assert sum(right) >= 0.8 * len(right)


def test_a_tiny_digit_in_a_corner_reads_as_a_large_one_does(trained):
    strokes = written(TUNING_HANDS["school"][5])
    for scale, corner in [(1, 0), (0.25, 0), (0.25, 0.74)]:
        assert draw(trained, [corner + scale * stroke for stroke in strokes]) == "5"


def test_marks_that_are_no_digit_still_get_an_answer(trained):
    level, two_dots = [[(0.1, 0.5), (0.9, 0.5)]], [[(0.2, 0.2)], [(0.8, 0.8)]]
    scribble = [[(0.05 + 0.9 * (turn % 2), turn / 20) for turn in range(1, 20)]]
    assert all(draw(trained, strokes).isdigit() for strokes in (level, two_dots, scribble))


def test_a_digit_can_be_drawn_by_keyboard(trained):
    press(trained, "Clear the pad")
    for key in ["Space", *["ArrowUp"] * 4, "Space"]:
        trained.get_by_role("application").press(key)
    assert readout(trained, "reads") == "1"


def last_accuracy(output):
    expect(output).to_contain_text("epoch 8", timeout=PATIENCE_MS)
    return float(re.findall(r"([\d.]+)%", output.inner_text())[-1])


def test_the_whole_loop_learns_and_falls_behind_without_mini_batches(lesson):
    assert last_accuracy(run_cell(lesson, "whole-loop")) >= 95
    assert last_accuracy(run_cell(lesson, "whole-loop", "0.1, 32, 0", "0.1, 1438, 0")) < 88


def test_the_scikit_learn_version_does_as_well(lesson):
    code = lesson.locator("pre").filter(has_text="MLPClassifier").inner_text()
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert float(re.search(r"([\d.]+)%", result.stdout)[1]) >= 95 and not result.stderr


def test_only_the_pages_that_train_on_the_digits_ask_for_them(shipped_site):
    pages = [path.name for path in shipped_site.glob("*.html") if "assets/digits." in path.read_text("utf-8")]
    assert sorted(pages) == ["better-steps.html", "playground.html", "training-at-scale.html"]


def test_the_exercise(lesson):
    check_code(
        lesson, "write-softmax", "def softmax(s):\n    return np.exp(s)", "wrong", "do not add up to 1"
    )
    stable = "def softmax(s):\n    e = np.exp(np.array(s) - max(s))\n    return e / sum(e)"
    check_code(lesson, "write-softmax", stable, "right")


@pytest.mark.parametrize(
    ("name", "right"),
    [("count-steps", "500"), ("jumpy-loss", "Carry on"), ("not-a-digit", "the highest score")],
)
def test_a_question_explains_every_option(lesson, name, right):
    try_every_option(lesson, name, right)
