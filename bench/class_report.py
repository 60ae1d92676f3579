"""A report on 1,000 learners who have each done all of How Models Learn, from Moodle's zip."""

import functools
import time
from pathlib import Path

from playwright.sync_api import Page

from bench.harness import Bench
from bench.host import hosted
from builder.locations import SHIPPED_COURSE
from tests.support.hand_ins import simulated_class, zipped

LEARNERS = 1000
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def run(bench: Bench) -> None:
    with hosted(bench.site) as host, bench.browser() as page:
        page.goto(f"{host.url}teachers.html")
        outline = page.evaluate("JSON.parse(document.getElementById('page-data').textContent).report.outline")
        folder = bench.new_folder()
        for size in (1, LEARNERS):
            (folder / f"{size}.zip").write_bytes(zipped(simulated_class(outline, size)))
        _seconds_to_report(page, folder / "1.zip")  # by then Python has started
        (in_page,) = bench.alternate(functools.partial(_seconds_to_report, page, folder / f"{LEARNERS}.zip"))

    command = functools.partial(bench.foghill, "report", folder / f"{LEARNERS}.zip", "-o", folder / "report")
    alone, with_course = bench.alternate(command, functools.partial(command, "--course", SHIPPED_COURSE))
    bench.report(f"{LEARNERS:,} learners, foghill report", alone, "s", at_most=5)
    bench.report(f"{LEARNERS:,} learners, foghill report --course", with_course, "s", at_most=5)
    bench.report(f"{LEARNERS:,} learners, the teachers' page", in_page, "s", at_most=5)


def _seconds_to_report(page: Page, file: Path) -> float:
    started = time.perf_counter()
    page.set_input_files("[data-hand-ins] input", file)
    page.wait_for_function("document.querySelector('.report') !== null")
    page.evaluate(_PAINTED)
    seconds = time.perf_counter() - started
    page.click("[data-clear]")
    page.wait_for_function("document.querySelector('.report') === null")
    return seconds
