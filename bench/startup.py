"""From a link to live figures, on the real lessons, beside stock Pyodide."""

import itertools
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Frame, Page

from bench.browser import time_to_live
from bench.harness import Bench
from bench.host import BROADBAND, SLOW_MOBILE, Host, hosted
from bench.stock import stock_site

#: Long enough for the browser to finish compiling in the background, which any real reading is.
READING_MS = 500
POINTING_MS = 200
CHOOSING_MS = 5000
FOLLOW = """async (link) => {
  const clicked = performance.now();
  document.querySelector(link).click();
  return (await observed.nextReady()) - clicked;
}"""


class Visit(NamedTuple):
    milliseconds: float
    megabytes: float
    longest_task: float


def run(bench: Bench) -> None:
    with hosted(bench.site, BROADBAND) as ours, hosted(stock_site(bench.new_folder()), BROADBAND) as stock:
        _first_and_return_visits(bench, ours, stock)
        _next_lesson(bench, ours, stock)
    _first_paint(bench)


def visit(bench: Bench, host: Host, path: str, profile: Path) -> Visit:
    """In a newly started browser, which has only what `profile` holds on disk."""
    with bench.browser(profile) as page:
        host.sent.clear()
        milliseconds = time_to_live(page, host.url + path)
        measured = Visit(milliseconds, host.megabytes_sent(), _observed(page, "longestTask"))
        page.wait_for_timeout(READING_MS)
        return measured


def _first_and_return_visits(bench: Bench, ours: Host, stock: Host) -> None:
    def twice(host: Host, name: str) -> tuple[Visit, Visit]:
        profile = bench.new_folder()
        return visit(bench, host, name, profile), visit(bench, host, name, profile)

    by_lesson: dict[str, list[tuple[Visit, Visit]]] = {name: [] for name in bench.lessons}
    baseline: list[tuple[Visit, Visit]] = []
    for turn, name in enumerate(bench.lessons * (bench.repeats if bench.full else 1)):
        by_lesson[name].append(twice(ours, name))
        if bench.full or (turn % 3 == 0 and len(baseline) < bench.repeats):
            baseline.append(twice(stock, "index.html"))

    stock_first, stock_again = ([pair[which].milliseconds for pair in baseline] for which in (0, 1))

    def report_times(pairs: list[tuple[Visit, Visit]], where: str, times_better: float) -> None:
        for which, (what, theirs) in enumerate((("First", stock_first), ("Return", stock_again))):
            times = [pair[which].milliseconds for pair in pairs]
            bench.report(f"{what} visit{where}", times, "ms", baseline=theirs, times_better=times_better)

    pairs = [*itertools.chain(*by_lesson.values())]
    report_times(pairs, ", at 20 Mbit/s and 40 ms", 3)
    megabytes, stock_megabytes = ([first.megabytes for first, _ in side] for side in (pairs, baseline))
    bench.report("On the wire in a first visit", megabytes, "MB", baseline=stock_megabytes, at_most=4.6)
    bench.report("On the wire, for the heaviest lesson", [max(megabytes)], "MB", at_most=6.5)
    longest_task = max(each.longest_task for pair in pairs for each in pair)
    bench.report("Longest task after the first paint (0 if under 50)", [longest_task], "ms", at_most=100)
    for name, visits in by_lesson.items():
        report_times(visits, f" to {name}", 2)

    after_series = [_from_the_series_page(bench, ours) for _ in range(bench.repeats)]
    what = "The first lesson, after 5 s on the series page"
    bench.report(what, after_series, "ms", baseline=stock_first, times_better=8)


def _from_the_series_page(bench: Bench, host: Host) -> float:
    with bench.browser() as page:
        page.goto(f"{host.url}index.html", wait_until="commit")
        page.wait_for_timeout(CHOOSING_MS)
        return float(page.evaluate(FOLLOW, f".cards a[href='{bench.lessons[0]}']"))


def _next_lesson(bench: Bench, ours: Host, stock: Host) -> None:
    def through_the_course(pointing_ms: int) -> list[float]:
        with bench.browser() as page:
            time_to_live(page, ours.url + bench.lessons[0])
            return [follow_next(page, pointing_ms) for _ in bench.lessons[1:]]

    def to_a_second_page() -> list[float]:
        with bench.browser() as page:
            time_to_live(page, f"{stock.url}index.html")
            return [time_to_live(page, f"{stock.url}index.html?{visit}") for visit in range(bench.repeats)]

    sides = bench.alternate(
        lambda: through_the_course(POINTING_MS),
        lambda: through_the_course(0),
        to_a_second_page,
        rounds=bench.repeats if bench.full else 1,  # one round is a sample for each lesson
    )
    pointed, sudden, baseline = ([*itertools.chain(*side)] for side in sides)
    for how, times in ((f"after {POINTING_MS} ms of pointing", pointed), ("with no warning", sudden)):
        bench.report(f"The next lesson, from a click {how}", times, "ms", baseline=baseline, times_better=10)


def follow_next(page: Page | Frame, pointing_ms: int) -> float:
    page.wait_for_timeout(READING_MS)
    if pointing_ms:
        page.locator("a[rel=next]").last.hover()
        page.wait_for_timeout(pointing_ms)
    return float(page.evaluate(FOLLOW, "a[rel=next]"))


def _first_paint(bench: Bench) -> None:
    painted, shifts = [], []
    with hosted(bench.site, SLOW_MOBILE) as host:
        for name in bench.lessons:
            with bench.browser() as page:
                page.goto(host.url + name, wait_until="commit")
                # The first pictures are in the HTML, so they are there when it has all been read.
                page.wait_for_function("observed.paintedAt && document.readyState !== 'loading'")
                parsed = page.evaluate("performance.getEntriesByType('navigation')[0].domInteractive")
                painted.append(max(parsed, _observed(page, "paintedAt")))
                page.wait_for_function("document.querySelector('[data-later-fonts]').sheet")
                page.evaluate("new Promise(requestAnimationFrame).then(() => document.fonts.ready)")
                host.line = BROADBAND  # what moves when Python arrives does not depend on how long it took
                page.evaluate("observed.nextReady()")
                shifts.append(_observed(page, "layoutShift"))
                host.line = SLOW_MOBILE
    bench.report("Text and first pictures, at 1.6 Mbit/s and 150 ms", painted, "ms", at_most=1500)
    bench.report("The same, for the slowest lesson", [max(painted)], "ms", at_most=1500)
    bench.report("Layout shift until the figures are live, worst lesson", [max(shifts)], "", at_most=0.01)


def _observed(page: Page, name: str) -> float:
    return float(page.evaluate(f"new Promise(requestAnimationFrame).then(() => observed.{name})"))
