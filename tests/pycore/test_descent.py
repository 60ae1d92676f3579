"""Descent's options, and how a run ends."""

import numpy as np
import pytest
from pytest import approx
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

from pycore import (
    SQUARED,
    Model,
    Network,
    adam,
    descend,
    falling,
    gradient,
    gradient_of,
    loss,
    noise,
    predict,
    with_intercept,
)

KM, MINUTES = [1, 3], [3, 9]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rate", [0.25, 1e6, 1e308])
def test_a_run_that_blows_up_ends_at_the_last_finite_step(rate):
    run = descend(0, KM, MINUTES, rate=rate, steps=10**9)
    assert run.blew_up and f"Blew up after step {len(run) - 1}" in repr(run)
    assert np.isfinite([(step.w, step.loss, step.gradient) for step in run]).all()
    with pytest.raises(ValueError):
        loss(run[-1].w - rate * run[-1].gradient, KM, MINUTES)
    assert descend(0, KM, MINUTES, rate=rate, steps=10**9, keep_path=False) == [run[-1]]


def test_a_run_that_settles_says_where():
    run = descend(0, KM, MINUTES, rate=0.05, steps=1)
    assert not run.blew_up and run.message == "After 1 step the loss is 11.25."


def test_both_parameters_move_from_the_same_old_values():
    start, x = np.array([0.0, 0.0]), with_intercept(KM)
    run = descend(start, x, MINUTES, rate=0.05, steps=1)
    start += 1
    assert [list(step.w) for step in run] == [[0, 0], approx([1.5, 0.6])]


def test_momentum_carries_a_share_of_the_last_step():
    run = descend(0, KM, MINUTES, rate=0.05, steps=3, momentum=0.5)
    assert [step.w for step in run] == [0, 1.5, 3, 3.75]


def batches_seen(seed):
    seen = []
    spy = Model(predict, loss, lambda w, x, y: seen.append((list(x), list(y))) or 0.0)
    descend(0, range(10), range(10), rate=0.1, steps=5, model=spy, batch_size=4, seed=seed)
    assert all(x == y for x, y in seen)
    return [x for x, _ in seen]


def test_each_epoch_deals_every_example_once_in_a_new_order():
    batches = batches_seen(seed=0)
    first, second = np.concatenate(batches[:3]), np.concatenate(batches[3:])
    assert [len(batch) for batch in batches] == [4, 4, 2] * 2
    assert sorted(first) == sorted(second) == list(range(10)) and list(first) != list(second)
    assert batches == batches_seen(seed=0) != batches_seen(seed=1)


@pytest.mark.parametrize("at_a_time", [1, 4, 15])
def test_a_run_in_pieces_equals_one_long_run(at_a_time):
    network, x, y = Network(1, 3, 1), noise(11), noise(11, seed=1)
    settings = {"rate": 0.05, "model": network, "momentum": 0.9, "batch_size": 4, "seed": 3}
    step = network.start()
    for _ in range(60 // at_a_time):
        (step,) = descend(step, x, y, steps=at_a_time, keep_path=False, **settings)
    assert step.number == 60
    assert np.array_equal(step.w, descend(network.start(), x, y, steps=60, **settings)[-1].w)


@pytest.mark.parametrize("kind", [list, tuple, np.int32, np.int64, np.uint32, np.float32])
def test_arithmetic_is_float64_whatever_goes_in(kind):
    x, y = kind([50_000, 100_000]), kind([100_000, 300_000])
    assert (loss(1, x, y), gradient(1, x, y)) == (2.125e10, -2.25e10)
    assert descend(1, x, y, rate=1e-11, steps=1, model=SQUARED)[-1].w == approx(1.225, rel=1e-15)


def test_integers_past_64_bits():
    assert loss(10**20, [10**20], [0]) == approx(1e80)


def line_loss(w, x, y):
    return np.mean((w["slope"] * x + w["intercept"] - y) ** 2)


LINE, ZEROS = Model(loss=line_loss), {"slope": 0, "intercept": 0}


def test_a_loss_alone_takes_the_steps_of_the_written_gradient():
    ours = descend(ZEROS, KM, MINUTES, 0.05, 9, model=LINE, momentum=0.5)
    written = descend([0, 0], with_intercept(KM), MINUTES, 0.05, 9, momentum=0.5)
    assert [list(step.w.values()) for step in ours] == [approx(step.w) for step in written]
    assert LINE.gradient(ZEROS, KM, MINUTES) == ours[0].gradient == {"slope": -30, "intercept": -12}
    assert descend(ZEROS, KM, MINUTES, 9, 999, model=LINE).blew_up


@pytest.mark.parametrize("rate", [0.1, falling(0.1, 40)], ids=["fixed", "falling"])
def test_adam_takes_scikit_learns_steps(rate):
    x, y, w = with_intercept(noise(9)), noise(9, seed=1), np.array([2.0, -1])
    run = descend(w, x, y, rate, 40, optimiser=adam)
    theirs = AdamOptimizer([w])
    for number, step in enumerate(run):
        assert step.w == approx(w, abs=1e-9)
        theirs.learning_rate_init = 0.1 * (1 - number / 40) if callable(rate) else rate
        theirs.epsilon = 1e-8 * np.sqrt(1 - 0.999 ** (number + 1))  # theirs is added before the correction
        theirs.update_params([w], [gradient(w, x, y)])


def test_adam_on_a_dict_is_the_same_in_one_run_in_pieces_and_by_hand():
    rate, step, w, memory = falling(0.5, 12), ZEROS, ZEROS, {}
    for number in range(12):
        step = descend(step, KM, MINUTES, rate, 1, model=LINE, optimiser=adam)[-1]
        w, memory = adam(w, gradient_of(line_loss)(w, np.array(KM), MINUTES), rate(number), memory)
    assert w == step.w == descend(ZEROS, KM, MINUTES, rate, 20, model=LINE, optimiser=adam)[-1].w != ZEROS


def test_an_optimiser_of_your_own_cannot_rewrite_the_path():
    def counting(w, gradient, rate, memory):
        memory["steps"] = memory.get("steps", 0) + 1
        w += memory["steps"]
        return w, memory

    run = descend([0, 0], with_intercept(KM), MINUTES, 1, 3, optimiser=counting)
    assert [step.w[0] for step in run] == [0, 1, 3, 6] and run[1].memory == {"steps": 1}
