"""Runs one lesson's cells, in the page and at build time."""

import ast
import contextlib
import importlib
import random
from dataclasses import dataclass, field

from page_python.practice.display import display_last
from page_python.practice.matplotlib_backend import close_figures, show_open_figures
from page_python.practice.names import Reach
from page_python.practice.output import Emit, Screen, printing_to
from page_python.practice.program import Namespace, Program, own_copy
from page_python.practice.questions import Unanswered, answering
from page_python.practice.randomness import entropy_from, is_generator, restore, shared_generators, states_of
from page_python.practice.setup import SetupRun
from page_python.practice.slips import hint_for_code


class _Checkpoint:
    """The data and the random numbers that a statement which may call `input` began with."""

    def __init__(self, namespace: Namespace, used: set[str]) -> None:
        self._namespace, self._used, self._saved = namespace, used, own_copy(namespace, used)
        importlib.import_module("numpy.random")  # so that it has a state to go back to
        self._random = states_of([*shared_generators(), *filter(is_generator, namespace.values())])
        self.seed = random.SystemRandom().getrandbits(64)

    def go_back(self) -> None:
        self._namespace.clear()
        self._namespace.update(own_copy(self._saved, self._used))
        restore(self._random)


@dataclass
class _Run:
    program: Program
    namespace: Namespace
    statements: list[ast.stmt]
    """Those that are still to finish."""
    answers: list[str] = field(default_factory=list)
    checkpoint: _Checkpoint | None = None


class Notebook:
    """`run` and `answer` send outputs to `emit`, and raise what the code raises.

    They return the prompt of an `input` that is waiting for its answer, or None once the code has ended.
    """

    def __init__(self, setup: SetupRun) -> None:
        self.namespace = setup.namespace
        setup.hand_on_random_state()
        self._reach = Reach()
        for statement in setup.statements:
            self._reach.add(statement)
        self._run: _Run

    def run(self, program: Program, emit: Emit, *, apart: bool = False) -> str | None:
        """Code that runs `apart`, as an exercise's does, leaves the shared names and data as they are."""
        namespace = own_copy(self.namespace, program.needed_names()) if apart else self.namespace
        self._run = _Run(program, namespace, program.parse().body)
        return self._carry_on(emit)

    def answer(self, text: str, emit: Emit) -> str | None:
        self._run.answers.append(text)
        assert self._run.checkpoint
        self._run.checkpoint.go_back()
        return self._carry_on(emit)

    def _carry_on(self, emit: Emit) -> str | None:
        with printing_to(emit) as screen:
            try:
                while self._run.statements:
                    self._run_next_statement()
            except Unanswered as question:
                return question.prompt
            except SystemExit:
                pass
            except BaseException:
                with contextlib.suppress(Exception):  # a figure that cannot be drawn must not hide the error
                    self._end(screen)
                raise
            self._end(screen)
        if hint := hint_for_code(self._run.program.parse()):
            emit({"kind": "note", "message": hint})
        return None

    def _run_next_statement(self) -> None:
        run = self._run
        statement = run.statements[0]
        if not run.checkpoint and "input" in (used := self._reach.add(statement)):
            run.checkpoint = _Checkpoint(run.namespace, used)
        with contextlib.ExitStack() as stack:
            if run.checkpoint:
                stack.enter_context(answering(run.answers))
                stack.enter_context(entropy_from(random.Random(run.checkpoint.seed)))
            value = run.program.run_part([statement], run.namespace)
        run.statements, run.answers, run.checkpoint = run.statements[1:], [], None
        if not (run.statements or run.program.ends_in_semicolon):
            display_last(value)

    def _end(self, screen: Screen) -> None:
        try:
            show_open_figures()
        finally:
            close_figures()
        for finish in screen.at_end:
            finish()
