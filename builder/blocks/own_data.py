"""`::: own-data [SAMPLE]`: the reader fits a line to a table of their own, which never leaves the browser."""

import posixpath
from dataclasses import dataclass

from builder.blocks._tables import table_text
from builder.evaluate.nodes import FigureNode
from builder.evaluate.runner import Runner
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
    reads_tables = True

    def entry_point(self) -> tuple[str, str]:
        return "page_python.tables.report", "respond"

    def try_out(self, runner: Runner) -> None:
        from page_python.tables.problem import TableProblem
        from page_python.tables.table import read_table

        if not self.sample:
            return
        with runner.running(self.line):
            try:
                if (text := table_text(self.sample, self.line, runner)) is not None:
                    read_table(text)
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
