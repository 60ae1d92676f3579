"""Writes a zip: whole or not at all, the same bytes for the same files, and never over someone else's."""

import io
import stat
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from builder.faults import MachineError
from builder.targets.writing import in_the_way, sole_writer, writing
from builder.write.site import FileContent, read

_UNIX = 3
_LEVEL = 1
_SAMPLE_BYTES = 8000


def write_zip(files: Mapping[str, FileContent], path: Path) -> None:
    if path.is_dir():
        raise MachineError(f"{path} is a folder. Name a file with -o, such as {path / 'course.zip'}.")
    if path.is_symlink() or (path.exists() and not _is_ours(path)):
        raise in_the_way(path, "file")
    # An ordinary file. On Windows, one moved out of a temporary folder stays private to its owner.
    draft = path.with_name(f".{path.name}.foghill-draft")
    with sole_writer(), writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)  # left by a build that was killed
        try:
            _pack(files, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def zip_bytes(files: Mapping[str, FileContent]) -> bytes:
    _pack(files, buffer := io.BytesIO())
    return buffer.getvalue()


def _pack(files: Mapping[str, FileContent], target: Path | io.BytesIO) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name in sorted(files):
            content = read(files[name])
            # Nearly all of a site is compressed already.
            shrinks = len(zlib.compress(sample := content[-_SAMPLE_BYTES:], _LEVEL)) < 0.95 * len(sample)
            method = zipfile.ZIP_DEFLATED if shrinks else zipfile.ZIP_STORED
            archive.writestr(_member(name), content, method, _LEVEL)
        archive.comment = _signature(archive)


def _member(name: str) -> zipfile.ZipInfo:
    """Dated 1980 and readable by all, on whichever system it is written."""
    member = zipfile.ZipInfo(name)
    member.create_system, member.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
    return member


def _signature(archive: zipfile.ZipFile) -> bytes:
    """The zip's comment. It covers the contents, since zip tools keep a comment when they add a file."""
    contents = "".join(f"{member.filename}\0{member.CRC}\0" for member in archive.infolist())
    return f"Made with Foghill ({zlib.crc32(contents.encode()):08x})".encode()


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _signature(archive)
    except zipfile.BadZipFile:
        return False
