"""Runs in the restored image under Node: writes one package as the browser's file system will hold it."""

import importlib
import json
import marshal
import os
import sys
import warnings
from pathlib import Path
from types import CodeType

from compiling import AS_WRITTEN, SITE_PACKAGES, STDLIB, bytecode, touched_by, write

PART = "package"
SHARED_LIBRARIES = Path("/usr/lib")
ONLY_FOR_BUILDING = (".a", ".c", ".cpp", ".h", ".hpp", ".pxd", ".pxi", ".pyx", ".tp")
PYC_HEADER_BYTES = 16
# The first byte of an entry in a code object's location table, before its length is added.
LINE_ONLY, NO_LOCATION, LONGEST_ENTRY = 0xE8, 0xF8, 8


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
    header, code = compiled[:PYC_HEADER_BYTES], marshal.loads(compiled[PYC_HEADER_BYTES:])
    write(PART, path.with_suffix(".pyc"), header + marshal.dumps(_without_columns(code)))
    return True


def _without_columns(code: CodeType) -> CodeType:
    """Columns only underline part of a line in a traceback, and they compress badly. Lines are kept."""
    table, last_line = bytearray(), code.co_firstlineno
    for start, end, line in code.co_lines():
        for left in range((end - start) // 2, 0, -LONGEST_ENTRY):
            table.append((NO_LOCATION if line is None else LINE_ONLY) + min(left, LONGEST_ENTRY) - 1)
            if line is not None:
                table += _signed_varint(line - last_line)
                last_line = line
    constants = (_without_columns(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_consts=tuple(constants), co_linetable=bytes(table))


def _signed_varint(number: int) -> bytearray:
    rest, encoded = 2 * abs(number) + (number < 0), bytearray()
    while rest >= 64:
        rest, low = divmod(rest, 64)
        encoded.append(64 + low)
    encoded.append(rest)
    return encoded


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
