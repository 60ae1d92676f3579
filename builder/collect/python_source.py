"""What can be told about the page's Python without running it."""

import ast
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from builder.evaluate.figure_source import defined_by


class Source(NamedTuple):
    file: str
    tree: ast.Module


def strings(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Each string in the code, with its line."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value, node.lineno


def strings_within_reach(
    roots: list[Source], functions: set[str], sources: list[Source]
) -> Iterator[tuple[str, str, int]]:
    """Each string, with its file and line, in `roots`, in `functions`, and in whatever those lead to by name.

    So a path in a function that only the build calls is left out, though its module goes to the page.
    """
    definitions: dict[str, list[tuple[str, ast.AST]]] = {}
    for source in sources:
        for statement in source.tree.body:
            for name in defined_by(statement):
                definitions.setdefault(name, []).append((source.file, statement))
            for alias in statement.names if isinstance(statement, ast.ImportFrom) else ():
                definitions.setdefault(alias.asname or "", []).append((source.file, ast.Name(alias.name)))
    pending: list[tuple[str, ast.AST]] = [
        *roots,
        *(each for name in functions for each in definitions.pop(name, [])),
    ]
    for file, tree in pending:
        yield from ((text, file, line) for text, line in strings(tree))
        for node in ast.walk(tree):
            if isinstance(node, ast.Name | ast.Attribute):
                pending += definitions.pop(node.id if isinstance(node, ast.Name) else node.attr, [])


def imports(source: Source) -> Iterator[tuple[str, int, bool]]:
    """Each name that may be a module, its line, and whether the code cannot do without it."""
    tree, package = source.tree, PurePath(source.file).parent.parts
    aliases: dict[str, str] = {}
    guarded = {inner for node in ast.walk(tree) for part in _optional_code(node) for inner in ast.walk(part)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                aliases[alias.asname or alias.name] = alias.name
                yield alias.name, node.lineno, node not in guarded
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) - node.level + 1] if node.level else ()
            base = ".".join([*parents, *filter(None, [node.module])])
            if base:
                yield base, node.lineno, node not in guarded
                yield from ((f"{base}.{alias.name}", node.lineno, False) for alias in node.names)
    # NumPy imports np.random and its like when they are first used.
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in aliases:
            yield f"{aliases[node.value.id]}.{node.attr}", node.lineno, False


def _optional_code(node: ast.AST) -> list[ast.stmt]:
    """The statements of `node` that the browser will skip, or survive the failure of."""
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        return node.body
    return node.body if isinstance(node, ast.Try) and node.handlers else []
