"""Opens what a teacher gives, zips too, within limits. Nothing is extracted to a disk."""

import encodings.cp437  # noqa: F401 (zipfile looks it up by name, so the page would not be given it)
import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

MOST_FILE_MB = 10
MOST_ZIP_MB = 200
"""For a zip, and also for all that is unpacked from it and from the zips inside it."""
MOST_MEMBERS = 20_000
MOST_DEPTH = 3

TEXT_SUFFIXES = (".json", ".txt", ".html", ".htm", "")
_MB = 1_000_000
_UTF8_NAMES = 0x800
_DIRECTORY_RECORD = b"PK\x01\x02"
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class Upload(NamedTuple):
    path: str
    """With forward slashes. A zip counts as a folder."""
    size: int
    read: Callable[[], bytes]


class Opened(NamedTuple):
    path: str
    content: bytes


class LeftOut(NamedTuple):
    """A file that does not count. `reason` follows "report_left_" in words.yml."""

    path: str
    reason: str
    detail: str = ""
    text: str = ""
    """What the learner pasted, for the teacher to read."""


class _Allowance:
    """What is left for one zip and those inside it."""

    def __init__(self) -> None:
        self.size, self.members = MOST_ZIP_MB * _MB, MOST_MEMBERS


def suffix_of(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def open_uploads(
    uploads: Iterable[Upload], depth: int = 0, allowance: _Allowance | None = None
) -> Iterator[Opened | LeftOut]:
    for upload in uploads:
        if _is_litter(upload.path):
            continue
        if refusal := _refusal(upload, depth):
            yield refusal
            continue
        try:
            content = upload.read()
        except UNREADABLE:
            yield LeftOut(upload.path, "unreadable")
            continue
        if suffix_of(upload.path) == ".zip":
            yield from _open_zip(upload.path, content, depth + 1, allowance or _Allowance())
        else:
            yield Opened(upload.path, content)


def _is_litter(path: str) -> bool:
    name = posixpath.basename(path)
    return name.startswith(".") or name.lower() in ("thumbs.db", "desktop.ini") or "__MACOSX/" in path


def _refusal(upload: Upload, depth: int) -> LeftOut | None:
    suffix = suffix_of(upload.path)
    if suffix not in (*TEXT_SUFFIXES, ".zip"):
        return LeftOut(upload.path, "not_work")
    if upload.size > (most := MOST_ZIP_MB if suffix == ".zip" else MOST_FILE_MB) * _MB:
        return LeftOut(upload.path, "too_large", str(most))
    if suffix == ".zip" and depth == MOST_DEPTH:
        return LeftOut(upload.path, "too_deep", str(MOST_DEPTH))
    return None


def _open_zip(path: str, content: bytes, depth: int, allowance: _Allowance) -> Iterator[Opened | LeftOut]:
    # Counted in the bytes, since zipfile takes seconds over a directory of a million.
    if content.count(_DIRECTORY_RECORD) > allowance.members:
        yield LeftOut(path, "too_many", f"{MOST_MEMBERS:,}")
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except UNREADABLE:
        yield LeftOut(path, "unreadable")
        return
    members = [
        Upload(f"{path}/{name}", member.file_size, partial(_read_member, archive, member))
        for member in archive.infolist()
        if not (name := _name_of(member)).endswith("/")
    ]
    size = sum(member.size for member in members if not _refusal(member, depth))
    if size > allowance.size:
        yield LeftOut(path, "too_large", str(MOST_ZIP_MB))
        return
    allowance.size -= size
    allowance.members -= len(members)
    yield from open_uploads(sorted(members, key=lambda member: member.path), depth, allowance)


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_NAMES:  # many writers use UTF-8 and do not say so
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # With the other methods, zipfile unpacks without bound, whatever size the member declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(member.filename)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
