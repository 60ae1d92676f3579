"""From choosing a file to seeing its line, for the reader's own table."""

import functools
import random
import time
import timeit
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

from bench.browser import time_to_live
from bench.harness import Bench
from bench.host import hosted
from page_python.tables.columns import read_columns
from page_python.tables.table import read_layout

LESSON = "data-it-has-not-seen.html"
ROW_FORMATS: dict[str, Callable[[float, float], str]] = {
    "plain": lambda x, y: f"{x:.2f},{y:.1f}",
    "with text, thousands and €": lambda x, y: f"Graz;{x:.2f};{y:,.2f} €;sold".translate(
        str.maketrans(",.", ".,")
    ),
}


def run(bench: Bench) -> None:
    with hosted(bench.site) as host, bench.browser() as page:
        time_to_live(page, host.url + LESSON)
        for name, write_row in ROW_FORMATS.items():
            for rows, limit in ((100_000, 3), (500_000, None))[: 2 if bench.full else 1]:
                chance, file = random.Random(0), bench.new_folder() / "table.csv"
                areas = (chance.uniform(20, 200) for _ in range(rows))
                file.write_text("\n".join(write_row(x, chance.gauss(3000 * x, 1e4)) for x in areas), "utf-8")
                (seconds,) = bench.alternate(functools.partial(_seconds_to_fit, page, file, rows))
                bench.report(f"{rows:,} rows, {name}", seconds, "s", at_most=limit)
    _many_columns(bench)


def _many_columns(bench: Bench) -> None:
    """Reading alone, in CPython."""
    chance = random.Random(0)

    def cell(column: int) -> str:
        filled = chance.choice(("red", "green", "dark blue")) if column % 4 == 0 else f"{chance.gauss():.4f}"
        return filled if chance.random() > 0.05 else "NA"

    rows = [[f"column {n}" for n in range(20)], *([*map(cell, range(20))] for _ in range(10_000))]
    text = "\n".join(map(",".join, rows))

    def read() -> None:
        table = read_layout(text)
        assert len(read_columns(table, table.columns).rows) == 10_000

    seconds = timeit.repeat(read, number=1, repeat=bench.repeats)
    bench.report("reading 10,000 rows of 20 columns, with words and gaps", seconds, "s")


def _seconds_to_fit(page: Page, file: Path, rows: int) -> float:
    def wait_for(count: int) -> None:
        shows = "text => document.querySelector('[data-own-data] [name=rows]').value === text"
        page.wait_for_function(shows, arg=f"{count:,}", timeout=120_000)

    page.fill("[data-own-data] textarea", "1,2\n2,3")
    wait_for(2)
    started = time.perf_counter()
    page.set_input_files("[data-own-data] [type=file]", file)
    wait_for(rows)
    return time.perf_counter() - started
