"""A lesson's setup, run in the same way for its prose, its cells and its exercises."""

import ast
import contextlib
from collections.abc import Iterator

import numpy as np

from page_python.practice import matplotlib_backend
from page_python.practice.output import discard, printing_to
from page_python.practice.program import Namespace, Program, new_namespace
from page_python.practice.randomness import Seeding, States, is_generator, restore, states_of


class SetupRun:
    """One run of it, which may come in several pieces."""

    def __init__(self, namespace: Namespace | None = None) -> None:
        self.namespace = {} if namespace is None else namespace
        self.namespace.update(new_namespace())
        self.statements: list[ast.stmt] = []
        self._seeding = Seeding()
        matplotlib_backend.choose()
        np.set_printoptions(legacy="1.25")  # 3.5, where NumPy would write np.float64(3.5)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """The body shows nothing, and draws the same random numbers wherever it runs."""
        with self._seeding.applied(), printing_to(discard):
            yield
        matplotlib_backend.close_figures()

    def run(self, code: str | Program) -> None:
        program = Program(code) if isinstance(code, str) else code
        self.statements += program.parse().body
        with self.running():
            program.run(self.namespace)

    def random_states(self) -> States:
        """Each random generator that it made, seeded or drew from, as it left them."""
        return self._seeding.used + states_of(filter(is_generator, self.namespace.values()))

    def hand_on_random_state(self) -> None:
        """What runs next carries on from the setup's random numbers, if it used any."""
        restore(self._seeding.used)
