"""Runs in the restored image under Node: compiles what the image lacks of pycore, and of what it imports."""

import sys
from collections import defaultdict
from pathlib import Path

from compiling import (
    AS_WRITTEN,
    SITE_PACKAGES,
    WITHOUT_DOCSTRINGS,
    bytecode,
    module_name,
    touched_by,
    write,
    write_compiled,
)

# Small, and what figures commonly use to read their data.
COMMON = (
    *("base64", "bisect", "colorsys", "csv", "heapq", "random", "string"),
    *(f"encodings.{name}" for name in ("ascii", "cp1252", "latin_1", "utf_8_sig", "utf_16")),
)
IMPORTED_BY_LOADTXT = ("bz2", "gzip", "lzma", "urllib.parse")


def _part_of(file: Path) -> str:
    """The maths and the drawing are in the start. Each other package is a part of its own."""
    package = ".".join(file.parent.parts[:2])
    return "start" if package in ("pycore", "pycore.drawing", "page_python") else package


def write_parts() -> None:
    imports = defaultdict(list, {"start": [*COMMON], "numpy.loadtxt": [*IMPORTED_BY_LOADTXT]})
    for source in sorted([*Path("/job/pycore").rglob("*.py"), *Path("/job/page_python").rglob("*.py")]):
        file = source.relative_to("/job")
        if file.is_relative_to("page_python/worker"):  # packed with the image
            continue
        path, part = SITE_PACKAGES / file, _part_of(file)
        imports[part].append(module_name(path))
        compiled = bytecode(source.read_bytes(), path, AS_WRITTEN)
        if module_name(path) not in sys.modules:
            write(part, path.with_suffix(".pyc"), compiled)
        write("help", path, source.read_bytes())
        source.with_suffix(".pyc").write_bytes(compiled)  # so that importing it does not compile it again

    sys.path.append("/job")
    for package in ("page_python", "pycore", "pycore.drawing"):
        sys.modules[package].__path__.append(f"/job/{package.replace('.', '/')}")
    for part, names in imports.items():
        for name, path in sorted(touched_by(names).items()):
            write_compiled(part, path, WITHOUT_DOCSTRINGS if part == "start" else AS_WRITTEN)
            if part == "start":
                write_compiled("help", path, AS_WRITTEN)
            else:
                del sys.modules[name]  # so that another part that needs it gets it too
