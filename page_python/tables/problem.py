"""Why a table cannot be fitted."""


class TableProblem(ValueError):
    """`key` names a sentence in the interface's words, and `slots` fill it in."""

    def __init__(self, key: str, **slots: str | int) -> None:
        super().__init__(key, slots)
        self.key, self.slots = key, slots
