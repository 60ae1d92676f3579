"""Runs in Pyodide under Node: installs wheels for the browser with micropip."""

import importlib
import json
import re
import shutil
import site
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

SITE_PACKAGES = Path(site.getsitepackages()[0])
WHAT_RUNS = "Only pure-Python packages and those with a WebAssembly wheel for Pyodide can run in the page."
FIX = 'Check its name and version, or take it out of "packages" in course.yml.'


async def install(job_json: str, network_failed: Callable[[], bool]) -> str | None:
    """Installs NumPy, and then the course's packages if it has any. Returns why one was refused."""
    job = json.loads(job_json)
    zipfile.ZipFile(next(Path("/wheels").glob("micropip-*"))).extractall("/micropip")
    sys.path.append("/micropip")
    micropip = importlib.import_module("micropip")

    await micropip.install(f"emfs:{next(Path('/wheels').glob('numpy-*'))}")
    before = set(SITE_PACKAGES.iterdir()) if job["packages"] else set()
    for name, requirement in job["packages"]:
        try:
            await micropip.install(requirement, index_urls=job["index"])
        except Exception as error:
            if network_failed():
                return f'Could not download the package "{name}". Check the network and build again.'
            return _refusal(name, str(error).partition("\n")[0])
    for path in set(SITE_PACKAGES.iterdir()) - before:
        copy = shutil.copytree if path.is_dir() else shutil.copyfile
        copy(path, Path("/out", path.name))
    return None


def _refusal(name: str, detail: str) -> str:
    if unknown := re.search(r"fetch metadata for '([\w.-]+)", detail):
        return f"The package {_blame(name, unknown[1])} was not found in the package index. {FIX}"
    needed = re.search(r"wheel for:? '([\w.-]+)", detail)
    if needed or detail.startswith("Wheel platform"):
        blamed = _blame(name, needed[1] if needed else name)
        return f"The package {blamed} has no wheel for the browser. {WHAT_RUNS} {FIX}"
    return f'The package "{name}" cannot be installed for the browser: {detail.rstrip(".")}. {FIX}'


def _blame(asked_for: str, at_fault: str) -> str:
    own, other = (re.sub(r"[-_.]", "", name.lower()) for name in (asked_for, at_fault))
    is_own = re.match(rf"{re.escape(other)}(\W|$)", own)
    return f'"{asked_for}"' if is_own else f'"{at_fault}", which "{asked_for}" needs,'
