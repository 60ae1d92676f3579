"""A transformer's training on a list of names, one step at a time."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from figures.name_lists import NameList, name_list
from figures.small_jobs import LossInParts, Shares, one_step

from pycore import Examples, Step, falling
from pycore.drawing import Changes
from pycore.language import Transformer, count, counting_loss, invent
from pycore.language.letters import windows_of
from pycore.language.transformer import Attention

WIDTH, STEPS, BATCH_SIZE = 24, 600, 16
RATE = falling(0.02, STEPS)
TESTED_AT = {10, 20, *range(50, STEPS + 1, 50)}  # the first steps change the most
SHOWN, TEMPERATURE = 7, 0.7


class Task(NamedTuple):
    names: NameList
    model: Transformer
    training: Examples
    test: LossInParts
    known: frozenset[str]  # the training names
    pairs: float  # the held-out loss of counting pairs


@lru_cache(maxsize=5)
def examples_in(text: str) -> tuple[NameList, Examples, Examples, float]:
    names = name_list(text)
    alphabet = names.alphabet
    training, held_out = alphabet.rows(names.training), alphabet.rows(names.held_out)
    pairs = counting_loss(count(*windows_of(training, 1), len(alphabet)), *windows_of(held_out, 1))
    return names, training, held_out, pairs


@lru_cache(maxsize=5)
def task_of(text: str, attention: Attention) -> Task:
    names, training, held_out, pairs = examples_in(text)
    model = Transformer(len(names.alphabet), width=WIDTH, attention=attention)
    return Task(
        names, model, training, LossInParts(model, held_out, size=36), frozenset(names.training), pairs
    )


class Run(NamedTuple):
    """The page keeps a copy of this for Back, so it leaves out what can be made again from the text."""

    text: str
    attention: Attention
    step: Step
    losses: tuple[tuple[int, float], ...] = ()  # each test's step and held-out loss
    invented: tuple[list[int], ...] = ()
    seed: int = 0
    blew_up: bool = False
    testing: Shares | None = None  # what a test that is under way has found so far

    @property
    def task(self) -> Task:
        return task_of(self.text, self.attention)


@lru_cache(maxsize=5)
def untrained(text: str, attention: Attention) -> Run:
    task = task_of(text, attention)
    w = task.model.start()
    return tested(Run(text, attention, Step(w, np.nan, np.nan)), task.test.at_once(w))


def tested(run: Run, loss: float) -> Run:
    return with_new_names(run._replace(losses=(*run.losses, (run.step.number, loss)), testing=None))


def with_new_names(run: Run) -> Run:
    words = invent(
        lambda so_far: run.task.model.next_scores(run.step.w, so_far),
        SHOWN + 3,  # some may not be fit to show
        temperature=TEMPERATURE,
        seed=run.seed,
    )
    return run._replace(invented=tuple(filter(run.task.names.can_show, words))[:SHOWN], seed=run.seed + 1)


def train(run: Run | str) -> Changes:
    """`run` is a message if the list could not be used."""
    if isinstance(run, str) or run.blew_up or run.losses[-1][0] >= STEPS:
        return None
    task = run.task
    if run.testing is None:
        step = one_step(run.step, task.model, task.training, RATE(run.step.number), BATCH_SIZE)
        if step is None:
            return {"run": run._replace(blew_up=True)}
        return {"run": run._replace(step=step, testing=() if step.number in TESTED_AT else None)}
    if task.test.is_complete(run.testing):
        return {"run": tested(run, sum(run.testing))}
    return {"run": run._replace(testing=task.test.one_more(run.step.w, run.testing))}


def more_names(run: Run | str) -> Changes:
    return None if isinstance(run, str) else {"run": with_new_names(run)}
