"""Times a figure's training from the press of Train, and watches the page meanwhile."""

from typing import NamedTuple

from bench.browser import renderers, time_to_live
from bench.harness import Bench
from bench.host import hosted

_TRAINING = """(figure) => new Promise((resolve) => {
  const read = (name) => parseFloat(figure.querySelector(`output[name=${name}]`).value);
  const names = [...figure.querySelectorAll("output[name]")].map((output) => output.name);
  const untrained = Object.fromEntries(names.map((name) => [name, read(name)]));
  const began = performance.now();
  let [reached, stall, frame] = [[], 0, began];
  requestAnimationFrame(function next() {
    const now = performance.now();
    [stall, frame] = [Math.max(stall, now - frame), now];
    const seconds = (now - began) / 1000;
    reached = [GOALS].map((holds, index) => Math.min(reached[index] ?? Infinity, holds ? seconds : Infinity));
    if (read("steps") > 0 && figure.dataset.settled === "true") resolve([reached, seconds, stall]);
    else requestAnimationFrame(next);
  });
  figure.querySelector("[data-play]").click();
})"""


class Goal(NamedTuple):
    what: str
    condition: str
    """JavaScript. `read(NAME)` is a readout now, and `untrained.NAME` what it was at the press."""
    at_most_seconds: float


def time_training(bench: Bench, lesson: str, name: str, *goals: Goal) -> None:
    script = _TRAINING.replace("GOALS", ", ".join(goal.condition for goal in goals))
    runs = []
    with hosted(bench.site) as host, bench.browser() as page:
        for _ in range(bench.repeats):
            time_to_live(page, host.url + lesson)
            figure = page.locator(f"figure[data-figure={name}]")
            figure.scroll_into_view_if_needed()
            before = _cpu_seconds()
            runs.append([*figure.evaluate(script), _cpu_seconds() - before])
            page.goto("about:blank")  # a reload would bring back the trained model
    reached, finished, stalls, cpu = zip(*runs, strict=True)
    for goal, seconds in zip(goals, zip(*reached, strict=True), strict=True):
        bench.report(f"Train to {goal.what}", seconds, "s", at_most=goal.at_most_seconds)
    bench.report("Train to the last step", finished, "s")
    bench.report("CPU time of the page and its workers for that", cpu, "s")
    bench.report("longest gap between frames while training", stalls, "ms", at_most=100)


def _cpu_seconds() -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in renderers()))
