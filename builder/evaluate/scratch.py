"""A copy of the course for the page's code to run in, so that it never reaches the author's folder."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from builder.read.course import is_lesson_source, is_markdown, lesson_file

# For each audit event that changes a file or a folder, which of its arguments are the paths that change.
_CHANGES = {
    **dict.fromkeys(("os.mkdir", "os.remove", "os.rmdir", "os.truncate", "shutil.rmtree"), (0,)),
    **dict.fromkeys(("os.chmod", "os.utime", "sqlite3.connect"), (0,)),
    **dict.fromkeys(("os.link", "os.symlink"), (1,)),
    "os.rename": (0, 1),
}
WATCHED_EVENTS = frozenset({"open", "os.listdir", "os.scandir", *_CHANGES})
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
# A virtual environment, a conda one, and a built site.
_SIGNS_OF_NO_SOURCE = ("pyvenv.cfg", "conda-meta", ".foghill-files.json")
_VIDEOS = (".avi", ".m4v", ".mkv", ".mov", ".mp4", ".ogv", ".webm", ".wmv")


class BlankVideos:
    """A lecture would be copied for every lesson. It is blank in the copy, until Python opens it."""

    def __init__(self) -> None:
        # By identity and not by path, since code may rename a folder or go through a link.
        self._originals: dict[tuple[int, int, int], str] = {}

    def add(self, original: os.DirEntry[str], target: Path) -> None:
        target.touch()
        os.truncate(target, original.stat().st_size)
        self._originals[_identity(target)] = original.path

    def fill_in(self, file: object) -> None:
        if self._originals and isinstance(file, str | bytes | os.PathLike):
            try:
                identity = _identity(path := Path(os.fsdecode(file)))
            except (OSError, ValueError):  # the code's own `open` says what is wrong
                return
            if identity in self._originals:
                shutil.copyfile(self._originals[identity], path)
                del self._originals[identity]


def _identity(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def copy_course(folder: Path, videos: BlankVideos, *, with_private: bool) -> Path:
    """The pool deletes it, with all else in this process's temporary folder."""
    # It is nested, so that even a write to "../out.csv" is cleared away.
    copy = Path(tempfile.mkdtemp()).resolve() / "up" / "up" / "course"

    def copy_folder(source: Path, target: Path) -> None:
        target.mkdir(parents=True)
        is_top = source == folder
        is_data = source.is_relative_to(folder / "data")  # a library may open these without Python's help
        for entry in os.scandir(source):
            # What cannot be copied is missing, which is a fault only for the code that wants it.
            with contextlib.suppress(OSError):
                if entry.is_file() and not (is_top and _is_lesson(entry.name)):
                    stays_blank = entry.name.lower().endswith(_VIDEOS) and not is_data
                    (videos.add if stays_blank else shutil.copyfile)(entry, target / entry.name)
                elif not entry.is_dir() or _is_no_source(path := Path(entry)) or copy.is_relative_to(path):
                    continue
                elif path.is_symlink():
                    if (real := path.resolve()).is_relative_to(folder):
                        (target / path.name).symlink_to(copy / real.relative_to(folder), True)
                elif with_private or path.name.lower() != "private":
                    copy_folder(path, target / path.name)

    copy_folder(folder, copy)
    return copy


def _is_lesson(name: str) -> bool:
    return is_markdown(name) or (is_lesson_source(name) and lesson_file(name).order is not None)


def _is_no_source(folder: Path) -> bool:
    is_tool = folder.name.startswith(".") or folder.name in ("node_modules", "__pycache__")
    return is_tool or any((folder / sign).exists() for sign in _SIGNS_OF_NO_SOURCE)


def paths_changed_by(event: str, arguments: tuple[Any, ...]) -> list[str]:
    """The files and folders that an audit event is about to make, change or delete."""
    positions = (0,) if event == "open" and arguments[2] & _WRITING else _CHANGES.get(event, ())
    paths = (arguments[position] for position in positions)
    return [os.fsdecode(path) for path in paths if isinstance(path, str | bytes | os.PathLike)]
