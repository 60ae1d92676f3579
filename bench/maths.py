"""pycore's calls, input checks included, beside the bare NumPy that does the same arithmetic."""

import functools
import inspect
import json
import statistics
import timeit
from collections.abc import Callable
from itertools import islice
from typing import Any

import autograd.numpy  # type: ignore[import-untyped]
import numpy as np

import pycore
from bench import models
from bench.browser import time_to_live
from bench.figures import OPENING_WORDS_MS
from bench.harness import Bench
from bench.host import hosted
from builder.locations import SHIPPED_COURSE
from pycore.descent import mini_batches

ROWS = 1_000_000
BROWSER_ROWS = 100_000
SHAPES = {"one input": (), "2 columns": (2,), "10 columns": (10,)}
RATE, STEPS = 0.01, 10
Pair = tuple[Callable[[], object], Callable[[], object]]


def run(bench: Bench) -> None:
    for shape, inputs in SHAPES.items():
        for name, (ours, bare) in _calls(ROWS, inputs).items():
            ours_ms, bare_ms = bench.alternate(
                *(functools.partial(_milliseconds, call) for call in (ours, bare))
            )
            bench.report(f"{name}, {ROWS:,} rows, {shape}", ours_ms, "ms", baseline=bare_ms, times_worse=1.2)
    _growth(bench)
    _automatic_gradients(bench)
    _in_the_browser(bench)
    _transformer(bench)


def _automatic_gradients(bench: Bench) -> None:
    """One training step of the digits network, on a batch of 32."""
    table = np.loadtxt(SHIPPED_COURSE / "data" / "digits.csv", delimiter=",", skiprows=1)
    x, y, steps = table[:, :64] / 8 - 1, table[:, 64].astype(int), 200
    network, start = pycore.Network(64, 32, 10), models.digits_start()
    settings: dict[str, Any] = {"momentum": 0.9, "batch_size": 32, "keep_path": False}

    def ours(w: Any, model: pycore.Model) -> Callable[[], object]:
        return lambda: pycore.descend(w, x, y, 0.1, steps, model=model, **settings)

    def theirs() -> None:
        both = autograd.value_and_grad(models.digits_loss)
        w, velocity = dict(start), dict.fromkeys(start, 0.0)
        for batch in islice(mini_batches(x, y, 32, seed=0), steps + 1):
            for name, slope in both(w, *batch, autograd.numpy)[1].items():
                velocity[name] = 0.9 * velocity[name] + slope
                w[name] = w[name] - 0.1 * velocity[name]

    def per_step(call: Callable[[], object]) -> float:
        return 1000 * _milliseconds(call, 3) / (steps + 1)

    losses = models.digits_loss, models.digits_softmax_loss
    calls = [ours(network.start(), network), theirs, *(ours(start, pycore.Model(loss=f)) for f in losses)]
    by_hand, package, plain, fused = bench.alternate(*(functools.partial(per_step, call) for call in calls))
    what = "digits step by gradient_of"
    bench.report(
        f"{what}, with softmax_loss, against by hand", fused, "µs", baseline=by_hand, times_worse=1.5
    )
    bench.report(f"{what}, all in NumPy, against by hand", plain, "µs", baseline=by_hand, times_worse=1.5)
    bench.report(f"{what}, all in NumPy, against autograd", plain, "µs", baseline=package, times_worse=1)


def _transformer(bench: Bench) -> None:
    code = f"""{inspect.getsource(models)}
import time, pycore
def seconds():
    began, model = time.perf_counter(), pycore.Model(loss=transformer_loss)
    run = pycore.descend(
        transformer_start(), *letter_runs(4000), pycore.falling(0.01, 600), 600,
        model=model, optimiser=pycore.adam, batch_size=16, keep_path=False,
    )
    assert run[-1].number == 600 and run[-1].loss < 0.5
    return time.perf_counter() - began
print(f"result: {{seconds()}}")"""
    seconds = [_printed_by(bench, code) for _ in range(min(3, bench.repeats))]
    bench.report("600 steps of a 9,408-parameter transformer, in the browser", seconds, "s", at_most=10)


def _printed_by(bench: Bench, code: str) -> Any:
    """Runs code in a cell, and gives the JSON that it prints after "result:"."""
    with hosted(bench.site) as host, bench.browser() as page:
        time_to_live(page, host.url + bench.lessons[0])
        page.wait_for_timeout(
            OPENING_WORDS_MS
        )  # or the first call would share the processor with the warm-up
        cell = page.locator("[data-cell]").first
        cell.get_by_role("textbox").fill(code)
        cell.locator("[data-run]").click()
        printed = cell.locator("[data-output]").get_by_text("result:").inner_text(timeout=120_000)
    return json.loads(printed.partition("result:")[2])


def _in_the_browser(bench: Bench) -> None:
    """The same calls, typed into a cell. A browser's clock is coarse, so each is timed for 50 ms or so."""
    code = f"""
import json, timeit, numpy as np, pycore
RATE, STEPS = {RATE}, {STEPS}
{inspect.getsource(_calls)}
def milliseconds(call):
    number = max(1, int(0.05 / max(timeit.timeit(call, number=1), 1e-4)))
    return 1000 * min(timeit.repeat(call, number=number, repeat=3)) / number
print("result: " + json.dumps({{
    f"{{name}}, {BROWSER_ROWS:,} rows, {{shape}}, in the browser": [
        [milliseconds(call) for call in pair] for _ in range({bench.repeats})
    ]
    for shape, inputs in {SHAPES}.items()
    for name, pair in _calls({BROWSER_ROWS}, inputs).items()
}}))"""
    for what, pairs in _printed_by(bench, code).items():
        ours_ms, bare_ms = zip(*pairs, strict=True)
        bench.report(what, ours_ms, "ms", baseline=bare_ms, times_worse=1.2)


def _growth(bench: Bench) -> None:
    """Both sizes are far past the CPU's caches, so the time per row should be the same."""
    fewer, more = _calls(8 * ROWS, ()), _calls(16 * ROWS, ())
    for name in fewer:
        short, long = bench.alternate(
            *(functools.partial(_milliseconds, calls[name][0], 2) for calls in (fewer, more))
        )
        ratio = statistics.median(long) / statistics.median(short)
        bench.report(f"{name}, 16 million rows against 8 million", [ratio], "×", at_most=2.4)


def _calls(rows: int, inputs: tuple[int, ...]) -> dict[str, Pair]:
    random = np.random.default_rng(0)
    x, y = random.normal(size=(rows, *inputs)), random.normal(size=rows)
    w: Any = random.normal(size=inputs) if inputs else 0.5
    times = np.matmul if inputs else np.multiply

    def bare_descent() -> object:
        """Like `descend`, it measures the start and the place after each step."""
        at, path = w, []
        for _ in range(STEPS + 1):
            error = times(x, at) - y
            slope = 2 * (error @ x) / rows
            path.append((at, np.mean(error**2), slope))
            at = at - RATE * slope
        return path

    return {
        "loss": (lambda: pycore.loss(w, x, y), lambda: np.mean((times(x, w) - y) ** 2)),
        "gradient": (lambda: pycore.gradient(w, x, y), lambda: 2 * ((times(x, w) - y) @ x) / rows),
        f"{STEPS} steps of descend": (lambda: pycore.descend(w, x, y, RATE, STEPS), bare_descent),
    }


def _milliseconds(call: Callable[[], object], tries: int = 7) -> float:
    return 1000 * min(timeit.repeat(call, number=1, repeat=tries))
