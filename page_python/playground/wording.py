"""The interface's words, which the page sends with the table."""

import re
from collections.abc import Mapping

from page_python.tables.problem import TableProblem
from pycore.formatting import format_number


class PlaygroundProblem(TableProblem):
    """Why these choices cannot be trained."""


class Wording:
    def __init__(self, words: Mapping[str, str]) -> None:
        self.words = words

    def __call__(self, key: str, /, **slots: object) -> str:
        return self._filled(f"playground_{key}", slots)

    def problem(self, problem: TableProblem) -> str:
        family = "playground" if isinstance(problem, PlaygroundProblem) else "own_data"
        return self._filled(f"{family}_problem_{problem.key}", problem.slots)

    def _filled(self, key: str, slots: Mapping[str, object]) -> str:
        shown = {
            name: format_number(v) if isinstance(v, int) and name != "line" else v
            for name, v in slots.items()
        }
        return re.sub(r"\{(\w+)\}", lambda slot: str(shown.get(slot[1], slot[0])), self.words[key])
