"""The worker's Python side: JSON in, one function called, JSON out."""

import gc
import importlib
import json
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import machinery
from pathlib import Path
from typing import Any, ClassVar

from page_python.worker import character_names

COURSE = "/course"

# The modules that are in some part of the runtime. The build fills this in.
packed_modules: set[str] = set()
# The top-level modules of the packages that the site carries.
package_modules: set[str] = set()


class NotDownloaded(BaseException):
    """Not an Exception, so that no handler between the import and `call` takes it for a missing package."""

    #: The last that this call raised. The compiler turns one from `\N{...}` into a SyntaxError.
    module: str | None = None

    def __init__(self, module: str) -> None:
        NotDownloaded.module = module


class DownloadFinder:
    """The last finder. An import cannot wait, so it has the page fetch the module and call again."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in packed_modules or (name in package_modules and _importer().startswith(COURSE)):
            raise NotDownloaded(name)


class ExtensionFinder:
    """The first finder, until the code of every built-in module is here."""

    PART = "interpreter.extension"
    #: The build fills this in.
    modules: ClassVar[set[str]] = set()

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> None:
        if name in cls.modules:
            raise NotDownloaded(cls.PART)


def notice_extension() -> None:
    sys.meta_path.remove(ExtensionFinder)


def _importer() -> str:
    """The file that is importing. A library that tries another, to see if it is there, does without."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(2)))
    return next(file for file in files if "importlib" not in file)


def prefer_bytecode() -> None:
    """Source that arrives later is for tracebacks and `help`. Compiling it would take far longer."""
    sys.path_hooks[-1] = machinery.FileFinder.path_hook(
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
    )
    sys.path_importer_cache.clear()


def configure_packages() -> None:
    # Matplotlib's own choice of backend needs a page, which a worker lacks. Its font cache is packed with it.
    os.environ.update(MPLBACKEND="agg", MPLCONFIGDIR="/matplotlib")


def wake(parts: str, packages: str, complete: bool) -> None:
    """Set up what the image cannot hold. A worker that is `complete` will be given every part at once."""
    packed_modules.update(parts.split())
    package_modules.update(packages.split())
    configure_packages()
    sys.modules["random"].seed()  # or every worker would draw the numbers that the image began with
    if not complete:
        sys.meta_path.append(DownloadFinder)
    # Pyodide adds the working directory first; a course's random.py must not replace Python's.
    sys.path[:] = [*filter(None, sys.path), COURSE]
    Path(COURSE).mkdir()
    os.chdir(COURSE)


def notice_files() -> None:
    sys.path_importer_cache.clear()
    if Path(__file__).with_name("character_names.installed").exists():
        character_names.reveal()
    if Path(__file__).with_name("docstrings.pyc").exists():
        importlib.import_module("page_python.worker.docstrings").restore()


def preload(module: str) -> None:
    """Imports a large package ahead of the code that will. If that fails, the code's own import says why."""
    gc.disable()  # an import makes many objects and little garbage
    with suppress(Exception):
        importlib.import_module(module)
    gc.enable()


def forget_course() -> None:
    """Drop the last lesson's modules and files, and with them all that its figures held."""
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec and any(
            place.startswith(COURSE) for place in spec.submodule_search_locations or [spec.origin or ""]
        ):
            del sys.modules[name]
    for path in sorted(Path(COURSE).rglob("*"), reverse=True):
        path.rmdir() if path.is_dir() else path.unlink()
    gc.collect()


def call(target: str, request: str, post: Callable[[str], None] | None = None) -> str:
    def emit(message: dict[str, Any]) -> None:
        assert post
        post(json.dumps(message, allow_nan=False))

    NotDownloaded.module = None
    try:
        module, _, name = target.partition(":")
        function = getattr(importlib.import_module(module), name)
        result = function(json.loads(request), emit) if post else function(json.loads(request))
        return json.dumps({"result": result}, allow_nan=False)
    except BaseException:
        if NotDownloaded.module:
            return json.dumps({"missing": NotDownloaded.module})
        return json.dumps({"error": traceback.format_exc()})
