"""Everything that a site needs besides its lessons: the page's scripts and styles, and Python itself.

All that packs Python is here. This package runs the steps in `in_node/`, which start Pyodide and run the
modules in `in_pyodide/`. None of it runs in the browser.
"""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from builder.locations import TEMPLATE
from builder.runtime.cache import read_files
from builder.runtime.known_packages import STDLIB_NEEDS, STOOD_IN_FOR, implied_imports
from builder.runtime.licences import licences
from builder.runtime.node import Toolbox
from builder.runtime.pack import Pack, Packer
from builder.runtime.pack_packages import Package, pack_packages, package_licences, page_data
from builder.runtime.packages import Catalogue, Provision, Wants
from builder.runtime.transport import parcel, stored_name

__all__ = ["Catalogue", "Provision", "Runtime", "Wants", "implied_imports", "parcel", "prepare"]

BROWSERS = "tools/browsers.mjs"
# Every worker starts from these, in this order. Together, the other parts are the rest.
STARTING_PARTS = ("worker", "code", "start")


@dataclass(frozen=True)
class Runtime:
    common_files: dict[str, Path]
    #: The site path of each entry's bundle.
    scripts: dict[str, str]
    stylesheet: str
    #: The fonts that the first paint waits for, and those that it need not.
    top_font_stylesheet: str
    font_stylesheet: str
    common_licences: dict[str, Path]
    pack: Pack
    packages: dict[str, Package] = field(default_factory=dict)
    #: The modules of the packages that the course names, which a learner can import in any page.
    named_imports: list[str] = field(default_factory=list)

    @property
    def files(self) -> dict[str, Path]:
        """The cached file for each site path."""
        return self.common_files | {
            url: path for each in self.packages.values() for url, path in each.files.items()
        }

    @property
    def licences(self) -> dict[str, Path]:
        return self.common_licences | package_licences(self.packages)

    @property
    def manifest(self) -> dict[str, Any]:
        """What scripts/python/ needs to know."""
        return {
            **{part: self.pack.parts[part] for part in STARTING_PARTS},
            "rest": {
                part: self.pack.scripts_of(part) for part in self.pack.parts if part not in STARTING_PARTS
            },
            "packages": {name: page_data(name, package) for name, package in self.packages.items()},
        }

    @property
    def preload(self) -> list[str]:
        """Enough to keep the line busy until the page's script asks for the others."""
        return self.pack.parts["worker"] + self.pack.parts["code"][:3]

    def can_import(self, name: str) -> bool:
        """Whether every page has it, with no package."""
        return (top := name.partition(".")[0]) in self.pack.modules or top in STOOD_IN_FOR

    def may_need_package(self, top: str) -> bool:
        return top in STDLIB_NEEDS or not (self.can_import(top) or top in sys.stdlib_module_names)

    def parts_for(self, imports: Iterable[str], *, with_packages: bool) -> list[str]:
        """The scripts beyond the start that these dotted names need, less those of packages."""
        needed = {self.pack.part_of(name) for name in imports}
        rest = self.manifest["rest"]
        if with_packages or "numpy" in needed:  # NumPy's source, like a package, may import anything
            needed = set(rest)
        return [*dict.fromkeys(path for part, paths in rest.items() if part in needed for path in paths)]

    def carrying(self, catalogue: Catalogue, modules: Iterable[str]) -> "Runtime":
        """With the packages that the course names, and those that have these modules."""
        names = {*catalogue.named, *(name for module in modules for name in catalogue.providing(module))}
        packages = pack_packages(Packer(Toolbox()), catalogue, names) if names else {}
        return replace(self, packages=packages, named_imports=catalogue.named_imports)

    def only_for(self, modules: Iterable[str]) -> "Runtime":
        """Without the packages that only other pages import."""
        wanted = {*self.named_imports, *modules}
        needed = {name for each in self.packages.values() if wanted & {*each.imports} for name in each.needs}
        return replace(self, packages={name: each for name, each in self.packages.items() if name in needed})


def _site_path(bundle: Path) -> str:
    """Browsers keep the fonts as they keep Python."""
    if not bundle.match("fonts*.css"):
        return f"assets/{bundle.name}"
    return f"assets/{stored_name(bundle.name.partition('.')[0], bundle.read_bytes(), '.css')}"


def prepare() -> Runtime:
    """What every site has. With a warm cache this needs neither Node nor the network."""
    toolbox = Toolbox()
    packer = Packer(toolbox)
    pack = Pack()
    for layer in (packer.worker(), packer.interpreter(), packer.pycore()):
        pack.add(layer)

    bundled = ("scripts/**/*.js", "templates/blocks/output.css")
    scripts = toolbox.layer(
        "tools/scripts.mjs", read_files(TEMPLATE, "tools/scripts.mjs", BROWSERS, *bundled)
    )
    fonts = toolbox.layer("tools/fonts.mjs", read_files(TEMPLATE, "tools/fonts.mjs")).folder()
    font_rules = {f"fonts/{name}": rules for name, rules in read_files(fonts, "*.css").items()}
    styles = toolbox.layer(
        "tools/styles.mjs", read_files(TEMPLATE, "tools/styles.mjs", BROWSERS, "styles/**/*") | font_rules
    )
    bundles = {
        _site_path(path): path for layer in (scripts, styles) for path in sorted(layer.folder().iterdir())
    }
    sheets = {path.name.partition(".")[0]: url for url, path in bundles.items() if path.suffix == ".css"}
    return Runtime(
        common_files=bundles | pack.files,
        scripts={path.name.partition(".")[0]: url for url, path in bundles.items() if path.suffix == ".js"},
        stylesheet=sheets["main"],
        top_font_stylesheet=sheets["fonts-top"],
        font_stylesheet=sheets["fonts"],
        common_licences=licences(toolbox, packer.numpy) | {"fonts": fonts / "licence.txt"},
        pack=pack,
    )
