"""Child processes that build lessons. One that overruns or dies is replaced, and its lesson gets a fault.

A child that has run a lesson's Python builds no other lesson, so each starts from a clean state.
"""

import contextlib
import faulthandler
import functools
import gc
import importlib
import mimetypes
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from builder.collect.lesson import Lesson
from builder.evaluate.lesson import DATA_PATH
from builder.faults import Fault
from builder.read.course import Course, CourseSettings, LessonFile
from builder.read.files import is_notebook
from builder.read.front_matter import LessonSettings
from builder.read.markdown import engine
from builder.stages import Watcher
from builder.write.highlight import highlight
from builder.write.site import FileContent

MAX_PROCESSES = 8
FILES_FOR_A_PROCESS = 20

# Forking hands a child the modules already imported. Only Linux does it safely.
_FORKS = sys.platform == "linux"
_PROCESSES = (
    multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")
)
_CORES = min(os.cpu_count() or 1, MAX_PROCESSES)
_SLOW_TO_IMPORT = (
    "builder.evaluate.first_frame",
    "builder.write.notebook.lesson",
    "page_python.practice.notebook",
    "page_python.report.recognise",
    "zstandard",
)
_FOR_NOTEBOOKS = ("nbformat", "builder.read.notebook.document")
_TEMPORARY = "foghill-lesson-"
_ABANDONED_AFTER_SECONDS = 2 * 86400  # twice the longest time limit

Build = Callable[[LessonFile, bytes, Mapping[str, int], Watcher], Lesson | None]
"""What a child does to a lesson: `Stages.build`, or the part of it that a class report needs."""


def _work(
    connection: Connection, course: Course, build: Build, temporary: str, progress: Any, is_spare: bool
) -> None:
    if is_spare:  # it has time to copy the shared memory that it would soon write to
        gc.get_referents(*gc.get_objects())
    gc.freeze()  # a collection would copy all the memory that it shares with the parent
    # Once it has freed so large a block, glibc stops handing each of NumPy's arrays back to the system.
    bytes(30_000_000)
    tempfile.tempdir = temporary
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, args=(temporary,), daemon=True).start()
    numbered = (file for file in course.lesson_files if file.order is not None)
    likely_numbers = {file.slug: number for number, file in enumerate(numbered, 1)}
    nowhere = os.open(os.devnull, os.O_WRONLY)
    faults_sent: list[Fault] | None = None
    timer_set = 0.0

    def watcher(lesson: Lesson, line: int | None) -> None:
        nonlocal faults_sent, timer_set
        progress[:] = time.monotonic(), line or 0
        if lesson.faults != faults_sent:
            connection.send((lesson.settings, faults_sent := list(lesson.faults)))
        # A loop inside one C call holds up every thread of Python's, but not this timer.
        if time.monotonic() > timer_set + 1:
            faulthandler.dump_traceback_later(_patience(course, 0) + 5, exit=True, file=nowhere)
            timer_set = time.monotonic()

    with contextlib.suppress(EOFError, ConnectionError):
        while faults_sent is None:
            file, earlier = connection.recv()
            connection.send(build(file, earlier, likely_numbers, watcher))
    _end_with_parent(temporary)  # or be killed by it, so that no exit handler of a lesson's is run


def _end_with_parent(*folders: str) -> None:
    """A parent that was killed has not deleted this process's `folders`."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    for folder in folders:
        with contextlib.suppress(OSError):
            os.chdir(folder)  # out of the copy of the course, which is inside it
            shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _delete_abandoned_folders() -> None:
    """Those of children that were killed along with their parent."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_TEMPORARY}*"):
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(folder)


def _patience(course: Course, line: float) -> float:
    limit = course.settings.time_limit
    return limit if line else max(limit, CourseSettings.time_limit)


@functools.cache
def _warm_up(*, notebooks: bool) -> None:
    """Each child that is forked later starts with these modules, with NumPy and with compiled patterns."""
    if _FORKS:
        for name in _SLOW_TO_IMPORT + (_FOR_NOTEBOOKS if notebooks else ()):
            importlib.import_module(name)
        highlight("")
        mimetypes.init()
        engine()


class _Child:
    def __init__(self, course: Course, build: Build, *, is_spare: bool = False) -> None:
        self.connection, theirs = _PROCESSES.Pipe()
        self.so_far: tuple[LessonSettings, list[Fault]] | None = None
        """All that is left of the lesson if it never finishes. None until its Python starts."""
        self._course = course
        # When its present piece of work began, and its line. A lesson can have thousands, too many to send.
        self._progress = _PROCESSES.RawArray("d", 2)
        # Made and deleted here, since the child is killed.
        self._temporary = tempfile.TemporaryDirectory(prefix=_TEMPORARY, ignore_cleanup_errors=True)
        arguments = (theirs, course, build, self._temporary.name, self._progress, is_spare)
        self._process = _PROCESSES.Process(target=_work, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def give(self, file: LessonFile, earlier: bytes) -> None:
        self._progress[:] = time.monotonic(), 0
        Path(self._temporary.name).mkdir(0o700, exist_ok=True)  # it may have been idle for days
        with contextlib.suppress(OSError):  # a dead child shows when its answer is read
            self.connection.send((file, earlier))

    def has_overrun(self) -> bool:
        began, line = self._progress[:]
        return bool(time.monotonic() > began + _patience(self._course, line))

    def unfinished(self, file: LessonFile, *, overran: bool) -> Lesson:
        line = int(self._progress[1])
        if line and overran:
            problem = f"This Python ran for more than {self._course.settings.time_limit:g} s."
            fix = 'Look for a loop that never ends, or raise "time_limit" in course.yml.'
        elif line:
            problem, fix = "This Python ended the process that ran it.", "Look for an exit, or a huge array."
        else:
            problem, fix = "This lesson could not be rendered.", "Halve it to find the part at fault."
        lesson = Lesson(file, *self.so_far or (LessonSettings(file.slug), []))
        lesson.fault(line or 1, problem, fix)
        return lesson

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()
        self._temporary.cleanup()


class Pool:
    def __init__(self, course: Course, build: Build, *, serving: bool = False) -> None:
        """With `serving`, there will be more to build later."""
        # In the page, open() reads UTF-8. On Windows it would otherwise read the local encoding.
        os.environ["PYTHONUTF8"] = "1"
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        _delete_abandoned_folders()
        if (course.folder / "figures").is_dir():
            _warm_up(notebooks=False)
        self._course, self._build, self._serving = course, build, serving
        self._idle: list[_Child] = []
        self._busy: dict[_Child, LessonFile] = {}

    def build(self, files: Mapping[LessonFile, bytes]) -> dict[LessonFile, Lesson | None]:
        """`files` has each lesson's earlier tree, pickled, where its results may be reused."""
        waiting = sorted(
            files, key=lambda file: _likely_work(file, self._course.folder)
        )  # the last are quick
        lessons: dict[LessonFile, Lesson | None] = {}
        while waiting or self._busy:
            while waiting and len(self._busy) < _CORES:
                child = self._idle.pop() if self._idle else _Child(self._course, self._build)
                self._busy[child] = file = waiting.pop()
                child.give(file, files[file])
            ready = wait([child.connection for child in self._busy], timeout=0.1)
            for child, file in list(self._busy.items()):
                if child.connection in ready or child.has_overrun():
                    lessons |= self._hear(child, file)
                if child.so_far and (waiting or self._serving):
                    _warm_up(notebooks=is_notebook(file.name))
        if self._serving and not self._idle:  # so that the next save does not wait for one to start
            self._idle.append(_Child(self._course, self._build, is_spare=True))
        return lessons

    def _hear(self, child: _Child, file: LessonFile) -> dict[LessonFile, Lesson | None]:
        """Its lesson, unless it is still at work on that."""
        try:
            is_alive = child.connection.poll()
            message = child.connection.recv() if is_alive else child.unfinished(file, overran=True)
        except (EOFError, OSError):
            is_alive, message = False, child.unfinished(file, overran=False)
        if isinstance(message, tuple):
            child.so_far = message
            return {}
        del self._busy[child]
        if is_alive and not child.so_far:
            self._idle.append(child)
        else:
            child.stop()
        return {file: message}

    def close(self) -> None:
        for child in (*self._idle, *self._busy):
            child.stop()
        self._idle, self._busy = [], {}


def made_side_by_side(files: dict[str, FileContent]) -> dict[str, FileContent]:
    """With the bytes of each file that has a maker. One that a helper failed to make keeps its maker."""
    makers = [(name, content) for name, content in reversed(files.items()) if callable(content)]
    taken = _PROCESSES.RawArray("b", len(makers))  # with no lock, a file is at worst made twice

    def share() -> Iterator[tuple[str, bytes]]:
        for index, (name, make) in enumerate(makers):
            if not taken[index]:
                taken[index] = True
                yield name, make()

    def assist(connection: Connection) -> None:
        threading.Thread(target=_end_with_parent, daemon=True).start()
        with contextlib.suppress(BaseException):
            connection.send(dict(share()))

    helpers = []
    for _ in range(min(_CORES, len(makers) // FILES_FOR_A_PROCESS) - 1 if _FORKS else 0):
        ours, theirs = _PROCESSES.Pipe()
        with theirs:
            _PROCESSES.Process(target=assist, args=(theirs,), daemon=True).start()
        helpers.append(ours)
    files = files | dict(share())
    for helper in helpers:
        with helper, contextlib.suppress(EOFError, OSError):
            files |= helper.recv()
    return files


def _likely_work(file: LessonFile, folder: Path) -> int:
    """The bytes of a lesson, and of the data files that it names."""
    lesson = folder / file.name
    with contextlib.suppress(OSError):
        is_worth_reading = (folder / "data").is_dir() and lesson.is_file() and not is_notebook(file.name)
        text = lesson.read_text("utf-8", "replace") if is_worth_reading else ""
        paths = {lesson, *(folder / name for name in DATA_PATH.findall(text))}
        return sum(path.stat().st_size for path in paths if path.is_file())
    return 0
