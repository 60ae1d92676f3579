"""What pip fetches: NumPy and micropip for the browser, and packages for the builder's own runs."""

import sys
from pathlib import Path

from builder.faults import MachineError
from builder.runtime.cache import Layer
from builder.runtime.node import NO_NETWORK, announce, run_program

PINNED_WHEELS = Path(__file__).with_name("wheels.txt")
BROWSER = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def pip(*arguments: str | Path) -> str | None:
    """Returns pip's complaint, if it fails."""
    quietly = ("--quiet", "--disable-pip-version-check", "--no-input", "--retries=1")
    status, output = run_program([sys.executable, "-m", "pip", *arguments, "--no-deps", *quietly])
    return output.rpartition("\n")[2].removeprefix("ERROR: ") if status else None


def _download_wheels(out: Path) -> None:
    announce("Downloading NumPy")
    pinned = ("--require-hashes", "--requirement", PINNED_WHEELS)
    if complaint := pip("download", "--only-binary=:all:", *BROWSER, *pinned, "--dest", out):
        raise MachineError(f"pip could not download NumPy for the browser ({complaint}). {NO_NETWORK}")


def pinned_wheels() -> Layer:
    """micropip and NumPy."""
    return Layer("wheels", {"wheels.txt": PINNED_WHEELS.read_bytes()}, [], _download_wheels)
