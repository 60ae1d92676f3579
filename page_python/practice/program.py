"""A piece of Python, and the namespace that it runs in."""

import ast
import builtins
import contextlib
import copy
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from page_python.practice.integers import HELPERS, with_wide_integers
from page_python.practice.names import names_in
from page_python.practice.randomness import is_generator

Namespace: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Program:
    """`code`, which starts at `line` of `filename`."""

    code: str
    filename: str = "<lesson>"
    line: int = 1
    rewrite: Callable[[Any], Any] = lambda tree: tree

    def parse(self) -> ast.Module:
        return ast.parse("\n" * (self.line - 1) + self.code, self.filename)

    def needed_names(self) -> frozenset[str]:
        """The names that it reads and has not set itself. Code that does not compile needs none."""
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return names_in(self.parse()).needed
        return frozenset()

    def run(self, namespace: Namespace) -> Any:
        """Runs the code, and returns the value of its last line if that is an expression."""
        return self.run_part(self.parse().body, namespace)

    def run_part(self, statements: list[ast.stmt], namespace: Namespace) -> Any:
        last = statements[-1] if statements and isinstance(statements[-1], ast.Expr) else None
        body = ast.Module(statements[:-1] if last else statements, [])
        self._evaluate(body, "exec", namespace)
        return self._evaluate(ast.Expression(last.value), "eval", namespace) if last else None

    def _evaluate(self, tree: ast.AST, mode: str, namespace: Namespace) -> Any:
        rewritten: Any = with_wide_integers(self.rewrite(copy.deepcopy(tree)))
        return eval(compile(rewritten, self.filename, mode), namespace)


class NoInputError(RuntimeError):
    """A worker cannot wait for the keyboard."""


def new_namespace() -> Namespace:
    return {
        "__name__": "__main__",
        "__builtins__": {**vars(builtins), **HELPERS, "input": _input},
    }


def own_copy(namespace: Namespace, names: Iterable[str]) -> Namespace:
    """A copy of `namespace` in which the data called `names` can be changed without harm."""
    copied = dict(namespace)
    copies: dict[int, Any] = {}  # so that two names for one list still share it
    for name in names:
        value = namespace.get(name)
        # A random generator is shared with the functions that draw from it, so it is rewound instead.
        if not (value is None or name.startswith("__") or callable(value) or is_generator(value)):
            with contextlib.suppress(Exception):  # it is, or holds, something like a module or an open file
                copied[name] = copy.deepcopy(value, copies)
    return copied


def _input(prompt: object = "") -> str:
    raise NoInputError("input() is not available here")
