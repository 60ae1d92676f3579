"""`::: own-data [SAMPLE]`: the reader fits a line to a table of their own, which never leaves the browser."""

import posixpath
from dataclasses import dataclass

from builder.evaluate.nodes import FigureNode
from builder.evaluate.runner import Runner
from builder.read.files import RefusedFileError, locate
from builder.read.reader import Kind, Reader
from builder.read.source import Directive
from builder.read.words import interface_words, say
from builder.tree import Content


@dataclass(eq=False, kw_only=True)
class OwnData(FigureNode):
    id: str
    sample: str
    """The path of a table for readers who have none."""
    caption: Content

    template = "own_data"

    def inputs(self) -> str:
        return self.sample

    def entry_point(self) -> tuple[str, str]:
        return "page_python.tables.report", "respond"

    def try_out(self, runner: Runner) -> None:
        from page_python.tables.problem import TableProblem
        from page_python.tables.table import read_table

        if not self.sample:
            return
        with runner.running(self.line):
            try:
                read_table(locate(runner.folder, self.sample).read_text(encoding="utf-8"))
            except RefusedFileError as refusal:
                runner.fault(self.line, *refusal.args)
            except UnicodeDecodeError:
                runner.fault(self.line, f'"{self.sample}" is not UTF-8.', 'In Excel, save it as "CSV UTF-8".')
            except TableProblem as problem:
                reason = say(interface_words(), f"own_data_problem_{problem.key}", **problem.slots)
                runner.fault(self.line, f'"{self.sample}" cannot be the sample table.', reason)


def read(directive: Directive, reader: Reader) -> OwnData:
    return OwnData(
        directive.line,
        id=reader.names.invent("own-data"),
        sample=directive.argument and posixpath.normpath(directive.argument),
        caption=reader.prose(directive.children),
    )


KIND = Kind(read)
