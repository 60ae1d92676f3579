"""pycore gives the same numbers under Pyodide as in CPython."""

import json

from playwright.sync_api import expect
from pytest import approx

from tests.support.courses import lesson
from tests.support.hosting import hosted

PROGRAM = """
import json
import numpy as np
from pycore import *

large = [50_000, 100_000, 2_000_000_000]
narrow = np.array(large, dtype=np.int32)
x, y = uniform(40, -1, 1), noise(40, seed=1)
line, classes, network = with_intercept(x), y > 0, Network(1, 4, 3, activation="tanh")
settings = dict(rate=0.1, steps=50, momentum=0.9, batch_size=7, seed=2)

def next_class(w, x, y):
    return softmax_loss(np.tanh(w["table"][x]) @ w["out"], y)

tokens, start = np.arange(40).reshape(10, 4) % 3, {"table": x[:6].reshape(3, 2), "out": y[:6].reshape(2, 3)}
following, model = (tokens + 1) % 3, Model(loss=next_class)
trained = descend(start, tokens, following, falling(0.1, 9), 9, model=model, optimiser=adam)

results = {
    "automatic": trained[-1].w["table"],
    "large lists": [loss(50_000, large, large), gradient(50_000, large, large), loss(10**20, [10**20], [0])],
    "large arrays": [loss(50_000, narrow, narrow), *best_fit(with_intercept(narrow), narrow[::-1])],
    "large powers": polynomial(large, 3),
    "chance": [*x, *y, *shuffled(40, seed=2**40)],
    "fits": [*best_fit(polynomial(x, 9), y), *best_fit(line, y, 0.1), *best_absolute_fit(line, y)],
    "blow-up": len(descend(0, [1, 3], [3, 9], rate=0.25, steps=5000)),
    "logistic": descend([0, 0], line, classes, model=LOGISTIC, **settings)[-1].w,
    "extreme scores": [log_loss(1e6, x, classes), *sigmoid([-1e6, 1e6])],
    "network": descend(network.start(), x, np.arange(40) % 3, model=network, **settings)[-1].w,
    "map": loss_grid([-1, 0, 2], [0, 1], line, y),
    "held out": [cross_validate(line, y), *split(x, y).test.y, *mistakes(x > 0, classes)],
}
results = {name: np.ravel(values).tolist() for name, values in results.items()}
"""


def test_both_pythons_agree(course, page):
    here = {}
    exec(PROGRAM, here)
    cell = f"::: cell\n```python{PROGRAM}print(json.dumps(results))\n```\n:::\n"
    with hosted(course.write({"01-both.md": lesson(cell)}).build()) as url:
        page.goto(f"{url}both.html")
        page.get_by_role("button", name="Run").click()
        output = page.locator("[data-output]")
        expect(output).to_contain_text("]}", timeout=60_000)
        there = json.loads(output.inner_text())
    assert there == {name: approx(values, rel=1e-10, abs=1e-13) for name, values in here["results"].items()}
