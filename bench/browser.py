"""Chromium with its profile on disk. A private window's cache drops large files, which would flatter us."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from tests.support.chromium import as_a_reader_has_it, chromium_on_path

PATIENCE_MS = 180_000
RUNNING_SLICE_SECONDS = 0.002
IDLE_SECONDS, IDLE_SHARE = 0.25, 0.1


@contextmanager
def chromium(profile: Path, slowdown: int, *features_off: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=chromium_on_path(),
            args=[as_a_reader_has_it(*features_off)],
            viewport={"width": 1280, "height": 900},
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=Path(__file__).with_name("observe.js"))
        try:
            _wait_until_idle()
            with _slowed(slowdown) if slowdown > 1 else nullcontext():
                yield context.pages[0]
        finally:
            context.close()


def time_to_live(page: Page, url: str) -> float:
    """Milliseconds from asking for `url` until its figures answer."""
    page.goto(url, wait_until="commit")
    return float(page.evaluate("observed.nextReady()"))


def _wait_until_idle() -> None:
    """A browser goes on starting for a second or so after it has opened, and a reader's is long past that."""
    processes = psutil.Process().children(recursive=True)

    def seconds_worked() -> float:
        total = 0.0
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:2])
        return total

    before = -1.0
    while (now := seconds_worked()) - before > IDLE_SHARE * IDLE_SECONDS:
        before = now
        time.sleep(IDLE_SECONDS)


def renderers() -> list[psutil.Process]:
    children = psutil.Process().children(recursive=True)
    alive = (child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if "--type=renderer" in " ".join(child.cmdline())]


@contextmanager
def _slowed(times: int) -> Iterator[None]:
    """Pauses the whole browser every few milliseconds. DevTools can slow a page, but not its workers."""
    group = os.getpgid(renderers()[0].pid)
    assert group != os.getpgrp(), "the browser has no process group of its own"
    done = threading.Event()

    def pulse() -> None:
        while not done.wait(RUNNING_SLICE_SECONDS):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(RUNNING_SLICE_SECONDS * (times - 1))
            os.killpg(group, signal.SIGCONT)

    pulsing = threading.Thread(target=pulse)
    pulsing.start()
    try:
        yield
    finally:
        done.set()
        pulsing.join()
