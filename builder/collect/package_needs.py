"""Reads from a lesson's source which packages its Python will import, before any of it runs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from builder.blocks.cell import Cell
from builder.blocks.figure import Figure
from builder.blocks.source import QuotedSource
from builder.collect.python_source import (
    Import,
    course_module_files,
    imports_in,
    is_course_module,
    modules_behind,
    parse,
)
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
    nodes, file = list(walk(document.content, Node)), document.file.name
    sources = [parse(code, file) for node in nodes for code in _code_in(vars(node).values())]
    imports = imports_in(sources)
    for node in nodes:
        if isinstance(node, Figure):
            paths = figure_files(folder).get(node.function, [])
            imports += [Import(f"figures.{path.stem}", file, node.line) for path in paths]
        elif isinstance(node, QuotedSource):
            imports += [Import(name.replace(":", "."), file, node.line) for name in node.names]
    own = modules_behind(
        imports,
        folder,
        lambda each: () if runtime.can_import(each.top) else course_module_files(folder, each.module),
    )
    tops = {each.top for each in (*imports, *imports_in(own))}
    modules = {top for top in tops if runtime.may_need_package(top) and not is_course_module(folder, top)}
    return Wants.of(modules, "\n".join(source.text for source in (*sources, *own)), document.requirements)


def _code_in(values: Iterable[object]) -> Iterator[Code]:
    for value in values:
        if isinstance(value, Code):
            yield value
        elif type(value) in (list, tuple):
            yield from _code_in(value)  # type: ignore[arg-type]
