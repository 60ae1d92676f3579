"""One figure in a worker of its own. The page calls `prepare` for each new program, and then `respond`."""

import linecache
import sys
from importlib import import_module
from typing import Any, TypeAlias

import numpy as np

from page_python.learner_figures.driving import driven
from page_python.learner_figures.guard import LearnerError
from page_python.practice.errors import describe_error, learner_program
from page_python.practice.output import Emit, discard, printing_to
from page_python.practice.program import Program, new_namespace
from page_python.practice.setup import SetupRun
from page_python.practice.slips import message
from pycore.drawing import Figure, FigureError, Slider, TextBox, live
from pycore.drawing.controls import Control
from pycore.drawing.figures import lenient_tours
from pycore.drawing.session import Session

Json: TypeAlias = dict[str, Any]

_MOST_CHARACTERS = 1_000_000  # as in scripts/figure/untrusted.js


class Sandbox:
    """`code` is an exercise's and `source` the figure's as the learner changed it. Either may be missing."""

    def __init__(self, request: Json) -> None:
        """Runs only the author's code."""
        self._code, self._source = (
            None if request.get(name) is None else learner_program(request[name])
            for name in ("code", "source")
        )
        self._solution = Program(request["solution"]) if request.get("solution") else None
        self._setup = SetupRun()
        with printing_to(discard):
            self._module, self._name = import_module(request["module"]), request["name"]
            if self._code:
                self._setup.run(request["setup"])
                self._setup.hand_on_random_state()
        self._shown: live.Shown | None = None

    def respond(self, request: Json) -> Json:
        """What `pycore.drawing.live` answers, or else a `problem`."""
        with printing_to(discard), np.errstate(all="ignore"):
            try:
                answer, shown = live.apply(request["events"], self._shown or self._begin(request))
                if sum(map(len, shown.parts)) > _MOST_CHARACTERS:
                    raise LearnerError("figure_code_too_much")
                self._shown = shown
                has_own_desk = self._source and "parts" in answer
                return answer | ({"desk": _desk(shown.session)} if has_own_desk else {})
            except BaseException as error:
                if self._shown:
                    self._shown.session.stop()
                return {"problem": self._problem(error)}

    def _begin(self, request: Json) -> live.Shown:
        figure = self._load()
        resets = [name for each in figure.learner_functions.values() for name in each.resets]
        link = {name: text for name, text in request["link"].items() if name not in resets}
        return live.begin(figure, request | {"link": link})

    def _load(self) -> Figure:
        figure = getattr(self._module, self._name)
        if self._source:
            place = {name: getattr(self._module, name) for name in ("__name__", "__package__", "__file__")}
            namespace = new_namespace() | place
            with lenient_tours():
                self._source.run(namespace)
            figure = namespace.get(self._name)
            if not isinstance(figure, Figure):
                raise LearnerError("figure_code_no_figure", name=self._name)
        return driven(figure, self._setup.namespace, self._code, self._solution) if self._code else figure

    def _problem(self, error: BaseException) -> Json:
        """A sentence, and the learner's line. Without `blamed`, earlier code may have damaged the worker."""
        program = self._source or self._code or Program("")
        cause = error.__cause__ or error if isinstance(error, LearnerError) else error
        described = describe_error(cause, program)
        place = described["places"][-1] if described["places"] else None
        if isinstance(cause, LearnerError):
            sentence, hint = message(cause.key, **cause.slots), None
            if self._code and (line := cause.find_line()):
                place = self._place(self._code, line)
        elif isinstance(cause, FigureError):
            sentence, hint = message("figure_code_refused", reason=str(cause)), None
            culprit = getattr(cause.culprit, "__code__", None)
            if culprit and culprit.co_filename == program.filename:
                place = self._place(program, culprit.co_firstlineno)
        else:
            key = "figure_code_raised" if place or cause is not error else "figure_code_undrawable"
            sentence, hint = message(key, error=described["summary"]), described["hint"]
        blamed = bool(place or isinstance(error, LearnerError)) and not isinstance(cause, MemoryError)
        return {"message": sentence, "hint": hint, "place": place, "blamed": blamed}

    def _place(self, program: Program, line: int) -> Json:
        text = linecache.getline(program.filename, line).strip()
        return {"line": line, "code": text, "here": program is (self._source or self._code)}


def _desk(session: Session) -> Json:
    """The readouts, inputs and buttons, which a change to the source may have added to."""
    figure = session.figure
    return {
        "description": figure.description,
        "readouts": [
            {"name": name, "label": each.label or name, "unit": each.unit, "paint": each.paint}
            for name, each in session.scene().readouts.items()
        ],
        "inputs": [_input(name, each) for name, each in figure.controls.items() if each.kind != "hidden"],
        "buttons": [{"kind": each.kind, "label": each.label} for each in figure.buttons],
    }


def _input(name: str, control: Control) -> Json:
    described = {"name": name, "kind": control.kind, "label": control.label}
    if isinstance(control, TextBox):
        return described | {"options": control.when}
    if not isinstance(control, Slider):
        return described | {"options": control.ends()}
    span = [0, len(control.stops) - 1, 1] if control.stops else [control.low, control.high, control.step]
    return described | {"span": span}


_sandbox: Sandbox


def prepare(request: Json, emit: Emit) -> Json:
    global _sandbox
    # The last program may have changed the course's data in place.
    for name in [name for name in sys.modules if name.partition(".")[0] == "figures"]:
        del sys.modules[name]
    _sandbox = Sandbox(request)
    return {}


def respond(request: Json, emit: Emit) -> Json:
    return _sandbox.respond(request)
