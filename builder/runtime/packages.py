"""Which packages a course can have: those that it names, and any of Pyodide's distribution."""

import functools
import json
import os
from collections.abc import Iterable
from pathlib import Path

from builder.read.course import is_local_wheel
from builder.runtime.cache import Layer
from builder.runtime.distribution import Distribution
from builder.runtime.known_packages import STDLIB_NEEDS, UNLISTED_DEPENDENCIES, implied_imports
from builder.runtime.node import IN_NODE, IN_PYODIDE, Toolbox, announce, step_sources
from builder.runtime.pip import pinned_wheels
from builder.runtime.wheels import Wheel


class Catalogue:
    """`requirements` are as pip takes them, or paths to wheels in `folder`. Their order means nothing."""

    def __init__(self, toolbox: Toolbox, requirements: Iterable[str], folder: Path) -> None:
        self._toolbox, self._folder = toolbox, folder
        self._requirements = sorted(set(requirements))
        self._distribution = Distribution(toolbox)

    @functools.cached_property
    def named(self) -> dict[str, Wheel]:
        """What micropip chooses for the requirements."""
        if not self._requirements:
            return {}
        folder = self._resolution().folder()
        chosen = json.loads((folder / "chosen.json").read_bytes())
        named = {name: self._distribution.wheels[name] for name in chosen["locked"]}
        for entry in chosen["wheels"]:
            lists = {key: tuple(entry[key]) for key in ("depends", "imports")}
            named[entry["name"]] = Wheel(**entry | lists, read=(folder / entry["file_name"]).read_bytes)
        return named

    def _resolution(self) -> Layer:
        wheels = pinned_wheels()
        sources = step_sources(f"{IN_NODE}/host.mjs", f"{IN_NODE}/resolve.mjs", f"{IN_PYODIDE}/resolving.py")
        sources["lock.json"] = json.dumps(self._distribution.lock["packages"]).encode()
        requirements = {requirement: requirement for requirement in self._requirements}
        for path in filter(is_local_wheel, self._requirements):
            sources[f"local/{Path(path).name}"] = (self._folder / path).read_bytes()
            requirements[path] = f"emfs:/job/local/{Path(path).name}"

        def resolve(out: Path) -> None:
            self._toolbox.modules.folder()
            job = {"wheels": str(wheels.folder()), "index": os.environ.get("PIP_INDEX_URL")}
            announce(f"Finding {', '.join(requirements)} for the browser")
            self._toolbox.run(f"{IN_NODE}/resolve.mjs", sources, out, requirements=requirements, **job)

        return Layer(
            "resolved", sources, [self._toolbox.pyodide_version, wheels.name, *requirements.values()], resolve
        )

    def providing(self, module: str) -> list[str]:
        """The packages that an import of this top-level name needs. Several can share a namespace."""
        module = STDLIB_NEEDS.get(module, module)
        named = [name for name, wheel in self.named.items() if module in wheel.imports]
        return named or [name for name, wheel in self._distribution.wheels.items() if module in wheel.imports]

    def needed_by(self, modules: Iterable[str], code: str = "") -> list[str]:
        """The packages for these top-level imports, and those that they will import for `code`."""
        names = {name for module in modules for name in self.providing(module)}
        # A package that is only there for another, as pandas is for seaborn, can be used through it.
        implied = (module for wheel in self.closure(names) for module in implied_imports(wheel.name, code))
        return sorted(names.union(*map(self.providing, implied)))

    def closure(self, names: Iterable[str]) -> list[Wheel]:
        """These packages and all that they depend on, each after its dependencies. NumPy is in every page."""
        seen, wheels = {"numpy"}, []

        def visit(name: str) -> None:
            if name not in seen:
                seen.add(name)
                if wheel := self.named.get(name) or self._distribution.wheels.get(name):
                    for other in (*wheel.depends, *UNLISTED_DEPENDENCIES.get(name, ())):
                        visit(other)
                    wheels.append(wheel)

        for name in sorted(names):
            visit(name)
        return wheels
