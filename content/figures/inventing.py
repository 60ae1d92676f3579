"""A transformer's training on a list of names, a few steps at a time."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from figures.name_lists import NameList, name_list

from pycore import Examples, Step, adam, descend, falling
from pycore.drawing import Changes
from pycore.language import Transformer, count, counting_loss, invent
from pycore.language.transformer import Attention

WIDTH, STEPS, BATCH_SIZE, RATE = 24, 600, 16, 0.02
STEPS_AT_ONCE, STEPS_BETWEEN_TESTS = 10, 50
SHOWN, TEMPERATURE = 7, 0.7


class Task(NamedTuple):
    names: NameList
    model: Transformer
    training: Examples
    held_out: Examples
    pairs: float  # the held-out loss of counting pairs


@lru_cache(maxsize=5)
def examples_in(text: str) -> tuple[NameList, Examples, Examples, float]:
    names = name_list(text)
    alphabet = names.alphabet
    counts = count(*alphabet.windows(names.training, 1), len(alphabet))
    pairs = counting_loss(counts, *alphabet.windows(names.held_out, 1))
    return names, alphabet.rows(names.training), alphabet.rows(names.held_out), pairs


@lru_cache(maxsize=5)
def task_of(text: str, attention: Attention) -> Task:
    names, training, held_out, pairs = examples_in(text)
    model = Transformer(len(names.alphabet), width=WIDTH, attention=attention)
    return Task(names, model, training, held_out, pairs)


class Run(NamedTuple):
    """The page keeps a copy of this for Back, so it leaves out what can be made again from the text."""

    text: str
    attention: Attention
    step: Step
    losses: tuple[tuple[int, float], ...] = ()  # each test's step and held-out loss
    invented: tuple[list[int], ...] = ()
    seed: int = 0
    blew_up: bool = False

    @property
    def task(self) -> Task:
        return task_of(self.text, self.attention)


def untrained(text: str, attention: Attention) -> Run:
    w = task_of(text, attention).model.start()
    return tested(Run(text, attention, Step(w, np.nan, np.nan)))


def tested(run: Run) -> Run:
    loss = run.task.model.loss(run.step.w, *run.task.held_out)
    return with_new_names(run._replace(losses=(*run.losses, (run.step.number, loss))))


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
    if isinstance(run, str) or run.blew_up or run.step.number >= STEPS:
        return None
    rate = falling(RATE, STEPS)
    path = descend(
        run.step,
        *run.task.training,
        rate,
        STEPS_AT_ONCE,
        model=run.task.model,
        optimiser=adam,
        batch_size=BATCH_SIZE,
    )
    if path.blew_up:
        return {"run": run._replace(blew_up=True)}
    run = run._replace(step=path[-1]._replace(gradient=np.nan))
    # The first steps change the most, so they are tested more often.
    is_due = run.step.number <= 20 or run.step.number % STEPS_BETWEEN_TESTS == 0
    return {"run": tested(run) if is_due else run}


def more_names(run: Run | str) -> Changes:
    return None if isinstance(run, str) else {"run": with_new_names(run)}
