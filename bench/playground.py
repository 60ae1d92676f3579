"""From choosing a file to a trained model in the playground, with nothing else touched."""

import functools
import random
import time
from pathlib import Path

from playwright.sync_api import Page

from bench.browser import time_to_live
from bench.harness import Bench
from bench.host import hosted

ROWS, COLUMNS = 10_000, 20


def table() -> str:
    """A quarter of the inputs are words, one cell in twenty is missing, and no line fits the answer."""
    chance = random.Random(0)
    colours = {"red": -1, "green": 0, "dark blue": 1}
    lines = [",".join([*(f"input {n}" for n in range(1, COLUMNS)), "answer"])]
    for _ in range(ROWS):
        words = chance.choices(list(colours), k=COLUMNS // 4)
        x = [chance.gauss() for _ in range(COLUMNS - len(words) - 1)]
        answer = x[0] * x[1] + abs(x[2]) + x[3] + colours[words[0]] + chance.gauss(0, 0.3)
        cells = [cell if chance.random() > 0.05 else "NA" for cell in (*words, *(f"{v:.4f}" for v in x))]
        lines.append(",".join([*cells, f"{answer:.4f}"]))
    return "\n".join(lines)


def run(bench: Bench) -> None:
    file = bench.new_folder() / "table.csv"
    file.write_text(table(), "utf-8")
    with hosted(bench.site) as host, bench.browser() as page:
        (seconds,) = bench.alternate(functools.partial(_seconds_to_train, page, host.url, file))
        bench.report(
            f"{ROWS:,} rows of {COLUMNS} columns: read, and trained to the end", seconds, "s", at_most=10
        )


def _seconds_to_train(page: Page, url: str, file: Path) -> float:
    time_to_live(page, f"{url}playground.html")
    started = time.perf_counter()
    page.set_input_files("[data-playground] [type=file]", file)
    page.click("[data-playground] [data-run]")
    page.wait_for_selector("[data-playground][data-state=trained]", timeout=120_000)
    seconds = time.perf_counter() - started
    held_out, guessing = (float(page.inner_text(f"output[name={name}]")) for name in ("held_out", "guessing"))
    assert held_out < guessing / 3, "the model is not useful"
    return seconds
