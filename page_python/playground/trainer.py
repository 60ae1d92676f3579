"""The reader's loss and step, in a worker of their own. The page calls `prepare`, and then `respond`."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any, TypeAlias

import numpy as np

from page_python.playground.transfer import from_text, to_text
from page_python.practice.errors import describe_error, learner_program
from page_python.practice.output import Emit, discard, printing_to
from page_python.practice.program import new_namespace
from page_python.practice.slips import message
from pycore import Examples, Network, Step
from pycore.tabular import Recipe, train

Json: TypeAlias = dict[str, Any]

FUNCTIONS = ("loss", "step")
_TURN_SECONDS = 0.5  # far less than the page's patience with a loop that never ends


class MissingFunctionError(Exception):
    pass


class Trainer:
    def __init__(self, job: Json) -> None:
        self._program, self._recipe = learner_program(job["code"]), Recipe(**job["recipe"])
        y = from_text(job["y"])
        examples = Examples(
            from_text(job["x"]).reshape(len(y), -1), y.astype(int) if job["sizes"][-1] > 1 else y
        )
        self._steps = self._train(Network(*job["sizes"], activation=self._recipe.activation), examples)

    def _train(self, network: Network, examples: Examples) -> Iterator[Step]:
        namespace = new_namespace()
        self._program.run(namespace)
        for name in FUNCTIONS:
            if not callable(namespace.get(name)):
                raise MissingFunctionError(name)
        yield from train(network, examples, self._recipe, *(namespace[name] for name in FUNCTIONS))

    def respond(self) -> Json:
        """The next checkpoint's `number` and `w`, `blew_up`, a `problem`, or nothing as yet."""
        deadline = perf_counter() + _TURN_SECONDS
        with printing_to(discard), np.errstate(all="ignore"):
            try:
                for step in self._steps:
                    if self._recipe.is_checkpoint(step.number):
                        return {"number": step.number, "w": to_text(step.w)}
                    if perf_counter() > deadline:
                        return {}
            except BaseException as error:
                return {"problem": self._problem(error)}
        return {"blew_up": True}

    def _problem(self, error: BaseException) -> Json:
        if isinstance(error, MissingFunctionError):
            return {"message": message("playground_code_missing", name=str(error)), "blamed": True}
        described = describe_error(error, self._program)
        return {
            "message": message("figure_code_raised", error=described["summary"]),
            "hint": described["hint"],
            "place": described["places"][-1] if described["places"] else None,
            "blamed": bool(described["places"]),
        }


_trainer: Trainer


def prepare(request: Json, emit: Emit) -> Json:
    global _trainer
    _trainer = Trainer(request)
    return {}


def respond(request: Json, emit: Emit) -> Json:
    return _trainer.respond()
