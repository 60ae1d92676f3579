"""From a link to a first plot of a DataFrame, beside stock Pyodide. It needs FOGHILL_DISTRIBUTION."""

import os
import shutil
from pathlib import Path

from bench.harness import Bench
from bench.host import BROADBAND, Host, hosted
from bench.startup import READING_MS
from bench.stock import stock_site
from builder.runtime import Catalogue
from builder.runtime.distribution import LOCK, SETTING

PLOT = """import pandas as pd
import matplotlib.pyplot as plt
rides = pd.DataFrame({"km": [1, 3, 4, 8], "minutes": [4, 9, 13, 23]})
rides.plot(x="km", y="minutes");"""
# The reader presses Run as soon as it is shown, which on a return visit can be after the page has loaded.
PRESS_RUN = """async () => {
  const [run, output] = ["[data-run]", "[data-output]"].map((part) => document.querySelector(part));
  while (!run.checkVisibility()) await new Promise(requestAnimationFrame);
  run.click();
  if (output.getAttribute("aria-busy") !== "true") throw new Error("Run did not answer");
  return new Promise((resolve) => new MutationObserver(() => {
    if (output.getAttribute("aria-busy") === "true") return;
    resolve(output.querySelector("img") ? performance.now() : output.textContent);
  }).observe(output, { attributeFilter: ["aria-busy"] }));
}"""


def run(bench: Bench) -> None:
    distribution = Path(os.environ.get(SETTING) or "absent")
    if not (distribution / LOCK).is_file():
        print(f"| A first live plot of a DataFrame | not run: {SETTING} names no folder | | | |")
        return
    with (
        hosted(_our_site(bench), BROADBAND) as ours,
        hosted(_stock_site(bench, distribution), BROADBAND) as stock,
    ):
        sides = bench.alternate(
            lambda: _visit_twice(bench, ours, "plot.html", PRESS_RUN),
            lambda: _visit_twice(bench, stock, "index.html", "observed.nextReady()"),
            rounds=bench.repeats if bench.full else min(2, bench.repeats),  # a round takes nearly a minute
        )
    (first, megabytes, again), (stock_first, stock_megabytes, stock_again) = (
        zip(*side, strict=True) for side in sides
    )
    bench.report("A first live plot of a DataFrame", first, "ms", baseline=stock_first, times_better=1.5)
    bench.report("On the wire by then", megabytes, "MB", baseline=stock_megabytes)
    bench.report("The same plot on a return visit", again, "ms", baseline=stock_again, times_better=2)


def _visit_twice(bench: Bench, host: Host, name: str, until_plotted: str) -> tuple[float, float, float]:
    profile, times = bench.new_folder(), []
    host.sent.clear()
    for _ in range(2):
        with bench.browser(profile) as page:
            page.goto(host.url + name)
            times.append(float(page.evaluate(until_plotted)))
            page.wait_for_timeout(READING_MS)
    return times[0], host.megabytes_sent(), times[1]


def _our_site(bench: Bench) -> Path:
    course, site = bench.new_folder(), bench.new_folder()
    (course / "course.yml").write_text("title: Plots\n", "utf-8")
    (course / "01-plot.md").write_text(f"# A plot\n\n::: cell\n```python\n{PLOT}\n```\n:::\n", "utf-8")
    bench.foghill("build", course, "-o", site)
    return site


def _stock_site(bench: Bench, distribution: Path) -> Path:
    folder = stock_site(bench.new_folder())
    shutil.copy(folder / "plot-worker.js", folder / "worker.js")
    (folder / "plot.py").write_text(PLOT, "utf-8")
    wheels = [wheel.file_name for wheel in Catalogue([], Path()).closure(["matplotlib", "pandas"])]
    for name in (LOCK, *wheels, *(path.name for path in distribution.glob("numpy-*.whl"))):
        shutil.copyfile(distribution / name, folder / name)
    return folder
