"""Node and the npm packages, which only a cold cache needs."""

import functools
import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from builder.faults import MachineError
from builder.locations import BUILDER, TEMPLATE
from builder.runtime.cache import Layer, read_files, write_files

IN_NODE, IN_PYODIDE = "builder/runtime/in_node", "builder/runtime/in_pyodide"
OLDEST_NODE = 20
GET_NODE = f"Install Node {OLDEST_NODE} or newer from https://nodejs.org, then build again."
NO_NETWORK = "Check the network connection and build again. Later builds need no network."


def announce(step: str) -> None:
    print(f"{step} (first build only)...", file=sys.stderr, flush=True)


def run_program(command: Sequence[str | Path], folder: Path | None = None) -> tuple[int, str]:
    import subprocess

    result = subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    return result.returncode, result.stdout.strip()


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise MachineError(
        f"Foghill needs {name} to pack Python for the browser, and it is not on PATH. {GET_NODE}"
    )


@functools.cache
def _node() -> str:
    node = _program("node")
    _, version = run_program([node, "--version"])
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdigit() or int(major) < OLDEST_NODE:
        raise MachineError(f"This Node is too old for Foghill: its version is {version}. {GET_NODE}")
    return node


def step_sources(*patterns: str) -> dict[str, bytes]:
    """Foghill's own files, by their paths in a checkout, which is how the steps find each other."""
    files: dict[str, bytes] = {}
    for pattern in patterns:
        files |= read_files((TEMPLATE if pattern.startswith("site_template/") else BUILDER).parent, pattern)
    return files


class Toolbox:
    """Runs the scripts of in_node/ and site_template/tools/ beside the npm packages that they import."""

    def __init__(self) -> None:
        self._lock_files = read_files(TEMPLATE, "package.json", "package-lock.json")
        self.modules = Layer("modules", self._lock_files, [sys.platform], self._install)
        locked = json.loads(self._lock_files["package-lock.json"])["packages"]
        #: What Python's layers depend on, so that a new library for the page's scripts does not redo them.
        self.pyodide_version: str = locked["node_modules/pyodide"]["version"]

    def _install(self, folder: Path) -> None:
        _node()
        npm = _program("npm")
        announce("Downloading Pyodide and the page's libraries")
        write_files(folder, self._lock_files)
        options = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=1"]
        status, output = run_program([npm, "ci", *options, "--fetch-retry-mintimeout=1000"], folder)
        if status:
            cause = "; ".join(line.removeprefix("npm error ") for line in output.splitlines()[:3])
            raise MachineError(f"npm could not download Pyodide ({cause}). {NO_NETWORK}")

    def run(self, tool: str, sources: Mapping[str, bytes], out: Path, **options: Any) -> None:
        """Run `node TOOL OUT OPTIONS` in a copy of `sources`, which are the bytes that were hashed."""
        import tempfile

        node = _node()
        # Node looks for node_modules in the folders above a script, so the copy goes beneath them.
        with tempfile.TemporaryDirectory(prefix="work-", dir=self.modules.folder()) as work:
            write_files(Path(work), sources)
            status, output = run_program([node, tool, out, json.dumps(options)], Path(work))
        if status:
            raise MachineError(f"The build step {tool} failed under Node:\n{output[-3000:]}")

    def layer(self, tool: str, sources: Mapping[str, bytes]) -> Layer:
        """The output of a tool that needs nothing but its sources and the npm packages."""
        kind = Path(tool).stem
        return Layer(kind, sources, [self.modules.name], lambda out: self.run(tool, sources, out))
