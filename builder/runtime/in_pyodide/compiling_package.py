"""Runs in the restored image under Node: writes one package as the browser's file system will hold it."""

import importlib
import json
import os
import sys
import warnings
from pathlib import Path

from compiling import AS_WRITTEN, SITE_PACKAGES, STDLIB, bytecode, touched_by, write

PART = "package"
SHARED_LIBRARIES = Path("/usr/lib")
ONLY_FOR_BUILDING = (".a", ".c", ".cpp", ".h", ".hpp", ".pxd", ".pxi", ".pyx", ".tp")


def _is_needed(file: Path) -> bool:
    if {"tests", "__pycache__"} & set(file.parts[1:-1]) or file.suffix in ONLY_FOR_BUILDING:
        return False
    # Some packages read the stub of their `__init__` to import their modules lazily.
    return file.name != "RECORD" and (file.suffix != ".pyi" or file.stem == "__init__")


def write_package(job_json: str) -> None:
    job = json.loads(job_json)
    warnings.simplefilter("ignore")
    root = SHARED_LIBRARIES if job["is_shared_library"] else SITE_PACKAGES
    for source in sorted(Path("/package").rglob("*")):
        file = source.relative_to("/package")
        if not (_is_needed(file) and source.is_file()):
            continue
        path, content = root / file, source.read_bytes()
        compiled = file.suffix == ".py" and job["with_bytecode"] and _write_bytecode(path, content)
        if job["with_source"] or not compiled:
            write(PART, path, content)
    if job["name"] == "matplotlib":
        _write_font_cache()


def _write_bytecode(path: Path, source: bytes) -> bool:
    try:
        compiled = bytecode(source, path, AS_WRITTEN)
    except (SyntaxError, ValueError):  # a template or an example, which nothing imports
        return False
    write(PART, path.with_suffix(".pyc"), compiled)
    return True


def _write_font_cache() -> None:
    """Matplotlib would otherwise read all of its fonts in every new worker."""
    importlib.import_module("page_python.worker.bridge").configure_packages()
    sys.path += [f"/out/{PART}{SITE_PACKAGES}", *map(str, sorted(Path("/").glob("dependency-*")))]
    importlib.import_module("matplotlib.font_manager")
    for cache in Path(os.environ["MPLCONFIGDIR"]).glob("*.json"):
        fonts = json.loads(cache.read_bytes())
        for kind in ("afmlist", "ttflist"):  # they are found in the order of this machine's folders
            fonts[kind].sort(key=lambda font: font["fname"])
        write(PART, cache, json.dumps(fonts).encode())


def write_stdlib(job_json: str) -> None:
    for path in touched_by(json.loads(job_json)["stdlib"]).values():
        if path.suffix == ".py" and path.is_relative_to(STDLIB):
            _write_bytecode(path, path.read_bytes())
