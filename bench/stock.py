"""The baseline: unmodified Pyodide and NumPy, of the same versions, on a page that holds nothing else."""

import shutil
from pathlib import Path

from builder.runtime.node import Toolbox
from builder.runtime.pip import pinned_wheels


def stock_site(folder: Path) -> Path:
    """Fills `folder`. Its index.html sets html[data-python] as a lesson does, and has `restart()`."""
    shutil.copytree(Path(__file__).with_name("stock_page"), folder, dirs_exist_ok=True)
    pyodide = Toolbox().modules.folder() / "node_modules" / "pyodide"
    for name in (
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
        "pyodide-lock.json",
    ):
        shutil.copy(pyodide / name, folder)
    shutil.copy(next(pinned_wheels().folder().glob("numpy-*")), folder / "numpy.whl")
    return folder
