"""What can be told about the page's Python without running it."""

import ast
import functools
import itertools
import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from builder.evaluate.figure_source import defined_by, syntax_tree
from builder.read.source import Code
from page_python.practice.magics import plain_python

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


class Import(NamedTuple):
    module: str
    """A dotted name that may be a module."""
    file: str
    line: int
    required: bool = True
    """The code cannot do without it."""

    @property
    def top(self) -> str:
        return self.module.partition(".")[0]


class ParsedCode(NamedTuple):
    file: str
    text: str
    tree: ast.Module
    imports: list[Import]


@functools.lru_cache(maxsize=256)  # for the packages, the page and the notebook
def parse(code: Code, file: str) -> ParsedCode:
    """What is not Python has an empty tree. Running it reports that, and a starter need not be Python yet."""
    try:
        python = code.text if file.endswith(".py") else plain_python(code.text)
        tree = syntax_tree("\n" * (code.line - 1) + python)
    except (SyntaxError, ValueError, RecursionError):
        tree = ast.Module([], [])
    return ParsedCode(file, code.text, tree, list(_imports(tree, file)))


def modules_behind(
    imports: Iterable[Import], folder: Path, files_of: Callable[[Import], Iterable[str]]
) -> list[ParsedCode]:
    """The course's modules that these imports lead to, through the files that `files_of` gives for each."""
    pending = list(imports)
    modules: dict[str, ParsedCode] = {}
    for each in pending:  # which grows on the way
        for name in files_of(each):
            if name not in modules:
                modules[name] = parse(Code((folder / name).read_text("utf-8-sig", "replace"), 1), name)
                pending += modules[name].imports
    return list(modules.values())


def imports_in(sources: Iterable[ParsedCode]) -> list[Import]:
    return [each for source in sources for each in source.imports]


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
    pending = [each for name in functions for each in definitions.pop(name, [])]
    pending[:0] = [(root.file, root.tree) for root in roots]
    for file, tree in pending:
        yield from ((text, file, line) for text, line in strings(tree))
        for node in _nodes_in(tree):
            if isinstance(node, ast.Name | ast.Attribute):
                pending += definitions.pop(node.id if isinstance(node, ast.Name) else node.attr, [])


def _imports(tree: ast.Module, file: str) -> Iterator[Import]:
    package = PurePath(file).parent.parts
    aliases: dict[str, str] = {}
    for node, required in _statements(tree, required=True):
        if isinstance(node, ast.Import):
            aliases |= {alias.asname or alias.name: alias.name for alias in node.names}
            yield from (Import(alias.name, file, node.lineno, required) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) - node.level + 1] if node.level else ()
            if base := ".".join([*parents, *filter(None, [node.module])]):
                yield Import(base, file, node.lineno, required)
                yield from (Import(f"{base}.{alias.name}", file, node.lineno, False) for alias in node.names)
    # NumPy imports np.random and its like when they are first used.
    for node in _nodes_in(tree) if aliases else ():
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in aliases:
            yield Import(f"{aliases[node.value.id]}.{node.attr}", file, node.lineno, False)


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


def module_files(module: str) -> list[str]:
    """The files that importing this dotted name runs, of which a course has some at most."""
    stems = itertools.accumulate(module.split("."), posixpath.join)
    return [name for stem in stems for name in (f"{stem}.py", f"{stem}/__init__.py")]


def course_module_files(folder: Path, module: str) -> list[str]:
    # Every imported name comes here, and a Path is slow to make.
    return [name for name in module_files(module) if os.path.isfile(f"{folder}/{name}")]  # noqa: PTH113
