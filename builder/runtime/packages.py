"""NumPy and the course's own packages, installed for the browser by micropip."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from builder.faults import MachineError
from builder.read.course import is_local_wheel
from builder.runtime.cache import Layer
from builder.runtime.node import IN_NODE, IN_PYODIDE, NO_NETWORK, Toolbox, announce, run_program, step_sources

PINNED_WHEELS = Path(__file__).with_name("wheels.txt")
BROWSER = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")


def _pip(*arguments: str | Path) -> str | None:
    """Returns pip's complaint, if it fails."""
    quietly = ("--quiet", "--disable-pip-version-check", "--no-input", "--retries=1")
    status, output = run_program([sys.executable, "-m", "pip", *arguments, "--no-deps", *quietly])
    return output.rpartition("\n")[2].removeprefix("ERROR: ") if status else None


def _download_wheels(out: Path) -> None:
    announce("Downloading NumPy")
    pinned = ("--require-hashes", "--requirement", PINNED_WHEELS)
    if complaint := _pip("download", "--only-binary=:all:", *BROWSER, *pinned, "--dest", out):
        raise MachineError(f"pip could not download NumPy for the browser ({complaint}). {NO_NETWORK}")


def pinned_wheels() -> Layer:
    """micropip and NumPy."""
    return Layer("wheels", {"wheels.txt": PINNED_WHEELS.read_bytes()}, [], _download_wheels)


def installed(toolbox: Toolbox, packages: Sequence[str] = (), folder: Path = Path()) -> Layer:
    """What micropip adds to site-packages for these packages; with none, NumPy."""
    wheels = pinned_wheels()
    sources = step_sources(f"{IN_NODE}/host.mjs", f"{IN_NODE}/install.mjs", f"{IN_PYODIDE}/installing.py")
    requirements = []
    # Local wheels go first, so that a package that needs one does not look for it in the index.
    for package in sorted(packages, key=lambda package: not is_local_wheel(package)):
        if is_local_wheel(package):
            sources[f"local/{Path(package).name}"] = (folder / package).read_bytes()
            requirements.append((package, f"emfs:/job/local/{Path(package).name}"))
        else:
            requirements.append((package, package))

    def install(out: Path) -> None:
        toolbox.modules.folder()
        job = {
            "wheels": str(wheels.folder()),
            "packages": requirements,
            "index": os.environ.get("PIP_INDEX_URL"),
        }
        announce(f"Installing {', '.join(packages) or 'NumPy'} for the browser")
        toolbox.run(f"{IN_NODE}/install.mjs", sources, out, **job)

    facts = [toolbox.modules.name, wheels.name, *(requirement for _, requirement in requirements)]
    return Layer("packages" if packages else "numpy", sources, facts, install)


def import_paths(packages: Layer) -> list[Path]:
    """Where the builder's own runs find the course's packages. A compiled one needs this machine's wheel."""
    folder = packages.folder()
    compiled = [
        re.sub(r"-([^-]+)\.dist-info$", r"==\1", wheel.parent.name)
        for wheel in sorted(folder.glob("*.dist-info/WHEEL"))
        if "wasm32" in wheel.read_text("utf-8")
    ]

    def install_here(out: Path) -> None:
        announce(f"Installing {', '.join(compiled)} for this machine")
        if complaint := _pip("install", "--target", out, *compiled):
            raise MachineError(f"pip could not install {', '.join(compiled)} for this machine ({complaint}).")

    if not compiled:
        return [folder]
    return [Layer("native", {}, [sys.version, sys.platform, *compiled], install_here).folder(), folder]
