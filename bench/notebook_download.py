"""Download as a notebook: from the press of the button to the file, for each lesson of the shipped course."""

import time

from bench.harness import Bench
from bench.host import BROADBAND, hosted


def run(bench: Bench) -> None:
    times, sizes = [], []
    with hosted(bench.site, BROADBAND) as host, bench.browser() as page:
        for name in bench.lessons if bench.full else bench.lessons[-bench.repeats :]:
            page.goto(host.url + name)
            page.wait_for_selector("html[data-python=ready]")
            started = time.perf_counter()
            with page.expect_download() as arriving:
                page.get_by_role("button", name="Download as a notebook").click()
            sizes.append(arriving.value.path().stat().st_size / 1000)
            times.append((time.perf_counter() - started) * 1000)
    bench.report("From Download as a notebook to the file", times, "ms")
    bench.report("The notebook's size", sizes, "kB")
