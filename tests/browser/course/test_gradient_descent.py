import inspect
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import pycore
from tests.support.figures import expect_readouts, figure_on, nudge, press
from tests.support.lessons import check_code, run_cell, try_every_option
from tests.support.questions import expect_verdict

LESSON = "gradient-descent.html"

# For each frame: the lit lines, w, the gradient, the loss, the errors and some of the narration.
FRAMES = [
    ([1], "0", None, None, None, "a rate of 0.05"),
    ([3, 4, 5], "0", "−30", "45", ["−3", "−9"], "×1=−6. The long trip’s is 2×(−9)×3=−54"),
    ([6], "1.5", "−30", "11.25", ["−3", "−9"], "0−0.05×(−30)"),
    ([3, 4, 5], "1.5", "−15", "11.25", ["−1.5", "−4.5"], "The errors have halved"),
    ([6], "2.25", "−15", "2.8125", ["−1.5", "−4.5"], "half as long"),
    ([3, 4, 5, 6], "2.625", "−7.5", "0.703125", ["−0.75", "−2.25"], "Step 3."),
    ([3, 4, 5, 6], "2.8125", "−3.75", "0.17578125", ["−0.375", "−1.125"], "Step 4."),
    ([3, 4, 5, 6], "2.90625", "−1.875", "0.0439453125", ["−0.1875", "−0.5625"], "Step 5."),
]
ONE_STEP = ["1", "3", "5", "10", "3,5"]


def test_the_valley_does_what_the_sample_answer_says(lesson):
    expect(lesson.locator("[data-kind=try]")).to_contain_text("is +30, so the step goes left, to 4.5")
    valley = figure_on(lesson, "valley")
    press(valley, "Reset")
    nudge(valley, "Current w", "Shift+ArrowRight", 12)
    expect_readouts(valley, w="6.00", loss="45.00", gradient="30.00")
    press(valley, "Step")
    expect_readouts(valley, w="4.50")


def test_a_small_nudge_measures_the_slope(lesson):
    figure = figure_on(lesson, "nudge")
    expect_readouts(figure, corner="20.00", measured="22.50", slope="18.00")
    nudge(figure, "nudge h", "Home")
    expect_readouts(figure, corner="0.05", measured="18.01", slope="18.00")


def test_twenty_trips_show_up_every_mistake(lesson):
    figure = figure_on(lesson, "slips")
    expect_readouts(figure, w="3.28", best="3.28")

    def ending(mistake, words):
        figure.get_by_text(mistake, exact=True).first.click()
        expect(figure.locator(".figure-status")).to_contain_text(words)
        return float(figure.locator("output[name=w]").inner_text().replace("−", "-"))

    assert ending("Adding", "wrong way") < -100
    assert abs(ending("Rate 0.3", "overshoots")) > 100
    assert 0 < ending("Rate 0.001", "barely begun") < 1
    assert 3.6 < ending("No input", "wrong place") < 4
    assert abs(ending("Sum", "blow up")) > 100


def test_the_trace_reads_the_same_both_ways(lesson):
    trace = lesson.locator("[data-trace]")
    frame = trace.locator(".trace-frame:visible")

    def shown(selector):
        return [text.split()[0] for text in frame.locator(f"{selector} .trace-value").all_text_contents()]

    def expect_frame(number):
        lines, w, gradient, loss, errors, narration = FRAMES[number - 1]
        expect(trace.locator("[data-counter]")).to_have_text(f"{number} / 8")
        assert [
            int(line.get_attribute("data-line")) for line in frame.locator("[aria-current]").all()
        ] == lines
        assert shown("[data-array=km]") + shown("[data-array=minutes]") == ["1", "3", "3", "9"]
        assert shown("[data-variable=w]") == [w]
        if errors:
            assert shown("[data-variable=gradient]") + shown("[data-variable=loss]") == [gradient, loss]
            assert shown("[data-array=error]") == errors
        expect(frame).to_contain_text(narration)

    for number in range(1, 9):
        press(trace, "Next", times=number > 1)
        expect_frame(number)
    for number in range(7, 0, -1):
        lesson.keyboard.press("ArrowLeft")
        expect_frame(number)


def test_the_three_tabs_run_and_agree(lesson):
    code = {}
    for name in ("Plain Python", "NumPy", "JavaScript"):
        lesson.get_by_role("tab", name=name).click()
        code[name] = lesson.get_by_role("tabpanel").locator("pre").inner_text()
    assert inspect.getsource(pycore.gradient).strip() in code["NumPy"]

    # Three trips as well, since on two a sum can pass for a missing 2.
    other = "gradient(2, [1, 2, 4], [3, 5, 13])"
    numpy_program = f"""
import numpy as np
from pycore import Array, Weights
{code["NumPy"]}
w = 0
for step in range(5):
    w -= 0.05 * gradient(w, np.array([1, 3]), np.array([3, 9]))
    print(w)
print(gradient(2, np.array([1, 2, 4]), np.array([3, 5, 13])))
"""
    for command in (
        [sys.executable, "-c", f"{code['Plain Python']}\nprint({other})"],
        [sys.executable, "-c", numpy_program],
        ["node", "-e", f"{code['JavaScript']}\nconsole.log({other})"],
    ):
        printed = subprocess.check_output(command, text=True).split()
        assert list(map(float, printed)) == pytest.approx([1.5, 2.25, 2.625, 2.8125, 2.90625, -46 / 3])


def test_the_loop_finds_the_answer_from_either_side(lesson):
    expect(run_cell(lesson, "training-loop")).to_contain_text("w = 2.9971")
    expect(run_cell(lesson, "training-loop", "= 0, 0.05", "= 10, 0.05")).to_contain_text("w = 3.0068")


@pytest.mark.parametrize(
    ("field", "typed", "result", "words"),
    [
        (0, "−1", "wrong", "An error is prediction − truth"),
        (1, "12", "wrong", "Now subtract the truth"),
        (2, "10", "wrong", "the sum of the squares"),
        (2, "4", "wrong", "averaged and then squared"),
        (3, "-10", "wrong", "Check the sign"),
        (3, "4", "wrong", "left out the input"),
        (3, "5", "wrong", "left out the 2"),
        (3, "20", "wrong", "the sum of the two slopes"),
        (4, "9/2", "wrong", "You added the step"),
        (4, "-6", "wrong", "left out the rate"),
        (4, "7/2", "right", "from 5 to 1.25"),
    ],
)
def test_one_step(lesson, field, typed, result, words):
    exercise = lesson.locator("[data-exercise=one-step]")
    for index, box in enumerate(exercise.get_by_role("textbox").all()):
        box.fill(typed if index == field else ONE_STEP[index])
    press(exercise, "Check")
    expect_verdict(exercise, result, words)


@pytest.mark.parametrize(
    ("ending", "result", "words"),
    [
        ("return -2 * np.mean(e * x)", "wrong", "wrong sign"),
        ("return 2 * e.mean()", "wrong", "left out the input"),
        ("return np.mean(e * x)", "wrong", "left out the 2"),
        ("return 2 * e @ x", "wrong", "the sum of the slopes"),
        ("return e @ x", "wrong", "only by luck"),
        ("return np.sum(2 * e * x) / 2", "wrong", "Dividing by 2"),
        ("slope = 2 * np.mean(e * x)", "wrong", "hands nothing back"),
        ("return 2 * np.mean((w * x[:, None] - y) * x[:, None])", "wrong", ""),
        ("return -30", "wrong", ""),
        ("import pycore; return pycore.gradient(w, x, y)", "wrong", "pycore"),
        ("return 2 * np.mean(e * x)", "right", ""),
    ],
)
def test_write_gradient(lesson, ending, result, words):
    start = "import numpy as np\ndef gradient(w, x, y):\n  x = np.array(x)\n  e = x * w - y\n  "
    check_code(lesson, "write-gradient", start + ending, result, words)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("one-step-reason", "Both predictions were too high"),
        ("step-direction", "Up a little, at 2.5"),
        ("rising-loss", "too large"),
        ("why-square", "a smooth valley"),
    ],
)
def test_quiz(lesson, name, right):
    try_every_option(lesson, name, right)


def test_the_quiz_after_the_practice_step_gives_its_own_numbers(lesson):
    expect(lesson.locator("[data-quiz=one-step-reason]")).to_contain_text("1 km in 3 minutes and 3 km in 9")
