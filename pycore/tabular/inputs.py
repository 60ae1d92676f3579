"""A table's column as a model's inputs. Each learns from the training rows, and treats all rows alike."""

from collections import Counter
from typing import Any

import numpy as np

from pycore.checks import Array
from pycore.features import Scaling

MOST_CATEGORIES = 30


def as_column(values: Any) -> Array:
    """Words with None for a gap, if there is any word. Otherwise floats with NaN for a gap."""
    has_words = any(isinstance(value, str) for value in values)
    return np.array(values, dtype=object if has_words else float)


def gaps_in(column: Array) -> Array:
    gaps: Array = (
        np.array([value is None for value in column]) if column.dtype == object else np.isnan(column)
    )
    return gaps


class NumberInput:
    """Standardised. A gap becomes the mean, and a second input says that there was one."""

    def __init__(self, training: Array) -> None:
        known = training[~np.isnan(training)]
        self.scaling = Scaling(known if len(known) else [0])
        self.low, self.high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        self.width = 2 if len(known) < len(training) else 1

    def encode(self, values: Array) -> Array:
        gaps = np.isnan(values)
        scaled = self.scaling.apply(np.where(gaps, self.scaling.mean, values))
        # Training says nothing of an input that never varied, so its random weights must count for nothing.
        return np.column_stack([np.where(gaps | self.scaling.constant, 0, scaled), gaps][: self.width])


class CategoryInput:
    """An input of 0 or 1 for each of the commonest values, a gap among them. Any other value is all zeros."""

    def __init__(self, training: Array) -> None:
        counts = Counter(training.tolist())
        self.categories = [value for value, _ in counts.most_common(MOST_CATEGORIES)]
        self.width = len(self.categories)

    def places(self, values: Array) -> Array:
        """Each value's place among the categories, or `width` if it has none."""
        places = {value: place for place, value in enumerate(self.categories)}
        return np.array([places.get(value, self.width) for value in values], dtype=int)

    def encode(self, values: Array) -> Array:
        encoded: Array = np.eye(self.width + 1, self.width)[self.places(values)]
        return encoded
