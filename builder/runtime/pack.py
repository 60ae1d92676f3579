"""Python for the page, in parts: what every worker starts from, and what is fetched when it is needed."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from builder.runtime import transport
from builder.runtime.cache import Layer, read_files
from builder.runtime.node import IN_NODE, IN_PYODIDE, Toolbox, announce, step_sources
from builder.runtime.wheels import numpy_layer

CONTENTS = "contents.json"
SITE_PACKAGES = "lib/python3.14/site-packages"
START = "start"
#: The part that a function needs, where the part has another name.
PARTS_OF_FUNCTIONS = {
    "numpy.genfromtxt": "numpy.loadtxt",
    "numpy.median": "numpy.ma",
    "numpy.unique": "numpy.ma",
    "unicodedata.name": "unicodedata.lookup",
}
EXTENSION = "interpreter.extension"
#: The parts whose modules import a built-in one that waits for the extension.
NEED_EXTENSION = ("stdlib", "numpy.loadtxt", "page_python.notebooks", "page_python.report")
WORKER = "site_template/scripts/python/worker"
SHARED_BY_STEPS = (f"{IN_NODE}/host.mjs", f"{IN_PYODIDE}/compiling.py", f"{WORKER}/image.js")
IMAGING_TOOLS = ("image", "compile-ahead", "split-interpreter", "tidy-heap", "trim-pyodide", "wasm-binary")
IN_THE_IMAGE = (*SHARED_BY_STEPS, f"{IN_NODE}/restored.mjs")


@dataclass
class Pack:
    files: dict[str, Path] = field(default_factory=dict)
    #: The site paths of each part's scripts, in the order in which they are loaded.
    parts: dict[str, list[str]] = field(default_factory=dict)
    #: The part that each module is in, leaving aside the parts that are named after a package.
    modules: dict[str, str] = field(default_factory=dict)

    def add(self, layer: Layer) -> None:
        folder = layer.folder()
        contents = json.loads((folder / CONTENTS).read_bytes())
        for part, names in contents["parts"].items():
            self.parts.setdefault(part, []).extend(f"assets/{name}" for name in names)
            self.files.update({f"assets/{name}": folder / name for name in names})
        for module, part in contents["modules"].items():
            if self.modules.get(module) != START:
                self.modules[module] = part

    def scripts_of(self, part: str) -> list[str]:
        return self.parts[part] + (self.parts[EXTENSION] if part in NEED_EXTENSION else [])

    def part_of(self, name: str) -> str | None:
        """The smallest part that has what this dotted name leads to. The name may go on past its module."""
        package = ".".join(name.split(".")[:2])
        package = PARTS_OF_FUNCTIONS.get(package, package)
        if "." in package and package in self.parts:
            return package
        while name and name not in self.modules:
            name = name.rpartition(".")[0]
        return self.modules.get(name)


def _save(out: Path, parts: Mapping[str, Sequence[str]], modules: Mapping[str, str]) -> None:
    (out / CONTENTS).write_text(json.dumps({"parts": parts, "modules": modules}), "utf-8")


def _modules_in(files: Iterable[str]) -> list[str]:
    paths = (name.removeprefix(f"{SITE_PACKAGES}/").removeprefix("lib/python3.14/") for name in files)
    stems = (path.partition(".")[0] for path in paths if path.endswith((".py", ".pyc", ".so")))
    return [stem.removesuffix("/__init__").replace("/", ".") for stem in stems]


class Packer:
    """Each method gives one layer. They are apart so that an edit redoes only what depends on it."""

    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox = toolbox
        self.numpy = numpy_layer()
        self._own_code = read_files(Path(__file__).parent, "pack.py", "transport.py")
        self._split_tools = step_sources(
            *SHARED_BY_STEPS,
            *(f"{IN_NODE}/{name}.mjs" for name in IMAGING_TOOLS),
            *(f"{IN_PYODIDE}/{name}.py" for name in ("imaging", "splitting", "static_tables")),
            "page_python/__init__.py",
            "page_python/worker/*.py",
            "pycore/**/*.py",
        )
        self.split = Layer(
            "split", self._split_tools, [toolbox.pyodide_version, self.numpy.name], self._make_split
        )

    def _make_split(self, out: Path) -> None:
        numpy = str(self.numpy.folder())
        announce("Starting Python and NumPy to make their image")
        self.toolbox.run(f"{IN_NODE}/image.mjs", self._split_tools, out, numpy=numpy)

    def run_in_image(self, step: str, sources: Mapping[str, bytes], out: Path, **job: Any) -> None:
        folders = {"parts": str(self.split.folder()), "numpy": str(self.numpy.folder())}
        self.toolbox.run(step, sources, out, **folders, **job)

    def worker(self) -> Layer:
        steps = (f"{IN_NODE}/worker.mjs", f"{IN_NODE}/trim-pyodide.mjs")
        sources = step_sources(*steps, f"{WORKER}/*.js", "site_template/tools/browsers.mjs")

        def make(out: Path) -> None:
            self.toolbox.run(f"{IN_NODE}/worker.mjs", sources, out)
            main, interpreter = out / "main.js", out / "interpreter.js"
            worker = transport.write_worker(out, main.read_bytes())
            code = {"code": {"code/interpreter": interpreter.read_bytes()}}
            _save(out, {"worker": [worker], **transport.write_parts(out, code)}, {})
            main.unlink()
            interpreter.unlink()

        return Layer("worker", sources | self._own_code, [self.toolbox.modules.name], make)

    def interpreter(self) -> Layer:
        def make(out: Path) -> None:
            split = self.split.folder()
            announce("Compressing Python for the browser")
            image = split / "image"
            parts = {
                "code": read_files(image, "code/*"),
                START: read_files(image, "header", "data/*", "memory/*"),
            }
            on_demand = sorted(path.name for path in split.glob("*.*") if path.is_dir())
            for part in ("stdlib", "numpy", *on_demand, "help"):
                parts[part] = read_files(split / part, "**/*")
            modules = {name: part for part in ("stdlib", "numpy") for name in _modules_in(parts[part])}
            modules |= dict.fromkeys((split / "imaged.txt").read_text("utf-8").split(), START)
            # `ctypes` can look up any C function by its name.
            modules |= dict.fromkeys(
                ["ctypes", *(split / "extension.txt").read_text("utf-8").split()], EXTENSION
            )
            _save(out, transport.write_parts(out, parts), modules)

        return Layer("interpreter", self._own_code, [self.split.name], make)

    def pycore(self) -> Layer:
        sources = step_sources(
            *IN_THE_IMAGE,
            f"{IN_NODE}/pycore.mjs",
            f"{IN_PYODIDE}/compiling_pycore.py",
            "pycore/**/*.py",
            "page_python/**/*.py",
        )

        def make(out: Path) -> None:
            import shutil

            self.run_in_image(f"{IN_NODE}/pycore.mjs", sources, out)
            parts = {folder.name: read_files(folder, "**/*") for folder in sorted(out.iterdir())}
            for part in parts:
                shutil.rmtree(out / part)
            modules = dict.fromkeys(_modules_in(parts[START]), START)
            _save(out, transport.write_parts(out, parts), modules)

        return Layer("pycore", sources | self._own_code, [self.split.name], make)
