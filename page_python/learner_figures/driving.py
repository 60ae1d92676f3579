"""Gives a figure the functions that a program defines."""

from collections.abc import Callable
from typing import Any, TypeAlias

from page_python.learner_figures.compared import ComparedFigure
from page_python.learner_figures.guard import Guarded, LearnerError
from page_python.practice.program import Namespace, Program, own_copy
from pycore.drawing import Figure

Functions: TypeAlias = dict[str, Callable[..., Any]]


def driven(figure: Figure, given: Namespace, program: Program, solution: Program | None = None) -> Figure:
    """`figure` with `program`'s functions, each run after the lesson's setup has made `given`."""
    own = figure.supplied_with(_functions(figure, given, program))
    if not (solution and figure.compares):
        return own
    return ComparedFigure(own, figure.supplied_with(_functions(figure, given, solution)))


def _functions(figure: Figure, given: Namespace, program: Program) -> Functions:
    wanted = figure.learner_functions
    # The setup may have a function of the same name, which must not stand in for the learner's.
    namespace = own_copy({name: given[name] for name in given.keys() - wanted.keys()}, given)
    try:
        for statement in program.parse().body:
            try:
                program.run_part([statement], namespace)
            except (Exception, SystemExit):
                # Lines that try the functions out are the cell's affair, and it reports their errors.
                if not namespace.keys() >= wanted.keys():
                    raise
    except (Exception, SystemExit) as error:
        raise LearnerError("figure_code_raised") from error
    for name in wanted:
        if not callable(namespace.get(name)):
            raise LearnerError("figure_code_missing", name=name)
    return {name: Guarded(name, namespace[name], declared) for name, declared in wanted.items()}
