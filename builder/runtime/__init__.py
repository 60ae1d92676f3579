"""Everything that a site needs besides its lessons: the page's scripts and styles, and Python itself.

All that packs Python is here. This package runs the steps in `in_node/`, which start Pyodide and run the
modules in `in_pyodide/`. None of it runs in the browser.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from builder.locations import TEMPLATE
from builder.runtime.cache import read_files
from builder.runtime.licences import licences
from builder.runtime.native import native_layer
from builder.runtime.node import Toolbox
from builder.runtime.pack import Pack, Packer
from builder.runtime.pack_packages import Package, folders_of, pack_packages, package_licences, page_data
from builder.runtime.packages import Catalogue
from builder.runtime.transport import parcel

__all__ = ["Runtime", "parcel", "prepare"]

# Every worker starts from these, in this order. Together, the other parts are the rest.
STARTING_PARTS = ("worker", "code", "start")


@dataclass(frozen=True)
class Runtime:
    #: The cached file for each site path.
    files: dict[str, Path]
    #: The site path of each entry's bundle.
    scripts: dict[str, str]
    stylesheet: str
    #: The fonts that the first paint need not wait for.
    font_stylesheet: str
    #: Where the builder's own runs find the course's packages.
    import_paths: list[Path]
    licences: dict[str, Path]
    pack: Pack
    packages: dict[str, Package]

    @property
    def manifest(self) -> dict[str, Any]:
        """What scripts/python/ needs to know."""
        return {
            **{part: self.pack.parts[part] for part in STARTING_PARTS},
            "rest": {part: paths for part, paths in self.pack.parts.items() if part not in STARTING_PARTS},
            "packages": {name: page_data(name, package) for name, package in self.packages.items()},
        }

    @property
    def preload(self) -> list[str]:
        """Enough to keep the line busy until the page's script asks for the others."""
        return self.pack.parts["worker"] + self.pack.parts["code"][:3]

    def can_import(self, name: str) -> bool:
        top = name.partition(".")[0]
        return top in self.pack.modules or any(top in package.imports for package in self.packages.values())

    def parts_for(self, imports: Iterable[str]) -> list[str]:
        """The scripts beyond the start that these dotted names need."""
        parts = {name: self.pack.part_of(name) for name in imports}
        tops = {name.partition(".")[0] for name in parts}
        wanted = (package for package in self.packages.values() if tops.intersection(package.imports))
        packages = dict.fromkeys(name for package in wanted for name in package.needs)
        rest = self.manifest["rest"]
        # A package, or NumPy's source, may import anything.
        needed = set(rest if packages or "numpy" in parts.values() else parts.values())
        scripts = [path for part, paths in rest.items() if part in needed for path in paths]
        return scripts + [path for name in packages for path in self.packages[name].files]


def prepare(packages: Sequence[str], folder: Path) -> Runtime:
    """The runtime for the course in `folder`. With a warm cache this needs neither Node nor the network."""
    toolbox = Toolbox()
    packer = Packer(toolbox)
    catalogue = Catalogue(toolbox, packages, folder)
    wheels = catalogue.closure(catalogue.named)
    pack = Pack()
    for layer in (packer.worker(), packer.interpreter(), packer.pycore()):
        pack.add(layer)
    packed = pack_packages(packer, catalogue, catalogue.named)

    scripts = toolbox.layer("tools/scripts.mjs", read_files(TEMPLATE, "tools/scripts.mjs", "scripts/**/*.js"))
    fonts = toolbox.layer("tools/fonts.mjs", read_files(TEMPLATE, "tools/fonts.mjs")).folder()
    font_rules = {f"fonts/{name}": rules for name, rules in read_files(fonts, "*.css").items()}
    styles = toolbox.layer(
        "tools/styles.mjs", read_files(TEMPLATE, "tools/styles.mjs", "styles/**/*") | font_rules
    )
    bundles = {
        f"assets/{path.name}": path
        for layer in (scripts, styles)
        for path in sorted(layer.folder().iterdir())
    }
    sheets = {path.name.partition(".")[0]: url for url, path in bundles.items() if path.suffix == ".css"}
    return Runtime(
        files=bundles
        | pack.files
        | {url: path for each in packed.values() for url, path in each.files.items()},
        scripts={path.name.partition(".")[0]: url for url, path in bundles.items() if path.suffix == ".js"},
        stylesheet=sheets["main"],
        font_stylesheet=sheets["fonts"],
        import_paths=folders_of([native_layer(wheel) for wheel in wheels if not wheel.is_shared_library]),
        licences=licences(toolbox, packer.numpy)
        | {"fonts": fonts / "licence.txt"}
        | package_licences(packed),
        pack=pack,
        packages=packed,
    )
