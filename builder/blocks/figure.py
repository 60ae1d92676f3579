"""`::: figure NAME`: a live figure from figures/*.py. The body is its caption."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from builder.evaluate.figure_source import figure_files
from builder.evaluate.nodes import FigureNode
from builder.evaluate.runner import Namespace, Runner
from builder.faults import Fault, suggest
from builder.read.reader import Kind, Reader
from builder.read.source import Directive
from builder.tree import Content

if TYPE_CHECKING:
    from builder.evaluate.exercise_proof import Programs


@dataclass
class Undrawn:
    """A figure that takes a learner's functions, until its exercise has been proved."""

    path: Path
    address: dict[str, str]
    pictures = ()
    thumbnail = ""


@dataclass(eq=False, kw_only=True)
class Figure(FigureNode):
    """Its `result` is a `FirstFrame`, or None after a fault."""

    id: str
    name: str
    caption: Content
    beside_code: bool = False

    template = "figure"

    @property
    def function(self) -> str:
        return self.name.replace("-", "_")

    def inputs(self) -> tuple[str, bool]:
        return self.name, self.beside_code

    def entry_point(self) -> tuple[str, str] | None:
        return self.result and (self.result.address["module"], self.function)

    def thumbnail(self, wanted: str) -> str:
        return (
            self.result.thumbnail if self.result and wanted.replace("-", "_") in ("", self.function) else ""
        )

    def try_out(self, runner: Runner) -> object:
        from builder.evaluate.first_frame import first_frame, import_figure

        path = self._find(runner)
        if not (path and (figure := import_figure(path, self.function, self.line, runner))):
            return None
        if not figure.learner_functions:
            return first_frame(figure, path, self.function, self.line, runner)
        if self.beside_code:
            return Undrawn(path, {"module": f"figures.{path.stem}"})
        problem = f'The figure "{self.name}" takes the learner\'s "{next(iter(figure.learner_functions))}".'
        runner.fault(
            self.line, problem, "Put it directly inside the exercise, which can have one such figure."
        )
        return None

    def try_out_with(
        self, programs: "Programs", given: Namespace, runner: Runner, *, compared: bool
    ) -> object:
        """Its first frame, if it was waiting for its exercise. `compared` lets the solution be drawn."""
        from builder.evaluate.driven_figure import driven_first_frame

        if not isinstance(self.result, Undrawn):
            return None
        path = self.result.path
        return driven_first_frame(path, self.function, self.line, programs, given, runner, compared=compared)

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
