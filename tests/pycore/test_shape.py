import math

import numpy as np
import pytest

from pycore import best_fit, curvature, descend, loss, loss_ring, losses, noise, standardise, with_intercept


def table(columns, seed):
    return (noise(12 * columns, seed=seed).reshape(12, columns) + 1) * 3.0 ** np.arange(columns)


@pytest.mark.parametrize("columns", [1, 2, 3, 6])
@pytest.mark.parametrize("seed", range(3))
def test_curvature_agrees_with_eigenvalues(columns, seed):
    x = table(columns, seed)
    assert curvature(x) == pytest.approx(np.linalg.eigvalsh(2 * x.T @ x / len(x))[[0, -1]], rel=1e-6)


def test_descent_settles_just_below_the_edge_and_climbs_just_above():
    x, y = table(3, 0), noise(12)
    below, above = (descend([1, 1, 1], x, y, share * curvature(x).edge, 200) for share in (0.99, 1.01))
    assert below[-1].loss < below[0].loss / 10 < above[0].loss < above[-1].loss
    assert curvature([1, 3]).edge == pytest.approx(0.2)


def test_standardising_one_input_makes_the_bowl_round():
    assert curvature(with_intercept(standardise([170, 200, 215]))).stretch == pytest.approx(1)


def test_level_ground_has_no_edge_and_a_level_floor_no_end():
    assert curvature([0, 0]).edge == curvature(with_intercept([3, 3])).stretch == math.inf


@pytest.mark.parametrize("offset", [0, 2000])
def test_a_ring_has_one_height_and_surrounds_the_best_fit(offset):
    x, y = with_intercept(offset + noise(12)), noise(12, seed=1)
    best = best_fit(x, y)
    ring = loss_ring(loss(best, x, y) + 5, x, y)
    assert losses(ring, x, y) == pytest.approx(loss(best, x, y) + 5)
    assert ring.mean(axis=0) == pytest.approx(best)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: loss_ring(9, [1, 3], [3, 9]), "two parameters"),
        (lambda: loss_ring(0, with_intercept([1, 2, 3]), [1, 5, 2]), "height"),
        (lambda: curvature([1, math.nan]), r"x\[1\] is NaN"),
        (lambda: curvature([1e200]), "Scale x"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
