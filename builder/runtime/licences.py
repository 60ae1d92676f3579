"""The licences of all that is bundled into a site."""

import json
from pathlib import Path

from builder.locations import TEMPLATE
from builder.runtime.cache import Layer, read_files
from builder.runtime.node import Toolbox

BUILD_TOOLS = ("esbuild", "subset-font", "wasmparser")


def licences(toolbox: Toolbox, numpy: Layer) -> dict[str, Path]:
    # Pyodide's npm package carries no licence, neither its own nor that of what is compiled into it.
    written_here = read_files(TEMPLATE / "licences", "*.txt")

    def gather(out: Path) -> None:
        for name, text in written_here.items():
            (out / name).write_bytes(text)
        modules = toolbox.modules.folder()
        for name in json.loads((modules / "package.json").read_bytes())["dependencies"]:
            if name not in BUILD_TOOLS:
                short_name = name.rpartition("/")[2]
                if texts := read_files(modules / "node_modules" / name, "LICEN[CS]E*"):
                    (out / f"{short_name}.txt").write_bytes(_joined(short_name, texts))
        (out / "numpy.txt").write_bytes(wheel_licences("numpy", numpy.folder()))

    layer = Layer("licences", written_here, [toolbox.modules.name, numpy.name], gather)
    return {path.stem: path for path in sorted(layer.folder().iterdir())}


def wheel_licences(name: str, unpacked: Path) -> bytes:
    """With those of what the wheel bundles, such as Matplotlib's fonts. Its metadata names one at least."""
    found = read_files(unpacked, "*.dist-info/licenses/**/*", "**/LICEN[CS]E*", "**/COPYING*", "**/NOTICE*")
    titles = {text: title for title, text in reversed(found.items())}  # a text is often there twice
    texts = {title: text for title, text in found.items() if titles[text] == title}
    absent = {"no licence file": f"The archive of {name} carries no licence file. See its project.".encode()}
    return _joined(name, texts or read_files(unpacked, "*.dist-info/METADATA") or absent)


def _joined(name: str, texts: dict[str, bytes]) -> bytes:
    return b"\n\n".join(f"==== {name}: {title} ====\n\n".encode() + text for title, text in texts.items())
