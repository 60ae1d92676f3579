"""Carries Python modules inside a notebook's cell, so that it runs where Foghill is not installed."""

from collections.abc import Mapping
from pathlib import Path

import pycore
from page_python.notebooks.ipynb import zipped_text
from page_python.worker.bridge import NotDownloaded

_UNPACK = """\
import base64, io, sys, tempfile, zipfile

carried = tempfile.mkdtemp()
zipfile.ZipFile(io.BytesIO(base64.b64decode("{packed}"))).extractall(carried)
sys.path.insert(0, carried)"""


def pycore_files(*subpackages: str) -> dict[str, bytes]:
    """The source of pycore's maths and of these subpackages, by path."""
    folder = Path(pycore.__file__).parent
    if not (folder / "__init__.py").exists():
        raise NotDownloaded("pycore")  # the figures' worker starts with bytecode alone
    paths = [*folder.glob("*.py"), *(path for name in subpackages for path in (folder / name).rglob("*.py"))]
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}


def unpacking_code(files: Mapping[str, bytes]) -> str:
    """Python that puts `files` in a temporary folder, `carried`, and imports from there."""
    return _UNPACK.format(packed=zipped_text(files))
