"""`::: source pycore.gradient`: the real source of functions or classes, so a lesson cannot drift from it."""

import inspect
import pkgutil
import re
import textwrap
from dataclasses import dataclass
from pathlib import PurePath

from builder.evaluate.nodes import ComputedNode
from builder.evaluate.runner import Namespace, Runner
from builder.read.files import is_private
from builder.read.reader import Kind, Reader
from builder.read.source import Directive
from builder.tree import CodeSample, Content

_TITLE = re.compile(r'title="([^"]*)"$')


@dataclass(eq=False, kw_only=True)
class QuotedSource(ComputedNode):
    names: list[str]
    sample: CodeSample
    notes: Content

    def evaluate(self, runner: Runner, namespace: Namespace, reader: Reader) -> None:
        sources = []
        for name in self.names:
            with runner.running(self.line, f'The source of "{name}" cannot be shown.'):
                quoted = pkgutil.resolve_name(name)
                if is_private(PurePath(file := runner.name_in_course(inspect.getfile(quoted)))):
                    problem = f'"{file}" is under private/, so it is never published.'
                    runner.fault(self.line, problem, "Move the code that you quote out of that folder.")
                sources.append(textwrap.dedent(inspect.getsource(quoted)))
        self.sample.code = "\n\n".join(sources)


def read(directive: Directive, reader: Reader) -> QuotedSource:
    if not (names := _TITLE.sub("", directive.argument).replace(",", " ").split()):
        fix = 'Write, say, "::: source pycore.loss".'
        reader.fault(directive.line, "This block names nothing to show.", fix)
    title = found[1] if (found := _TITLE.search(directive.argument)) else ""
    sample = CodeSample(directive.line, "", "python", title)
    return QuotedSource(directive.line, names=names, sample=sample, notes=reader.prose(directive.children))


KIND = Kind(read)
