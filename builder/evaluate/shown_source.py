"""The source under a figure, which the learner can read, change and run.

It is the figure's file, less its other figures, with whatever it imports from the files beside it written in.
So the data and the helpers are there to be changed, and a change reaches all that uses them.
"""

import ast
import builtins
import functools
import symtable
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from builder.evaluate.figure_source import declared_in, defined_by, statement_groups, syntax_tree

_LONGEST_LINE = 110


class _Import(NamedTuple):
    module: str
    """Empty for a plain `import`."""
    name: str
    alias: str | None

    @property
    def binds(self) -> str:
        return self.alias or self.name.partition(".")[0]


@dataclass(eq=False)
class _Statement:
    text: str
    """With the comments and blank lines above it."""
    binds: set[str]
    reads: set[str]
    only_defines: bool
    calls_methods_of: set[str]


@dataclass(eq=False)
class _File:
    path: Path
    docstring: str
    import_text: str
    imports: list[_Import]
    statements: list[_Statement]

    def sibling(self, imported: _Import) -> Path | None:
        """The file beside this one from which a name is imported as it is."""
        package, _, stem = imported.module.partition(".")
        path = self.path.with_name(f"{stem}.py")
        plain = package in ("", "figures") and imported.name != "*" and not imported.alias
        return path if plain and stem and path.is_file() else None


def source_of(name: str, path: Path) -> str:
    main = _read(path)
    others = declared_in("\n".join(each.text for each in main.statements)) - {name}
    dropped = {*_needed(main, others)} - {*_needed(main, {name})}
    # What no figure uses stays, as an author's example might.
    own = _needed(
        main, {bound for each in main.statements if each not in dropped for bound in each.binds} - others
    )
    pieces = _with_helpers(main, own) or [main.import_text, *(each.text for each in own)]
    return "\n".join(filter(None, [main.docstring, *pieces])).strip("\n")


def _with_helpers(main: _File, own: list[_Statement]) -> list[str] | None:
    """None if there are no helpers, or if their names would clash in one file."""
    if not any(map(main.sibling, main.imports)):
        return None
    wanted: dict[_File, set[str]] = {}
    imports = {each for each in main.imports if not main.sibling(each)}

    def follow(file: _File, names: set[str], importers: tuple[_File, ...]) -> None:
        for imported in file.imports:
            if imported.binds not in names and imported.name != "*" and imported.module != "__future__":
                continue
            if (path := file.sibling(imported)) and (helper := _read(path)) not in importers:
                asked = wanted.get(helper, set()) | {imported.name}
                follow(helper, asked | _reads(_needed(helper, asked)), (*importers, helper))
                wanted[helper] = asked
            else:
                imports.add(imported)

    follow(main, _reads(own), (main,))
    used = {helper: _needed(helper, wanted[helper]) for helper in _in_import_order(main, wanted)}
    bound = [name for each in (own, *used.values()) for name in {n for one in each for n in one.binds}]
    bound += [each.binds for each in imports]
    if len(bound) > len({*bound}) or {*bound} & ({"*", *vars(builtins)} - {"_"}):
        return None
    sections = [(helper.path, helper.docstring, used[helper]) for helper in used if used[helper]]
    pieces = ["\n" + _import_lines(imports)]
    for path, docstring, statements in sections:
        about = ast.get_docstring(ast.parse(docstring)) or ""
        heading = f"From figures/{path.name}\n{about}".strip().split("\n")
        pieces.append(_section("\n".join(f"# {line}".rstrip() for line in heading), statements))
    return [*pieces, _section("# The figure" if sections else "", own)]


def _in_import_order(main: _File, helpers: Iterable[_File]) -> list[_File]:
    order: list[_File] = []
    waiting = {*helpers}

    def visit(file: _File) -> None:
        for path in filter(None, map(file.sibling, file.imports)):
            if (helper := _read(path)) in waiting:
                waiting.remove(helper)
                visit(helper)
                order.append(helper)

    visit(main)
    return order


def _section(heading: str, statements: list[_Statement]) -> str:
    return f"\n\n{heading}\n" + "\n".join(each.text for each in statements).lstrip("\n")


def _import_lines(imports: set[_Import]) -> str:
    written: dict[str, list[str]] = {}
    for module, name, alias in sorted(imports, key=lambda each: (each.module != "__future__", *each[:2])):
        written.setdefault(module, []).append(f"{name} as {alias}" if alias else name)
    lines = []
    for module, names in written.items():
        if not module:
            lines += [f"import {name}" for name in names]
            continue
        lines.append(f"from {module} import {names[0]}")
        for name in names[1:]:
            if len(lines[-1]) + len(name) + 2 <= _LONGEST_LINE:
                lines[-1] += f", {name}"
            else:
                lines.append(f"from {module} import {name}")
    return "\n".join(lines)


def _reads(statements: Iterable[_Statement]) -> set[str]:
    return {name for each in statements for name in each.reads}


def _needed(file: _File, names: set[str]) -> list[_Statement]:
    """What defines `names`, what that reads, and whatever may change any of it, in the file's order."""
    needed: set[_Statement] = set()
    while True:
        names = names | _reads(needed)
        data = {name for each in needed for name in each.binds}
        # A call such as `generator.normal()` alters what later calls give.
        found = {
            each
            for each in file.statements
            if each.binds & names or not each.only_defines or each.calls_methods_of & data
        }
        if found == needed:
            return [each for each in file.statements if each in needed]
        needed = found


@functools.cache  # a process evaluates one lesson, so no edit is missed
def _read(path: Path) -> _File:
    source = decode_source(path.read_bytes())
    tree, lines = syntax_tree(source), source.split("\n")
    nodes = statement_groups(tree)
    spans = pairwise([0, *(each[-1].end_lineno for each in nodes)])
    groups = [(each, "\n".join(lines[start:end])) for each, (start, end) in zip(nodes, spans, strict=True)]
    docstring = groups.pop(0)[1] if ast.get_docstring(tree) is not None and len(groups[0][0]) == 1 else ""
    head = list(takewhile(lambda group: all(map(_is_import, group[0])), groups))
    return _File(
        path,
        docstring,
        "\n".join(text for _, text in head),
        [imported for nodes, _ in head for node in nodes for imported in _imports(node)],
        [_statement(*group) for group in groups[len(head) :]],
    )


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _imports(node: ast.stmt) -> Iterator[_Import]:
    assert isinstance(node, ast.Import | ast.ImportFrom)
    module = "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else ""
    return (_Import(module, alias.name, alias.asname) for alias in node.names)


def _statement(nodes: list[ast.stmt], text: str) -> _Statement:
    reads = set(_globals_read(symtable.symtable(text, "<figure>", "exec")))
    changed = (each for node in nodes for each in ast.walk(node) if isinstance(each, ast.AugAssign))
    reads |= {name for each in changed for name in defined_by(each)}
    node = nodes[0]
    if len(nodes) == 1 and isinstance(node, ast.FunctionDef | ast.ClassDef):
        return _Statement(text, {node.name}, reads, True, set())
    if len(nodes) == 1 and isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        parts = [part for target in targets for part in ast.walk(target)]
        if not any(isinstance(part, ast.Subscript | ast.Attribute) for part in parts):
            called = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
            owners = (each.value for each in called if isinstance(each, ast.Attribute))
            names = [{each.id for each in found if isinstance(each, ast.Name)} for found in (parts, owners)]
            return _Statement(text, names[0], reads, True, names[1])
    imported = {each.binds for node in filter(_is_import, nodes) for each in _imports(node)}
    return _Statement(text, imported.union(*map(defined_by, nodes)), reads, False, set())


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in scope.get_symbols() if each.is_referenced() and each.is_global())
    for inner in scope.get_children():
        yield from _globals_read(inner)
