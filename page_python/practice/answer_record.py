"""What an exercise's solution and mistakes gave on its cases, for a page that is not given their code."""

import base64
import copyreg
import dataclasses
import io
import math
import pickle
from typing import Any

from page_python.practice.cases import Outcome
from page_python.practice.frames import is_pandas


@dataclasses.dataclass
class AnswerRecord:
    asked: list[str]
    functions: list[str]
    """Those of the asked names that must be functions."""
    allowed: set[tuple[str, str]]
    """The functions of pycore that the solution calls."""
    seconds: float
    expected: list[Outcome]
    mistakes: list[list[Outcome]] = dataclasses.field(default_factory=list)

    def dumps(self) -> str:
        """A line that imports what reading it takes, so that the page fetches those packages, and the data.

        Raises if an answer is of a class that the solution defines.
        """

        def bare(outcomes: list[Outcome]) -> list[Outcome]:
            return [dataclasses.replace(each, check=None, from_pycore={}) for each in outcomes]

        # Whole seconds, so that two builds give the same page.
        fields = (self.asked, self.functions, sorted(self.allowed), math.floor(self.seconds))
        pickler = _Pickler(file := io.BytesIO())
        pickler.dump((*fields, bare(self.expected), [*map(bare, self.mistakes)]))
        return f"import {', '.join(sorted(pickler.packages))}\n{base64.b64encode(file.getvalue()).decode()}"

    @classmethod
    def loads(cls, text: str) -> "AnswerRecord":
        asked, functions, allowed, *rest = pickle.loads(base64.b64decode(text.partition("\n")[2]))
        return cls(asked, functions, set(allowed), *rest)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=4)
        self.packages: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if callable(value):  # a class or a function, which goes by its name
            self.packages.add(str(getattr(value, "__module__", "builtins")).partition(".")[0])
        # Only an error's kind is compared, and its message may quote the code.
        if isinstance(value, BaseException):
            return vars(copyreg)["__newobj__"], (type(value),)
        if not is_pandas(value, "DataFrame", "Series"):
            return NotImplemented
        # The page's pandas may not be the builder's, so a table goes as its rows and labels.
        columns = [list(value.columns)] if is_pandas(value, "DataFrame") else []
        return type(value), (value.to_numpy(dtype=object).tolist(), list(value.index), *columns)
