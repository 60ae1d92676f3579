"""`::: tabs`: one piece of code in several languages. Text after a sample belongs to its tab."""

from dataclasses import dataclass

from builder.blocks import source
from builder.read.reader import Kind, Reader
from builder.read.source import Directive, Fence, Line, Source
from builder.tree import CodeSample, Content, Node


@dataclass(eq=False)
class Tab(Node):
    label: str
    content: Content


@dataclass(eq=False)
class Tabs(Node):
    name: str
    tabs: list[Tab]

    template = "tabs"


def read(directive: Directive, reader: Reader) -> Tabs:
    name = reader.names.claim_or_invent(directive.argument, "tabs", directive.line)
    written: list[tuple[Fence | Directive, list[Source]]] = []
    for child in directive.children:
        if (isinstance(child, Fence) and child.language != "math") or (
            isinstance(child, Directive) and child.kind == "source"
        ):
            written.append((child, []))
        elif written:
            written[-1][1].append(child)
        elif not isinstance(child, Line) or child.text:
            fix = "Move it above the block, or below a code sample."
            reader.fault(child.line, "This belongs to no tab.", fix)
    if not written:
        fix = "Put a code fence or a source block in it for each."
        reader.fault(directive.line, "This block has no tabs.", fix)

    tabs: list[Tab] = []
    for code, notes in written:
        tab = _read_tab(code, notes, reader)
        if not tab.label or tab.label in (other.label for other in tabs):
            problem = f'Two tabs are called "{tab.label}".' if tab.label else "This tab has no name."
            reader.fault(code.line, problem, 'Name it, as in ```python title="With loops".')
        tabs.append(tab)
    return Tabs(directive.line, name, tabs)


def _read_tab(code: Fence | Directive, notes: list[Source], reader: Reader) -> Tab:
    first: Node
    if isinstance(code, Fence):
        first = sample = CodeSample(code.line, code.code, code.language, code.title)
    else:
        first = source.read(code, reader)
        sample = first.sample
    label, sample.title = sample.title or _language_name(sample.language), ""
    return Tab(code.line, label, Content([first, *reader.prose(notes)]))


def _language_name(language: str) -> str:
    from pygments.lexers import get_all_lexers

    return next(
        (name for name, aliases, *_ in get_all_lexers(plugins=False) if language in aliases), language
    )


KIND = Kind(read)
