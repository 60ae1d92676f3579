"""Works out what a page's Python needs in the browser: the course's modules and data, and their imports."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from builder.collect.lesson import Lesson
from builder.collect.python_source import (
    ParsedCode,
    course_module_files,
    imported_modules,
    imports,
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
from builder.read.source import Code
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
    needs = _Needs(lesson, course.folder, runtime, document.package_modules, document.written_files)
    entry_points = [(entry, figure.line) for figure in figures if (entry := figure.entry_point())]
    for (module, _), line in entry_points:
        needs.follow_import(module, lesson.file.name, line, for_figures=True)
    sent = [piece for cell in cells for piece in cell.page_code() if piece[0] not in cell.withheld_code()]
    roots = [source for code, may_fail in sent if not may_fail and (source := needs.read_code(code))]
    for code in document.page_setup:
        needs.read_code(code)
    needs.add_named_files(roots, {function for (_, function), _ in entry_points})
    for code in (code for code, may_fail in sent if may_fail):
        needs.read_failing_code(code)
    for name, line in document.page_files.items():
        # A lesson's source is opened only to show a traceback.
        is_code = name.endswith((".py", ".pyc")) or (is_markdown(name) and "/" not in name)
        if not is_code and (course.folder / name).is_file():
            needs.add_file(name, lesson.file.name, line)

    modules = {name: path.read_bytes() for name, path in sorted(needs.files.items()) if name.endswith(".py")}
    parcels = [lesson.publish("code.js", parcel(modules))] if modules else []
    parcels += [
        _publish_data(name, needs.files[name], lesson) for name in sorted(needs.files.keys() - modules.keys())
    ]
    # An offered file is fetched only once the learner's code names it.
    for name in sorted(document.offered_files - needs.files.keys() - document.written_files):
        if (course.folder / name).is_file() and not is_private(PurePath(name)):
            lesson.reads.add(name)
            if path := needs.add_file(name, lesson.file.name, cells[0].line):
                _publish_data(name, path, lesson)
    lesson.python_files = needs.files
    cell_code = [*document.page_setup, *(code for cell in cells for code, _ in cell.page_code())]
    for_figures, for_modules = needs.packages(for_figures=True), needs.packages(for_figures=False)
    in_cells = needs.packages_in([code.text for code in cell_code], for_modules)
    lesson.package_imports = {*for_figures, *for_modules, *in_cells}
    lesson.data["python"] = {
        "figures": bool(figures),
        "files": parcels,
        "parts": runtime.parts_for(sorted(needs.figure_imports), with_packages=bool(for_figures)),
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

    def __init__(
        self,
        lesson: Lesson,
        folder: Path,
        runtime: Runtime,
        package_modules: frozenset[str],
        written: set[str],
    ) -> None:
        self._package_modules, self._written = package_modules, written
        self._packages_of: dict[tuple[str, bool], set[str]] = {}
        self._lesson, self._folder, self._runtime = lesson, folder, runtime
        self._sources: list[ParsedCode] = []
        self._followed: set[tuple[str, bool]] = set()
        self._refused: set[str] = set()
        self.files: dict[str, Path] = {}
        self.figure_imports: set[str] = set()

    def read_code(self, code: Code) -> ParsedCode | None:
        return self._read("\n" * (code.line - 1) + code.text, self._lesson.file.name, for_figures=False)

    def read_failing_code(self, code: Code) -> None:
        """A starter, or a cell that is meant to fail, gets the modules that it can have. None is a fault."""
        faults_before = len(self._lesson.faults)
        self.read_code(code)
        del self._lesson.faults[faults_before:]

    def _read(self, text: str | bytes, file: str, *, for_figures: bool) -> ParsedCode | None:
        if not (source := parse(text, file)):
            return None
        self._sources.append(source)
        if for_figures and isinstance(text, bytes) and rb"\N{" in text:  # a character by its name
            self.figure_imports.add("unicodedata.lookup")
        for module, line, required in imports(source):
            self.follow_import(module, file, line, for_figures=for_figures, required=required)
        return source

    def follow_import(
        self, module: str, file: str, line: int, *, for_figures: bool, required: bool = True
    ) -> None:
        top = module.partition(".")[0]
        if top in self._package_modules:
            self._packages_of.setdefault((file, for_figures), set()).add(top)
        elif f"{top}.py" in self._written:  # as by %%writefile
            return
        elif self._runtime.can_import(top):
            self.figure_imports.update([module] if for_figures else [])
        elif (self._folder / top).is_dir() or (self._folder / f"{top}.py").is_file():
            for name in course_module_files(self._folder, module):
                if (name, for_figures) not in self._followed:
                    self._followed.add((name, for_figures))
                    if path := self.add_file(name, file, line):
                        self._read(path.read_bytes(), name, for_figures=for_figures)
        elif required:
            self._fault(file, line, f'The browser will not have "{top}".', without_package(top, _ADD_PACKAGE))

    def packages(self, *, for_figures: bool) -> list[str]:
        """What the course's modules import from packages, in the figures' worker or else in the learner's."""
        files = [name for name, kind in self._followed if kind == for_figures and name in self.files]
        imported = {top for name in files for top in self._packages_of.get((name, for_figures), ())}
        return self._with_implied(
            imported, (self.files[name].read_text("utf-8", "replace") for name in files)
        )

    def packages_in(self, texts: list[str], present: list[str]) -> list[str]:
        """What this code imports from packages, even if it is meant to fail."""
        imported = set(present)
        for text in texts if self._package_modules else ():
            imported |= {name.partition(".")[0] for name in imported_modules(text)} & self._package_modules
        return self._with_implied(imported, texts)

    def _with_implied(self, imported: set[str], texts: Iterable[str]) -> list[str]:
        implied = implied_imports("\n".join(texts)) if imported else ()
        return sorted(imported | ({module for _, module in implied} & self._package_modules))

    def add_named_files(self, roots: list[ParsedCode], functions: set[str]) -> None:
        for text, file, line in strings_within_reach(roots, functions, self._sources):
            if PurePath(text).as_posix() in self._written:
                continue
            if (text.startswith("data/") or is_private(PurePath(text))) and self._is_file(text):
                self.add_file(PurePath(text).as_posix(), file, line)
        for source in self._sources:
            for text, line in strings(source.tree):
                if "\\" in text.strip("\\") and self._is_file(text.replace("\\", "/")):
                    self._fault(
                        source.file, line, "In the page a backslash parts no folders.", forward_slashes(text)
                    )

    def _is_file(self, text: str) -> bool:
        return len(text) < 200 and text.isprintable() and (self._folder / text).is_file()

    def add_file(self, name: str, file: str, line: int) -> Path | None:
        if name not in self._refused:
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
