"""What every topic shares: the built course, a browser, taking samples in turn, and the table of results."""

import functools
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import psutil
from playwright.sync_api import Page

from bench.browser import chromium
from builder.locations import SHIPPED_COURSE

Sample = TypeVar("Sample")


@dataclass
class Bench:
    #: Scratch space, deleted at the end.
    folder: Path
    repeats: int
    #: Whether to take the time for the largest sizes.
    full: bool
    slowdown: int
    missed: list[str] = field(default_factory=list)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def foghill(self, *arguments: str | Path) -> float:
        """Runs the command, and returns how many seconds it took."""
        started = time.perf_counter()
        program = Path(sys.executable).with_name("foghill")
        subprocess.run([program, *arguments], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started

    @functools.cached_property
    def site(self) -> Path:
        """How Models Learn, built."""
        self.foghill("build", SHIPPED_COURSE, "-o", self.folder / "site")
        return self.folder / "site"

    @functools.cached_property
    def lessons(self) -> list[str]:
        """The file names of the site's numbered lessons that have figures, in order."""
        names = (f"{path.stem.partition('-')[2]}.html" for path in sorted(SHIPPED_COURSE.glob("[0-9]*.md")))
        pages = {name: (self.site / name).read_text("utf-8") for name in names if (self.site / name).exists()}
        return [
            name for name, html in pages.items() if "data-figure=" in html and '"listed":false' not in html
        ]

    @contextmanager
    def browser(self, profile: Path | None = None, *features_off: str) -> Iterator[Page]:
        """A tab in a newly started Chromium. Give the same `profile` folder again for a return visit."""
        with chromium(profile or self.new_folder(), self.slowdown, *features_off) as page:
            yield page

    def alternate(self, *sides: Callable[[], Sample], rounds: int = 0) -> list[list[Sample]]:
        """Each side's samples, taken in turn so that a change in the machine's load falls on all alike."""
        taken = [[side() for side in sides] for _ in range(rounds or self.repeats)]
        return [list(samples) for samples in zip(*taken, strict=True)]

    def report(
        self,
        what: str,
        samples: Sequence[float],
        unit: str,
        *,
        baseline: Sequence[float] = (),
        at_most: float | None = None,
        times_better: float | None = None,
        times_worse: float | None = None,
        limit: str = "",
    ) -> None:
        """One row. Less is better. A target is a bound on the median, or on its ratio to the baseline's.

        `limit` says what in the browser rules the target out. It is printed where the row would be a miss.
        """
        median = statistics.median(samples)
        compared, targets = "", {}
        if baseline:
            ratio = median / statistics.median(baseline)
            comparison = f"{1 / ratio:.1f}× better" if 0 < ratio < 1 else f"{ratio:.2f}× as much"
            compared = f"{_summary(baseline, unit)}: {comparison}"
            if times_better is not None:
                targets[f"{times_better:g}× better"] = ratio * times_better <= 1
            if times_worse is not None:
                targets[f"within {times_worse:g}×"] = ratio <= times_worse
        if at_most is not None:
            targets[f"{at_most:g} {unit}".strip()] = median <= at_most
        met = "" if not targets else "yes" if all(targets.values()) else "NO"
        if met == "NO" and limit:
            met = f"a limit: {limit}"
        if met == "NO":
            self.missed.append(what)
        print(
            f"| {what} | {_summary(samples, unit)} | {compared} | {', '.join(targets)} | {met} |", flush=True
        )


def percentile(samples: Sequence[float], percent: int) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[percent - 1]


def _summary(samples: Sequence[float], unit: str) -> str:
    median, low, high = (
        f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
        for value in (statistics.median(samples), min(samples), max(samples))
    )
    return f"{median} {unit}".strip() + ("" if low == high else f" ({low} to {high})")


def describe_machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {os.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}"
