import pytest
from playwright.sync_api import expect

from tests.support.figures import expect_readouts, figure_on, nudge, press
from tests.support.lessons import check_code, run_cell, try_every_option

LESSON = "what-is-machine-learning.html"


def test_one_setting_of_the_dial_fits_both_trips(lesson):
    dial = figure_on(lesson, "dial")
    expect_readouts(dial, short="1.0", long="3.0", gap="4.0")
    nudge(dial, "Tilt the line", "Shift+ArrowUp", times=2)
    expect_readouts(dial, short="3.0", long="9.0", gap="0.0")
    expect(dial).to_contain_text("exactly right")
    dial.get_by_label("minutes per km").fill("4")
    expect_readouts(dial, gap="2.0")
    expect(dial).to_contain_text("too high")


def test_the_search_keeps_its_best_when_later_candidates_are_worse(lesson):
    search = figure_on(lesson, "trial-and-error")
    press(search, "Step", times=3)
    expect_readouts(search, tried="4", best="2.0", gap="2.0")
    press(search, "Step", times=4)
    expect(search).to_contain_text("Trying w = 4. No better.")
    press(search, "Play")
    expect_readouts(search, tried="10", best="3.0", gap="0.0")


def test_each_parameter_multiplies_the_search_by_ten(lesson):
    figure = figure_on(lesson, "too-many")
    for parameters, candidates, time in [
        (2, "100", "a blink"),
        (3, "1,000", "a blink"),
        (9, "1,000,000,000", "1 second"),
        (17, "10¹⁷", "3.2 years"),
        (27, "10²⁷", "32 billion years"),
    ]:
        figure.get_by_role("slider").fill(str(parameters))
        expect_readouts(figure, candidates=candidates, time=time)


def test_new_examples_change_the_winner(lesson):
    expect(run_cell(lesson, "try-candidates")).to_contain_text("w = 3 average gap = 0.0")
    expect(run_cell(lesson, "try-candidates", "[3, 9]", "[4, 12]")).to_contain_text("w = 4 average gap = 0.0")


@pytest.mark.parametrize(
    ("ending", "result", "words"),
    [
        ("return sorted(gaps)[0]", "wrong", "You returned the smallest gap"),
        ("return candidates[gaps.index(max(gaps))]", "wrong", "largest gap"),
        ("return candidates[len(gaps) - 1]", "wrong", "the last candidate"),
        ("best = candidates[gaps.index(min(gaps))]", "wrong", "hands nothing back"),
        ("return candidates[gaps.index(min(gaps))]", "right", ""),
    ],
)
def test_write_search(lesson, ending, result, words):
    start = "def best_candidate(candidates, x, y):\n  gaps = [average_gap(w, x, y) for w in candidates]\n  "
    check_code(lesson, "write-search", start + ending, result, words)


@pytest.mark.parametrize(
    ("name", "right"),
    [("what-changes", "The number"), ("between-candidates", "3"), ("one-more-parameter", "100 minutes")],
)
def test_quiz(lesson, name, right):
    try_every_option(lesson, name, right)
