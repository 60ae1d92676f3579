"""What can be told about the page's Python without running it."""

import ast
import functools
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from builder.evaluate.figure_source import defined_by
from page_python.practice.magics import plain_python

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


class ParsedCode(NamedTuple):
    file: str
    tree: ast.Module


@functools.lru_cache(maxsize=256)  # for the packages, the page and the notebook
def parse(text: str | bytes, file: str) -> ParsedCode | None:
    """None if it is not Python. Running it reports that, and a starter need not be Python yet."""
    try:
        return ParsedCode(file, ast.parse(plain_python(text) if isinstance(text, str) else text))
    except (SyntaxError, ValueError, RecursionError):
        return None


@functools.lru_cache(maxsize=4096)
def _nodes_in(tree: ast.AST) -> list[ast.AST]:
    if isinstance(tree, ast.Module):
        return [node for statement in tree.body for node in _nodes_in(statement)]
    return list(ast.walk(tree))


def strings(tree: ast.AST) -> Iterator[tuple[str, int]]:
    """Each string in the code, with its line."""
    for node in _nodes_in(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value, node.lineno


def strings_within_reach(
    roots: list[ParsedCode], functions: set[str], sources: list[ParsedCode]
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
        for node in _nodes_in(tree):
            if isinstance(node, ast.Name | ast.Attribute):
                pending += definitions.pop(node.id if isinstance(node, ast.Name) else node.attr, [])


def imports(source: ParsedCode) -> Iterator[tuple[str, int, bool]]:
    """Each name that may be a module, its line, and whether the code cannot do without it."""
    yield from _import_statements(source)
    # NumPy imports np.random and its like when they are first used.
    nodes = _nodes_in(source.tree)
    names = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    aliases = {alias.asname or alias.name: alias.name for alias in names}
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in aliases:
            yield f"{aliases[node.value.id]}.{node.attr}", node.lineno, False


def imported_modules(text: str | bytes, file: str = "") -> list[str]:
    """What its `import` statements name. Nothing, if it is not Python."""
    source = parse(text, file)
    return [module for module, _, _ in _import_statements(source)] if source else []


def _import_statements(source: ParsedCode) -> Iterator[tuple[str, int, bool]]:
    package = PurePath(source.file).parent.parts
    for node, required in _statements(source.tree, required=True):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno, required) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) - node.level + 1] if node.level else ()
            if base := ".".join([*parents, *filter(None, [node.module])]):
                yield base, node.lineno, required
                yield from ((f"{base}.{alias.name}", node.lineno, False) for alias in node.names)


def _statements(node: ast.AST, *, required: bool) -> Iterator[tuple[ast.AST, bool]]:
    """The statements that the browser may run, each with whether its failure would go uncaught."""
    for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    guards = isinstance(node, ast.Try) and bool(node.handlers)
    for field in ("orelse",) if for_types else _BLOCKS:
        for child in getattr(node, field, ()):
            needed = required and not (guards and field == "body")
            yield child, needed
            yield from _statements(child, required=needed)


def is_course_module(folder: Path, top: str) -> bool:
    """A folder of pictures that happens to be called `pandas` is none."""
    return (folder / f"{top}.py").is_file() or any((folder / top).rglob("*.py"))


def course_module_files(folder: Path, module: str) -> Iterator[str]:
    """The files that importing this dotted name runs."""
    parts = module.split(".")
    for stem in ("/".join(parts[: depth + 1]) for depth in range(len(parts))):
        yield from (name for name in (f"{stem}.py", f"{stem}/__init__.py") if (folder / name).is_file())
