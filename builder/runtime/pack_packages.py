"""Packs each package by itself, so that a page fetches only its own, and courses share the work."""

import json
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builder.runtime import transport
from builder.runtime.cache import Layer, folders_of, read_files
from builder.runtime.known_packages import (
    IMPLIED_IMPORTS,
    NEVER_SENT,
    PRELOADED,
    SENT_LAST,
    STDLIB_NEEDS,
    STDLIB_OF_PACKAGES,
    WITHOUT_BYTECODE,
    WITHOUT_SOURCE,
)
from builder.runtime.licences import wheel_licences
from builder.runtime.node import IN_NODE, IN_PYODIDE, announce, step_sources
from builder.runtime.pack import IN_THE_IMAGE, Packer
from builder.runtime.packages import Catalogue
from builder.runtime.wheels import Wheel

SCRIPTS, LICENCE = "scripts.json", "licence.txt"
#: Packed as a package is, and needed by every one of them.
STDLIB = "stdlib_bytecode"


@dataclass(frozen=True)
class Package:
    """A package as the site carries it."""

    imports: list[str]
    #: The packages to install for it, in order, with itself last.
    needs: list[str]
    #: The site paths of the scripts that its import needs, and of the others.
    first: list[str]
    last: list[str]
    folder: Path

    @property
    def files(self) -> dict[str, Path]:
        return {path: self.folder / Path(path).name for path in self.first + self.last}


def page_data(name: str, package: Package) -> dict[str, Any]:
    """What scripts/python/packages.js needs to know."""
    return {
        "imports": package.imports,
        "needs": package.needs,
        "first": package.first,
        "last": package.last,
        "implies": IMPLIED_IMPORTS.get(name, {}),
        "preload": PRELOADED.get(name, ()),
    }


def pack_packages(packer: Packer, catalogue: Catalogue, names: Iterable[str]) -> dict[str, Package]:
    """These packages and all that they depend on."""
    if not (wheels := catalogue.closure(names)):
        return {}
    closures = {wheel.name: catalogue.closure([wheel.name]) for wheel in wheels}
    # It holds what the image lacks, so it alone depends on the image.
    layers = [_layer(packer, STDLIB, {"stdlib": STDLIB_OF_PACKAGES}, [packer.split.name], lambda out: {})]
    layers += [_package_layer(packer, wheel, closures[wheel.name]) for wheel in wheels]
    stdlib, *folders = folders_of(layers)
    packages = {STDLIB: Package([], [], *_scripts_in(stdlib), stdlib)}
    for wheel, folder in zip(wheels, folders, strict=True):
        imports = [
            *wheel.imports,
            *(module for module, needed in STDLIB_NEEDS.items() if needed == wheel.name),
        ]
        needs = [STDLIB, *(each.name for each in closures[wheel.name])]
        packages[wheel.name] = Package(imports, needs, *_scripts_in(folder), folder)
    return packages


def _scripts_in(folder: Path) -> tuple[list[str], list[str]]:
    first, last = json.loads((folder / SCRIPTS).read_bytes())
    return [f"assets/{name}" for name in first], [f"assets/{name}" for name in last]


def package_licences(packages: dict[str, Package]) -> dict[str, Path]:
    return {name: package.folder / LICENCE for name, package in packages.items() if name != STDLIB}


def _package_layer(packer: Packer, wheel: Wheel, closure: Sequence[Wheel]) -> Layer:
    def gather(out: Path) -> dict[str, Path]:
        own = wheel.unpacked.folder()
        (out / LICENCE).write_bytes(wheel_licences(wheel.name, own))
        others = {f"/dependency-{each.name}": each.unpacked.folder() for each in closure[:-1]}
        announce(f"Packing {wheel.name} {wheel.version} for the browser")
        return {"/package": own, **others}

    job = {
        "with_source": wheel.name not in WITHOUT_SOURCE,
        "with_bytecode": wheel.name not in WITHOUT_BYTECODE,
        "never_sent": NEVER_SENT.get(wheel.name),
        "sent_last": SENT_LAST.get(wheel.name),
        "is_shared_library": wheel.is_shared_library,
    }
    return _layer(packer, wheel.name, job, [wheel.sha256], gather)


def _matches(pattern: str | None, path: str) -> bool:
    return bool(pattern and re.search(pattern, path))


def _layer(
    packer: Packer,
    name: str,
    job: dict[str, Any],
    facts: list[str],
    gather: Callable[[Path], dict[str, Path]],
) -> Layer:
    """`gather` gives the folders that the step reads, by their places in Pyodide."""
    sources = step_sources(*IN_THE_IMAGE, f"{IN_NODE}/package.mjs", f"{IN_PYODIDE}/compiling_package.py")

    def make(out: Path) -> None:
        folders = {inside: str(outside) for inside, outside in gather(out).items()}
        packer.run_in_image(f"{IN_NODE}/package.mjs", sources, out, name=name, folders=folders, **job)
        files = read_files(out / "package", "**/*")
        shutil.rmtree(out / "package", ignore_errors=True)
        # Files of a kind compress better side by side.
        paths = sorted(files, key=lambda path: (Path(path).suffix, path))
        paths = [path for path in paths if not _matches(job.get("never_sent"), path)]
        last = {path: files[path] for path in paths if _matches(job.get("sent_last"), path)}
        first = {path: files[path] for path in paths if path not in last}
        parts = {f"package-{name}": first, f"package-{name}-last": last}
        scripts = transport.write_parts(out, parts)
        (out / SCRIPTS).write_text(json.dumps(list(scripts.values())), "utf-8")

    # The image only runs the compiler here, so a new image is no reason to pack again.
    facts = [packer.toolbox.pyodide_version, json.dumps(job), *facts]
    return Layer(
        f"package.{name}",
        step_sources(
            f"{IN_PYODIDE}/compiling.py", f"{IN_PYODIDE}/compiling_package.py", "builder/runtime/transport.py"
        ),
        facts,
        make,
    )
