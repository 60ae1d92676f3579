"""The one form in which bytes travel to a worker: a classic script that carries a compressed archive.

Scripts load on every host, where `fetch` does not: from file://, in a sandboxed frame, and from a server
that knows no type for .wasm. The host's gzip takes back what base64 adds.
"""

import base64
import json
import math
from collections.abc import Iterator, Mapping
from pathlib import Path

from builder.runtime.cache import digest

# Levels of Zstandard. Packages are large, and the last levels would double the time to pack them.
QUICK, BALANCED, THOROUGH = 9, 16, 19
# Small enough to show progress, to unpack while the next one arrives, and to parse without a pause.
PARCEL_BYTES = 2_200_000


def script(text: str) -> bytes:
    return f"foghillDeliver({json.dumps(text)})".encode()


def _pack(entries: Mapping[str, bytes], level: int) -> bytes:
    from zstandard import ZstdCompressor

    index = json.dumps([[name, len(content)] for name, content in entries.items()]).encode()
    archive = b"".join([index, b"\n", *entries.values()])
    return script(base64.b64encode(ZstdCompressor(level, write_checksum=True).compress(archive)).decode())


def parcel(files: Mapping[str, bytes]) -> bytes:
    """A script that carries these course files, by course-relative path, to a worker."""
    return _pack({f"/course/{name}": files[name] for name in sorted(files)}, QUICK)


def write_script(out: Path, name: str, content: bytes) -> str:
    file_name = f"python-{name}.{digest(content)}.js"
    (out / file_name).write_bytes(content)
    return file_name


def write_parts(out: Path, parts: Mapping[str, Mapping[str, bytes]], level: int) -> dict[str, list[str]]:
    """Packs each part's files as a row of parcels, and returns their file names."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor() as pool:
        packing = {
            part: [pool.submit(_pack, entries, level) for entries in _in_parcels(files)]
            for part, files in parts.items()
        }
        return {
            part: [write_script(out, part.replace(".", "-"), packed.result()) for packed in row]
            for part, row in packing.items()
        }


def _in_parcels(files: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    entries: dict[str, bytes] = {}
    size = 0
    for name, content in _entries(files):
        if entries and size + len(content) > PARCEL_BYTES:
            yield entries
            entries, size = {}, 0
        entries[name] = content
        size += len(content)
    if entries:
        yield entries


def _entries(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """Names each file as scripts/python/worker/main.js expects, and cuts up code and memory."""
    for name, content in files.items():
        kind, _, place = name.partition("/")
        if kind not in ("code", "data", "memory"):
            yield (name if name == "header" else f"/{name}"), content
            continue
        piece = math.ceil(len(content) / (len(content) // PARCEL_BYTES + 1))
        for start in range(0, len(content), piece):
            label = f"{name}/{start}" if kind == "code" else f"{kind}/{int(place) + start}"
            yield label, content[start : start + piece]
