"""gradient_of against nudging and against the package autograd."""

import inspect
import math
import re
import time

import autograd
import autograd.numpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import pycore
from bench import models
from pycore import Model, Network, descend, gradient_of, loss_and_gradient_of, matrix_product, noise
from pycore.landscape import slope_by_nudging

pytestmark = pytest.mark.filterwarnings("error")

# a and b are both 3 × 4.
IN_BOTH = """
a + b[0] - 2 * b[:, :1] + (1 - a)
-a * b / (3 + b**2) + 1 / (1 + a**2)
abs(a) ** b + 2**a + a**3 + a**0
np.exp(a) * np.log(abs(b)) + np.sqrt(abs(a)) + np.log1p(a**2) + np.square(b)
np.tanh(a) * np.sin(b) + np.cos(a * b) + np.logaddexp(a, b[0])
np.maximum(a, b[0]) + np.minimum(a, 0) * np.maximum(0.5, b) + np.clip(a, -0.5, 0.5)
np.maximum(a, a) + np.minimum(b, b) + np.stack([a, a]).max(axis=0)
np.where(a > b, a**2, b) * np.sign(a)
a @ b.T
a[0] @ b.T + a @ b[0] + a[1] @ b[1] + np.dot(a, b[2])
a.reshape(2, 2, 3) @ b
a.reshape(2, 2, 3) @ b.reshape(2, 3, 2)
a.reshape(2, 1, 2, 3) @ b.reshape(2, 3, 2)
a[:2, :3] @ b.reshape(2, 3, 2)
a.reshape(2, 2, 3) @ b[:, 0]
np.outer(a[0], b[:, 0])
a.sum(axis=0) * b.mean(axis=-1, keepdims=True) + np.sum(a) * np.mean(b, 0)
a.reshape(2, 3, 2).sum(axis=(0, 2)) * b.max(axis=1) + np.max(a) * np.min(b, axis=0)[1]
a.var(axis=0) + np.std(b, axis=1, keepdims=True)
a[[0, 0, 2]] * b[np.array([[1, 1], [1, 0]]), 2].sum() + a[::-1, None, 1]
a[a > 0].sum() * b[..., -1] + a[[0, 0, 1], [3, 3, 2]]
np.transpose(a.reshape(2, 3, 2), (1, 2, 0)).ravel() * np.swapaxes(b, 0, 1).flatten()
np.concatenate([a, b[:, :1], np.ones((3, 2))], axis=-1)
np.stack([a, b], axis=1)
np.vstack([a, b[0]]) * np.hstack([a[0, :2], b[1, :2]]) + np.column_stack([a.T[:, :2], b.T[:, :2]])
np.append(a, b[0])
np.squeeze(np.expand_dims(a, 1)) * np.roll(b, 1, axis=1) + np.tril(a) + np.triu(b, 1)
np.repeat(a, 2, axis=0) * np.tile(b, (2, 1)) + np.moveaxis(a, 0, 1)[:, 0]
np.split(a, 2, axis=1)[1] * np.split(b, [1, 3], axis=1)[1]
np.array([a[0, 0] * b[1, 1], 2.0, b[0, 0]]) * a[:, 0]
sum(row if row[0] > 0 else -2 * row for row in a) * max(b[0, 0], b[0, 1])
""".strip().splitlines()
ONLY_OURS = """
np.take_along_axis(a, np.argsort(b, axis=1)[:, [0, 0]], 1) * np.take(b, [1, 1], axis=1)
np.flip(a, 0) * np.broadcast_to(b[0], (3, 4)) + np.diagonal(a).sum() + a.mT.T.copy()
a[:, 0] @ b.reshape(2, 3, 2)
[1, 2, 3] @ a + b[0] * [1, 2, 3, 4] + np.float64(2) * b[1]
a.reshape(2, 3, 2).transpose(-1, 0, 1) * b.transpose().reshape((2, 2, 3))
np.mean([each**2 for each in a[0]]) + np.exp(np.array([b[0, 0], b[0, 1]])) + a[0, :2] * [b[1, 1], 1]
np.where(a > 0, np.sqrt(a) + np.log(a) * b, 0)
pycore.softmax_loss(a, [0, 3, 3]) * pycore.softmax_loss(b.reshape(2, 2, 3), [[0, 1], [2, 2]])
a.clip(min=-0.5) + np.clip(b, max=0.5) + np.broadcast_to(a, (3, 4)) * np.broadcast_to(a, (3, 4))
np.where(a[0] > 0, np.sqrt(a[0]), a[1] * a[0]) + a[[]].sum() + a[:, 0].sum() * (c := b.T)[0, 1] * c[1, 1]
pycore.softmax(a) + pycore.sigmoid(b) * pycore.relu(a)
pycore.loss(a[0], np.eye(4), [1, 2, 3, 4]) + pycore.log_loss(b[0], np.eye(4), [0, 1, 1, 0])
""".strip().splitlines()


def function_of(formula, numpy=np):
    code = compile(formula, "formula", "eval")

    def f(w):
        answer = eval(code, {"np": numpy, "pycore": pycore, **w})
        shape = numpy.shape(answer)
        return numpy.sum(answer * np.cos(np.arange(math.prod(shape))).reshape(shape))

    return f


@pytest.mark.parametrize("formula", IN_BOTH + ONLY_OURS)
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_each_operation(formula, seed):
    both, f = noise(24, seed=seed).reshape(2, 3, 4), function_of(formula)
    w = {"a": both[0], "b": both[1]}
    loss, found = loss_and_gradient_of(f)(w)
    with np.errstate(all="ignore"):
        assert loss == approx(f(w))
        nudged = slope_by_nudging(lambda both: f({"a": both[0], "b": both[1]}), both, 1e-7)
    assert np.array([found["a"], found["b"]]) == approx(nudged, rel=1e-4, abs=1e-5)
    if formula in IN_BOTH:
        theirs = autograd.grad(function_of(formula, autograd.numpy))(w)
        assert found == {name: approx(slope, rel=1e-10, abs=1e-12) for name, slope in theirs.items()}


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(1, 3), st.booleans(), st.booleans()), max_size=4), st.integers(0, 4))
def test_broadcasting_of_any_shapes(axes, dropped):
    shapes = [n if one else 1 for n, one, _ in axes], [n if other else 1 for n, _, other in axes][dropped:]
    w = {name: 2 + pycore.uniform(math.prod(s)).reshape(s) for name, s in zip("ab", shapes, strict=True)}
    formula = "a * b + a / b - b**a"
    theirs = autograd.grad(function_of(formula, autograd.numpy))(w)
    found = gradient_of(function_of(formula))(w)
    for name in w:
        assert np.shape(found[name]) == w[name].shape and found[name] == approx(theirs[name])


def test_a_transformer_has_autograds_gradient_and_learns():
    w, (x, y) = models.transformer_start(), models.letter_runs(135)
    assert sum(part.size for part in w.values()) == 9408
    theirs = autograd.grad(models.transformer_loss)(w, x[:16], y[:16], autograd.numpy)
    found = gradient_of(models.transformer_loss)(w, x[:16], y[:16])
    assert all(np.allclose(found[name], theirs[name], rtol=1e-9, atol=1e-13) for name in w)
    model = Model(loss=models.transformer_loss)
    run = descend(w, x, y, 0.01, 80, model=model, optimiser=pycore.adam, batch_size=16)
    assert model.loss(run[-1].w, x, y) < 1 < math.log(5) < run[0].loss


def test_it_agrees_with_pycores_own_slopes():
    network, x, y = Network(2, 3, 3), noise(10).reshape(5, 2), [0, 1, 2, 1, 0]
    w = network.start()
    assert gradient_of(network.loss)(w, x, y) == approx(network.gradient(w, x, y))
    assert repr(gradient_of(pycore.loss)(w=0, x=[1, 3], y=[3, 9])) == "-30.0"


def test_the_gradient_has_the_form_of_the_argument():
    found = gradient_of(lambda w, n: n * w["a"] * w["b"].sum())({"a": 2, "b": [1, 3], "idle": [[1]]}, n=10)
    assert repr(found["a"]) == "40.0" and list(found["b"]) == [20, 20] and found["idle"].tolist() == [[0]]
    hinge = gradient_of(lambda w: w if w > 0 else 0)
    assert (hinge(2), hinge(-2)) == (1, 0)
    assert gradient_of(lambda w: w**0 + w**2 + 0.0 ** (w + 1))(0) == 0
    assert gradient_of(pycore.sigmoid)(-1000) == 0


@pytest.mark.parametrize("index", [[], slice(0), np.zeros(2, bool)])
def test_picking_nothing_gives_a_gradient_of_floats(index):
    assert repr(gradient_of(lambda w: w[index].sum())([1, 2]).tolist()) == "[0.0, 0.0]"


def test_a_power_may_be_true_or_false():
    y = np.array([True, False])
    assert list(gradient_of(lambda p: np.sum(p**y * (1 - p) ** ~y))([0.2, 0.7])) == [1, -1]


def test_a_chain_of_100_000_operations():
    def chain(w):
        for _ in range(100_000):
            w = w * 1.00001
        return w

    assert gradient_of(chain)(1) == approx(1.00001**100_000)


LOOPS = {
    "index": lambda w, n: sum(w[i, 0] * w[i, 1] for i in range(n)),
    "for": lambda w, n: sum(row[0] * row[1] for row in w[:n]),
    "slice": lambda w, n: sum((w[i : i + 1, 0] * w[[i], 1]).sum() for i in range(n)),
    "take": lambda w, n: sum(np.take(w, 2 * i) * w.take(2 * i + 1) for i in range(n)),
    "transposed": lambda w, n: sum(w.T[0, i] * w.T[1, i] for i in range(n)),
    "swapped": lambda w, n: sum(w.mT[0, i] * np.transpose(w)[1, i] for i in range(n)),
    "reshaped": lambda w, n: sum(w.ravel()[2 * i] * w.reshape(-1, 1)[2 * i + 1, 0] for i in range(n)),
    "split": lambda w, n: sum(row[0, 0] * row[0, 1] for row in np.split(w, range(1, n + 1))[:n]),
}


@pytest.mark.parametrize("loop", LOOPS)
def test_a_turn_of_a_loop_costs_the_same_in_a_large_array(loop):
    def seconds(w, turns):
        start = time.process_time()
        found = gradient_of(LOOPS[loop])(w, turns)
        taken = time.process_time() - start
        assert np.array_equal(found[:turns], w[:turns, ::-1]) and not found[turns:].any()
        return taken

    large = np.arange(200_000.0).reshape(-1, 2)
    # Work on the whole of `large` at each turn would take over 20 times as long.
    assert min(seconds(large, 500) for _ in range(2)) < 5 * seconds(large[:500], 500) + 0.02


def test_picks_follow_a_change_in_place():
    def f(w):
        a = w * 1
        before = a[0] + a[1] + a[1]
        a *= 10
        return before + a[0] + a[0] + a[2]

    assert loss_and_gradient_of(f)([1, 2, 3])[0] == 55 and list(gradient_of(f)([1, 2, 3])) == [21, 2, 10]


LATER_ARGUMENTS = {
    "flip tril triu diagonal squeeze ravel transpose copy sum mean max min var std": (),
    "take tile repeat roll expand_dims split": (1,),
    "take_along_axis": (np.array([[0], [1]]), 1),
    "moveaxis swapaxes clip": (0, 1),
    "broadcast_to": ((3, 2, 2),),
    "append outer": ([1, 2],),
    "stack hstack vstack column_stack": (),
}


@pytest.mark.parametrize(
    ("name", "later"), [(name, later) for names, later in LATER_ARGUMENTS.items() for name in names.split()]
)
def test_arguments_can_have_numpys_names(name, later):
    function, w = getattr(np, name), np.array([[0.3, 2], [-1, 0.7]])

    def by_name(w):
        first = [w, 2 * w] if name.endswith("stack") else w
        answer = function(**inspect.signature(function).bind(first, *later).arguments)
        answer = np.ravel(answer[0] if name == "split" else answer)
        return answer @ np.arange(1.0, len(answer) + 1)

    assert gradient_of(by_name)(w) == approx(slope_by_nudging(by_name, w, 1e-6), abs=1e-6)


def test_joining_arrays_leaves_them_free_to_change():
    def f(w):
        a = w * 1
        joined = np.stack([a, a]).sum() + np.hstack([a, a]).sum() + np.append(a, a).sum()
        a *= 2
        return joined + a.sum()

    assert list(gradient_of(f)([1, 1])) == [8, 8]


def test_changes_in_place_mean_what_they_do_in_numpy():
    def f(w):
        scale, index, total = np.ones(2), np.array([0]), 0
        doubled = same = w * 1
        doubled *= 2
        for _ in range(2):
            total += (same * scale)[index].sum()
            scale += 1
            index[0] = 1
        return total

    assert list(gradient_of(f)([1, 1])) == [2, 4]


def test_a_slice_shares_its_numbers_and_a_list_of_places_does_not():
    def doubling(index):
        def f(w):
            part = w[index]
            part *= 2
            return part.sum() + w.sum()

        return gradient_of(f)([1, 1, 1])

    assert list(doubling([0, 1])) == [3, 3, 1]
    with pytest.raises(TypeError, match="shares its numbers"):
        doubling(slice(2))


@pytest.mark.parametrize("batch_size", [None, 2])
@pytest.mark.parametrize("name", ["x", "y"])
def test_a_loss_cannot_change_the_examples_during_descent(batch_size, name):
    def shifting(w, x, y):
        examples = x if name == "x" else y
        examples -= 1
        return np.mean((w * x - y) ** 2)

    x = np.array([1.0, 2, 3])
    with pytest.raises(ValueError, match=r"read-only.*Write x = x - 1"):
        descend(0, x, x, 0.1, 3, model=Model(loss=shifting), batch_size=batch_size)
    assert list(x) == [1, 2, 3] and x.flags.writeable


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("np.arctan(w)", "np.arctan"),
        ("np.floor(w)", "np.floor"),
        ("np.cumsum(w)", "np.cumsum"),
        ("np.linalg.norm(w)", "norm"),
        ("np.add.reduce(w)", "np.add.reduce"),
        ("w.prod()", ".prod"),
        ("w.sort()", ".sort"),
        ("w.astype(float)", ".astype"),
        ("w.sum(where=w > 1)", "where"),
        ("np.exp(w, where=w > 1)", "where="),
        ("np.reshape(w, 2, order='F')", "order"),
        ("np.split(np.ones(4), w[0])", "np.split with an index"),
        ("np.split(w, w)", "np.split with an index"),
        ("np.split(w, [w[0]])", "an index"),
        ("np.tile(A=np.ones(2), reps=w[0])", "np.tile with an index"),
        ("np.take(w, [0], out=np.ones(1))", "np.take with out="),
        ("w[w]", "an index"),
        ("w[w[0]]", "an index"),
        ("w[: w[0]]", "an index"),
        ("range(w[0])", "a count"),
        ("part = np.split(w, 2)[0]; part += 1", "shares its numbers"),
        ("float(w[0])", "float()"),
        ("math.exp(w[0])", "math module"),
        ("w[0].item()", ".item()"),
        ("round(w[0])", "round()"),
        ("w % 2", "%"),
        ("w * 1j", "complex"),
        ("w * np.ma.array([1, 2], mask=[0, 1])", "mask"),
        ("np.asarray(w)", "np.asarray"),
        ("np.array([w, w])", "np.stack"),
        ("w[0] = 1", "a[…] = b"),
        ("np.zeros(2)[:] = w", "storing into"),
        ("np.zeros(2)[0] = w[0]", "storing into"),
        ("np.array([w[0], w[1]], dtype=float)", "storing into"),
        ("total = np.zeros(2); total += w", "a = a + b"),
        ("part = w[:1]; part += 1", "shares its numbers"),
        ("gradient_of(np.sum)(w)", "first slopes only"),
        ("gradient_of(lambda v: v * w[0])(1)", "first slopes only"),
        ("gradient_of(lambda v: w[0])(1)", "first slopes only"),
    ],
)
def test_what_is_unsupported_is_named(code, named):
    with pytest.raises(TypeError, match=f"gradient_of cannot.*{re.escape(named)}"):
        gradient_of(lambda w: exec(code, {**globals(), "w": w}))([1, 2])


@pytest.mark.parametrize(
    ("f", "w", "message"),
    [
        (lambda w: w, [1, 2], "one number, not a list of 2 numbers"),
        (lambda w: None, 1, "one number, not None"),
        (np.sqrt, 0, "no gradient here"),
        (np.log, -1, "gives nan"),
        (np.sum, {"a": [1, math.nan]}, "w['a'][1] is NaN"),
        (lambda w: w @ np.ones(3), [1, 2], "Shapes (2,) and (3,)"),
    ],
)
def test_bad_input(f, w, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        gradient_of(f)(w)


@pytest.mark.parametrize("inner", [3, 300])
def test_the_browsers_routes_to_a_product_agree_with_numpy(monkeypatch, inner):
    monkeypatch.setattr(matrix_product, "_HAS_BLAS", False)
    a, b = (np.sin(np.arange(inner * width)).reshape(inner, width) for width in (17, 23))
    np.testing.assert_allclose(matrix_product.product(a.T, b), a.T @ b, atol=1e-10)
