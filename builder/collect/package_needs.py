"""Reads from a lesson's source which packages its Python will import, before any of it runs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from builder.blocks.cell import Cell
from builder.blocks.figure import Figure
from builder.blocks.source import QuotedSource
from builder.collect.python_source import course_module_files, imported_modules, is_course_module
from builder.evaluate.figure_source import figure_files
from builder.evaluate.nodes import Setup
from builder.read.cell_flags import SKIP
from builder.read.document import Document
from builder.read.notebook.installs import installs_in
from builder.read.source import Code
from builder.runtime import Runtime, Wants
from builder.tree import Node, walk


def installs_of(document: Document) -> dict[str, int]:
    cells = [cell.code for cell in walk(document.content, Cell) if SKIP not in cell.editor.flags]
    return installs_in([*cells, *(code for setup in walk(document.content, Setup) for code in setup.pieces)])


def wants_of(document: Document, folder: Path, runtime: Runtime) -> Wants:
    nodes = list(walk(document.content, Node))
    texts = [(document.file.name, code.text) for node in nodes for code in _code_in(vars(node).values())]
    modules: set[str] = set()
    followed: set[str] = set()

    def follow(module: str) -> None:
        top = module.partition(".")[0]
        if runtime.may_need_package(top) and not is_course_module(folder, top):
            modules.add(top)
        elif not runtime.can_import(top):
            for name in set(course_module_files(folder, module)) - followed:
                followed.add(name)
                texts.append((name, (folder / name).read_text("utf-8-sig", "replace")))

    for node in nodes:
        if isinstance(node, Figure):
            for path in figure_files(folder).get(node.function, []):
                follow(f"figures.{path.stem}")
        for name in node.names if isinstance(node, QuotedSource) else ():
            follow(name.replace(":", "."))
    for file, text in texts:  # which grows on the way
        for module in imported_modules((folder / file).read_bytes() if file in followed else text, file):
            follow(module)
    return Wants.of(modules, "\n".join(text for _, text in texts), document.requirements)


def _code_in(values: Iterable[object]) -> Iterator[Code]:
    for value in values:
        if isinstance(value, Code):
            yield value
        elif type(value) in (list, tuple):
            yield from _code_in(value)  # type: ignore[arg-type]
