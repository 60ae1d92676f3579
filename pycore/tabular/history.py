"""The losses along a run, and the weights that are worth keeping."""

from typing import NamedTuple

from pycore import Array, Network
from pycore.tabular.task import Task

_MOST_TRAINING_ROWS = 1_000


class Checkpoint(NamedTuple):
    number: int
    w: Array
    training: float
    validation: float | None
    held_out: float
    accuracy: float | None  # on the held-out rows, if there are classes


class History(list[Checkpoint]):
    def __init__(self, task: Task, network: Network) -> None:
        self.task, self.network = task, network
        self.guessing = task.loss(task.guess(task.held_out), task.held_out)

    def record(self, number: int, w: Array) -> None:
        """The training rows are in a random order, so the first of them stand for the rest."""
        task = self.task

        def loss(rows: Array) -> float:
            return task.loss(task.scores(self.network, w, rows), rows)

        validation = loss(task.validation) if len(task.validation) else None
        training = loss(task.training[:_MOST_TRAINING_ROWS])
        scores = task.scores(self.network, w, task.held_out)
        accuracy = task.accuracy(scores, task.held_out) if task.classes else None
        self.append(Checkpoint(number, w, training, validation, task.loss(scores, task.held_out), accuracy))

    @property
    def kept(self) -> Checkpoint:
        """The best on the validation rows or, with none, the last. The held-out rows have no say."""
        return min(reversed(self), key=lambda each: each.validation or 0)

    def gain(self, checkpoint: Checkpoint) -> float:
        """The share of guessing's loss that the model saves, on the held-out rows."""
        return 1 - checkpoint.held_out / self.guessing if self.guessing else 0

    def overfits(self, checkpoint: Checkpoint) -> bool:
        """Whether the held-out loss is far above the training loss, both as a ratio and beside guessing."""
        gap = checkpoint.held_out - checkpoint.training
        return gap > 0.5 * checkpoint.training and gap > 0.15 * self.guessing
