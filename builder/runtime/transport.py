"""The one form in which bytes travel to a worker: a classic script that carries a compressed archive.

Scripts load on every host, where `fetch` does not: from file://, in a sandboxed frame, and from a server
that knows no type for .wasm. The script is in UTF-16, so a string in it holds bytes at 2% over their size,
with or without gzip. Its byte order mark outranks whatever charset the host declares.
"""

import codecs
import hashlib
import json
import math
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

# Levels of Zstandard: for a course's files, which every build packs, and for what is packed once.
QUICK, THOROUGH = 9, 19
# Small enough to show progress, to unpack while the next one arrives, and to parse without a pause.
PARCEL_BYTES = 4_200_000
_GZIP = 16 + zlib.MAX_WBITS

# Pairs of bytes that are characters as they stand, and then one that would be a surrogate, with a third byte.
_UP_TO_A_SURROGATE = re.compile(rb"((?:[^\xd8-\xdf].)*)(.{0,3})", re.DOTALL)
# Where the characters that stand for three bytes begin, and those that stand for one at the end.
_TRIPLES, _SINGLES = 0x10000, 0x90000


def as_text(content: bytes) -> str:
    """`bytesOf` in scripts/python/worker/text-bytes.js undoes this."""
    pieces = []
    for pairs, rest in _UP_TO_A_SURROGATE.findall(content):
        pieces.append(pairs.decode("utf-16-be"))
        if len(rest) == 3:
            pieces.append(chr(_TRIPLES + int.from_bytes(rest) - 0xD80000))
        else:
            pieces += [chr(_SINGLES + byte) for byte in rest]
    return "".join(pieces)


def _archive(entries: Mapping[str, bytes]) -> bytes:
    index = json.dumps([[name, len(content)] for name, content in entries.items()]).encode()
    return b"".join([index, b"\n", *entries.values()])


def _script(archive: bytes, level: int) -> bytes:
    from zstandard import ZstdCompressor

    return _delivering(ZstdCompressor(level, write_checksum=True).compress(archive))


def _delivering(content: bytes) -> bytes:
    text = json.dumps(as_text(content), ensure_ascii=False)
    return codecs.BOM_UTF16_LE + f"foghillDeliver({text})".encode("utf-16-le")


def parcel(files: Mapping[str, bytes]) -> bytes:
    """A script that carries these course files, by course-relative path, to a worker."""
    return _script(_archive({f"/course/{name}": files[name] for name in sorted(files)}), QUICK)


def stored_name(stem: str, content: bytes, suffix: str) -> str:
    """The name of a file whose `content` browsers may keep. scripts/asset-store.js checks it by this hash."""
    return f"{stem}.{hashlib.sha256(content).hexdigest()[:32]}{suffix}"


def write_worker(out: Path, source: bytes) -> str:
    """It holds the decompressor, so it travels in gzip, which browsers can open themselves."""
    name = stored_name("python-worker", source, ".js")
    (out / name).write_bytes(_delivering(zlib.compress(source, 9, _GZIP)))
    return name


def _write_parcel(out: Path, part: str, entries: Mapping[str, bytes]) -> str:
    archive = _archive(entries)
    name = stored_name(f"python-{part.replace('.', '-')}", archive, ".js")
    (out / name).write_bytes(_script(archive, THOROUGH))
    return name


def write_parts(out: Path, parts: Mapping[str, Mapping[str, bytes]]) -> dict[str, list[str]]:
    """Packs each part's files as a row of parcels, and returns their file names."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor() as pool:
        writing = {
            part: [pool.submit(_write_parcel, out, part, entries) for entries in _in_parcels(files)]
            for part, files in parts.items()
        }
        return {part: [name.result() for name in row] for part, row in writing.items()}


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
