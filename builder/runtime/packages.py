"""Which packages a course can have: those that it names, and any of Pyodide's distribution."""

import functools
import json
import os
import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from builder.faults import MachineError
from builder.read.course import is_local_wheel
from builder.runtime.cache import Layer, folders_of
from builder.runtime.distribution import Distribution
from builder.runtime.known_packages import STDLIB_NEEDS, UNLISTED_DEPENDENCIES, implied_imports
from builder.runtime.native import native_layer
from builder.runtime.node import IN_NODE, IN_PYODIDE, Toolbox, announce, step_sources
from builder.runtime.pip import pinned_wheels
from builder.runtime.wheels import Wheel, canonical


@dataclass(frozen=True)
class Wants:
    """What a lesson's source imports, beyond the standard library, NumPy, pycore and the course itself."""

    modules: frozenset[str] = frozenset()
    implied: frozenset[tuple[str, str]] = frozenset()
    #: Packages that the lesson names, as `packages` in course.yml does, for the whole course.
    requirements: frozenset[str] = frozenset()

    @classmethod
    def of(cls, modules: Collection[str], code: str, requirements: Iterable[str]) -> "Wants":
        return cls(
            frozenset(modules), frozenset(implied_imports(code) if modules else ()), frozenset(requirements)
        )


@dataclass(frozen=True)
class Provision:
    """The answer to some `Wants`."""

    import_paths: tuple[Path, ...] = ()
    #: The wanted and implied modules that some package has.
    modules: frozenset[str] = frozenset()
    #: Each of those, with a package that has it.
    names: frozenset[tuple[str, str]] = frozenset()

    def install(self) -> None:
        """Lets this process import the packages."""
        sys.path[1:1] = map(str, self.import_paths)
        os.environ["MPLBACKEND"] = "agg"  # as in the page, and so that no window opens


class RefusedPackageError(MachineError):
    def __init__(self, requirement: str, problem: str) -> None:
        super().__init__(f'{problem} Check its name and version, or take it out of "packages" in course.yml.')
        self.requirement, self.problem = requirement, problem


def requirement_name(requirement: str) -> str:
    is_path = requirement.endswith(".whl") and "@" not in requirement
    written = Path(requirement).name.partition("-")[0] if is_path else requirement
    return canonical(re.split(r"[^\w.-]", written)[0])


class Catalogue:
    """`requirements` are as pip takes them, or paths to wheels in `folder`. Their order means nothing."""

    def __init__(self, requirements: Iterable[str], folder: Path, installed: Iterable[str] = ()) -> None:
        """`installed` are those of `%pip install`. Their versions yield to the page's and the course's."""
        self._toolbox, self._folder = Toolbox(), folder
        self._distribution = Distribution(self._toolbox)
        chosen = set(requirements)
        settled = {"numpy", *map(requirement_name, chosen)}
        for requirement in installed:
            if (name := requirement_name(requirement)) not in settled:
                chosen.add(name if name in self._distribution.wheels else requirement)
        self._requirements = sorted(chosen)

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

    @property
    def named_imports(self) -> list[str]:
        """The modules of the packages that were named themselves, and not only needed by those."""
        names = set(map(requirement_name, self._requirements))
        return [module for name in sorted(names & self.named.keys()) for module in self.named[name].imports]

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
            if (refusal := out / "refused.json").exists():
                name, problem = json.loads(refusal.read_bytes())
                if problem:
                    raise RefusedPackageError(name, problem)
                raise MachineError(
                    f'Could not download the package "{name}". Check the network and build again.'
                )

        return Layer(
            "resolved", sources, [self._toolbox.pyodide_version, wheels.name, *requirements.values()], resolve
        )

    def providing(self, module: str) -> list[str]:
        """The packages that an import of this top-level name needs. Several can share a namespace."""
        module = STDLIB_NEEDS.get(module, module)
        named = [name for name, wheel in self.named.items() if module in wheel.imports]
        return named or [name for name, wheel in self._distribution.wheels.items() if module in wheel.imports]

    def provide(self, wants: Wants) -> Provision:
        """Installs what a lesson's runs at build time need. Nothing is packed for the page yet."""
        names = {*self.named, *(name for module in wants.modules for name in self.providing(module))}
        # A package that is only there for another, as pandas is for seaborn, can be used through it.
        present = {wheel.name for wheel in self.closure(names)}
        modules = wants.modules | {module for package, module in wants.implied if package in present}
        wheels = self.closure(names.union(*map(self.providing, modules)))
        paths = folders_of([native_layer(wheel) for wheel in wheels if not wheel.is_shared_library])
        pairs = frozenset((module, name) for module in modules for name in self.providing(module))
        return Provision(tuple(paths), frozenset(module for module, _ in pairs), pairs)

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
