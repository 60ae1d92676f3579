"""Tells a small answer, such as 0.5 ** 60, from a zero that rounding has left at 5e-17.

The program is run again with its numbers shaken in their last digits. A small answer hardly moves, while
what is left of a zero changes altogether.
"""

import ast
import dataclasses
import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from page_python.practice.frames import Labelled
from page_python.practice.program import Program
from page_python.practice.values import ZERO_TOLERANCE, same, shape

_SHAKE = 1e-14


def without_rounding(answers: list[Any], program: Program, rerun: Callable[..., list[Any]]) -> list[Any]:
    """`answers`, with 0 for what is only rounding. `rerun(program, **names)` gives a program's answers."""
    # Lists of whole numbers are shaken apart, since a program may need them whole.
    for kinds in ("f", "fi"):
        if any(map(_is_tiny, _leaves(answers))):
            shaking = dataclasses.replace(program, rewrite=_ShakeOperands().visit)
            shaken = rerun(shaking, __shaken__=_shaker(kinds))
            if same(shaken, answers, ZERO_TOLERANCE):  # otherwise the shaking changed what it does
                answers = zeroed(answers, shaken)
    return answers


def zeroed(value: Any, other: Any) -> Any:
    """`value`, with 0 for each tiny number that `other` does not bear out."""
    if isinstance(value, Labelled) and isinstance(other, Labelled):
        return dataclasses.replace(value, values=zeroed(value.values, other.values))
    if isinstance(value, list) and isinstance(other, list) and len(value) == len(other):
        return list(map(zeroed, value, other))
    if isinstance(value, dict) and isinstance(other, dict):
        return {key: zeroed(item, other.get(key, item)) for key, item in value.items()}
    return 0.0 if _is_tiny(value) and not same(other, value) else value


def _is_tiny(value: Any) -> bool:
    return isinstance(value, float) and 0 < abs(value) < ZERO_TOLERANCE


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Labelled):
        value = value.values
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    else:
        yield value


def _shaker(kinds: str) -> Callable[[Any], Any]:
    chance = random.Random(0)

    def factor() -> float:
        return 1 + chance.uniform(-_SHAKE, _SHAKE)

    def shaken(value: Any) -> Any:
        if isinstance(value, float):
            return value * factor()
        if type(value) is list and shape(value) and np.array(value).dtype.kind in kinds:
            return shaken(np.array(value)).tolist()
        if getattr(value, "ndim", 0) and np.asarray(value).dtype.kind in kinds:
            return value * np.reshape([factor() for _ in range(value.size)], value.shape)
        return value

    return shaken


class _ShakeOperands(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        node.left, node.right = _shake(node.left), _shake(node.right)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.args = [each if isinstance(each, ast.Starred) else _shake(each) for each in node.args]
        return node


def _shake(node: ast.expr) -> ast.expr:
    call = ast.copy_location(ast.Call(ast.Name("__shaken__", ast.Load()), [node], []), node)
    return ast.fix_missing_locations(call)
