"""Runs in the Pyodide whose memory becomes the image that every worker starts from."""

import gc
import importlib
import sys
from types import ModuleType
from typing import Any

IMAGED = ("numpy", "numpy.typing", "dataclasses", "pycore.drawing.live")
LINALG = "numpy.linalg._umath_linalg"
#: NumPy imports these as it starts, and few figures lead it to use them. `sysconfig` brings `threading`.
WHEN_USED = (LINALG, "platform", "sysconfig")
LEFT_OUT = ("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars")
PYODIDE_STAND_INS = ("asyncio",)


class ImportedWhenUsed(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(importlib.import_module(self.__name__), name)


def prepare(packed_modules: str, extension_modules: str) -> str:
    """Imports what every worker needs, and returns the names of all the modules in memory."""
    sys.path[:] = ["/lib/python3.14", "/lib/python3.14/site-packages"]
    sys.modules.update({name: ModuleType(name) for name in LEFT_OUT})
    sys.modules.update({name: ImportedWhenUsed(name) for name in WHEN_USED})
    for name in IMAGED:
        importlib.import_module(name)
    for name in (*WHEN_USED, *LEFT_OUT, *PYODIDE_STAND_INS, __name__):
        del sys.modules[name]

    bridge = importlib.import_module("page_python.worker.bridge")
    bridge.packed_modules.update(packed_modules.split())
    bridge.ExtensionFinder.modules.update(extension_modules.split())
    sys.meta_path.insert(0, bridge.ExtensionFinder)
    bridge.prefer_bytecode()
    bridge.character_names.hide(bridge.NotDownloaded)
    sys._clear_internal_caches()  # they are full of addresses, which compress badly
    gc.collect()
    gc.freeze()  # Later collections skip all of this, so they are quick.
    return " ".join(sorted(sys.modules))
