"""Runs in Pyodide under Node: finds the modules that some code touches, and writes them as bytecode."""

import ast
import importlib
import importlib.util
import marshal
import sys
from collections.abc import Iterable
from pathlib import Path
from types import CodeType

STDLIB = Path("/lib/python3.14")
SITE_PACKAGES = STDLIB / "site-packages"
NEVER_STALE = (1).to_bytes(4, "little") + bytes(8)
AS_WRITTEN, WITHOUT_DOCSTRINGS = 0, 2
# The first byte of an entry in a code object's location table, before its length is added.
LINE_ONLY, NO_LOCATION, LONGEST_ENTRY = 0xE8, 0xF8, 8


def module_name(path: Path) -> str:
    root = SITE_PACKAGES if path.is_relative_to(SITE_PACKAGES) else STDLIB
    return (
        ".".join(path.relative_to(root).parts)
        .removesuffix(path.name[path.name.index(".") :])
        .removesuffix(".__init__")
    )


def loaded_files() -> dict[str, Path]:
    specs = {name: getattr(module, "__spec__", None) for name, module in sys.modules.items()}
    found = {name: spec.origin for name, spec in specs.items() if spec and spec.has_location}
    paths = {name: Path(origin.replace("/lib/python314.zip", str(STDLIB))) for name, origin in found.items()}
    return {name: path for name, path in paths.items() if path.is_relative_to(STDLIB)}


def touched_by(imports: Iterable[str]) -> dict[str, Path]:
    before = set(sys.modules)
    for name in imports:
        importlib.import_module(name)
    return {name: path for name, path in loaded_files().items() if name not in before}


def write(part: str, path: Path, content: bytes) -> None:
    """A part is a folder of /out that mirrors the browser's file system."""
    copy = Path("/out", part, path.relative_to("/"))
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(content)


def bytecode(source: bytes | ast.Module, path: Path, optimize: int) -> bytes:
    code = compile(source, str(path), "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + NEVER_STALE + marshal.dumps(_without_columns(code))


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


def write_compiled(part: str, path: Path, optimize: int, source: bytes | None = None) -> None:
    content = path.read_bytes() if source is None else source
    if path.suffix == ".py":
        write(part, path.with_suffix(".pyc"), bytecode(content, path, optimize))
    else:
        write(part, path, content)
