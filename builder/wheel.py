"""A wheel of the Foghill that is running, whether that was installed or is a checkout."""

import base64
import hashlib
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from builder.locations import BUILDER, LICENCE, PAGE_PYTHON, PYCORE, SHIPPED_COURSE, TEMPLATE, WORKFLOW
from builder.targets.archive import zip_bytes

_GENERATED = ("__pycache__", "node_modules", "_site")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: foghill\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Its file name and its bytes."""
    installed = distribution("foghill")
    name = f"foghill-{installed.version}"
    places = {
        "builder": BUILDER,
        "pycore": PYCORE,
        "page_python": PAGE_PYTHON,
        "builder/content": SHIPPED_COURSE,
        "builder/site_template": TEMPLATE,
    }
    files = {
        f"{place}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for place, folder in places.items()
        for path in source_files(folder)
    }
    files["builder/LICENSE"] = files[f"{name}.dist-info/licenses/LICENSE"] = LICENCE.read_bytes()
    files["builder/.github/workflows/pages.yml"] = WORKFLOW.read_bytes()
    files[f"{name}.dist-info/WHEEL"] = _WHEEL
    for each in ("METADATA", "entry_points.txt"):
        files[f"{name}.dist-info/{each}"] = (installed.read_text(each) or "").encode()
    record = f"{name}.dist-info/RECORD"
    rows = [f"{path},sha256={_digest(content)},{len(content)}\n" for path, content in sorted(files.items())]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()
    return f"{name}-py3-none-any.whl", zip_bytes(files)


def source_files(folder: Path) -> Iterator[Path]:
    """Without hidden files, which may be private: what this gives goes into a public repository."""
    for path in sorted(folder.iterdir()):
        hidden = path.name.startswith(".") and path.name != ".npmrc"
        if not hidden and path.name not in _GENERATED:
            yield from source_files(path) if path.is_dir() else [path]


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
