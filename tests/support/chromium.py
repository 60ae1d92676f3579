"""The tests' Chromium. Run as a module, it installs Playwright's if there is none on PATH."""

import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_CALLING_OTHER_HOSTS = (
    "AimEnabled",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
)


def as_a_reader_has_it(*without: str) -> str:
    """Replaces Playwright's list of disabled features, which denies storage to a frame on another site."""
    return f"--disable-features={','.join([*_CALLING_OTHER_HOSTS, *without])}"


def chromium_on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


if __name__ == "__main__" and not chromium_on_path():
    sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]))
