"""A piece of Python, and the namespace that it runs in."""

import __future__

import ast
import builtins
import contextlib
import copy
import functools
import inspect
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, TypeAlias

from page_python.practice.display import display
from page_python.practice.integers import HELPERS, with_wide_integers
from page_python.practice.magics import plain_python
from page_python.practice.names import names_in
from page_python.practice.questions import Unanswered, ask, letting_questions_out
from page_python.practice.randomness import is_generator
from page_python.practice.stand_ins import lessons_import

Namespace: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Program:
    """`code`, which starts at `line` of `filename`. It may have a notebook's magics, and `await`."""

    code: str
    filename: str = "<lesson>"
    line: int = 1
    rewrite: Callable[[Any], Any] = lambda tree: tree
    _compiled: dict[object, CodeType] = field(default_factory=dict, init=False, compare=False)

    @functools.cached_property
    def _python(self) -> str:
        return plain_python("\n" * (self.line - 1) + self.code, self.filename)

    @functools.cached_property
    def _flags(self) -> int:
        """Those of the whole code, which hold for each part. Compiling it also finds any late SyntaxError."""
        code: CodeType = compile(self._python, self.filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        return code.co_flags

    @functools.cached_property
    def _tree(self) -> ast.Module:
        return ast.parse(self._python, self.filename)

    def parse(self) -> ast.Module:
        """The same tree each time, so that what is compiled from it is found again. Do not change it."""
        return self._tree

    @property
    def ends_in_semicolon(self) -> bool:
        last = self.parse().body[-1]
        line = self._python.split("\n")[(last.end_lineno or last.lineno) - 1]
        return line.encode()[last.end_col_offset :].lstrip().startswith(b";")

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
        if body := statements[:-1] if last else statements:
            self._evaluate(self._compile(tuple(body)), namespace)
        return self._evaluate(self._compile(last.value), namespace) if last else None

    def _compile(self, part: tuple[ast.stmt, ...] | ast.expr) -> CodeType:
        """Only once, since an exercise's cases are run many times."""
        if part not in self._compiled:
            tree = ast.Module(list(part), []) if isinstance(part, tuple) else ast.Expression(part)
            # Rewriting changes a tree in place. Pickling copies one far faster than deepcopy does.
            tree = letting_questions_out(with_wide_integers(self.rewrite(pickle.loads(pickle.dumps(tree)))))
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | self._flags & __future__.annotations.compiler_flag
            self._compiled[part] = compile(
                tree, self.filename, "exec" if isinstance(part, tuple) else "eval", flags
            )
        return self._compiled[part]

    def _evaluate(self, code: CodeType, namespace: Namespace) -> Any:
        if not self._flags & inspect.CO_COROUTINE:
            return eval(code, namespace)
        from page_python.practice import event_loop

        # Even a line that awaits nothing runs in the loop, since it may start a task.
        return event_loop.run(_awaited(code, namespace))


async def _awaited(code: CodeType, namespace: Namespace) -> Any:
    value = eval(code, namespace)
    return await value if code.co_flags & inspect.CO_COROUTINE else value


def new_namespace() -> Namespace:
    extras = {"input": ask, "display": display, "__import__": lessons_import, "__unanswered__": Unanswered}
    return {"__name__": "__main__", "__builtins__": vars(builtins) | HELPERS | extras}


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
