"""One playground's state in the figures' worker."""

from page_python.playground.setup import Setup
from page_python.playground.wording import Wording
from pycore import Array
from pycore.tabular import History, Recipe, Task
from pycore.tabular.history import Checkpoint


class Run:
    def __init__(self, setup: Setup, task: Task, recipe: Recipe, say: Wording) -> None:
        self.setup, self.task, self.recipe, self.say = setup, task, recipe, say
        self.network = task.network(recipe)
        self.begin("")

    def begin(self, code: str) -> None:
        self.code, self.history = code, History(self.task, self.network)
        self.ending = ""
        """Once it is over: finished, stopped, blew_up or failed."""

    def record(self, number: int, w: Array) -> None:
        # A trainer that lost its worker goes over the same steps again.
        if self.ending or number > self.recipe.steps or (self.history and number <= self.history[-1].number):
            return
        self.history.record(number, w)
        if number == self.recipe.steps:
            self.end("finished")

    def end(self, ending: str) -> None:
        self.ending = self.ending or ending

    @property
    def shown(self) -> Checkpoint | None:
        """The latest model while it trains, and then the one that is kept. Code that failed leaves none."""
        if not self.history or self.ending == "failed":
            return None
        return self.history.kept if self.ending else self.history[-1]

    def scores(self, rows: Array) -> Array:
        assert self.shown
        return self.task.scores(self.network, self.shown.w, rows)
