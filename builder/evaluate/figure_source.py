"""Finds figures by reading figures/*.py. Importing them all would put all their data on every page."""

import ast
import functools
import re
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


def declared_in(source: str) -> set[str]:
    return {name.decode() for name in _DECLARED.findall(source.encode())}


def _plain(path: Path) -> bytes:
    """Without its zero bytes even a UTF-16 file can be searched, and so be refused by name."""
    return path.read_bytes().replace(b"\r", b"\n").replace(b"\0", b"")


@functools.lru_cache(maxsize=256)
def syntax_tree(source: str) -> ast.Module:
    """Shared by all that read this source, so do not change it."""
    return ast.parse(source)


def statement_groups(tree: ast.Module) -> list[list[ast.stmt]]:
    """Its statements, with those that share a line together, as in "a = 1; b = 2"."""
    groups: list[list[ast.stmt]] = []
    for node in tree.body:
        if groups and node.lineno == groups[-1][-1].end_lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    return groups


def defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
