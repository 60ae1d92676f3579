"""Runs a lesson's setup, and works out how much of it the page must run.

The page runs all of it, but for the statements that read an unpublished file and those that build on them.
It runs those too if a cell needs a name that they set, and only then is their file published.
"""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from types import ModuleType

from builder.evaluate.figure_source import statement_groups
from builder.evaluate.runner import Namespace, Runner
from builder.read.files import is_private
from builder.read.source import Code


@dataclass(eq=False)
class Statement:
    """It owns the comments and blank lines above it."""

    code: Code
    sets: set[str]
    opened: set[str]
    imports: set[str]
    """The dotted names that it imports."""

    @cached_property
    def uses(self) -> set[str]:
        return _free_names(self.code.text)


def run_setup(pieces: list[Code], runner: Runner, namespace: Namespace) -> list[Statement]:
    from page_python.practice.setup import SetupRun

    run = SetupRun(namespace)
    statements: list[Statement] = []
    for piece in pieces:
        finished = False
        with runner.running(piece.line, names=namespace), run.running():
            statements += _run_each(piece, runner, namespace)
            finished = True
        runner.setup_failed |= not finished
    run.hand_on_random_state()
    return statements


def _run_each(piece: Code, runner: Runner, namespace: Namespace) -> Iterator[Statement]:
    program, rows = runner.program(piece), piece.text.split("\n")
    start, groups = piece.line, statement_groups(program.parse())
    for group in groups:
        before, runner.opened = dict(namespace), {}
        program.run_part(group, namespace)
        end = piece.line + len(rows) - 1 if group is groups[-1] else group[-1].end_lineno or start
        code = Code("\n".join(rows[start - piece.line : end + 1 - piece.line]), start)
        bound = {name for name, value in namespace.items() if name not in before or before[name] is not value}
        parts = [part for each in group for part in ast.walk(each)]
        changed = {name for part in parts for name in _changed_by(part) if _can_change(before.get(name))}
        imports = {name for part in parts for name in _imported_by(part)}
        yield Statement(code, bound | changed, set(runner.opened), imports)
        start = end + 1


def _imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _changed_by(node: ast.AST) -> set[str]:
    """The names whose objects `node` may alter in place."""
    is_store = isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
    is_call = isinstance(node, ast.Expr) and not ast.unparse(node).startswith("print(")
    changing = node.target if isinstance(node, ast.AugAssign) else node if is_store or is_call else ast.Pass()
    return {part.id for part in ast.walk(changing) if isinstance(part, ast.Name)}


def _can_change(value: object) -> bool:
    return not (value is None or callable(value) or isinstance(value, ModuleType | str | int | float | tuple))


def _free_names(code: str) -> set[str]:
    from page_python.practice.program import Program

    return set(Program(code).needed_names())


def setup_for_page(
    statements: list[Statement],
    cells: list[Code],
    public: Collection[str],
    modules: Collection[str] | None = None,
) -> list[Code]:
    """`public` are the files that the reader gets anyway. With `modules`, no other module may be imported."""
    allowed = None if modules is None else tuple(f"{name}." for name in modules)
    withheld: set[Statement] = set()
    hidden_names: set[str] = set()
    hidden_modules: set[str] = set()
    for statement in statements:
        data = {name for name in statement.opened if not name.endswith(".py") or is_private(PurePath(name))}
        # A module reads its files only when it is first imported.
        imports_one = any(
            hidden_modules.intersection(name.split(".")) or (allowed and not f"{name}.".startswith(allowed))
            for name in statement.imports
        )
        if data - {*public} or (hidden_names and statement.uses & hidden_names) or imports_one:
            withheld.add(statement)
            hidden_names |= statement.sets
            hidden_modules |= {PurePath(name).stem for name in statement.opened if name.endswith(".py")}
    needed = {name for cell in cells for name in _free_names(cell.text)} if withheld else set()
    while fresh := [each for each in statements if each.sets & needed and not each.uses <= needed]:
        needed.update(*(each.uses for each in fresh))
    return [each.code for each in statements if each not in withheld or each.sets & needed]
