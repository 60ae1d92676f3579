"""Evaluates a lesson in three parts: for the build, for the figures' worker, and for the learner's."""

import contextlib
import random
import re
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from builder.evaluate.computing import compute_lesson
from builder.evaluate.nodes import CellNode, CellState, ComputedNode, FigureNode, LiveNode, Setup, inputs_of
from builder.evaluate.runner import Clock, Namespace, Runner
from builder.evaluate.setup import Statement, run_setup, setup_for_page
from builder.evaluate.variants import Variants, refuse_varying_footnotes
from builder.read.document import Document
from builder.read.reader import Reader
from builder.read.source import Code
from builder.tree import Node, Value, text_of, walk

_WITH_PYTHON = (Value, Variants, Setup, ComputedNode, LiveNode)
DATA_PATH = re.compile(r"(?<![\w/])data/[\w./-]*\w")


def has_python(nodes: Iterable[Node]) -> bool:
    return any(isinstance(node, _WITH_PYTHON) for node in nodes)


def evaluate(
    document: Document, reader: Reader, folder: Path, clock: Clock, earlier: Mapping[Hashable, Any]
) -> None:
    """`earlier` are the `results` of this lesson's last evaluation, if no file that it read has changed."""
    runner = Runner(folder, document.fault, clock)
    statements = _compute(document, reader, runner, earlier)
    document.word_count = reader.word_count
    written_by_setup = set(runner.written)  # these are in the course itself, and a figure may name them

    def try_out(nodes: Sequence[LiveNode], setup: list[Code], run: Callable[[], list[object]]) -> set[str]:
        """Gives the files and folders that have been written."""
        key = inputs_of([*setup, *nodes])
        faults_before = len(document.fault.found)
        if not (outcome := earlier.get(key)):
            # An output that listed a folder would otherwise publish the names of private files.
            runner.start_worker(with_private=not reader.shows_outputs)
            outcome = run(), runner.opened, runner.reads, runner.written
        results, opened, reads, written = outcome
        if len(document.fault.found) == faults_before:
            document.results[key] = (results, opened, set(reads), set(written))
        for node, result in zip(nodes, results, strict=True):
            node.keep(result)
        document.page_files = opened | document.page_files
        runner.reads |= reads
        return set(written)

    if figures := list(walk(document.content, FigureNode)):
        try_out(figures, [], lambda: [figure.try_out(runner) for figure in figures])
    if (cells := list(walk(document.content, CellNode))) and not runner.setup_failed:
        document.offered_files = set(DATA_PATH.findall(text_of(document.content)))
        code = [piece for cell in cells for piece, _ in cell.page_code()]
        setup = setup_for_page(statements, code, document.offered_files | document.page_files.keys())
        written = try_out(cells, setup, lambda: _run_cells(cells, setup, runner, reader))
        document.written_files = written - written_by_setup - document.page_files.keys()
        document.page_setup = [*_making_folders(written, folder, cells[0].line), *setup]
    elif figures:  # the scratch cell gets the setup's names, as far as that adds nothing to the site
        modules = [entry[0] for figure in figures if (entry := figure.entry_point())]
        modules += ["numpy", "pycore", *sys.stdlib_module_names]
        document.page_setup = setup_for_page(statements, [], document.page_files.keys(), modules)
    document.reads = runner.reads


def _making_folders(written: set[str], folder: Path, line: int) -> list[Code]:
    """The page has only the files that are read, so it lacks the course's folders that cells write into."""
    parents = {PurePosixPath(name).parent.as_posix() for name in written} - {".", *written}
    wanted = sorted(name for name in parents if (folder / name).is_dir())
    return [Code(f'__import__("os").makedirs({name!r}, exist_ok=True)', line) for name in wanted]


def _compute(
    document: Document, reader: Reader, runner: Runner, earlier: Mapping[Hashable, Any]
) -> list[Statement]:
    """The setup comes first wherever it stands, as it does in the page."""
    namespace: Namespace = {}
    pieces = [piece for setup in walk(document.content, Setup) for piece in setup.pieces]
    statements = run_setup(pieces, runner, namespace)
    compute_lesson(document, namespace, runner, reader, earlier)
    refuse_varying_footnotes(document.content, runner)
    return statements


def _run_cells(cells: list[CellNode], setup: list[Code], runner: Runner, reader: Reader) -> list[object]:
    from page_python.practice.limits import page_limits
    from page_python.practice.notebook import Notebook
    from page_python.practice.setup import SetupRun

    def set_up() -> SetupRun:
        """Afresh, as in each of the learner's two workers."""
        runner.restart()
        run, faults_before = SetupRun(), len(runner.fault.found)
        for piece in setup:
            with runner.running(piece.line, names=run.namespace):
                run.run(runner.program(piece))
        runner.setup_failed |= len(runner.fault.found) > faults_before
        return run

    with page_limits(), _same_random_numbers() if reader.shows_outputs else contextlib.nullcontext():
        state = CellState(setup=set_up(), notebook=Notebook(set_up()))
        return [cell.try_out(runner, state) for cell in cells]


@contextlib.contextmanager
def _same_random_numbers() -> Iterator[None]:
    """So that building again changes no output, even of a cell that sets no seed."""
    from page_python.practice.randomness import SEED, entropy_from, shared_generators

    for generator in shared_generators():
        generator.seed(SEED + 1)
    with entropy_from(random.Random(SEED + 1)):
        yield
