"""Lesson 2 on the hosts' worst days: after a push to GitHub Pages, and in a Moodle, which does not gzip.

Stock Pyodide is given the MIME types that Moodle lacks. Without them it would not start at all.
"""

from collections.abc import Sequence
from typing import Any

from bench.harness import Bench
from bench.host import BROADBAND, LOCAL, Host, hosted
from bench.hosts import live_since
from bench.startup import READING_MS, Visit, visit
from bench.stock import stock_site
from builder.locations import SHIPPED_COURSE
from tests.support.lms import lms_for

RETURN_MEGABYTES = 0.6


def run(bench: Bench) -> None:
    name, stock_folder = bench.lessons[1], stock_site(bench.new_folder())
    # The bytes are the same in every round, and stock Pyodide takes 20 s over each.
    rounds = bench.repeats if bench.full else 1
    with hosted(bench.site) as ours, hosted(stock_folder) as stock:
        pushed, stock_pushed = bench.alternate(
            lambda: _after_a_push(bench, ours, name),
            lambda: _after_a_push(bench, stock, "index.html"),
            rounds=rounds,
        )
        with_gzip = visit(bench, ours, name, bench.new_folder())
    _report(bench, "A return after a push", pushed, stock_pushed, at_most=RETURN_MEGABYTES)

    with (
        hosted(bench.site, BROADBAND, gzips=False) as ours,
        hosted(stock_folder, BROADBAND, gzips=False) as stock,
    ):
        sides = bench.alternate(
            lambda: _two_activities(bench, ours, name),
            lambda: _two_activities(bench, stock, "index.html"),
            rounds=rounds,
        )
    (first, second), (stock_first, stock_second) = (zip(*side, strict=True) for side in sides)
    _report(bench, "A first visit with no gzip", first, stock_first)
    megabytes = [each.megabytes for each in first]
    bench.report("The same, beside gzip", megabytes, "MB", baseline=[with_gzip.megabytes], times_worse=1.1)
    _report(bench, "A second activity with no gzip", second, stock_second, at_most=RETURN_MEGABYTES)
    _second_scorm_activity(bench, name)


def _report(
    bench: Bench, what: str, ours: Sequence[Visit], stock: Sequence[Visit], at_most: float | None = None
) -> None:
    (times, megabytes, _), (stock_times, stock_megabytes, _) = (
        zip(*side, strict=True) for side in (ours, stock)
    )
    bench.report(what, times, "ms", baseline=stock_times)
    bench.report(f"{what}, on the wire", megabytes, "MB", baseline=stock_megabytes, at_most=at_most)


def _after_a_push(bench: Bench, host: Host, name: str) -> Visit:
    profile = bench.new_folder()
    host.line, host.max_age = LOCAL, 0  # as if the first visit were over ten minutes ago
    visit(bench, host, name, profile)
    host.line, host.max_age, host.deploy = BROADBAND, 600, host.deploy + 1
    return visit(bench, host, name, profile)


def _two_activities(bench: Bench, host: Host, name: str) -> list[Visit]:
    profile = bench.new_folder()
    return [visit(bench, host, f"activity-{number}/{name}", profile) for number in (1, 2)]


def _second_scorm_activity(bench: Bench, name: str) -> None:
    """A new activity opens at the series page, inside the launch page, so both count."""
    package, profile = bench.new_folder() / "scorm.zip", bench.new_folder()
    bench.foghill("scorm", SHIPPED_COURSE, "-o", package)

    def megabytes_to_lesson(lms: Any, host: Host, activity: int) -> float:
        lms.url = f"{host.url}activity-{activity}/"
        with bench.browser(profile) as page:
            host.sent.clear()
            lms.launch(page).lesson.locator(f".cards a[href='{name}']").click()
            live_since(page, 1)
            megabytes = host.megabytes_sent("/package/")  # the rest is the LMS's own
            page.wait_for_timeout(READING_MS)
            return megabytes

    with lms_for(package, bench.new_folder()) as lms, hosted(lms.folder, BROADBAND, gzips=False) as host:
        _, second = (megabytes_to_lesson(lms, host, activity) for activity in (1, 2))
    what = "A second SCORM activity with no gzip, from its launch through the series page"
    bench.report(what, [second], "MB", at_most=RETURN_MEGABYTES)
