"""Lesson 5: each figure makes its point, and the practice names each mistake."""

import pytest
from playwright.sync_api import expect

from tests.support.figures import expect_readouts, expect_status, figure_on, play_to_the_end, press, reading
from tests.support.lessons import check_code, run_cell, try_every_option

LESSON = "the-learning-rate.html"


def slide(figure, value):
    figure.get_by_role("slider").fill(str(value))


def test_five_rates_meet_five_fates(lesson):
    figure = figure_on(lesson, "race")
    press(figure, "Step")
    expect_readouts(figure, crawls="36.5", lands="0.0", overshoots="11.3", bounces="45.0", blows="101.3")
    press(figure, "Play")
    expect_readouts(figure, crawls="5.5", lands="0.0", overshoots="0.0", bounces="45.0", blows="149,636.6")
    expect_status(figure, "climbed off the top")


def test_the_race_is_given_in_numbers(lesson):
    expect(lesson.locator("details tbody tr")).to_contain_text(
        ["0, 0.3, 0.57", "0, 3, 3", "0, 4.5, 2.25, 3.375", "0, 6, 0, 6", "45, 101.25, 227.8125"]
    )


@pytest.mark.parametrize(("trips", "edge", "start"), [("1 and 3 km", 0.2, 45), ("2 and 6 km", 0.05, 180)])
def test_the_edge_depends_on_the_inputs(lesson, trips, edge, start):
    figure = figure_on(lesson, "edge")
    figure.get_by_label(trips).check()
    slide(figure, edge)
    expect_readouts(figure, factor="−1.00", loss=f"{start}.00")
    slide(figure, round(edge - 0.005, 3))
    expect_status(figure, "still shrinks")
    assert reading(figure, "loss") < start
    slide(figure, round(edge + 0.005, 3))
    expect_status(figure, "blows up")
    assert reading(figure, "loss") > start


def test_in_the_canyon_one_rate_stalls_and_the_next_blows_up(lesson):
    figure = figure_on(lesson, "canyon")
    figure.get_by_label("0.00002").check()
    play_to_the_end(figure, "Play")
    expect_readouts(figure, steps="1000", slope="21.06", best="154,546")
    assert reading(figure, "loss") > 2 * reading(figure, "best")
    figure.get_by_label("0.00003").check()
    expect_readouts(figure, steps="0")
    press(figure, "Play")
    expect_status(figure, "over the edge")


def test_only_centring_and_scaling_together_reach_the_best_fit(lesson):
    figure = figure_on(lesson, "reshape")
    for centre, scale, stretch in [(False, False, "2889"), (False, True, "207"), (True, False, "14")]:
        figure.get_by_label("Centre", exact=True).set_checked(centre)
        figure.get_by_label("Scale", exact=True).set_checked(scale)
        expect_readouts(figure, stretch=stretch)
        assert reading(figure, "loss") > 300_000
    figure.get_by_label("Scale", exact=True).check()
    expect_readouts(figure, stretch="1", loss="154,546", slope="49.686", intercept="−5780.83")


def test_some_momentum_arrives_and_too_much_is_worse_than_none(lesson):
    figure = figure_on(lesson, "momentum")
    for share, loss in [(0, "2.93"), (0.8, "2.03"), (0.95, "3.71")]:
        slide(figure, share)
        expect_readouts(figure, loss=loss, plain="2.93", best="2.03")


def test_the_penguins_are_credited_and_the_cell_fits_them(lesson):
    for words in ("weighed 342 penguins", "Gorman, Williams and Fraser", "49.686", "−5780.83"):
        expect(lesson.locator("#page")).to_contain_text(words)
    expect(run_cell(lesson, "penguins")).to_contain_text("slope 49.686   intercept -5780.83")


@pytest.mark.parametrize(
    ("answer", "result", "words"),
    [
        ("[v - mean(x) for v in x]", "wrong", "not scaled"),
        ("[v / pstdev(x) for v in x]", "wrong", "not centred"),
        ("[(v - mean(x)) / stdev(x) for v in x]", "wrong", "one less"),
        ("[(v - mean(x)) / pstdev(x) for v in x]", "right", ""),
    ],
)
def test_write_standardise(lesson, answer, result, words):
    start = "from statistics import mean, pstdev, stdev\ndef standardise(x):\n  return "
    check_code(lesson, "write-standardise", start + answer, result, words)


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("slow-and-steady", "ten times larger"),
        ("why-stall", "blow up on the walls"),
        ("what-standardising-changes", "far fewer steps"),
    ],
)
def test_quiz(lesson, name, right):
    try_every_option(lesson, name, right)
