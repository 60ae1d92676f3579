"""Runs a lesson's Python at build time, notes the files that it reads, and blames the author's line."""

import contextlib
import functools
import importlib
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from builder.evaluate.advice import explain
from builder.evaluate.machine_paths import MachinePathError, chooser_of, page_has_its_like
from builder.evaluate.scratch import WATCHED_EVENTS, BlankVideos, copy_course, paths_changed_by
from builder.faults import Fault, FileFaults
from builder.read.source import Code

if TYPE_CHECKING:
    from page_python.practice.program import Program

Clock = Callable[[int | None], None]
"""Told the line of each piece of Python as it starts, and None as it ends."""
Namespace = dict[str, Any]


@functools.cache  # it is asked of every frame, for every file that is opened
def _name_within(file: str, folder: Path) -> str:
    path = Path(file).relative_to(folder) if Path(file).is_relative_to(folder) else None
    # A virtual environment may be inside the course.
    return "" if not path or {"site-packages", "__pycache__"} & set(path.parts) else path.as_posix()


class Runner:
    """It changes its process for good, so each lesson has a process of its own."""

    def __init__(self, folder: Path, fault: FileFaults, clock: Clock) -> None:
        self.folder, self.fault, self._clock = folder, fault, clock
        self.filename = str(folder / fault.file)
        self.setup_failed = False
        self.reads: set[str] = set()
        self.opened: dict[str, int] = {}
        """Each file of the course that was read since `restart`, and the line that led to it."""
        self.written: set[str] = set()
        """Each file and folder that was made or replaced. What is read from it later is not the course's."""
        self._made_in_tmp: set[str] = set()
        self._programs: dict[Code, Program] = {}
        self._workplace, self._videos = folder, BlankVideos()
        self._line: int | None = None
        # As in the page: in the course's folder, and able to import from it.
        os.chdir(folder)
        sys.path.insert(0, str(folder))
        # Even `id()` is an event, so the commonest must cost little.
        sys.addaudithook(lambda event, details: self._audit(event, details) if event in WATCHED_EVENTS else 0)

    def start_worker(self, *, with_private: bool) -> None:
        """What runs from now on is the page's code. It gets a clean copy of the course, and no more."""
        self.restart()
        if (left := self._workplace) == self.folder or self.written:
            self._workplace = copy_course(self.folder, self._videos, with_private=with_private)
            self.written = set()
            sys.path[:] = [str(self._workplace) if each == str(left) else each for each in sys.path]
        os.chdir(self._workplace)

    def program(self, code: Code) -> "Program":
        """Each is compiled once, though a question's values are worked out for every variant."""
        if code not in self._programs:
            from page_python.practice.program import Program

            self._programs[code] = Program(code.text, self.filename, code.line)
        return self._programs[code]

    @contextlib.contextmanager
    def running(self, line: int, context: str = "", names: Iterable[str] = ()) -> Iterator[None]:
        """Runs the body under the time limit. An exception ends it as a fault, led by `context`.

        `names` are those that the body can use, for the fix of a misspelt one.
        """
        outer, self._line = self._line, line
        # Bytecode would litter the course, and hide an edit made within the same second.
        wrote_no_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        if outer is None:  # a piece inside another shares its time
            self._clock(line)
        try:
            yield
        except (Exception, SystemExit) as error:
            self._line = None
            self._blame(error, line, context, names)
        finally:
            if outer is None:
                self._clock(None)
            self._line, sys.dont_write_bytecode = outer, wrote_no_bytecode

    def restart(self) -> None:
        """What runs next imports the course's modules afresh, as a worker in the page does."""
        self.opened = {}
        own = {path.stem for path in self.folder.iterdir() if path.suffix in ("", ".py")}
        for top in own & sys.modules.keys():
            module = sys.modules[top]
            place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", [])), "")
            if self.name_in_course(place):
                for name in [name for name in sys.modules if name.partition(".")[0] == top]:
                    del sys.modules[name]
        importlib.invalidate_caches()

    def name_in_course(self, file: str) -> str:
        """The path of `file` from the course's folder; empty if it belongs to Python or a library."""
        if not file or file.startswith("<"):
            return ""
        whole = os.path.abspath(file)  # noqa: PTH100 (resolving would hide a symbolic link)
        return _name_within(whole, self._workplace) or _name_within(whole, self.folder)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._line is None:
            return
        if event == "open":
            line, self._line = self._line, None  # so that the copying is not taken for the lesson's own
            try:
                self._videos.fill_in(arguments[0])
            finally:
                self._line = line
        target = "." if arguments[0] is None else arguments[0]
        file = os.fsdecode(target) if isinstance(target, str | os.PathLike) else ""
        changed, is_page_code = paths_changed_by(event, arguments), self._workplace != self.folder
        if chooser := self._chooser_of_machine_path(file, is_changed=file in changed):
            if is_page_code:
                raise MachinePathError(file, self.name_in_course(file))
            if chooser == self.filename or not self.name_in_course(file):  # a module may start from __file__
                self.opened.setdefault(file, self._line)  # so the page's setup leaves this statement out
        if is_page_code and changed:
            for path in map(os.path.realpath, changed):  # even a library may not change the course itself
                if not Path(path).is_relative_to(self._workplace) and (name := self.name_in_course(path)):
                    raise MachinePathError(path, name)
            is_new = event in ("os.mkdir", "os.rename") or not Path(changed[-1]).exists()
            self.written |= {self.name_in_course(changed[-1]) if is_new else ""} - {""}
        if event not in ("open", "os.listdir", "os.scandir"):
            return
        name = self._name_of_opened(file)
        if not name or name == self.fault.file:
            return
        if event != "open":
            if "importlib" not in sys._getframe(2).f_code.co_filename:
                self.reads.add(f"{name}/")
        elif arguments[2] & os.O_TRUNC:
            self.written.add(name)
        elif name not in self.written:
            self.reads.add(name)
            if os.path.lexists(file):  # or else the error says so, at its own line
                self.opened.setdefault(name, self._line)

    def _chooser_of_machine_path(self, file: str, *, is_changed: bool) -> str:
        if not os.path.isabs(file):  # noqa: PTH117 (each import comes here, and a Path is slow to make)
            return ""
        path = os.path.normpath(file)
        if is_changed and Path(path).parent == Path("/tmp"):
            self._made_in_tmp.add(path)
        # One that is missing fails here too, and advice.py knows what was meant.
        if page_has_its_like(path, self._made_in_tmp) or not (is_changed or os.path.lexists(path)):
            return ""
        return chooser_of(path, self._is_course_code, __file__)

    def _is_course_code(self, filename: str) -> bool:
        is_cell = filename.startswith("<") and not filename.startswith("<frozen")
        return is_cell or bool(self.name_in_course(filename))

    def _name_of_opened(self, file: str) -> str:
        """A path that climbs out of the course counts too, since the page will not have that file."""
        climbs = ".." in file and not Path(file).is_absolute() and ".." in Path(file).parts
        outside = Path(os.path.relpath(file, self._workplace)).as_posix() if climbs else ""
        return self.name_in_course(file) or outside

    def _blame(self, error: BaseException, line: int, context: str, names: Iterable[str]) -> None:
        if self.setup_failed and isinstance(error, NameError):
            return  # the setup's own fault explains it
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        file = self.fault.file
        for filename, number in places:
            if Path(filename).is_absolute() and (name := self.name_in_course(filename)):
                file, line = name, number or 1
        problem, fix = explain(error, self.folder, names)
        self.fault.found.append(Fault(file, line, f"{context} {problem}".strip(), fix))
