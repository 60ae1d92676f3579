"""An exercise's cases, and what a program does on each of them."""

import ast
import contextlib
import copy
import inspect
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from page_python.practice.borrowing import Returns, watching_pycore
from page_python.practice.frames import Labelled, is_pandas
from page_python.practice.matplotlib_backend import close_figures
from page_python.practice.names import Dependents, names_in
from page_python.practice.output import Output, collect_into, printing_to
from page_python.practice.program import Namespace, Program, own_copy
from page_python.practice.randomness import States, rewound
from page_python.practice.values import plain, same, shape

Form: TypeAlias = Callable[[Any], Any]
"""Puts an argument in the form that a learner's function may have been written for."""

CHECK = "check"
"""What an author calls their checking function."""


def as_written(argument: Any) -> Any:
    return argument


def as_array(argument: Any) -> Any:
    if not isinstance(argument, list | tuple) or shape(plain(argument)) is None:
        return argument
    array = np.array(argument)
    return array.astype(np.int64) if array.dtype.kind == "i" else array


def as_list(argument: Any) -> Any:
    return argument.tolist() if isinstance(argument, np.ndarray) else argument


FORMS = (as_written, as_array, as_list)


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
    check: Callable[[Any], Any] | None = None
    """Puts a value to the checking function, if the exercise has one."""


class Cases:
    """An expression that uses the learner's work is a case. Any other line prepares the cases below it."""

    def __init__(
        self,
        program: Program,
        given: Namespace,
        defined: Collection[str],
        random_states: States,
        checker: Program | None,
    ) -> None:
        self._program, self._given, self._checker = program, given, checker
        self._random_states = random_states
        self._needed = names_in(program.parse()).needed
        self.asked = sorted(self._needed.intersection(defined))
        """The names that the learner is to define."""
        self.all = list(_read_cases(program, Dependents(self.asked)))

    def load(self, program: Program, **extra_names: Any) -> tuple[Namespace, Outcome]:
        """Runs `program` on a copy of what is given, which holds none of the answers."""
        namespace: Namespace = {}
        with _recording(Outcome()) as outcome, rewound(self._random_states), contextlib.suppress(SystemExit):
            tree = program.parse()
            namespace = own_copy(self._given, names_in(tree).needed) | extra_names
            for name in self.asked:
                namespace.pop(name, None)
            for statement in tree.body:
                self._run_in_any_form(program, statement, namespace)
        return namespace, outcome

    def _run_in_any_form(self, program: Program, statement: ast.stmt, namespace: Namespace) -> None:
        """A line that tries the function out may hand lists to code for arrays, as a case may."""
        try:
            program.run_part([statement], namespace)
        except Exception:
            answers = {name: namespace[name] for name in self.asked if name in namespace}
            if not answers.keys() & names_in(statement).needed:
                raise
            for form in FORMS[1:]:
                scope = namespace | {name: _watched(each, form, Outcome()) for name, each in answers.items()}
                with contextlib.suppress(Exception):
                    program.run_part([statement], scope)
                    namespace.update({name: scope[name] for name in names_in(statement).bound & scope.keys()})
                    return
            raise

    def attempt(self, namespace: Namespace, form: Form = as_written, *, watch: bool = True) -> list[Outcome]:
        """Only the answers come from `namespace`, so no program can alter the questions.

        `watch` records what pycore returns on the way, which slows the code down.
        """
        scope = own_copy(self._given, self._needed)
        with rewound(self._random_states):
            return [self._attempt_case(case, namespace, scope, form, watch) for case in self.all]

    def _attempt_case(
        self, case: Case, namespace: Namespace, scope: Namespace, form: Form, watch: bool
    ) -> Outcome:
        with _recording(Outcome(), watch) as outcome:
            answers = {name: _watched(namespace[name], form, outcome) for name in self.asked}
            scope |= answers
            self._program.run_part(case.preparation, scope)
            inputs = case.names & scope.keys() - answers.keys()
            outcome.inputs = {name: plain(scope[name]) for name in sorted(inputs) if _is_data(scope[name])}
            own = own_copy(scope, inputs)
            if self._checker:
                outcome.value, outcome.check = self._evaluate_for_check(case, own, self._checker, scope)
            else:
                outcome.value = plain(self._evaluate(case.expression, own))
            outcome.stated = case.stated and plain(self._evaluate(case.stated, scope))
        return outcome

    def _evaluate_for_check(
        self, case: Case, own: Namespace, checker: Program, scope: Namespace
    ) -> tuple[Any, Callable[[Any], Any]]:
        """The case's value, and a call of the checking function with it and the case's own arguments."""
        call, seen = case.expression, dict(scope)
        arguments: tuple[Any, ...] = ()
        named: dict[str, Any] = {}
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in self.asked:
            gather = ast.Call(ast.Name("__gather__", ast.Load()), call.args, call.keywords)
            own["__gather__"] = lambda *arguments, **named: (arguments, named)
            arguments, named = self._evaluate(ast.fix_missing_locations(ast.copy_location(gather, call)), own)
            value = own[call.func.id](*copy.deepcopy(arguments), **copy.deepcopy(named))
        else:
            value = self._evaluate(call, own)

        def check(answer: Any) -> Any:
            checker.run(seen)
            answer = answer.original.copy() if isinstance(answer, Labelled) else as_array(answer)
            if len(inspect.signature(seen[CHECK]).parameters) == 1:
                return seen[CHECK](answer)
            return seen[CHECK](answer, *arguments, **named)

        return plain(value), check

    def calls_an_answer(self, case: Case) -> bool:
        """False for a case that only looks at a variable."""
        calls = (node for node in ast.walk(case.expression) if isinstance(node, ast.Call))
        return any(isinstance(call.func, ast.Name) and call.func.id in self.asked for call in calls)

    def _evaluate(self, expression: ast.expr, scope: Namespace) -> Any:
        return self._program.run_part([ast.Expr(expression)], scope)


def _read_cases(program: Program, learners: Dependents) -> Iterator[Case]:
    preparation: list[ast.stmt] = []
    for statement in program.parse().body:
        if not (learners.include(statement) and isinstance(statement, ast.Expr)):
            preparation.append(statement)
            continue
        expression, stated = statement.value, None
        if isinstance(expression, ast.Compare) and [type(op) for op in expression.ops] == [ast.Eq]:
            stated, expression = expression.comparators[0], expression.left
        names = {node.id for node in ast.walk(expression) if isinstance(node, ast.Name)}
        yield Case(preparation, expression, stated, ast.unparse(expression), names)
        preparation = []


def defined_by(solution: Program) -> frozenset[str]:
    tree = solution.parse()
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    return names_in(tree).bound - {alias.asname or alias.name for node in imports for alias in node.names}


def _is_collection(value: Any) -> bool:
    return isinstance(value, list | tuple | dict | set | np.ndarray) or is_pandas(
        value, "DataFrame", "Series"
    )


def _is_data(value: Any) -> bool:
    return _is_collection(value) or isinstance(value, int | float | str)


def _watched(answer: Any, form: Form, outcome: Outcome) -> Any:
    """A function is given its arguments in `form`, and `outcome` learns whether it changed them."""
    if not inspect.isroutine(answer):
        return answer

    def call(*arguments: Any, **named: Any) -> Any:
        arguments, named = tuple(map(form, arguments)), {key: form(each) for key, each in named.items()}
        data = [each for each in (*arguments, *named.values()) if _is_collection(each)]
        before = plain(data)
        value = answer(*arguments, **named)
        after = plain(data)
        outcome.changed_input |= before != after and not same(before, after)
        return value

    return call


@contextlib.contextmanager
def _recording(outcome: Outcome, watch: bool = True) -> Iterator[Outcome]:
    outputs: list[Output] = []
    watching = watching_pycore(outcome.from_pycore) if watch else contextlib.nullcontext()
    try:
        with printing_to(collect_into(outputs)), watching:
            yield outcome
    except BaseException as error:
        outcome.error = error
    close_figures()
    outcome.printed = "".join(output["text"] for output in outputs if output["kind"] == "text")
