"""The last lesson's transformer: from pressing Train to beating the counted pairs, and the page meanwhile."""

from bench.browser import renderers, time_to_live
from bench.harness import Bench
from bench.host import hosted

TRAINING = """(figure) => new Promise((resolve) => {
  const read = (name) => parseFloat(figure.querySelector(`output[name=${name}]`).value);
  const [began, untrained] = [performance.now(), read("held_out")];
  let [changed, ahead, stall, frame] = [0, 0, 0, began];
  requestAnimationFrame(function next() {
    const now = performance.now();
    [stall, frame] = [Math.max(stall, now - frame), now];
    if (read("held_out") < untrained) changed ||= now - began;
    if (read("pairs") - read("held_out") >= 0.35) ahead ||= now - began;
    const done = read("steps") > 0 && figure.dataset.settled === "true";
    const seconds = [changed || Infinity, ahead || Infinity, now - began].map((time) => time / 1000);
    if (done) resolve([...seconds, stall]);
    else requestAnimationFrame(next);
  });
  figure.querySelector("[data-play]").click();
})"""


def _cpu_seconds() -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in renderers()))


def run(bench: Bench) -> None:
    runs = []
    with hosted(bench.site) as host, bench.browser() as page:
        for _ in range(bench.repeats):
            time_to_live(page, host.url + "attention.html")
            figure = page.locator("figure[data-figure=inventor]")
            figure.scroll_into_view_if_needed()
            before = _cpu_seconds()
            runs.append([*figure.evaluate(TRAINING), _cpu_seconds() - before])
            page.goto("about:blank")  # a reload would bring back the trained model
    changed, ahead, finished, stalls, cpu = zip(*runs, strict=True)
    bench.report("Train to the first new loss and names", changed, "s", at_most=1)
    bench.report("Train to 0.35 below counting pairs", ahead, "s", at_most=15)
    bench.report("Train to the last step", finished, "s")
    bench.report("CPU time of the page and its workers for that", cpu, "s")
    bench.report("longest gap between frames while training", stalls, "ms", at_most=100)
