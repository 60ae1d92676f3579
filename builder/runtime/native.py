"""The page's packages for the builder's own runs, in the nearest versions that this Python can have."""

import shutil
import sys
import sysconfig
from pathlib import Path

from builder.faults import MachineError
from builder.runtime.cache import Layer
from builder.runtime.node import NO_NETWORK, announce, run_program
from builder.runtime.pip import pip
from builder.runtime.wheels import Wheel


def native_layer(wheel: Wheel) -> Layer:
    """A folder for `sys.path`."""

    def install(out: Path) -> None:
        if _runs_here(wheel):
            shutil.copytree(wheel.unpacked.folder(), out, dirs_exist_ok=True)
        else:
            _install_nearest(wheel, out)
        # A lesson's run writes no bytecode, so without this every one would compile the package again.
        run_program([sys.executable, "-m", "compileall", "-qq", "-x", r"[\\/]tests[\\/]", "."], out)

    facts = [wheel.sha256, sys.implementation.cache_tag, sysconfig.get_platform()]
    # Nothing here is published, and reading all of SciPy would slow every build.
    return Layer(f"native.{wheel.name}", {}, facts, install, checked="*/__init__.py")


def _runs_here(wheel: Wheel) -> bool:
    import platform
    from importlib.metadata import distributions

    from packaging.specifiers import SpecifierSet

    if not wheel.file_name.endswith("-none-any.whl"):
        return False
    found = distributions(path=[str(wheel.unpacked.folder())])
    needs = (text for each in found for text in each.metadata.get_all("Requires-Python", []))
    return all(SpecifierSet(text).contains(platform.python_version(), prereleases=True) for text in needs)


def _install_nearest(wheel: Wheel, out: Path) -> None:
    """The page's version, or else the last before it, or else a later one."""
    announce(f"Installing {wheel.name} for this machine")
    options = ("--target", out, "--only-binary=:all:", "--no-compile")
    version = wheel.version.partition("+")[0]
    for requirement in (f"{wheel.name}<={version}", wheel.name):
        if not (complaint := pip("install", *options, requirement)):
            return
    raise MachineError(f"pip could not install {wheel.name} for this machine ({complaint}). {NO_NETWORK}")
