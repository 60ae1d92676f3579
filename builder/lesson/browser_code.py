"""Works out what a page's Python needs in the browser: the course's modules and data, and their imports."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from builder.faults import Fault
from builder.lesson.advice import without_package
from builder.runtime import parcel
from builder.source.files import RefusedFileError, locate
from builder.source.scanner import Fence

if TYPE_CHECKING:
    from builder.lesson.page import Page

_DATA_PATH = re.compile(r"(?<![\w/])data/[\w./-]*\w")
_ADD_PACKAGE = 'Add its package to "packages" in course.yml, if it has a wheel for the browser.'


class BrowserCode:
    """Imports are read from the source, so they count even where the build never reached them."""

    def __init__(self, page: "Page") -> None:
        self._page = page
        self._folder = page.course.folder
        self._files: dict[str, Path] = {}
        self._followed: set[tuple[str, bool]] = set()
        self._figure_imports: set[str] = set()
        self._has_figures = self._has_cells = False
        self.setup: list[Fence] = []

    def add_figure_module(self, module: str, line: int) -> None:
        """The figure worker will import `module`, such as "figures.valley" or "page_python.tables"."""
        self._has_figures = True
        self._follow_import(module, self._page.lesson.file.name, line, for_figures=True)

    def add_cell_code(self, code: str, line: int, *, may_fail: bool = False) -> None:
        """The learner's worker will run `code`, which starts at `line` of the lesson."""
        self._has_cells = True
        if not may_fail:
            self._read(code, self._page.lesson.file.name, line - 1, for_figures=False)

    def publish(self) -> dict[str, Any] | None:
        """Publishes the files, and returns the page's `python` data; None if it runs nothing."""
        if not (self._has_figures or self._has_cells):
            return None
        setup = self.setup if self._has_cells else []
        for fence in setup:
            self.add_cell_code(fence.code, fence.code_line)
        for name, line in self._page.python.opened.items():
            if not name.endswith((".py", ".pyc", ".md")) and (self._folder / name).is_file():
                self._add_file(name, self._page.lesson.file.name, line)

        contents = {name: path.read_bytes() for name, path in sorted(self._files.items())}
        modules = {name: content for name, content in contents.items() if name.endswith(".py")}
        parcels = [self._page.publish("code.js", parcel(modules))] if modules else []
        for name in sorted(contents.keys() - modules.keys()):
            parcels.append(self._publish_data(name, contents[name]))
        if self._has_cells:
            self._publish_mentioned_data()
        return {
            "figures": self._has_figures,
            "files": parcels,
            "parts": self._page.runtime.parts_for(sorted(self._figure_imports)),
            "setup": "\n".join(fence.code for fence in setup),
        }

    def _publish_data(self, name: str, content: bytes) -> str:
        url = self._page.publish(f"{Path(name).stem}.js", parcel({name: content}))
        self._page.lesson.data_files[name] = url
        return url

    def _publish_mentioned_data(self) -> None:
        """A learner can open any file that the page names. It is fetched once their code names it."""
        for name in sorted(set(_DATA_PATH.findall(self._page.lesson.html)) - self._files.keys()):
            if self._is_data(name) and (
                path := self._add_file(name, self._page.lesson.file.name, self._page.line_of(name))
            ):
                self._publish_data(name, path.read_bytes())

    def _add_file(self, name: str, file: str, line: int) -> Path | None:
        try:
            self._files[name] = locate(self._folder, name)
        except RefusedFileError as refusal:
            self._page.lesson.faults.append(Fault(file, line, *refusal.args))
            return None
        self._page.lesson.reads.add(name)
        return self._files[name]

    def _read(self, source: str | bytes, file: str, offset: int, *, for_figures: bool) -> None:
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError, RecursionError):
            return  # running it reports this
        for module, line, required in _imports(tree, package=Path(file).parent.parts):
            self._follow_import(module, file, line + offset, for_figures=for_figures, required=required)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and self._is_data(node.value):
                self._add_file(Path(node.value).as_posix(), file, node.lineno + offset)

    def _is_data(self, text: str) -> bool:
        return (
            text.startswith("data/")
            and len(text) < 200
            and text.isprintable()
            and (self._folder / text).is_file()
        )

    def _follow_import(
        self, module: str, file: str, line: int, *, for_figures: bool, required: bool = True
    ) -> None:
        top, *below = module.split(".")
        if self._page.runtime.can_import(top):
            self._figure_imports.update([module] if for_figures else [])
        elif (self._folder / top).is_dir() or (self._folder / f"{top}.py").is_file():
            for depth in range(len(below) + 1):
                stem = "/".join([top, *below[:depth]])
                for name in (f"{stem}.py", f"{stem}/__init__.py"):
                    if (name, for_figures) not in self._followed and (self._folder / name).is_file():
                        self._followed.add((name, for_figures))
                        if path := self._add_file(name, file, line):
                            self._read(path.read_bytes(), name, 0, for_figures=for_figures)
        elif required and not any(
            (fault.file, fault.line) == (file, line) for fault in self._page.lesson.faults
        ):
            fix = without_package(top, _ADD_PACKAGE)
            self._page.lesson.faults.append(Fault(file, line, f'The browser will not have "{top}".', fix))


def _imports(tree: ast.AST, package: tuple[str, ...]) -> Iterator[tuple[str, int, bool]]:
    """Each name that may be a module, its line, and whether the code cannot do without it."""
    aliases: dict[str, str] = {}
    guarded = {inner for node in ast.walk(tree) for part in _optional_code(node) for inner in ast.walk(part)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                aliases[alias.asname or alias.name] = alias.name
                yield alias.name, node.lineno, node not in guarded
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) - node.level + 1] if node.level else ()
            base = ".".join([*parents, *filter(None, [node.module])])
            if base:
                yield base, node.lineno, node not in guarded
                yield from ((f"{base}.{alias.name}", node.lineno, False) for alias in node.names)
    # NumPy imports np.random and its like when they are first used.
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in aliases:
            yield f"{aliases[node.value.id]}.{node.attr}", node.lineno, False


def _optional_code(node: ast.AST) -> list[ast.stmt]:
    """The statements of `node` that the browser will skip, or survive the failure of."""
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        return node.body
    return node.body if isinstance(node, ast.Try) and node.handlers else []
