"""An exercise's cases, and what a program does on each of them."""

import ast
import contextlib
import copy
import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from page_python.practice.borrowing import Returns, watching_pycore
from page_python.practice.needs import names_in
from page_python.practice.output import printing_to
from page_python.practice.program import Namespace, Program
from page_python.practice.values import plain, same, shape

Form: TypeAlias = Callable[[Any], Any]
"""Puts an argument in the form that a learner's function may have been written for."""

_DATA = (list, tuple, dict, set, np.ndarray)


def as_written(argument: Any) -> Any:
    return argument


def as_array(argument: Any) -> Any:
    if not isinstance(argument, list | tuple) or shape(plain(argument)) is None:
        return argument
    array = np.array(argument)
    return array.astype(np.int64) if array.dtype.kind == "i" else array


def as_list(argument: Any) -> Any:
    return argument.tolist() if isinstance(argument, np.ndarray) else argument


class Case(NamedTuple):
    preparation: list[ast.stmt]
    expression: ast.expr
    stated: ast.expr | None
    """What follows `==`, where the author has written the answer out."""
    text: str
    names: set[str]


@dataclass
class Outcome:
    """What a program did on one case, or while it was being loaded."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed_input: bool = False
    inputs: dict[str, Any] = field(default_factory=dict)
    stated: Any = None
    from_pycore: Returns = field(default_factory=dict)


class Cases:
    """Each expression of `program` is a case. Other statements prepare the cases below them."""

    def __init__(self, program: Program, given: Namespace, solution: Program) -> None:
        self._program, self._given = program, given
        self.all = list(_read_cases(program))
        self._needed = names_in(program.code).needed
        self.asked = sorted(self._needed & _defined_by(solution))
        """The names that the learner is to define."""

    def load(self, program: Program, start: Namespace) -> tuple[Namespace, Outcome]:
        """Runs `program` in a copy of `start` that holds none of the answers."""
        namespace = own_copy(start, names_in(program.code).needed)
        for name in self.asked:
            namespace.pop(name, None)
        with _recording(Outcome()) as outcome, contextlib.suppress(SystemExit):
            program.run(namespace)
        return namespace, outcome

    def attempt(self, namespace: Namespace, form: Form = as_written, *, watch: bool = True) -> list[Outcome]:
        """Only the answers come from `namespace`, so no program can alter the questions.

        `watch` records what pycore returns on the way, which slows the code down.
        """
        scope = own_copy(self._given, self._needed)
        outcomes = []
        for case in self.all:
            with _recording(Outcome(), watch) as outcome:
                answers = {name: _watched(namespace[name], form, outcome) for name in self.asked}
                scope |= answers
                self._program.run_part(case.preparation, scope)
                inputs = case.names & scope.keys() - answers.keys()
                outcome.inputs = {
                    name: plain(scope[name]) for name in sorted(inputs) if _is_data(scope[name])
                }
                outcome.value = plain(self._evaluate(case.expression, own_copy(scope, inputs)))
                outcome.stated = case.stated and plain(self._evaluate(case.stated, scope))
            outcomes.append(outcome)
        return outcomes

    def calls_an_answer(self, case: Case) -> bool:
        """False for a case that only looks at a variable."""
        calls = (node for node in ast.walk(case.expression) if isinstance(node, ast.Call))
        return any(isinstance(call.func, ast.Name) and call.func.id in self.asked for call in calls)

    def _evaluate(self, expression: ast.expr, scope: Namespace) -> Any:
        return self._program.run_part([ast.Expr(expression)], scope)


def own_copy(namespace: Namespace, names: Iterable[str]) -> Namespace:
    """A copy of `namespace` in which the data called `names` can be changed without harm."""
    copied = dict(namespace)
    for name in names:
        if isinstance(namespace.get(name), _DATA) and not name.startswith("__"):
            with contextlib.suppress(TypeError):  # it holds something like a module or an open file
                copied[name] = copy.deepcopy(namespace[name])
    return copied


def _read_cases(program: Program) -> Iterator[Case]:
    preparation: list[ast.stmt] = []
    for statement in program.parse().body:
        if not isinstance(statement, ast.Expr):
            preparation.append(statement)
            continue
        expression, stated = statement.value, None
        if isinstance(expression, ast.Compare) and [type(op) for op in expression.ops] == [ast.Eq]:
            stated, expression = expression.comparators[0], expression.left
        yield Case(preparation, expression, stated, ast.unparse(expression), _names(expression))
        preparation = []


def _defined_by(solution: Program) -> frozenset[str]:
    imports = [node for node in solution.parse().body if isinstance(node, ast.Import | ast.ImportFrom)]
    imported = {alias.asname or alias.name for node in imports for alias in node.names}
    return names_in(solution.code).bound - imported


def _names(expression: ast.expr) -> set[str]:
    return {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}


def _is_data(value: Any) -> bool:
    return isinstance(value, (*_DATA, int, float, str))


def _watched(answer: Any, form: Form, outcome: Outcome) -> Any:
    """A function is given its arguments in `form`, and `outcome` learns whether it changed them."""
    if not inspect.isroutine(answer):
        return answer

    def call(*arguments: Any, **named: Any) -> Any:
        arguments, named = tuple(map(form, arguments)), {key: form(each) for key, each in named.items()}
        data = [each for each in (*arguments, *named.values()) if isinstance(each, _DATA)]
        before = plain(data)
        value = answer(*arguments, **named)
        after = plain(data)
        outcome.changed_input |= before != after and not same(before, after)
        return value

    return call


@contextlib.contextmanager
def _recording(outcome: Outcome, watch: bool = True) -> Iterator[Outcome]:
    def note(output: dict[str, Any]) -> None:
        outcome.printed += output.get("text", "…\n")

    try:
        with printing_to(note), watching_pycore(outcome.from_pycore) if watch else contextlib.nullcontext():
            yield outcome
    except BaseException as error:
        outcome.error = error
