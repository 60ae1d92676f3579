"""`::: figure NAME`: a live figure from figures/*.py. The body is its caption."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builder.evaluate.figure_source import figure_files
from builder.evaluate.nodes import FigureNode, Programs
from builder.evaluate.runner import Namespace, Runner
from builder.faults import Fault, suggest
from builder.read.reader import Kind, Reader
from builder.read.source import Directive
from builder.tree import Content


@dataclass(eq=False, kw_only=True)
class Figure(FigureNode):
    """Its `result` is a `FirstFrame`, or None after a fault or while it waits for its exercise."""

    id: str
    name: str
    caption: Content
    beside_code: bool = False
    path: Path | None = None
    """Its file, once it has been imported."""

    template = "figure"

    @property
    def function(self) -> str:
        return self.name.replace("-", "_")

    def entry_point(self) -> tuple[str, str] | None:
        return (f"figures.{self.path.stem}", self.function) if self.path else None

    def thumbnail(self, wanted: str) -> str:
        return (
            self.result.thumbnail if self.result and wanted.replace("-", "_") in ("", self.function) else ""
        )

    def keep(self, result: Any) -> None:
        self.path, self.result = result or (None, None)

    def try_out(self, runner: Runner) -> object:
        from builder.evaluate.first_frame import FigureRun

        if not (path := self._find(runner)):
            return None
        run = FigureRun(path, self.function, self.line, runner)
        if not (figure := run.imported()):
            return None
        if not figure.learner_functions:
            return (path, frame) if (frame := run.first_frame(figure)) else None
        if self.beside_code:
            return path, None
        problem = f'The figure "{self.name}" takes the learner\'s "{next(iter(figure.learner_functions))}".'
        runner.fault(
            self.line, problem, "Put it directly inside the exercise, which can have one such figure."
        )
        return None

    def drive(self, programs: Programs, given: Namespace, runner: Runner, *, compared: bool) -> object:
        """Its first frame, if it was waiting for its exercise."""
        from builder.evaluate.first_frame import FigureRun

        if self.result or not self.path:
            return None
        run = FigureRun(self.path, self.function, self.line, runner)
        return run.driven_frame(programs, given, compared=compared)

    def _find(self, runner: Runner) -> Path | None:
        files = figure_files(runner.folder)
        found = files.get(self.function, [])
        runner.reads.update(f"figures/{path.name}" for path in found)
        if len(found) == 1 and b"\0" not in found[0].read_bytes():
            return found[0]
        if len(found) == 1:
            problem = "Python cannot read this file's encoding."
            runner.fault.found.append(Fault(f"figures/{found[0].name}", 1, problem, "Save it as UTF-8."))
        elif found:
            places = " and ".join(f"figures/{path.name}" for path in found)
            runner.fault(
                self.line, f'The figure "{self.name}" is declared in {places}.', "Rename one of them."
            )
        else:
            advice = f'Write "def {self.function}" under "@figure(...)" in a file in figures/.'
            runner.fault(
                self.line, f'There is no figure called "{self.name}".', suggest(self.name, files, advice)
            )
        return None


def read(directive: Directive, reader: Reader) -> Figure | None:
    caption, name, names = reader.prose(directive.children), directive.argument, reader.names
    if not name:
        fix = 'Give its function\'s name, as in "::: figure arc".'
        reader.fault(directive.line, "This figure needs a name.", fix)
        return None
    is_free = name not in names.lines and name.replace("-", "_").isidentifier()
    element_id = (
        names.claim(name, directive.line)
        if is_free
        else names.invent(name if name in names.lines else "figure")
    )
    return Figure(directive.line, id=element_id, name=name, caption=caption)


KIND = Kind(read)
