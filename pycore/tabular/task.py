"""A table made ready to learn from: its rows split, its columns encoded, and a way to judge a model."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from pycore import Array, Examples, Network, Scaling, accuracy, classify, loss, softmax, softmax_loss, split
from pycore.tabular.inputs import CategoryInput, NumberInput, as_column, gaps_in
from pycore.tabular.training import Recipe, scores_of

HELD_OUT, VALIDATION = 0.2, 0.15


class Task:
    """Predict `answers` from `inputs`, a dict of columns. Words are categories, and None is a gap.

    `.training`, `.validation` and `.held_out` are the numbers of the rows in each part. The same rows are
    held out with or without validation.
    """

    def __init__(
        self, inputs: Mapping[str, Any], answers: Any, *, validation: bool = True, seed: int = 0
    ) -> None:
        self.columns = {name: as_column(values) for name, values in inputs.items()}
        self.answers = as_column(answers)
        if not self.columns or any(len(each) != len(self.answers) for each in self.columns.values()):
            raise ValueError("inputs needs at least one column, each with a value for every answer.")
        if gaps_in(self.answers).any():
            raise ValueError("answers has a gap. Leave out the rows that have no answer.")
        rows = np.arange(len(self.answers))
        parts = split(rows, rows, validation=VALIDATION * validation, test=HELD_OUT, seed=seed)
        self.training, self.validation, self.held_out = (part.y.astype(int) for part in parts)
        self.inputs: dict[str, CategoryInput | NumberInput] = {
            name: (CategoryInput if column.dtype == object else NumberInput)(column[self.training])
            for name, column in self.columns.items()
        }
        self.width = sum(each.width for each in self.inputs.values())

        self.classes: list[str] = []
        if self.answers.dtype == object:
            # Numbers that stand for classes go in their own order, 9 before 10.
            self.classes = sorted(set(self.answers), key=lambda name: (name.isdigit() * len(name), name))
            self.y = np.array([self.classes.index(answer) for answer in self.answers])
        else:
            self._scaling = Scaling(self.answers[self.training])
            self.y = self._scaling.apply(self.answers)

    @cached_property
    def x(self) -> Array:
        return self.encode(self.columns)

    def encode(self, columns: Mapping[str, Any]) -> Array:
        """Any rows, as the model sees them."""
        return np.hstack([each.encode(self._like(name, columns[name])) for name, each in self.inputs.items()])

    def _like(self, name: str, values: Any) -> Array:
        return np.asarray(values, dtype=self.columns[name].dtype)

    def examples(self, rows: Array) -> Examples:
        return Examples(self.x[rows], self.y[rows])

    def network(self, recipe: Recipe) -> Network:
        """With no hidden layer, it is a line or a logistic model."""
        return Network(self.width, *recipe.layers, len(self.classes) or 1, activation=recipe.activation)

    def scores(self, network: Network, w: Array, rows: Array) -> Array:
        return scores_of(network, w, self.x[rows])

    def guess(self, rows: Array) -> Array:
        """The scores of always guessing: the training rows' mean, or how common each class is among them."""
        if not self.classes:
            return np.zeros(len(rows))
        counts = np.bincount(self.y[self.training], minlength=len(self.classes))
        return np.tile(np.log(np.maximum(counts, 1)), (len(rows), 1))

    def predictions(self, scores: Array) -> Array:
        """A row of probabilities for each example, or a number in the answers' own units."""
        return softmax(scores) if self.classes else self._scaling.undo(scores)

    def loss(self, scores: Array, rows: Array) -> float:
        """The log loss, or the mean squared error in the answers' own units."""
        if self.classes:
            return softmax_loss(scores, self.y[rows])
        return loss(1, self.predictions(scores), self.answers[rows])

    def accuracy(self, scores: Array, rows: Array) -> float:
        return accuracy(classify(scores), self.y[rows])

    def worst_first(self, scores: Array, rows: Array) -> Array:
        """Places in `rows`: by the size of the error, or by how little chance the true class was given."""
        if self.classes:
            return np.argsort(softmax(scores)[np.arange(len(rows)), self.y[rows]], kind="stable")
        return np.argsort(-abs(scores - self.y[rows]), kind="stable")
