"""Finds figures by reading figures/*.py. Importing them all would put all their data on every page."""

import ast
import functools
import re
from importlib.util import decode_source
from pathlib import Path

_DECLARED = re.compile(
    rb"^(?:\xef\xbb\xbf)?@(?:[\w.]+\.)?figure\b.*?^def +([^\s(]+)", re.MULTILINE | re.DOTALL
)


@functools.cache  # a process evaluates one lesson, so no edit is missed
def figure_files(folder: Path) -> dict[str, list[Path]]:
    """The files that declare each figure, by its function's name."""
    found: dict[str, list[Path]] = {}
    for path in sorted((folder / "figures").glob("[!.]*.py")):
        for name in _DECLARED.findall(_plain(path)) if path.is_file() else ():
            found.setdefault(name.decode(errors="replace"), []).append(path)
    return found


def _plain(path: Path) -> bytes:
    """Without its zero bytes even a UTF-16 file can be searched, and so be refused by name."""
    return path.read_bytes().replace(b"\r", b"\n").replace(b"\0", b"")


def source_of(name: str, path: Path) -> str:
    """The file as written, less its other figures and whatever only they use."""
    source = decode_source(path.read_bytes())
    body = ast.parse(source).body
    others = {found.decode() for found in _DECLARED.findall(source.encode())} - {name}
    dropped = _needed_by(others, body) - _needed_by({name}, body)
    lines, kept, start = source.split("\n"), [], 0
    for statement in body:
        # A statement owns the comments and blank lines above it.
        end = statement.end_lineno or start
        if statement not in dropped:
            kept += lines[start:end]
        start = end
    return "\n".join(kept).strip("\n")


def _needed_by(names: set[str], body: list[ast.stmt]) -> set[ast.stmt]:
    defines = {statement: defined_by(statement) for statement in body}
    needed: set[ast.stmt] = set()
    while fresh := {statement for statement in body if defines[statement] & names} - needed:
        needed |= fresh
        names = {node.id for statement in fresh for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return needed


def defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
