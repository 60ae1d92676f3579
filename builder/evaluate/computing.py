"""Fills in what the build alone computes: values, traces, quoted source and the answers of questions."""

from collections.abc import Iterable

from builder.evaluate.nodes import ComputedNode
from builder.evaluate.runner import Namespace, Runner
from builder.evaluate.values import show
from builder.evaluate.variants import VariedQuestion, vary
from builder.read.reader import Reader
from builder.read.source import Code
from builder.tree import Child, Value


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
