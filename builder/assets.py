"""Names for published files. A name holds a hash of the content, so a browser can keep it for ever."""

import hashlib
from json import dumps
from pathlib import Path, PurePath

from builder.read.course import slugify


def asset_path(name: str, content: bytes | Path) -> str:
    if isinstance(content, Path):
        with content.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
    else:
        digest = hashlib.sha256(content)
    path = PurePath(name)
    # Some LMSs mangle names that are not ASCII.
    stem, suffix = (slugify(part).encode("ascii", "ignore").decode() for part in (path.stem, path.suffix))
    return f"assets/{stem[:60] or 'file'}.{digest.hexdigest()[:10]}.{suffix or 'bin'}"


def data_script(name: str, json: str) -> bytes:
    """A script that sets `window.foghill[name]`. A script loads on every host; JSON does not."""
    return f'(window.foghill??={{}})["{name}"]={json}'.encode()


def text_script(text: str) -> bytes:
    """A script that hands `text` to `textOf` in scripts/python/transport.js."""
    return f"foghillDeliver({dumps(text)})".encode()
