"""What the lesson on Adam says of its figures and its code."""

import numpy as np
import pytest
from pytest import approx
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

from pycore import adam, gradient_of, noise
from tests.support.learner_figures import exercise_figure
from tests.support.shipped import inside_the_course, run_cell  # noqa: F401

LESSON = "10-better-steps.md"
RATES_TRIED = np.array([float(f"{lead}e{power}") for power in range(-4, 1) for lead in (1, 1.5, 2, 3, 5, 7)])
ARRIVALS = {
    "canyon": [None, 76, 49],
    "saddle": [None, 76, 37],
    "curved": [None, 95, None],
    "turned": [None, 76, None],
}


def test_no_one_rate_crosses_the_canyon_but_a_rate_each_does():
    from figures.step_sizes import two_rates

    assert not any("arrive" in two_rates(rate=rate).status for rate in two_rates.controls["rate"].stops)
    assert two_rates(rate=0.0005, boost=1000).status == "With a rate each, both arrive by step 1."
    assert "blows up" in two_rates(rate=0.0011).status and "bounces" in two_rates(rate=0.001).status


def test_dividing_evens_out_the_steps_and_averaging_calms_a_zigzag():
    from figures.step_sizes import PATTERNS, moves_for

    def moves(pattern, times=1, momentum=0):
        return moves_for(times * PATTERNS[pattern], momentum=momentum, decay=0.9)[0]

    for times in (0.01, 1, 4, 100):
        assert moves("steady", times) == approx(1, abs=1e-5)
        assert moves("fading", times) == approx(moves("fading"), abs=1e-5)
    assert moves("fading")[5] < 0.3 and moves("fading")[-1] > 0.9
    assert abs(moves("zigzag")) == approx(1) and moves("steady", momentum=0.9) == approx(1)
    assert abs(moves("zigzag", momentum=0.9)[20:]).max() < 0.07


def test_the_correction_mends_steps_that_are_too_long():
    from figures.step_sizes import early_moves

    assert early_moves(True) == approx(1)
    assert 6 < early_moves(False).max() < 7 and early_moves(False)[:1000].min() > 1.2


@pytest.mark.parametrize("name", ARRIVALS)
def test_each_racer_has_its_best_rate_and_finishes_as_the_lesson_says(name):
    from figures.grounds import GROUNDS, RACE_STEPS, STEPPERS, arrival, race_path

    ground = GROUNDS[name]
    assert [arrival(name, race_path(name, ground.start, each)) for each in STEPPERS] == ARRIVALS[name]
    slopes = gradient_of(lambda w: ground.loss(w[0], w[1]).sum())
    for step, rate in zip(STEPPERS.values(), ground.rates, strict=True):
        paths, memory = [np.outer(ground.start, np.ones(30))], {}
        for _ in range(RACE_STEPS):
            w, memory = step(paths[-1], slopes(paths[-1]), RATES_TRIED, memory)
            paths.append(w.clip(-1000, 1000))
        results = [(arrival(name, path) or 999, ground.loss(*path[-1])) for path in np.moveaxis(paths, 2, 0)]
        steps, left = results[list(RATES_TRIED).index(rate)]
        assert steps == min(results)[0] and (steps < 999 or left == min(results)[1])


def test_only_a_turned_canyon_gives_both_parameters_large_slopes():
    from figures.grounds import GROUNDS

    def slopes(name):
        return abs(gradient_of(lambda w: GROUNDS[name].loss(w[0], w[1]))(GROUNDS[name].start))

    assert list(slopes("canyon")) == [8, 2000] and slopes("saddle")[0] < 0.1 < 100 < slopes("saddle")[1]
    assert slopes("turned").min() > 1000


def test_the_solution_takes_the_steps_of_scikit_learn_and_of_pycore():
    names = {}
    exec(exercise_figure(LESSON, "write-adam").solution, names)
    own, ours, theirs = (5, 0, 0), (5, {}), np.array([5.0])
    optimiser = AdamOptimizer([theirs], learning_rate_init=0.1)
    for t, slope in enumerate([-30, *noise(99, 20)], 1):
        own = names["adam_step"](own[0], slope, 0.1, *own[1:], t)
        ours = adam(ours[0], slope, 0.1, ours[1])
        optimiser.update_params([theirs], [np.array([slope])])
        assert own[0] == approx(ours[0], abs=1e-12) and own[0] == approx(theirs[0], abs=1e-7)


def test_the_learners_step_races_from_a_start_that_they_move():
    figure = exercise_figure(LESSON, "write-adam")
    assert figure.play("Race").readouts["yours"] == "blew up"
    assert figure.run(figure.solution).readouts == {"plain": "—", "momentum": "76", "yours": "49"}
    assert figure.status.endswith("First to arrive: yours.") and not figure.shows_reference
    assert figure.nudge("Start", right=10).play("Race").readouts["yours"] not in ("49", "—")
    assert figure.run(figure.mistakes[0]).shows_reference


def test_a_falling_rate_is_as_quick_as_a_high_one_and_ends_lowest():
    from figures.step_sizes import excess_losses

    high, low, falling = map(excess_losses, ("high", "low", "falling"))
    assert max(high[60], falling[60]) < 1 < 10 < low[-1]
    assert falling[-20:].mean() < high[-20:].mean() / 100 and high[150:].max() > 0.5


@pytest.mark.parametrize(
    ("rate", "least", "most"), [(0.01, 95, 100), (0.1, 90, 100), (1, 0, 70), (0.0001, 0, 70)]
)
def test_which_rates_read_the_digits(rate, least, most):
    from figures.handwriting import NETWORK

    printed = run_cell(LESSON, "digits-with-adam", "falling(0.01", f"falling({rate}")
    assert least < float(printed.partition("%")[0]) < most
    assert np.mean(abs(NETWORK.start()) < 1) > 0.9
