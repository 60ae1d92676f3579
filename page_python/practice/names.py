"""Which names a piece of code needs from outside, and which it provides."""

import ast
import dis
import functools
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import NamedTuple


class Names(NamedTuple):
    needed: frozenset[str] = frozenset()
    bound: frozenset[str] = frozenset()
    changed: frozenset[str] = frozenset()
    """Altered in place, as by `trips.append(…)`."""


class Dependents:
    """Some names, and all that the statements which it is shown go on to make from them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(names)

    def include(self, statement: ast.stmt) -> bool:
        names = names_in(statement)
        depends = bool(names.needed & self._names)
        if depends:
            self._names |= names.bound | names.changed
        return depends


class Reach:
    """The names that a statement can come to use, through what the statements before it have defined."""

    def __init__(self) -> None:
        self._needs: dict[str, frozenset[str]] = {}

    def add(self, statement: ast.stmt) -> set[str]:
        names = names_in(statement)
        reached = fresh = set(names.needed)
        while fresh := {need for name in fresh for need in self._needs.get(name, ())} - reached:
            reached = reached | fresh
        self._needs |= dict.fromkeys(names.bound, names.needed)
        return reached


@functools.lru_cache(maxsize=32)
def names_in(code: ast.Module | ast.stmt) -> Names:
    """Code that does not compile needs nothing and provides nothing."""
    tree = code if isinstance(code, ast.Module) else ast.Module([code], [])
    try:
        module = compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names()
    needed, bound = set(), set()
    # Bytecode has the names in the order of use, with the scopes worked out.
    for step in dis.get_instructions(module):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            bound.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME") and step.argval not in bound:
            needed.add(step.argval)
    needed |= set(_read_by_functions(module)) - bound
    return Names(frozenset(needed), frozenset(bound), frozenset(_changed(tree)))


def _read_by_functions(outer: CodeType) -> Iterator[str]:
    for inner in outer.co_consts:
        if isinstance(inner, CodeType):
            steps = dis.get_instructions(inner)
            yield from (step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"))
            yield from _read_by_functions(inner)


def _changed(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        target: ast.AST | None = None
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        elif isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
            target = node
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id
