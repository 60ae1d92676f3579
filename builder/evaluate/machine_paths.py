"""Tells an absolute path that only the author's machine has from one that works in a page too.

The page's code runs in a temporary copy of the course, so a path that it makes from __file__ is a temporary
one. Any path that leads to the course itself is the author's, however it was made.
"""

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


def page_has_its_like(path: str, made: Iterable[str]) -> bool:
    """A page has its own libraries, devices and temporary folder. `made` is what the code put in /tmp."""
    libraries = (folder for folder in sys.path if "site-packages" in folder)
    places = (tempfile.gettempdir(), "/dev", os.__file__.rpartition(os.sep)[0], *made, *libraries)
    return path == "/tmp" or (path + os.sep).startswith(tuple(place + os.sep for place in places))


def chooser_of(path: str, is_course_file: Callable[[str], object], hook_file: str) -> str:
    """The course's file whose code is opening `path`, or passed it to the library that is.

    Empty if a library opens it of its own accord, as it does a font. It has others for that in a page.
    """
    called, frame = None, inspect.currentframe()
    while frame and not is_course_file(frame.f_code.co_filename):
        called, frame = frame, frame.f_back
    if frame and called and (called.f_code.co_filename == hook_file or path in _paths_given_to(called)):
        return frame.f_code.co_filename
    return ""


def _paths_given_to(frame: FrameType) -> Iterable[str]:
    """With those that a decorator holds in *args and **kwargs."""
    named, args, kwargs, values = inspect.getargvalues(frame)
    for value in (values.get(name) for name in (*named, args, kwargs) if name):
        for each in value.values() if type(value) is dict else value if type(value) is tuple else [value]:
            if isinstance(each, str | Path):
                yield os.path.normpath(os.path.expanduser(each))  # noqa: PTH111 (Path's raises on "~nobody")
