"""Works out what a page's Python needs in the browser: the course's modules and data, and their imports."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from builder.collect.lesson import Lesson
from builder.collect.python_source import (
    Import,
    ParsedCode,
    course_module_files,
    imports_in,
    modules_behind,
    parse,
    strings,
    strings_within_reach,
)
from builder.evaluate.advice import forward_slashes, without_package
from builder.evaluate.nodes import CellNode, FigureNode
from builder.faults import Fault
from builder.read.course import Course, is_markdown
from builder.read.document import Document
from builder.read.files import RefusedFileError, is_private
from builder.read.front_matter import download_content, locate_download
from builder.runtime import Runtime, implied_imports, parcel
from builder.tree import Node

_ADD_PACKAGE = 'Add its package to "packages" in course.yml, if it has a wheel for the browser.'


def publish_python(
    document: Document, nodes: Sequence[Node], lesson: Lesson, course: Course, runtime: Runtime
) -> None:
    """Publishes the files, and gives the page its `python` data, which is None if it runs nothing."""
    figures = [node for node in nodes if isinstance(node, FigureNode)]
    cells = [node for node in nodes if isinstance(node, CellNode)]
    lesson.data["python"] = None
    if not (figures or cells):
        return
    needs, file = _Needs(document, lesson, course.folder, runtime), lesson.file.name
    entry_points = [(*entry, figure.line) for figure in figures if (entry := figure.entry_point())]
    entry_imports = [Import(module, file, line) for module, _, line in entry_points]
    figure_modules = needs.add_modules(entry_imports)
    sent = [piece for cell in cells for piece in cell.page_code() if piece[0] not in cell.withheld_code()]
    sound = [parse(code, file) for code, may_fail in sent if not may_fail]
    setup = [parse(code, file) for code in document.page_setup]
    cell_modules = needs.add_modules(imports_in([*sound, *setup]))
    functions = {function for _, function, _ in entry_points}
    needs.add_named_files(sound, functions, [*figure_modules, *sound, *setup, *cell_modules])
    # A starter, or a cell that is meant to fail, gets the modules that it can have. None is a fault.
    faults_before = len(lesson.faults)
    cell_modules += needs.add_modules(imports_in(parse(code, file) for code, may_fail in sent if may_fail))
    del lesson.faults[faults_before:]
    for name, line in document.page_files.items():
        # A lesson's source is opened only to show a traceback.
        is_code = name.endswith((".py", ".pyc")) or (is_markdown(name) and "/" not in name)
        if not is_code and (course.folder / name).is_file():
            needs.add_file(name, file, line)

    modules = {name: path.read_bytes() for name, path in sorted(needs.files.items()) if name.endswith(".py")}
    parcels = [lesson.publish("code.js", parcel(modules))] if modules else []
    parcels += [
        _publish_data(name, needs.files[name], lesson) for name in sorted(needs.files.keys() - modules.keys())
    ]
    # An offered file is fetched only once the learner's code names it.
    for name in sorted(document.offered_files - needs.files.keys() - document.written_files):
        if (course.folder / name).is_file() and not is_private(PurePath(name)):
            lesson.reads.add(name)
            if path := needs.add_file(name, file, cells[0].line):
                _publish_data(name, path, lesson)
    lesson.python_files = needs.files

    cell_code = [*setup, *(parse(code, file) for cell in cells for code, _ in cell.page_code())]
    for_figures, for_modules = needs.packages(figure_modules), needs.packages(cell_modules)
    lesson.package_imports = {*for_figures, *needs.packages(cell_code, for_modules)}
    built_in = needs.built_in([*entry_imports, *imports_in(figure_modules)])
    if any("\\N{" in module.text for module in figure_modules):  # a character by its name
        built_in.append("unicodedata.lookup")
    lesson.data["python"] = {
        "figures": bool(figures),
        "files": parcels,
        "parts": runtime.parts_for(built_in, with_packages=bool(for_figures)),
        # The page itself reads the imports of a cell, as the learner has left it.
        "imports": {"figures": for_figures, "modules": for_modules},
        "setup": "\n".join(code.text for code in document.page_setup),
    }


def _publish_data(name: str, path: Path, lesson: Lesson) -> str:
    lesson.published_data.add(name)
    content = download_content(path)
    packed = parcel({name: content.read_bytes() if isinstance(content, Path) else content})
    lesson.data_files[name] = lesson.publish(f"{path.stem}.js", packed)
    return lesson.data_files[name]


class _Needs:
    """Imports and paths are read from the source, so they count even where the build never reached them."""

    def __init__(self, document: Document, lesson: Lesson, folder: Path, runtime: Runtime) -> None:
        self._packaged, self._written = document.package_modules, document.written_files
        self._lesson, self._folder, self._runtime = lesson, folder, runtime
        self._refused: set[str] = set()
        self.files: dict[str, Path] = {}

    def add_modules(self, imports: list[Import]) -> list[ParsedCode]:
        return modules_behind(imports, self._folder, self._add_module)

    def _add_module(self, wanted: Import) -> list[str]:
        (module, file, line, required), top = wanted, wanted.top
        # A cell may write a module, as by %%writefile.
        if top in self._packaged or f"{top}.py" in self._written or self._runtime.can_import(top):
            return []
        if required and not ((self._folder / top).is_dir() or (self._folder / f"{top}.py").is_file()):
            self._fault(file, line, f'The browser will not have "{top}".', without_package(top, _ADD_PACKAGE))
        return [name for name in course_module_files(self._folder, module) if self.add_file(name, file, line)]

    def built_in(self, imports: list[Import]) -> list[str]:
        """Those that need no package."""
        return [
            each.module
            for each in imports
            if each.top not in self._packaged and self._runtime.can_import(each.top)
        ]

    def packages(self, sources: list[ParsedCode], present: Sequence[str] = ()) -> list[str]:
        """The top-level modules that this code imports from packages, with those `present` already."""
        imported = {*present, *(each.top for each in imports_in(sources))} & self._packaged
        implied = implied_imports("\n".join(source.text for source in sources)) if imported else ()
        return sorted(imported | ({module for _, module in implied} & self._packaged))

    def add_named_files(
        self, roots: list[ParsedCode], functions: set[str], sources: list[ParsedCode]
    ) -> None:
        for text, file, line in strings_within_reach(roots, functions, sources):
            path = PurePath(text)
            is_named = (text.startswith("data/") or is_private(path)) and self._is_file(text)
            if is_named and path.as_posix() not in self._written:
                self.add_file(path.as_posix(), file, line)
        for source in sources:
            for text, line in strings(source.tree):
                if "\\" in text.strip("\\") and self._is_file(text.replace("\\", "/")):
                    problem = "In the page a backslash parts no folders."
                    self._fault(source.file, line, problem, forward_slashes(text))

    def _is_file(self, text: str) -> bool:
        return len(text) < 200 and text.isprintable() and (self._folder / text).is_file()

    def add_file(self, name: str, file: str, line: int) -> Path | None:
        if name not in self._refused and name not in self.files:
            try:
                self.files[name] = locate_download(self._folder, name)
                self._lesson.reads.add(name)
            except RefusedFileError as refusal:
                self._refused.add(name)
                self._fault(file, line, *refusal.args)
        return self.files.get(name)

    def _fault(self, file: str, line: int, problem: str, fix: str) -> None:
        """Running the line may have said it already."""
        if all((fault.file, fault.line) != (file, line) for fault in self._lesson.faults):
            self._lesson.faults.append(Fault(file, line, problem, fix))
