"""A package for the browser, wherever it comes from, and its files once they are unpacked."""

import io
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from builder.faults import MachineError
from builder.runtime.cache import Layer
from builder.runtime.pip import pinned_wheels


def canonical(name: str) -> str:
    """The one spelling of a package's name, as in PEP 503."""
    return re.sub(r"[-_.]+", "-", name).lower()


@dataclass(frozen=True)
class Wheel:
    name: str
    version: str
    file_name: str
    sha256: str
    depends: tuple[str, ...]
    #: The top-level names by which it is imported.
    imports: tuple[str, ...]
    read: Callable[[], bytes]
    #: A C library that other packages link to. It holds no Python.
    is_shared_library: bool = False

    @property
    def unpacked(self) -> Layer:
        return Layer(
            f"wheel.{self.name}", {}, [self.sha256], lambda out: _unpack(self.name, self.read(), out)
        )


def _unpack(name: str, content: bytes, out: Path) -> None:
    import zipfile

    try:
        zipfile.ZipFile(io.BytesIO(content)).extractall(out)
    except zipfile.BadZipFile as error:
        raise MachineError(f'The wheel of "{name}" cannot be unpacked: {error}.') from error
    for data in list(out.glob("*.data")):
        for library in data.glob("p*lib"):  # purelib and platlib belong beside the rest
            shutil.copytree(library, out, dirs_exist_ok=True)
        shutil.rmtree(data)


def numpy_layer() -> Layer:
    wheels = pinned_wheels()

    def unpack(out: Path) -> None:
        _unpack("numpy", next(wheels.folder().glob("numpy-*")).read_bytes(), out)

    return Layer("numpy", {}, [wheels.name], unpack)
