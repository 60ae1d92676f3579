"""A lesson's setup, run in the same way for its prose, its cells and its exercises."""

from page_python.practice.output import discard, printing_to
from page_python.practice.program import Program, new_namespace
from page_python.practice.randomness import Seeding, States, is_generator, states_of


class Setup:
    """One run of it, in a namespace of its own."""

    def __init__(self, namespace: dict[str, object] | None = None) -> None:
        self.namespace = {} if namespace is None else namespace
        self.namespace.update(new_namespace())
        self._seeding = Seeding()

    def run(self, program: Program) -> None:
        """Runs its next piece, and shows nothing."""
        with self._seeding.applied(), printing_to(discard):
            program.run(self.namespace)

    def random_states(self) -> States:
        """Each random generator that it made, seeded or drew from, as it left them."""
        return self._seeding.used() + states_of(filter(is_generator, self.namespace.values()))
