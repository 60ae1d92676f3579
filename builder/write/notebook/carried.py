"""The files and packages that a lesson's notebook needs, out of those that its page publishes.

Each bundle of files is a script of the site, which lessons share. It is compressed only when it is written or
asked for, so a save in `serve` does not wait for it.
"""

import contextlib
import functools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePath

from builder.assets import asset_path, text_script
from builder.collect.lesson import Lesson
from builder.collect.python_source import Import, imports_in, module_files, modules_behind, parse
from builder.locations import LICENCE, PAGE_PYTHON, PYCORE
from builder.read.course import Course, is_local_wheel
from builder.read.document import Document
from builder.read.files import RefusedFileError
from builder.read.front_matter import download_content, locate_download
from builder.read.source import Code
from builder.runtime.packages import requirement_name
from builder.write.site import read
from page_python.notebooks.ipynb import zipped_text

MOST_BYTES = 25_000_000
SETUP_FILE = "lesson-setup.py"

_FOR_THE_KERNEL = (
    *("__init__.py", "notebooks/__init__.py", "notebooks/kernel.py"),
    *("practice/__init__.py", "practice/limits.py", "practice/randomness.py"),
)

Files = Mapping[str, bytes | Path]


class Carried:
    def __init__(
        self, document: Document, code: list[str], prose: str, lesson: Lesson, course: Course
    ) -> None:
        """`code` and `prose` are the notebook's, so a module that only a solution uses stays behind."""
        self._lesson, self._folder = lesson, course.folder
        self.setup = "\n".join(piece.text for piece in document.page_setup)
        imports = imports_in(parse(Code(text, 1), "") for text in (self.setup, *code))
        for name in lesson.python_files.keys() - lesson.data_files.keys():
            # The prose holds whole pictures, so a pattern that starts with a boundary is slow.
            stem = name.removesuffix(".py")
            if re.search(rf"{re.escape(stem).replace('/', '[./]')}\b(?<!\w.{{{len(stem)}}})", prose):
                imports.append(Import(stem.replace("/", "."), "", 0))
        modules = modules_behind(imports, self._folder, self._published_files)
        self.modules = {module.file: lesson.python_files[module.file] for module in modules}
        self.imports = {name for each in imports + imports_in(modules) for name in (each.module, each.top)}

        self.left_behind: list[str] = []
        """The files that it needs and cannot have."""
        self.data: dict[str, Path] = {}
        self._room = MOST_BYTES
        self.requirements = self._requirements(document, course)
        for name in sorted(
            lesson.data_files, key=lambda name: (lesson.python_files[name].stat().st_size, name)
        ):
            self._add_data(name, lesson.python_files[name])

    def _published_files(self, wanted: Import) -> set[str]:
        return self._lesson.python_files.keys() & module_files(wanted.module)

    def _add_data(self, name: str, path: Path) -> None:
        if (size := path.stat().st_size) > self._room:
            self.left_behind.append(name)
        else:
            self._room -= size
            self.data[name] = path

    def _requirements(self, document: Document, course: Course) -> list[str]:
        """What pip is to install, less what the lesson's own cells do."""
        for_figures_alone = set(self._lesson.data["python"]["imports"]["figures"]) - self.imports
        modules = self._lesson.package_imports - for_figures_alone
        names = {name for module, name in document.package_names if module in modules}
        written = {requirement_name(each): each for each in course.settings.packages}
        # One of the course's own wheels may need another, which no index has.
        if any(is_local_wheel(written.get(name, "")) for name in names):
            names |= {name for name, each in written.items() if is_local_wheel(each)}
        names -= set(map(requirement_name, document.requirements))
        wanted = [written.get(name, name) for name in sorted(names)]
        return [each for each in wanted if not is_local_wheel(each) or self._add_wheel(each)]

    def _add_wheel(self, name: str) -> bool:
        with contextlib.suppress(RefusedFileError):
            if name.endswith("-none-any.whl"):  # any other was built for the browser
                self._add_data(name, locate_download(self._folder, name))
                return name in self.data
        self.left_behind.append(PurePath(name).name)
        return False

    def bundles(self) -> list[dict[str, str]]:
        """Publishes them. The notebook gets each one whose `when` is somewhere in the learner's code."""
        kernel = {f"page_python/{name}": PAGE_PYTHON / name for name in _FOR_THE_KERNEL}
        groups: list[tuple[str, Files]] = [
            ("", kernel | {"page_python/LICENSE": LICENCE}),
            ("", {SETUP_FILE: self.setup.encode(), **self.modules}),
            *(("", {name: download_content(path)}) for name, path in sorted(self.data.items())),
        ]
        named = [(when, files, _path_of(files)) for when, files in groups]
        for module, files, path in _PYCORE_PARTS:
            is_imported = any(f"{name}.".startswith(f"{module}.") for name in self.imports)
            named.append(("" if is_imported else module.rpartition(".")[2], files, path))
        self._lesson.assets |= {path: functools.partial(_bundle, files) for _, files, path in named}
        return [{"when": when, "script": path} for when, _, path in named]


def _path_of(files: Files) -> str:
    contents = "".join(name + asset_path(name, content) for name, content in sorted(files.items()))
    return asset_path("notebook-files.js", contents.encode())


def _pycore_parts() -> Iterable[tuple[str, Files]]:
    """Its maths, and each subpackage. These import the maths, and none imports another."""

    def by_name(paths: Iterable[Path]) -> dict[str, Path]:
        return {path.relative_to(PYCORE.parent).as_posix(): path for path in paths}

    yield "pycore", by_name(PYCORE.glob("*.py")) | {"pycore/LICENSE": LICENCE}
    for folder in sorted(path.parent for path in PYCORE.glob("*/__init__.py")):
        yield f"pycore.{folder.name}", by_name(folder.rglob("*.py"))


# Hashed on import, so once for all the lessons' processes.
_PYCORE_PARTS = [(module, files, _path_of(files)) for module, files in _pycore_parts()]


def _bundle(files: Files) -> bytes:
    return text_script(zipped_text({name: read(content) for name, content in files.items()}))
