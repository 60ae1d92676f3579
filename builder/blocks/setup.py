"""`::: setup`: Python that runs before the lesson's computed values, and before its cells in the page."""

from builder.evaluate.nodes import Setup
from builder.read.reader import Kind, Reader
from builder.read.source import Directive


def read(directive: Directive, reader: Reader) -> Setup:
    if not directive.fences or directive.directives or any(line.text for line in directive.lines):
        fix = 'Put the code in a "```python" fence.'
        reader.fault(directive.line, "A setup block holds only Python.", fix)
    return Setup(directive.line, pieces=[fence.python for fence in directive.fences])


KIND = Kind(read, only_python=("setup",))
