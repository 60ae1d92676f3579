"""Reading a course's files, and deciding which of them may be published."""

import codecs
import contextlib
import os
import re
import unicodedata
from os.path import exists, isfile  # unlike Path's, these survive a name too long for the disk
from pathlib import Path, PurePath

from builder.faults import Fault, suggest

MAX_TEXT_BYTES = 2_000_000
# UTF-32's mark starts with UTF-16's, so it is tried first.
_MARKS = {
    **dict.fromkeys([codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE], "utf-32"),
    **dict.fromkeys([codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE], "utf-16"),
}
# How another script, or UTF-8 with a stray byte, looks when read as Windows-1252.
_GARBLED = re.compile("[À-ÿ]{4}|Ã[\xa0-¿]|â€")
_SOURCES = (".md", ".markdown", ".ipynb", ".py", ".yml", ".yaml", ".css", ".whl")


class RefusedFileError(Exception):
    """A file cannot be used. The arguments are the problem and the fix."""


def read_text(folder: Path, name: str, faults: list[Fault]) -> str | None:
    """The text of a course's file with Unix line ends, or None once its fault is recorded."""
    try:
        path = locate(folder, name)
        if (size := path.stat().st_size) > MAX_TEXT_BYTES:
            raise RefusedFileError(f"This file is {size / 1e6:.1f} MB, and the limit is 2 MB.", "Split it.")
        return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except RefusedFileError as refusal:
        faults.append(Fault(name, 1, *refusal.args))
    except OSError as error:
        faults.append(Fault(name, 1, *unreadable(error).args))
    return None


def unreadable(error: OSError) -> RefusedFileError:
    return RefusedFileError(f"This file cannot be read: {error.strerror}.", "Check its permissions.")


def decode(content: bytes) -> str:
    """The order of the encodings is fixed, since statistical detectors misread short UTF-8 files."""
    marked = [encoding for mark, encoding in _MARKS.items() if content.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "windows-1252"]:
        with contextlib.suppress(UnicodeDecodeError):
            text = content.removeprefix(codecs.BOM_UTF8).decode(encoding)
            if "\0" not in text and (encoding.startswith("utf") or not _GARBLED.search(text)):
                return text
    raise RefusedFileError("This file is not text in an encoding Foghill reads.", "Save it as UTF-8.")


def locate(folder: Path, name: str) -> Path:
    """The file `name` in the course, found as a case-sensitive host would, if it is safe to publish."""
    relative = PurePath(name)
    if relative.is_absolute() or ".." in relative.parts:
        raise _outside(name, _namesake(folder, name))
    path = folder
    for part in relative.parts:
        path = _entry(path, part, name, folder)
    # Unlike Path.resolve, this survives a loop of symbolic links.
    if not (real := Path(os.path.realpath(path))).is_relative_to(folder):
        raise _outside(name)
    if any(part.startswith(".") for part in relative.parts + real.relative_to(folder).parts):
        raise RefusedFileError(f'"{name}" is hidden, and hidden files are never published.', "Rename it.")
    if is_private(relative) or is_private(real.relative_to(folder)):
        fix = "Move it out of that folder if readers may have it."
        raise RefusedFileError(f'"{name}" is under private/, so it is never published.', fix)
    if path.is_symlink() and not path.exists():
        raise RefusedFileError(
            f'"{name}" is a symbolic link that leads to no file.', "Mend it, or delete it."
        )
    if not path.is_file():
        raise RefusedFileError(f'"{name}" is not a file.', "Name a file in the course's folder.")
    if _holds_class_records(name, path):
        problem = f'"{name}" is a learner\'s hand-in or a class report, and those are never published.'
        raise RefusedFileError(problem, "Give it to its readers in some other way.")
    return path


def _holds_class_records(name: str, path: Path) -> bool:
    if path.suffix.lower() in _SOURCES:  # which may quote one
        return False
    from page_python.report.recognise import holds_class_records

    with path.open("rb") as file:
        return holds_class_records(name, file)


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def is_private(path: PurePath) -> bool:
    return any(part.lower() == "private" for part in path.parent.parts)


def _entry(parent: Path, part: str, name: str, folder: Path) -> Path:
    # Probing with the case swapped shows whether this disk would hide a wrong case.
    if exists(parent / part) and not exists(parent / part.swapcase()):  # noqa: PTH110
        return parent / part
    # macOS stores an accent as a separate character, whatever was typed.
    entries = {composed(entry.name): entry for entry in parent.iterdir()} if parent.is_dir() else {}
    if composed(part) not in entries:
        fix = _namesake(folder, name) or suggest(part, entries, "Give its path from the course's folder.")
        raise RefusedFileError(f'There is no file "{name}".', fix)
    return entries[composed(part)]


def _namesake(folder: Path, name: str) -> str:
    """The fix when the course has a file of that name, but in another of its folders."""
    places = [folder, *sorted(folder.glob("[!._]*/"))]
    paths = (place / PurePath(name).name for place in places)
    found = next((path for path in paths if path.name[:1] != "." and isfile(path)), None)  # noqa: PTH113
    meant = found.relative_to(folder).as_posix() if found else name
    return "" if meant == name else f'Did you mean "{meant}"?'


def _outside(name: str, fix: str = "") -> RefusedFileError:
    problem = f'"{name}" is outside the course\'s folder.'
    return RefusedFileError(problem, fix or "Copy the file into the course.")


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
