"""The names on one page. Each is an anchor, a part that can be embedded, and a key for saved work."""

from collections import Counter
from typing import Any, TypeVar

from builder.faults import FileFaults

T = TypeVar("T")

_OF_THE_TEMPLATE = ("page", "page-data", "page-title")


class Names:
    def __init__(self, fault: FileFaults) -> None:
        self._fault = fault
        self._counts: Counter[str] = Counter()
        self._firsts: dict[str, Any] = {}
        self.lines = dict.fromkeys(_OF_THE_TEMPLATE, 0)

    def claim(self, name: str, line: int) -> str:
        """Reserves a name that the author chose."""
        if not name or not all(character.isalnum() or character in "-_" for character in name):
            problem = f'"{name}" cannot be a name.' if name else "This block needs a name."
            self._fault(line, problem, 'Use letters, digits and hyphens, as in "first-step".')
        elif name in self.lines:
            user = f"on line {self.lines[name]}" if self.lines[name] else "by the page itself"
            self._fault(line, f'The name "{name}" is already used {user}.', "Choose another.")
        self.lines.setdefault(name, line)
        return name

    def invent(self, kind: str) -> str:
        """A name for something that the author left unnamed: "trace-1", "trace-2" and so on."""
        while (name := f"{kind}-{self.count(kind)}") in self.lines:
            pass
        return self.claim(name, 0)

    def claim_or_invent(self, name: str, kind: str, line: int) -> str:
        return self.claim(name, line) if name else self.invent(kind)

    def first(self, thing: str, candidate: T) -> T:
        """The `candidate` that came with the first question about `thing`."""
        first: T = self._firsts.setdefault(thing, candidate)
        return first

    def count(self, thing: str) -> int:
        """1 the first time that it is asked about `thing`, then 2, and so on."""
        self._counts[thing] += 1
        return self._counts[thing]
