"""Fills in what the build alone computes: values, traces, quoted source and the answers of questions."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from builder.evaluate.nodes import ComputedNode, ComputedNumber, Setup, inputs_of
from builder.evaluate.runner import Namespace, Runner
from builder.evaluate.values import show
from builder.evaluate.variants import Variants, VariedQuestion, vary
from builder.read.document import Document
from builder.read.reader import Reader
from builder.read.source import Code
from builder.tree import Child, Node, Value, walk

_RUN = (Setup, Value, ComputedNode, VariedQuestion)
_NUMBERS = (Value, Variants, ComputedNumber)


def compute_lesson(
    document: Document, namespace: Namespace, runner: Runner, reader: Reader, earlier: Mapping[Hashable, Any]
) -> None:
    """While none of the lesson's Python changes, `serve` reuses the numbers below its last trace.

    Those above it are computed again, since they may change what the trace reads.
    """
    content, faults_before = document.content, len(runner.fault.found)
    always_run = (at for at, child in enumerate(content, 1) if _must_run(child))
    split = max(always_run, default=0)
    numbers = [node for node in walk(content[split:], Node) if isinstance(node, _NUMBERS)]
    key = repr([len(numbers), *(_signature(node) for node in walk(content, Node) if isinstance(node, _RUN))])
    compute(content[:split], namespace, runner, reader)
    if kept := earlier.get(key):
        for node, fields in zip(numbers, kept[0], strict=True):
            vars(node).update(fields)
        runner.reads |= kept[1]
    else:
        compute(content[split:], namespace, runner, reader)
    if len(runner.fault.found) == faults_before:
        results = [{name: getattr(node, name) for name in node.COMPUTED_FIELDS} for node in numbers]
        document.results[key] = results, set(runner.reads)


def _must_run(child: Child) -> bool:
    return any(not isinstance(node, ComputedNumber) for node in walk([child], ComputedNode))


def _signature(node: Node) -> object:
    """A question's wording counts too, since a variant is drawn again if two options read the same."""
    if not isinstance(node, VariedQuestion):
        return inputs_of(node)
    parts = walk([node], Node)
    return [(inputs_of(part), [each for each in part.children() if isinstance(each, str)]) for part in parts]


def compute(children: Iterable[Child], namespace: Namespace, runner: Runner, reader: Reader) -> None:
    for node in children:
        if isinstance(node, Value):
            with runner.running(node.line, names=namespace):
                node.shown = show(runner.program(Code(node.expression, node.line)).run(namespace))
        elif isinstance(node, VariedQuestion):
            _compute_question(node, namespace, runner, reader)
        elif not isinstance(node, str):
            if isinstance(node, ComputedNode):
                node.evaluate(runner, namespace, reader)
            compute(node.children(), namespace, runner, reader)


def _compute_question(question: VariedQuestion, namespace: Namespace, runner: Runner, reader: Reader) -> None:
    def work_out(scope: Namespace) -> None:
        compute(question.children(), scope, runner, reader)

    if question.variants:
        vary(question, namespace, runner, work_out)
        return
    faults_before = len(runner.fault.found)
    work_out(namespace)
    for collision in question.collisions() if len(runner.fault.found) == faults_before else ():
        runner.fault(*collision)
