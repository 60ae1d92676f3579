"""A notebook of 200 cells: its build, and the time from a save to the updated page."""

import json
import time
from pathlib import Path

from bench.builds import serving
from bench.harness import Bench

CELLS = 200
SAVED_PICTURE = "A" * 100_000


def run(bench: Bench) -> None:
    bench.lessons  # noqa: B018 (fills the runtime's cache)
    path = bench.new_folder() / "01-long.ipynb"
    path.write_text(_notebook("0", "0"), "utf-8")
    [builds] = bench.alternate(lambda: bench.foghill("build", path.parent, "-o", bench.new_folder()))
    bench.report(f"Build a notebook of {CELLS} cells", builds, "s")
    for what, samples in _time_saves(bench, path).items():
        bench.report(f"From a save of its {what} to the updated page", samples, "ms")


def _notebook(words: str, printed: str) -> str:
    """Half of it is prose and half NumPy. Saved pictures make the file 2 MB."""
    cells: list[dict[str, object]] = []

    def add(prose: str, code: str, picture: str = "") -> None:
        outputs = [{"output_type": "display_data", "data": {"image/png": picture}, "metadata": {}}]
        cells.append({"cell_type": "markdown", "metadata": {}, "source": prose})
        cells.append({"cell_type": "code", "metadata": {}, "source": code, "outputs": outputs})

    add("# A long notebook", "import numpy as np\nrng = np.random.default_rng(0)")
    for step in range(1, CELLS // 2 - 1):
        prose = f"## Step {step}\nFit $y = w x + b$ to **{step + 9}** points, and print the `weights`."
        code = f"x = rng.normal(size={step + 9})\ny = 2 * x + rng.normal(size=len(x))\nnp.polyfit(x, y, 1)"
        add(prose, code, SAVED_PICTURE * (step % 5 == 0))
    add(f"Prose of edit {words}.", f"print('Code of', 'edit {printed}.')")
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1)


def _time_saves(bench: Bench, path: Path) -> dict[str, list[float]]:
    samples: dict[str, list[float]] = {"prose": [], "code": []}
    with serving(path.parent) as url, bench.browser() as page:
        page.goto(f"{url}long.html")
        for edit in range(1, bench.repeats + 1):
            for what, printed in (("prose", edit - 1), ("code", edit)):
                source, started = _notebook(str(edit), str(printed)), time.perf_counter()
                path.write_text(source, "utf-8")
                awaited = f"{what.capitalize()} of edit {edit}."
                page.wait_for_function("text => document.body.textContent.includes(text)", arg=awaited)
                samples[what].append((time.perf_counter() - started) * 1000)
    return samples
