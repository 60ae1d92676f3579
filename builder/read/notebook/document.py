"""One notebook, from its cells to its tree."""

import itertools
import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from builder.faults import FileFaults, suggest
from builder.read.course import slugify
from builder.read.document import Document
from builder.read.ipynb import NotebookCell
from builder.read.notebook.cell_html import anchor, tidy
from builder.read.notebook.places import cell_index
from builder.read.notebook.structure import CELL_BOUNDARY, CellScanner
from builder.read.reader import Reader
from builder.tree import (
    Address,
    Child,
    CodeSample,
    Content,
    Formula,
    Heading,
    Node,
    ids_in,
    plain_text,
    text_of,
    walk,
)

_ATTACHMENT = "attachment:"


def read_notebook(cells: Sequence[NotebookCell], reader: Reader) -> Content:
    whole = reader.page(CellScanner(reader.cannot_hold, reader.fault).scan_cells(cells))
    parted = (cell for is_boundary, cell in itertools.groupby(whole, _is_boundary) if not is_boundary)
    content = Content(child for cell in parted for child in tidy(cell))
    _attach(content, cells, reader.fault)
    _add_jupyters_anchors(content, set(reader.names.lines))
    return content


def _is_boundary(child: Child) -> bool:
    return isinstance(child, CodeSample) and child.language == CELL_BOUNDARY


def _attach(content: Content, cells: Sequence[NotebookCell], fault: FileFaults) -> None:
    for address in walk(content, Address):
        if address.written.startswith(_ATTACHMENT):
            name = address.written.removeprefix(_ATTACHMENT)
            attachments = cells[cell_index(cells, address.line)].attachments
            if found := attachments.get(name) or attachments.get(unquote(name)):
                address.file_name, address.attached = found
            else:
                fix = suggest(name, attachments, "Paste the picture into this cell again.")
                fault(address.line, f'This cell has no attachment "{name}".', fix)


def _add_jupyters_anchors(content: Content, names: set[str]) -> None:
    """Jupyter's anchor for a heading is its text with hyphens for spaces. Links may use that one or ours."""
    headings = list(walk(content, Heading))
    taken = names | set(ids_in(walk(content, Node)))
    taken |= {slugify(plain_text(heading.content)) for heading in headings}
    for heading in headings:
        typed = (
            f"${text_of(each.latex)}$" if isinstance(each, Formula) else each for each in heading.content
        )
        if (name := text_of(typed).strip().replace(" ", "-")) and name not in taken:
            taken.add(name)
            heading.content.insert(0, anchor(name, heading.line))
    # A table of contents outlives changes to a heading's capitals and punctuation.
    by_letters = {_letters(name): name for name in sorted(taken) if name}
    for address in walk(content, Address):
        if address.written.startswith("#") and (name := unquote(address.written[1:])) not in taken:
            address.written = f"#{quote(by_letters.get(_letters(name) or name, name))}"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def settle_notebook_title(document: Document) -> None:
    """The first heading becomes the title, and leaves its anchors behind. With none, the file's name does."""
    settings, content = document.settings, document.content
    first = next((each for each in walk(content, Heading) if plain_text(each.content)), None)
    words = plain_text(first.content) if first else ""
    settings.title = settings.title or words or re.sub(r"[-_]+", " ", document.file.slug).capitalize()
    if first and first in content and words == settings.title:
        names = dict.fromkeys([first.id or slugify(words), *ids_in(walk([first], Node))])
        repeated = {slugify(plain_text(each.content)) for each in walk(content, Heading) if each is not first}
        at = content.index(first)
        content[at : at + 1] = [anchor(name, first.line) for name in names if name and name not in repeated]
    # Many notebooks head each section with a single "#".
    headings = list(walk(content, Heading))
    if any(heading.level == 1 for heading in headings):
        for heading in headings:
            heading.level = min(heading.level + 1, 6)
