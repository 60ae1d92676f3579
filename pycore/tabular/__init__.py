"""Learning from a table whose columns hold numbers, words and gaps. docs/playground.md is the reference."""

from pycore.tabular.history import History
from pycore.tabular.inputs import CategoryInput, NumberInput
from pycore.tabular.task import Task
from pycore.tabular.training import Recipe, train

__all__ = ["CategoryInput", "History", "NumberInput", "Recipe", "Task", "train"]
