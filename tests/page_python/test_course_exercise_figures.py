"""In part one, each exercise's figure shows what the learner's code does."""

import pytest

from tests.support.learner_figures import exercise_figure

EXERCISES = {
    "write-search": "01-what-is-machine-learning.md",
    "write-loss": "02-the-loss.md",
    "write-gradient": "03-gradient-descent.md",
    "two-parameters": "04-regression-and-classification.md",
    "write-standardise": "05-the-learning-rate.md",
    "validation-loss": "06-data-it-has-not-seen.md",
    "write-network": "07-neural-networks.md",
    "write-softmax": "08-training-at-scale.md",
}
NOTHING = "figure_code_none"
SHORTER, DOWN, NOT_DOWN, TOO_MUCH = "a shorter bar", "step lowers", "does not lower", "more than the whole"
# Words of the status, or the problem: with the starter, with the solution, and with each mistake.
STORIES = {
    "write-search": [SHORTER, "No bar is shorter", "not a candidate", SHORTER, SHORTER, NOTHING],
    "write-loss": ["flat", "is 6.7", "below zero", "is 20.0", "is 0.0", "is 2.0", NOTHING],
    "write-gradient": ["stays put", "right", "left", "right", "right", "right", "right", NOTHING],
    "two-parameters": ["does not move", DOWN, DOWN, DOWN, DOWN, DOWN, NOT_DOWN, DOWN, NOT_DOWN],
    "write-standardise": ["hair", "A round bowl", "canyon.", "canyon.", "hair", "canyon.", "hair", "oval"],
    "validation-loss": [NOTHING, "degree 3", "highest", "highest", "degree 5", "highest"],
    "write-network": [
        "straight",
        "follows",
        "straight",
        "misses",
        "misses",
        "too high",
        "too low",
        "too high",
    ],
    "write-softmax": ["negative", "exactly one cake", "negative", TOO_MUCH, TOO_MUCH, TOO_MUCH, TOO_MUCH],
}


def solved(exercise):
    figure = exercise_figure(EXERCISES[exercise], exercise)
    return figure.run(figure.solution)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_every_wrong_program_is_seen_to_differ_as_soon_as_it_runs(exercise):
    figure = solved(exercise)
    programs = [figure.starter, figure.solution, *figure.mistakes]
    for code, words in zip(programs, STORIES[exercise], strict=True):
        figure.run(code)
        assert words in (figure.problem or figure.status), code
        assert figure.problem or figure.shows_reference != (code == figure.solution), code


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_clicker_moves_it_and_its_own_source_can_be_run(exercise):
    figure = solved(exercise)
    first = figure.parts
    assert figure.run(figure.solution, source=figure.source).parts == first
    assert figure.send(["forward"], ["tick", 0.25]).parts != first and not figure.problem


def test_the_search_follows_the_couriers_pace():
    assert solved("write-search").slide("pace", 5).readouts["pick"] == "5.00"


def test_a_right_step_reaches_the_bottom_and_an_uphill_one_stops():
    figure = solved("two-parameters")
    assert figure.press("Step").readouts == {"w": "1.45", "b": "4.30", "loss": "8.10"}
    assert "At the bottom" in figure.play().status
    assert "Blown up" in figure.press("Reset").run(figure.mistakes[4]).play().status


def test_one_less_in_the_spread_matters_only_for_a_few_penguins():
    figure = solved("write-standardise")
    assert figure.run(figure.mistakes[5]).readouts["spread"] == "0.87"
    assert figure.slide("count", 4).readouts["spread"] == "1.00"
    assert "no bowl" in figure.run("def standardise(values): return [0] * len(values)").status


def test_the_training_loss_always_votes_for_the_highest_degree():
    figure = solved("validation-loss")
    assert [figure.slide("most", most).readouts["degree"] for most in (2, 5, 8)] == ["2", "3", "3"]
    figure.run(figure.mistakes[0])
    assert [figure.slide("most", most).readouts["degree"] for most in (2, 5, 8)] == ["2", "5", "8"]


def test_a_right_softmax_shares_one_cake_whatever_the_score():
    figure = solved("write-softmax")
    assert {figure.slide("first", score).readouts["total"] for score in (-3, 0, 1, 4)} == {"100.0"}
