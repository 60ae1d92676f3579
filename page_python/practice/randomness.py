"""Makes a lesson's setup draw the same random numbers at build time and in every learner's page."""

import contextlib
import random
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from pickle import dumps
from typing import Any, TypeAlias

import numpy as np

from page_python.practice.limits import is_lessons_own

SEED = 1_618_033
"""Not one that an author would pick, or their own seeding would go unnoticed."""

States: TypeAlias = list[tuple[Any, Any]]
"""Random generators, each with a state that it once had."""


def shared_generators() -> list[Any]:
    """Those behind `random.random()` and `np.random.random()`. The slow second counts once it is loaded."""
    return [vars(random)["_inst"], *([np.random.mtrand._rand] if "numpy.random" in sys.modules else [])]


def is_generator(value: object) -> bool:
    if "numpy.random" in sys.modules and isinstance(value, np.random.Generator | np.random.RandomState):
        return True
    return isinstance(value, random.Random) and not isinstance(value, random.SystemRandom)


def states_of(generators: Iterable[Any]) -> States:
    return [(each, _state(each)) for each in generators]


def restore(states: States) -> None:
    for generator, state in states:
        if isinstance(generator, random.Random):
            generator.setstate(state)
        elif isinstance(generator, np.random.RandomState):
            generator.set_state(state)
        else:
            generator.bit_generator.state = state


@contextlib.contextmanager
def rewound(states: States) -> Iterator[None]:
    """Runs the body from `states`, and then puts those generators back as they were."""
    before = states_of(generator for generator, _ in states)
    restore(states)
    try:
        yield
    finally:
        restore(before)


class Seeding:
    """The random numbers of one run of a setup, which may come in several pieces."""

    def __init__(self) -> None:
        self._entropy = random.Random(SEED)
        self.used: States = []
        """The shared generators that the setup has seeded or drawn from, as it left them."""

    @contextlib.contextmanager
    def applied(self) -> Iterator[None]:
        loaded = shared_generators()
        with rewound([(each, dict(self.used).get(each) or _first_state(each)) for each in loaded]):
            try:
                with entropy_from(self._entropy):
                    yield
            finally:
                now = states_of(shared_generators())
                self.used = [
                    (each, state) for each, state in now if dumps(state) != dumps(_first_state(each))
                ]
                for loaded_since in shared_generators()[len(loaded) :]:
                    loaded_since.seed()


def _first_state(shared: Any) -> Any:
    is_pythons = isinstance(shared, random.Random)
    return _state(random.Random(SEED) if is_pythons else np.random.RandomState(np.random.MT19937(SEED)))


@contextlib.contextmanager
def entropy_from(source: random.Random) -> Iterator[None]:
    """A generator that is made without a seed, as by `np.random.default_rng()`, takes one from `source`."""
    system_seed: Callable[..., None] = random.Random.seed
    system_bytes = vars(random)["_urandom"]  # NumPy asks `secrets`, which asks this

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        system_seed(self, entropy(16) if a is None else a, version)

    def entropy(count: int) -> Any:
        frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
        importing = next(frame for frame in frames if frame.f_code.co_name == "<module>")
        if importing.f_globals.get("__name__", "").startswith("numpy.random"):
            return SEED.to_bytes(count)  # which gives its shared generator `_first_state`
        # A library may have been imported already in one place, and not in another.
        return source.randbytes(count) if is_lessons_own(importing) else system_bytes(count)

    random.Random.seed, vars(random)["_urandom"] = seed, entropy  # type: ignore[method-assign]
    try:
        yield
    finally:
        random.Random.seed, vars(random)["_urandom"] = system_seed, system_bytes  # type: ignore[method-assign]


def _state(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return generator.getstate()
    if isinstance(generator, np.random.RandomState):
        return generator.get_state(legacy=False)
    return generator.bit_generator.state
