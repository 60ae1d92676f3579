"""A question's variants: its Python is run once for each, and the question is worked out and proved again."""

import contextlib
import copy
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from builder.evaluate.runner import Namespace, Runner
from builder.read.source import Code
from builder.tree import Content, Footnote, FootnoteCall, Formula, Node, Question, Value, walk

MAX_DRAWS = 100
_DRAWS_FOR_A_NEW_ONE = 10

Collision = tuple[int, str, str]
"""The line, problem and fix where two answers of a question cannot be told apart."""


@dataclass(eq=False)
class Variants(Node):
    COMPUTED_FIELDS = ("names",)
    code: Code
    count: int
    practice: bool
    """Variant 0 has the setup's numbers, and everyone is graded on it. The drawn ones are for practice."""
    names: set[str] = field(default_factory=set)
    """Those that its Python sets."""

    @property
    def total(self) -> int:
        return self.count + self.practice


@dataclass(eq=False, kw_only=True)
class VariedQuestion(Question):
    """A question that can have variants. Outside evaluation, its nodes hold variant 0."""

    variants: Variants | None = None

    def collisions(self) -> Iterator[Collision]:
        raise NotImplementedError

    def keep_variant(self) -> None:
        """Adds what its nodes hold now to their `variants`."""
        for value in walk([self], Value):
            value.variants.append(value.shown)

    def show_first_variant(self) -> None:
        for value in walk([self], Value):
            value.shown = value.variants[0]

    def summary(self) -> str:
        """With "…" for the numbers that differ from one learner to the next."""
        if not self.variants or self.variants.practice:
            return super().summary()
        question = copy.deepcopy(self.question)
        for node in walk(question, Node):
            if isinstance(node, Value) and len(set(node.variants)) > 1:
                node.shown = "…"
            elif isinstance(node, Formula) and node.variants:
                node.reading = "…"
        return Question(self.line, name=self.name, question=question).summary()


def vary(
    question: VariedQuestion, namespace: Namespace, runner: Runner, compute: Callable[[Namespace], None]
) -> None:
    """`compute` works the question out from a namespace."""
    variants, faults = question.variants, runner.fault.found
    assert variants
    values = list(walk([question], Value))
    seen: set[tuple[str, ...]] = set()
    for number in range(variants.total):
        is_drawn = number > 0 or not variants.practice
        for draw in range(MAX_DRAWS if is_drawn else 1):
            before, scope = len(faults), dict(namespace)
            with runner.running(variants.line, names=scope), _seeded(f"{question.name} {number} {draw}"):
                if is_drawn:
                    runner.program(variants.code).run(scope)
                    variants.names |= {name for name in scope if scope[name] is not namespace.get(name)}
                compute(scope)
            if len(faults) > before:
                faults[before:] = [
                    replace(each, problem=f"In variant {number}: {each.problem}") for each in faults[before:]
                ]
                return
            collision, shown = next(question.collisions(), None), tuple(value.shown for value in values)
            if not collision and (shown not in seen or draw >= _DRAWS_FOR_A_NEW_ONE):
                break
        if collision:
            line, problem, fix = collision
            runner.fault(line, f"In each of {MAX_DRAWS} draws: {problem}" if is_drawn else problem, fix)
            return
        seen.add(shown)
        question.keep_variant()
    question.show_first_variant()
    if len(seen) == 1:
        fix = "Draw its numbers at random, with no seed of your own, and show them as computed values."
        runner.fault(variants.line, "Every variant of this question reads the same.", fix)


def refuse_varying_footnotes(content: Content, runner: Runner) -> None:
    """A footnote stands at the foot of the page, outside the question whose numbers change."""
    footnotes = {footnote.name: footnote for footnote in walk(content, Footnote)}
    for question in walk(content, VariedQuestion) if footnotes else ():
        called = [call.name for call in walk([question], FootnoteCall)] if question.variants else []
        for footnote in (footnotes[name] for name in called if name in footnotes):
            called += {call.name for call in walk(footnote.content, FootnoteCall)} - {*called}
            for value in walk(footnote.content, Value):
                _refuse_if_varying(value, question, runner)


def _refuse_if_varying(value: Value, question: VariedQuestion, runner: Runner) -> None:
    assert question.variants
    needed = runner.program(Code(value.expression, value.line)).needed_names()
    if varying := sorted(question.variants.names.intersection(needed)):
        # The setup may lack the name, and this says more than that NameError.
        runner.fault.found[:] = [each for each in runner.fault.found if each.line != value.line]
        problem = f'A footnote is the same for everyone, but "{varying[0]}" varies in "{question.name}".'
        runner.fault(value.line, problem, "Write this in the question itself, or in a hint.")


@contextlib.contextmanager
def _seeded(seed: str) -> Iterator[None]:
    from numpy import random as numpy_random

    from page_python.practice.randomness import entropy_from, rewound, shared_generators, states_of

    source = random.Random(seed)
    with rewound(states_of(shared_generators())), entropy_from(source):
        random.seed(source.getrandbits(32))
        numpy_random.seed(source.getrandbits(32))
        yield
