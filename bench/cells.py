"""Running and checking a learner's code on the real lessons, and starting again after Stop."""

from collections.abc import Callable

from playwright.sync_api import Locator, Page

from bench.browser import time_to_live
from bench.harness import Bench
from bench.host import hosted
from bench.stock import stock_site

PRESSES = 10
SMALL_CELL = "print(sum(range(100)))"
OTHER_CELLS = {
    "a loop of 100,000 products, watched for 32-bit numbers": "sum(n * n for n in range(100_000))",
    "a progress line of 10,000 steps": "for n in range(10_000): print(n, end='\\r')",
}
#: How long a learner takes to reach Run, to notice an endless loop, or to mend it. A quick one, at that.
PAUSE_MS = 1000

PRESS = """(root, button) => new Promise((resolve) => {
  const output = root.querySelector("[data-output]");
  const pressed = performance.now();
  root.querySelector(button).click();
  const observer = new MutationObserver(() => {
    if (output.getAttribute("aria-busy") === "true") return;
    observer.disconnect();
    resolve(performance.now() - pressed);
  });
  observer.observe(output, { attributeFilter: ["aria-busy"] });
})"""
RESTART = """async () => {
  const pressed = performance.now();
  await restart();
  return performance.now() - pressed;
}"""
RUN_IN_STOCK = """(code) => new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage(code);
})"""
PLAIN_LOOP = """import timeit
def tally():
    totals = {}
    for n in range(200_000):
        totals[str(n % 999)] = totals.get(str(n % 999), 0) + n / 2
1000 * timeit.timeit(tally, number=1)"""
RIGHT_ANSWER = "(root) => JSON.parse(root.querySelector('[data-judging]').textContent).solution"


def run(bench: Bench) -> None:
    with hosted(bench.site) as ours, hosted(stock_site(bench.new_folder())) as stock:
        _waits(bench, ours.url + bench.lessons[0], f"{stock.url}index.html")
        _plain_python(bench, ours.url + bench.lessons[0], f"{stock.url}index.html")
        with bench.browser() as page:
            for name in bench.lessons:
                time_to_live(page, ours.url + name)
                _checks(bench, page)
            cell = _first_cell(page, SMALL_CELL)
            runs = [_press(cell, "run") for _ in range(PRESSES + 1)][1:]
            bench.report("Run of a small cell", runs, "ms", at_most=50)
            for what, code in OTHER_CELLS.items():
                cell = _first_cell(page, code)
                bench.report(f"Run of {what}", [_press(cell, "run") for _ in range(PRESSES + 1)][1:], "ms")


def _press(root: Locator, button: str) -> float:
    """Milliseconds from the press until the output is complete and the controls are back."""
    return float(root.evaluate(PRESS, f"[data-{button}]"))


def _first_cell(page: Page, code: str) -> Locator:
    cell = page.locator("[data-cell]").first
    cell.get_by_role("textbox").fill(code)
    return cell


def _checks(bench: Bench, page: Page) -> None:
    for exercise in page.locator(".exercise").all():
        name = exercise.get_attribute("data-exercise")
        exercise.get_by_role("textbox").focus()
        _press(exercise, "run")
        wrong = [_press(exercise, "check") for _ in range(PRESSES)]
        exercise.get_by_role("textbox").fill(exercise.evaluate(RIGHT_ANSWER))
        right = [_press(exercise, "check") for _ in range(PRESSES)]
        assert exercise.get_attribute("data-result") == "right"
        bench.report(f"First Check of {name}", wrong[:1], "ms", at_most=100)
        bench.report(f"Later Checks of {name}, wrong and right", wrong[1:] + right, "ms", at_most=100)


def _plain_python(bench: Bench, lesson: str, stock: str) -> None:
    def in_a_cell(page: Page) -> float:
        _press(cell := _first_cell(page, PLAIN_LOOP), "run")
        return float(cell.locator("[data-output]").inner_text())

    def second_run(url: str, run_loop: Callable[[Page], float]) -> float:
        with bench.browser() as page:
            time_to_live(page, url)
            run_loop(page)
            page.wait_for_timeout(PAUSE_MS)  # for the browser to optimise what it has seen
            return run_loop(page)

    ours, theirs = bench.alternate(
        lambda: second_run(lesson, in_a_cell),
        lambda: second_run(stock, lambda page: page.evaluate(RUN_IN_STOCK, PLAIN_LOOP)),
    )
    bench.report("A loop of plain Python, 200,000 turns", ours, "ms", baseline=theirs)


def _waits(bench: Bench, lesson: str, stock: str) -> None:
    def ours() -> list[float]:
        with bench.browser() as page:
            time_to_live(page, lesson)
            workers = len(page.workers)
            cell = _first_cell(page, SMALL_CELL)
            page.wait_for_timeout(PAUSE_MS)
            first = _press(cell, "run")
            stop, at_once = _stop_and_run(page, 0)
            return [workers, first, stop, at_once, _stop_and_run(page, PAUSE_MS)[1]]

    def theirs() -> list[float]:
        with bench.browser() as page:
            time_to_live(page, stock)
            return [page.evaluate(RESTART)]

    samples, restarts = bench.alternate(ours, theirs)
    workers, first, stop, at_once, later = zip(*samples, strict=True)
    baseline = [each[0] for each in restarts]
    bench.report("Interpreters before a cell is touched", workers, "", at_most=1)
    bench.report("From Stop until the controls are back", stop, "ms", at_most=200)
    for what, waits in (
        ("Run, 1 s after first touching a cell", first),
        ("Run, straight after stopping a loop of 1 s", at_once),
        ("Run, 1 s after stopping it", later),
    ):
        bench.report(what, waits, "ms", baseline=baseline, times_better=2)


def _stop_and_run(page: Page, pause_ms: int) -> tuple[float, float]:
    cell = _first_cell(page, "while True: pass")
    cell.locator("[data-run]").click()
    page.wait_for_timeout(PAUSE_MS)
    _first_cell(page, SMALL_CELL)
    stop = _press(cell, "stop")
    page.wait_for_timeout(pause_ms)
    return stop, _press(cell, "run")
