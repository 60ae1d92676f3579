"""A piece of Python, and the namespace that it runs in."""

import ast
import builtins
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from page_python.practice.integers import WIDE_NUMPY

Namespace: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Program:
    """`code`, which starts at `line` of `filename`."""

    code: str
    filename: str = "<lesson>"
    line: int = 1

    def parse(self) -> ast.Module:
        return ast.parse("\n" * (self.line - 1) + self.code, self.filename)

    def run(self, namespace: Namespace) -> Any:
        """Runs the code, and returns the value of its last line if that is an expression."""
        return self.run_part(self.parse().body, namespace)

    def run_part(self, statements: list[ast.stmt], namespace: Namespace) -> Any:
        last = statements[-1] if statements and isinstance(statements[-1], ast.Expr) else None
        body = ast.Module(statements[:-1] if last else statements, [])
        exec(compile(body, self.filename, "exec"), namespace)
        return eval(compile(ast.Expression(last.value), self.filename, "eval"), namespace) if last else None


class NoInputError(RuntimeError):
    """A worker cannot wait for the keyboard."""


def new_namespace() -> Namespace:
    return {
        "__name__": "__main__",
        "__builtins__": {**vars(builtins), "input": _input, "__import__": _import},
    }


def _input(prompt: object = "") -> str:
    raise NoInputError("input() is not available here")


def _import(*arguments: Any, **named: Any) -> Any:
    module = builtins.__import__(*arguments, **named)
    return WIDE_NUMPY if module is np else module
