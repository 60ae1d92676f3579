"""Each way of delivering the course: the time to live figures there, and the time to package it."""

import zipfile
from collections.abc import Callable
from functools import partial
from typing import Any

from playwright.sync_api import Page

from bench.browser import time_to_live
from bench.harness import Bench
from bench.host import BROADBAND, hosted
from bench.startup import READING_MS, follow_next
from bench.stock import stock_site
from builder.locations import SHIPPED_COURSE
from tests.support.framing import frame_for, other_site
from tests.support.lms import lms_for

Visit = Callable[[Page], float]
SANDBOXED = 'In a frame with only `sandbox="allow-scripts"`'
DENIED = "In a frame on another site that is denied storage"
DENYING_FEATURE = "ThirdPartyStoragePartitioning"
LIMITS = {
    SANDBOXED: "the browser neither caches nor stores anything for a frame with no origin",
    DENIED: "the browser lets the frame keep nothing, so Python is unpacked on every visit",
}


def run(bench: Bench) -> None:
    _packaging(bench)
    with zipfile.ZipFile(bench.folder / "offline.zip") as archive:
        archive.extractall(unzipped := bench.new_folder())
    name = bench.lessons[1]
    with (
        hosted(bench.site, BROADBAND) as site,
        lms_for(bench.folder / "scorm.zip", bench.new_folder()) as lms,
        hosted(lms.folder, BROADBAND) as lms_host,
        other_site(
            bench.new_folder(),
            frame_for(f"{site.url}{name}?embed"),
            frame_for(f"{site.url}{name}?embed", 'sandbox="allow-scripts"'),
        ) as (framed, sandboxed),
    ):
        lms.url = lms_host.url
        visits: dict[str, Visit] = {
            "hosted": partial(time_to_live, url=site.url + name),
            "From the zip": partial(time_to_live, url=next(unzipped.glob(f"*/{name}")).as_uri()),
            "In a frame on another site": partial(_in_a_frame, url=framed),
            DENIED: partial(_in_a_frame, url=framed),
            SANDBOXED: partial(_in_a_frame, url=sandboxed),
            "In a SCORM package, resuming": partial(_resuming, lms=lms, stored=_left_at(bench, lms, name)),
        }
        off = {DENIED: [DENYING_FEATURE]}
        returns = (_returning(bench, visit, *off.get(where, ())) for where, visit in visits.items())
        baseline, *others = bench.alternate(*returns)
        for where, samples in zip(list(visits)[1:], others, strict=True):
            what = f"{where}, beside a return visit to the site"
            bench.report(what, samples, "ms", baseline=baseline, times_worse=1.3, limit=LIMITS.get(where, ""))
        _next_lesson(bench, lms)
        _checking(bench, lms)


def _packaging(bench: Bench) -> None:
    """`build` also makes this course's zip, to offer it, so `check` shows the cost of packing more truly."""
    bench.foghill("check", SHIPPED_COURSE)  # fills the runtime's cache
    check, build, offline, scorm = bench.alternate(
        lambda: bench.foghill("check", SHIPPED_COURSE),
        lambda: bench.foghill("build", SHIPPED_COURSE, "-o", bench.new_folder()),
        lambda: bench.foghill("zip", SHIPPED_COURSE, "-o", bench.folder / "offline.zip"),
        lambda: bench.foghill("scorm", SHIPPED_COURSE, "-o", bench.folder / "scorm.zip"),
    )
    for command, samples in (("zip", offline), ("scorm", scorm)):
        for other, baseline in (("build", build), ("check", check)):
            more = [ours - theirs for ours, theirs in zip(samples, baseline, strict=True)]
            bench.report(f"`foghill {command}`, beyond `foghill {other}`", more, "s", at_most=2)
    bench.report("The offline zip", [(bench.folder / "offline.zip").stat().st_size / 1e6], "MB", at_most=16)


def _returning(bench: Bench, visit: Visit, *features_off: str) -> Callable[[], float]:
    """Makes a first visit now. Each later one is in a new browser, which has only what is on disk."""
    profile = bench.new_folder()

    def sample() -> float:
        with bench.browser(profile, *features_off) as page:
            milliseconds = visit(page)
            page.wait_for_timeout(READING_MS)
            return milliseconds

    sample()
    return sample


def live_since(page: Page, depth: int) -> float:
    """From when the document at `depth` was asked for, until the figures of the frame in it answer."""
    frame = page.main_frame
    for _ in range(depth + 1):
        started = frame.evaluate("performance.timeOrigin")
        inner = frame.locator("iframe[src]").element_handle().content_frame()
        assert inner is not None
        frame = inner
        frame.wait_for_url("**/*.html*", wait_until="commit")
    return float(frame.evaluate("observed.nextReady().then((at) => performance.timeOrigin + at)") - started)


def _in_a_frame(page: Page, url: str) -> float:
    page.goto(url, wait_until="commit")
    return live_since(page, 0)


def _resuming(page: Page, lms: Any, stored: object) -> float:
    lms.launch(page, stored)
    return live_since(page, 1)


def _left_at(bench: Bench, lms: Any, name: str) -> object:
    """What the LMS holds for a learner who has left at this lesson."""
    with bench.browser() as page:
        launch = lms.launch(page)
        launch.lesson.locator(f".cards a[href='{name}']").click()
        launch.lesson.locator("html[data-python=ready]").wait_for()
        return launch.leave()


def _checking(bench: Bench, lms: Any) -> None:
    """From the press until the check is recorded, copied to the browser and committed."""
    with bench.browser() as page:
        launch = lms.launch(page)
        launch.lesson.locator(f".cards a[href='{bench.lessons[1]}']").click()
        quiz = launch.lesson.locator("[data-quiz]").first
        quiz.locator(".option input").first.check()
        timed = "(it) => { const start = performance.now(); it.click(); return performance.now() - start }"
        samples = [quiz.locator("[data-check]").evaluate(timed) for _ in range(15)]
    bench.report("Check on a quiz in a SCORM package", samples, "ms", at_most=50)


def _next_lesson(bench: Bench, lms: Any) -> None:
    stored = _left_at(bench, lms, bench.lessons[0])

    def through_the_course() -> list[float]:
        with bench.browser() as page:
            _resuming(page, lms, stored)
            return [follow_next(page.frames[-1], pointing_ms=0) for _ in bench.lessons[1:]]

    def to_a_second_page() -> list[float]:
        with bench.browser() as page:
            return [
                time_to_live(page, f"{stock.url}index.html?{visit}") for visit in range(1 + bench.repeats)
            ][1:]

    with hosted(stock_site(bench.new_folder()), BROADBAND) as stock:
        followed, baseline = (
            [time for times in side for time in times]
            for side in bench.alternate(
                through_the_course, to_a_second_page, rounds=bench.repeats if bench.full else 1
            )
        )
    bench.report(
        "The next lesson in SCORM, beside stock Pyodide", followed, "ms", baseline=baseline, times_better=10
    )
