"""Runs in a stock Pyodide under Node: splits the standard library and NumPy into the runtime's parts."""

import ast
import importlib
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from compiling import (
    AS_WRITTEN,
    SITE_PACKAGES,
    STDLIB,
    WITHOUT_DOCSTRINGS,
    bytecode,
    loaded_files,
    module_name,
    touched_by,
    write,
    write_compiled,
)
from imaging import IMAGED, LINALG

NUMPY = SITE_PACKAGES / "numpy"
WORKER = "page_python/worker"
ON_DEMAND = ("numpy.random", "numpy.fft", "numpy.ma", "numpy.polynomial")

# Pyodide's event loop and package loader bring a third of the standard library, and nothing here uses
# them. These stand-ins offer only what Pyodide touches as it starts.
STAND_INS = {
    "asyncio/__init__.py": """
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return object
""",
    "pyodide/webloop.py": """
from pyodide_js._api import scheduleCallback
def _initialize_event_loop(): pass
""",
    "pyodide/_package_loader.py": f"""
from pathlib import Path
from pyodide_js import loadedPackages
SITE_PACKAGES, DSO_DIR = Path("{SITE_PACKAGES}"), Path("/usr/lib")
def init_loaded_packages(): pass
""",
}


def split() -> None:
    zipfile.ZipFile("/lib/python314.zip").extractall(STDLIB)
    sys.path.append("/job")
    for name in IMAGED:
        importlib.import_module(name)
    _write_boot_files()
    write_compiled("numpy.linalg", loaded_files()[LINALG], AS_WRITTEN)
    for path in sorted(STDLIB.rglob("*")):
        if path.is_file() and not path.is_relative_to(SITE_PACKAGES):
            write("stdlib", path, path.read_bytes())
    for path in sorted(NUMPY.rglob("*")):
        if _belongs_in_numpy_part(path):
            write("numpy", path, path.read_bytes())


def _write_boot_files() -> None:
    """What the image is made from. It is not shipped: the modules that it needs are in its memory."""
    for path in loaded_files().values():
        # Python reads a library into its memory to open it, and the image has NumPy's core linked already.
        write_compiled("boot", path, WITHOUT_DOCSTRINGS, b"linked" if path.suffix == ".so" else None)
    for name, source in STAND_INS.items():
        write_compiled("boot", STDLIB / name, WITHOUT_DOCSTRINGS, source.encode())
    own = (f"{WORKER}/{name}.py" for name in ("__init__", "bridge", "character_names"))
    for name in ("page_python/__init__.py", *own):
        write_compiled("boot", SITE_PACKAGES / name, WITHOUT_DOCSTRINGS, Path("/job", name).read_bytes())
    for source in sorted(Path("/job/pycore").rglob("*.py")):
        path = SITE_PACKAGES / source.relative_to("/job")
        write("boot", path.with_suffix(".pyc"), bytecode(_without_type_hints(source), path, AS_WRITTEN))
    imaging = Path(__file__).with_name("imaging.py")
    write_compiled("boot", SITE_PACKAGES / imaging.name, WITHOUT_DOCSTRINGS, imaging.read_bytes())


def _without_type_hints(source: Path) -> ast.Module:
    """Each function's would be a second function. A class's stay, since they may be its fields."""
    tree = ast.parse(source.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return tree


def _belongs_in_numpy_part(path: Path) -> bool:
    if {"tests", "_examples", "_pyinstaller", "_pyprojectx"} & set(path.parts):
        return False
    # The other libraries are in the image or in a part of their own. numpy.testing imports lapack_lite.
    return path.suffix == ".py" or path.name.startswith(("lapack_lite.cpython", "_multiarray_tests.cpython"))


def write_on_demand_parts(imaged: str) -> None:
    """Each of NumPy's larger packages, with whatever it imports that is not in the image."""
    kept = {*imaged.split(), LINALG}
    for package in ON_DEMAND:
        for name, path in loaded_files().items():
            if name not in kept and path.suffix == ".py":
                del sys.modules[name]
        for path in touched_by([package]).values():
            # NumPy runs with all of its docstrings or with none. The help part, installed later, has them.
            write_compiled(package, path, WITHOUT_DOCSTRINGS)
            if path.suffix == ".py":
                write_compiled("help", path, AS_WRITTEN)


def write_docstrings(imaged: str) -> None:
    """What the image leaves out and a learner's `help` needs."""
    paths = {
        name: path
        for name, path in loaded_files().items()
        if name in imaged.split() and "pyodide" not in name
    }
    table = {
        name: list(_docstrings(ast.parse(path.read_bytes()), ()))
        for name, path in sorted(paths.items())
        if path.suffix == ".py"
    }
    write("help", SITE_PACKAGES / WORKER / "docstrings.marshal", marshal.dumps(table))
    source = Path("/job", WORKER, "docstrings.py").read_bytes()
    write_compiled("help", SITE_PACKAGES / WORKER / "docstrings.py", WITHOUT_DOCSTRINGS, source)
    for path in sorted(NUMPY.glob("_core/_add_newdocs*.py")):
        write_compiled("help", path, AS_WRITTEN)


def _docstrings(node: ast.AST, names: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        names = (*names, node.name)
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and (text := ast.get_docstring(node)):
        yield names, text
    if isinstance(node, ast.Module | ast.ClassDef | ast.If | ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from _docstrings(child, names)


def all_modules() -> str:
    files = (path for part in Path("/out").iterdir() if part.name != "boot" for path in part.rglob("*"))
    inside = (Path("/", *path.parts[3:]) for path in files if path.suffix in (".py", ".so"))
    return " ".join(sorted({module_name(path) for path in inside}))
