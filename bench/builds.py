"""The builder beside MkDocs Material and Zensical, and the time from a save to the updated page."""

import compileall
import contextlib
import functools
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from bench.corpus import page_name, write_pages
from bench.harness import Bench
from builder.locations import BUILDER, PAGE_PYTHON, PYCORE, SHIPPED_COURSE

PAGE_COUNTS = (10, 100, 1000)

# The same features that Foghill has on: highlighting, tables, footnotes, search, previous and next.
MKDOCS_SETTINGS = """site_name: Pages
theme: {name: material, features: [navigation.footer]}
markdown_extensions: [tables, footnotes, pymdownx.superfences]
"""


def run(bench: Bench) -> None:
    # As pip did for the peers. A checkout has no bytecode where PYTHONDONTWRITEBYTECODE is set.
    for package in (BUILDER, PAGE_PYTHON, PYCORE):
        compileall.compile_dir(package, quiet=1)
    bench.lessons  # noqa: B018 (fills the runtime's cache)
    [whole] = bench.alternate(lambda: bench.foghill("build", SHIPPED_COURSE, "-o", bench.new_folder()))
    bench.report("Build How Models Learn", whole, "s", at_most=5)
    [checks] = bench.alternate(lambda: bench.foghill("check", SHIPPED_COURSE))
    bench.report("Check How Models Learn", checks, "s")

    for count in PAGE_COUNTS:
        project = _project(bench.new_folder(), count)
        _compare_builds(bench, project, count)
        bench.report(f"Memory of a build, {count:,} pages", [_peak_megabytes(project)], "MB", at_most=500)
        saves = _time_saves(bench, project / "docs" / page_name(5), "page-5.html")
        bench.report(f"From a save to the updated page, {count:,} pages", saves, "ms", at_most=300)

    course = shutil.copytree(SHIPPED_COURSE, bench.new_folder() / "course")
    for lesson in sorted(course.glob("0[38]-*.md")):
        saves = _time_saves(bench, lesson, f"{lesson.stem[3:]}.html")
        bench.report(f"From a save to the updated page, {lesson.name}", saves, "ms", at_most=300)


def _project(folder: Path, count: int) -> Path:
    write_pages(folder / "docs", count, seed=count)
    (folder / "docs" / "course.yml").write_text("title: Pages\n")
    (folder / "mkdocs.yml").write_text(MKDOCS_SETTINGS)
    return folder


def _compare_builds(bench: Bench, project: Path, count: int) -> None:
    commands = (["foghill", "build", "docs", "-o", "site"], ["mkdocs", "build"], ["zensical", "build"])
    sides = [functools.partial(_time_build, project, *command) for command in commands]
    # The peers take half a minute at 1,000 pages, so a quick run takes one sample there.
    once = count >= 1000 and not bench.full
    ours, mkdocs, zensical = [[side()] for side in sides] if once else bench.alternate(*sides)
    for peer, theirs in (("MkDocs Material", mkdocs), ("Zensical", zensical)):
        what = f"Build {count:,} pages, against {peer}"
        bench.report(what, ours, "s", baseline=theirs, times_better=1 if count < 100 else 2)


def _time_build(project: Path, program: str, *arguments: str) -> float:
    _clean(project)
    started = time.perf_counter()
    subprocess.run([_program(program), *arguments], cwd=project, check=True, capture_output=True)
    return time.perf_counter() - started


def _clean(project: Path) -> None:
    for output in ("site", ".cache"):
        shutil.rmtree(project / output, ignore_errors=True)


def _program(name: str) -> Path:
    return Path(sys.executable).with_name(name)


def _peak_megabytes(project: Path) -> float:
    """The resident memory of all the build's processes together, with shared pages counted in each."""
    _clean(project)
    command = [str(_program("foghill")), "build", "docs", "-o", "site"]
    build = psutil.Popen(command, cwd=project, stdout=subprocess.DEVNULL)
    peak = 0
    while build.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(process.memory_info().rss for process in [build, *build.children()]))
        time.sleep(0.01)
    return peak / 1e6


@contextlib.contextmanager
def serving(course: Path) -> Iterator[str]:
    command = [str(_program("foghill")), "serve", str(course), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield next(line for line in server.stdout if line.startswith("Serving")).split()[2]
        finally:
            server.terminate()


def _time_saves(bench: Bench, lesson: Path, address: str) -> list[float]:
    source = lesson.read_text("utf-8")
    samples = []
    with serving(lesson.parent) as url, bench.browser() as page:
        page.goto(url + address)
        for edit in range(2 * bench.repeats + 1):
            page.wait_for_selector("html:not([data-python=loading])")
            started = time.perf_counter()
            lesson.write_text(f"{source}\nEdit number {edit}.\n", "utf-8")
            page.wait_for_function(
                "text => document.body.textContent.includes(text)", arg=f"Edit number {edit}."
            )
            samples.append((time.perf_counter() - started) * 1000)
    return samples
