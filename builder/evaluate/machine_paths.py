"""Tells an absolute path that only the author's machine has from one that works in a page too."""

import inspect
import os
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType


class MachinePathError(FileNotFoundError):
    """What the page would raise. `name` is the file's path from the course's folder, if it has one."""

    def __init__(self, file: str, name: str) -> None:
        super().__init__(f'a page has no such path as "{file}"')
        self.fix = (
            f'Write it as "{name}".' if name else "Keep it in the course, and give its path from there."
        )


def page_has_its_like(path: Path, made: Iterable[Path]) -> bool:
    """A page has its own libraries, devices and temporary folder. `made` is what the code put in /tmp."""
    places: list[str | Path] = [tempfile.gettempdir(), "/dev", *made, *filter(_holds_libraries, sys.path)]
    return path == Path("/tmp") or any(map(path.is_relative_to, places))


def _holds_libraries(folder: str) -> bool:
    return "site-packages" in folder or folder == str(Path(os.__file__).parent)


def is_chosen_by_course(path: Path, is_course_file: Callable[[str], object], hook_file: str) -> bool:
    """Whether the course's code is opening `path`, or passed it to the library that is.

    A library also opens files of its own accord, such as fonts, and has others for that in a page.
    """
    called, frame = None, inspect.currentframe()
    while frame and not is_course_file(frame.f_code.co_filename):
        called, frame = frame, frame.f_back
    if not (frame and called):
        return False
    return called.f_code.co_filename == hook_file or path in map(_as_path, _arguments_of(called))


def _arguments_of(frame: FrameType) -> Iterable[object]:
    """With what a decorator holds in *args and **kwargs."""
    named, args, kwargs, values = inspect.getargvalues(frame)
    for value in (values.get(name) for name in (*named, args, kwargs) if name):
        yield from value.values() if type(value) is dict else value if type(value) is tuple else [value]


def _as_path(value: object) -> Path | None:
    if isinstance(value, str | Path):
        return Path(os.path.normpath(os.path.expanduser(value)))  # noqa: PTH111 (Path's raises on "~nobody")
    return None


def spells_out(folder: Path, sources: Iterable[Path]) -> bool:
    """Whether the code names `folder` itself. A path that it makes from __file__ is right in a page too."""
    spellings = [folder.as_posix(), folder.as_posix().replace(Path.home().as_posix(), "~", 1)]
    texts = (source.read_text("utf-8", "replace") for source in sources if source.is_file())
    return any(each in text.replace("\\\\", "/").replace("\\", "/") for text in texts for each in spellings)
