"""Runs in Pyodide under Node: has micropip choose a wheel for each requirement, and for what it needs."""

import asyncio
import hashlib
import io
import json
import re
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

for pinned in Path("/wheels").iterdir():
    sys.path.append(str(pinned))  # so NumPy counts as installed, at the page's version

from micropip import package_index  # noqa: E402
from micropip._compat import compatibility_layer  # noqa: E402
from micropip._utils import canonicalize_name  # noqa: E402
from micropip.package_manager import default_environment  # noqa: E402
from micropip.transaction import Transaction  # noqa: E402

WHAT_RUNS = "Only pure-Python packages and those with a WebAssembly wheel for Pyodide can run in the page."


class Resolution(Transaction):
    """micropip's resolver, without its installer. It notes each wheel that is not the distribution's."""

    chosen: dict[str, dict[str, Any]]

    async def add_wheel(self, wheel: Any, extras: set[str], *, specifier: str = "") -> None:
        await super().add_wheel(wheel, extras, specifier=specifier)
        name, content = canonicalize_name(wheel.name), wheel._data
        Path("/out", wheel.filename).write_bytes(content)
        depends = {canonicalize_name(each.name) for each in wheel.requires(extras)}
        self.chosen[name] = {
            "name": name,
            "version": str(wheel.version),
            "file_name": wheel.filename,
            "sha256": hashlib.sha256(content).hexdigest(),
            "depends": sorted(depends.union(self.chosen.get(name, {}).get("depends", ()))),
            "imports": _top_level_names(content),
        }


def _top_level_names(wheel: bytes) -> list[str]:
    paths = (
        re.sub(r"^[^/]+\.data/p\w+lib/", "", path) for path in zipfile.ZipFile(io.BytesIO(wheel)).namelist()
    )
    names = {re.split("[./]", path)[0] for path in paths if path.endswith((".py", ".so"))}
    return sorted(filter(str.isidentifier, names))


async def resolve(job_json: str, network_failed: Callable[[], bool]) -> None:
    """Writes the wheels and chosen.json, or else refused.json."""
    job = json.loads(job_json)
    compatibility_layer.lockfile_packages = json.loads(Path("/job/lock.json").read_bytes())
    # A wheel that is named by its place is claimed first, so that nothing looks for it in the index.
    requirements = sorted(job["requirements"].items(), key=lambda pair: not pair[1].endswith(".whl"))
    resolution = Resolution(
        _compat_layer=compatibility_layer,
        ctx=default_environment(),
        ctx_extras=[],
        keep_going=False,
        deps=True,
        pre=False,
        fetch_kwargs={},
        index_urls=job["index"] or package_index.DEFAULT_INDEX_URLS,
        # A version that the course gives holds for a package that another one needs too.
        constraints=[requirement for _, requirement in requirements if not requirement.endswith(".whl")],
    )
    # Given another index, micropip would ask it before the distribution.
    resolution.search_pyodide_lock_first, resolution.chosen = True, {}
    adding = (resolution.add_requirement(requirement) for _, requirement in requirements)
    for (name, _), error in zip(
        requirements, await asyncio.gather(*adding, return_exceptions=True), strict=True
    ):
        if error:
            problem = None if network_failed() else _refusal(name, str(error).partition("\n")[0])
            Path("/out/refused.json").write_text(json.dumps([name, problem]))
            return
    locked = sorted({package.name for package in resolution.pyodide_packages})
    wheels = [entry for _, entry in sorted(resolution.chosen.items())]
    Path("/out/chosen.json").write_text(json.dumps({"locked": locked, "wheels": wheels}))


def _refusal(name: str, detail: str) -> str:
    if unknown := re.search(r"fetch metadata for '([\w.-]+)", detail):
        return f"The package {_blame(name, unknown[1])} was not found in the package index."
    needed = re.search(r"wheel for:? '([\w.-]+)", detail)
    if needed or detail.startswith("Wheel platform"):
        blamed = _blame(name, needed[1] if needed else name)
        return f"The package {blamed} has no wheel for the browser. {WHAT_RUNS}"
    return f'The package "{name}" cannot be installed for the browser: {detail.rstrip(".")}.'


def _blame(asked_for: str, at_fault: str) -> str:
    own, other = (re.sub(r"[-_.]", "", name.lower()) for name in (asked_for, at_fault))
    is_own = re.match(rf"{re.escape(other)}(\W|$)", own)
    return f'"{asked_for}"' if is_own else f'"{at_fault}", which "{asked_for}" needs,'
