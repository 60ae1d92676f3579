"""Runs a learner's code in a figure as its worker does, with no browser."""

import contextlib
import json
import re
import sys
from importlib import invalidate_caches

from builder.evaluate.figure_source import figure_files
from builder.evaluate.shown_source import source_of
from page_python.learner_figures import sandbox
from page_python.practice.output import discard
from tests.support.courses import ROOT

COURSE = ROOT / "content"
_FENCE = r"```python[^\n]*\n(.*?)^```"


class LearnerFigure:
    """Each move returns the figure. `problem` is the key of the sentence that the last move earned."""

    def __init__(self, name, folder=COURSE, *, setup="", starter=None, solution=None, mistakes=()):
        self.name, self.folder = name.replace("-", "_"), folder
        self.setup, self.starter, self.solution, self.mistakes = setup, starter, solution, list(mistakes)
        (self._path,) = figure_files(folder)[self.name]
        self.source = source_of(self.name, self._path)
        self.answer, self.parts = {"link": {}}, []
        self.run(starter)

    def run(self, code=None, *, source=None):
        """Presses Run, on an exercise's `code`, on the figure's changed `source`, or with both."""
        request = {"module": f"figures.{self._path.stem}", "name": self.name, "setup": self.setup}
        with self._in_course():
            sandbox.prepare(request | {"code": code, "source": source, "solution": self.solution}, discard)
        self._sandbox = sandbox._sandbox
        return self.send()

    def send(self, *events):
        with self._in_course():
            reply = self._sandbox.respond({"layout": "narrow", "link": self.answer["link"], "events": events})
        reply = json.loads(json.dumps(reply, allow_nan=False))
        self.details = reply.get("problem")
        self.problem = self.details and self.details["message"]["key"]
        if not self.problem:
            self.answer = reply
            self.parts = [self.parts[part] if isinstance(part, int) else part for part in reply["parts"]]
        return self

    def press(self, label, times=1):
        buttons = self._sandbox._shown.session.figure.buttons
        index = [button.label or type(button).__name__ for button in buttons].index(label)
        return self.send(*[["press", index, True]] * times)

    def play(self, label="Play"):
        """To the end of the run."""
        self.press(label)
        while self.answer["moving"] and not self.problem:
            self.send(["tick", 0.25])
        return self

    def slide(self, control, position):
        return self.send(["set", control, position])

    def nudge(self, handle, right=0, up=0):
        return self.send(["nudge", handle, right, up])

    @property
    def readouts(self):
        return self.answer["readouts"]

    @property
    def reference(self):
        """The solution's readouts, where they differ."""
        return self.answer["reference"]

    @property
    def status(self):
        return self.answer["status"]

    @property
    def shows_reference(self):
        return any("data-reference" in part for part in self.parts)

    @contextlib.contextmanager
    def _in_course(self):
        def course_modules():
            return {
                name: sys.modules.pop(name) for name in [*sys.modules] if name.partition(".")[0] == "figures"
            }

        others, wrote_none = course_modules(), sys.dont_write_bytecode
        sys.path.insert(0, str(self.folder))
        sys.dont_write_bytecode = True
        invalidate_caches()
        try:
            with contextlib.chdir(self.folder):
                yield
        finally:
            sys.path.remove(str(self.folder))
            sys.dont_write_bytecode = wrote_none
            course_modules()
            sys.modules.update(others)


def exercise_figure(lesson, exercise, folder=COURSE):
    """The figure of an exercise, running its starter. It knows the `solution` and the `mistakes`."""
    text = (folder / lesson).read_text(encoding="utf-8")
    lines, depth = [], 0
    for line in text[re.search(rf"(?m)^::: exercise {exercise}\b", text).start() :].split("\n"):
        lines.append(line)
        depth += line.startswith("::: ") - (line == ":::")
        if not depth:
            break
    body = "\n".join(lines)

    def fences(kind, within):
        return re.findall(rf"^::: {kind}\b.*?{_FENCE}", within, re.MULTILINE | re.DOTALL)

    return LearnerFigure(
        re.search(r"(?m)^::: figure (\S+)", body)[1],
        folder,
        setup="\n".join(fences("setup", text)),
        starter=fences("exercise", body)[0],
        solution=fences("solution", body)[0],
        mistakes=fences("mistake", body),
    )
