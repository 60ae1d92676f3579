"""Child processes that build lessons. One that overruns or dies is replaced, and its lesson gets a fault.

A child that has run a lesson's Python builds no other lesson, so each starts from a clean state.
"""

import contextlib
import faulthandler
import functools
import gc
import importlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Protocol

from builder.collect.lesson import Lesson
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
    "builder.evaluate.driven_figure",
    "builder.write.notebook.lesson",
    "page_python.practice.notebook",
    "zstandard",
)
_FOR_NOTEBOOKS = ("nbformat", "builder.read.notebook.document")
# A child keeps these in shared memory, since a lesson can have thousands of pieces of Python.
_DEADLINE, _LINE = 0, 1


class LessonBuilder(Protocol):
    """What a child does to a lesson: a build's stages, or the few that a class report needs."""

    course: Course
    drafts: bool

    def build(
        self, file: LessonFile, earlier: Lesson | None, numbers: Mapping[str, int], watcher: Watcher
    ) -> Lesson | None: ...


def _work(connection: Connection, builder: LessonBuilder, temporary_folder: str, progress: Any) -> None:
    gc.freeze()  # a collection would copy all the memory that it shares with the parent
    # Once it has freed so large a block, glibc stops handing each of NumPy's arrays back to the system.
    bytes(30_000_000)
    tempfile.tempdir = temporary_folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    numbered = (file for file in builder.course.lesson_files if file.order is not None)
    likely_numbers = {file.slug: number for number, file in enumerate(numbered, 1)}
    nowhere = os.open(os.devnull, os.O_WRONLY)
    faults_sent: list[Fault] | None = None
    timer_set = 0.0

    def watcher(lesson: Lesson, line: int | None) -> None:
        nonlocal faults_sent, timer_set
        _note(progress, builder.course, line)
        if lesson.faults != faults_sent:
            connection.send((lesson.settings, faults_sent := list(lesson.faults)))
        # A loop inside one C call holds up every thread of Python's, but not this timer.
        if time.monotonic() > timer_set + 1:
            faulthandler.dump_traceback_later(_patience(builder.course, None) + 5, exit=True, file=nowhere)
            timer_set = time.monotonic()

    with contextlib.suppress(EOFError, ConnectionError):
        while faults_sent is None:
            file, earlier = connection.recv()
            _note(progress, builder.course, None)
            connection.send(builder.build(file, earlier, likely_numbers, watcher))
    _end_with_parent()  # or be killed by it, so that no exit handler of a lesson's is run


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _note(progress: Any, course: Course, line: int | None) -> None:
    progress[:] = time.monotonic() + _patience(course, line), line or 0


def _patience(course: Course, line: int | None) -> float:
    limit = course.settings.time_limit
    return limit if line else max(limit, CourseSettings.time_limit)


@functools.cache
def _warm_up(*, notebooks: bool) -> None:
    """Each child that is forked later starts with these modules, with NumPy and with compiled patterns."""
    if _FORKS:
        for name in _SLOW_TO_IMPORT + (_FOR_NOTEBOOKS if notebooks else ()):
            importlib.import_module(name)
        highlight("")
        engine()


class _Child:
    def __init__(self, builder: LessonBuilder) -> None:
        self.connection, theirs = _PROCESSES.Pipe()
        self.progress = _PROCESSES.RawArray("d", 2)
        self.files: list[LessonFile] = []
        """The lesson that it is building, and any that it has next."""
        self.so_far: tuple[LessonSettings, list[Fault]] | None = None
        """All that is left of the lesson if it never finishes. None until its Python starts."""
        self._course = builder.course
        # Made and deleted here, since the child is killed.
        self._temporary = tempfile.TemporaryDirectory(prefix="foghill-", ignore_cleanup_errors=True)
        arguments = (theirs, builder, self._temporary.name, self.progress)
        self._process = _PROCESSES.Process(target=_work, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def give(self, file: LessonFile, earlier: Lesson | None) -> None:
        if not self.files:
            _note(self.progress, self._course, None)
        self.files.append(file)
        with contextlib.suppress(OSError):  # a dead child shows when its answer is read
            self.connection.send((file, earlier))

    def unfinished(self, *, overran: bool) -> Lesson:
        line, file = int(self.progress[_LINE]), self.files[0]
        if overran and line:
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
    def __init__(self, builder: LessonBuilder) -> None:
        # In the page, open() reads UTF-8. On Windows it would otherwise read the local encoding.
        os.environ["PYTHONUTF8"] = "1"
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        if (builder.course.folder / "figures").is_dir():
            _warm_up(notebooks=False)
        self._builder = builder
        self._children: list[_Child] = []

    def build(self, files: Mapping[LessonFile, Lesson | None]) -> dict[LessonFile, Lesson | None]:
        """`files` has each lesson's earlier build, where that may be reused."""
        folder = self._builder.course.folder
        waiting = sorted(files, key=lambda file: _size(folder / file.name))  # so that the last are quick
        lessons: dict[LessonFile, Lesson | None] = {}
        while len(lessons) < len(files):
            while waiting and (child := self._child_for(files[waiting[-1]])):
                child.give(waiting[-1], files[waiting.pop()])
            busy = [child for child in self._children if child.files]
            patience = min(child.progress[_DEADLINE] for child in busy) - time.monotonic()
            # Python that starts meanwhile has an earlier deadline, though no sooner than this.
            patience = min(patience, self._builder.course.settings.time_limit)
            ready = wait([child.connection for child in busy], max(0, patience))
            for child in busy:
                if child.connection in ready:
                    self._hear(child, lessons, waiting)
                elif time.monotonic() >= child.progress[_DEADLINE]:
                    lessons[child.files[0]] = child.unfinished(overran=True)
                    self._retire(child, waiting)
        return lessons

    def _child_for(self, earlier: Lesson | None) -> _Child | None:
        """One that is idle, or new, or that can go on to it from a page of prose without asking."""
        if child := next((child for child in self._children if not child.files), None):
            return child
        if len(self._children) < _CORES:
            self._children.append(_Child(self._builder))
            return self._children[-1]
        able = (child for child in self._children if len(child.files) == 1 and not child.so_far)
        return None if earlier else next(able, None)  # which is too large to wait in a pipe

    def _hear(
        self, child: _Child, lessons: dict[LessonFile, Lesson | None], waiting: list[LessonFile]
    ) -> None:
        try:
            message = child.connection.recv()
        except (EOFError, OSError):
            lessons[child.files[0]] = child.unfinished(overran=False)
            return self._retire(child, waiting)
        if isinstance(message, tuple):
            child.so_far = message
            waiting += child.files[1:]
            del child.files[1:]
            if waiting or self._builder.drafts:
                _warm_up(notebooks=is_notebook(child.files[0].name))
        else:
            lessons[child.files.pop(0)] = message
            if child.so_far:
                self._retire(child, waiting)

    def _retire(self, child: _Child, waiting: list[LessonFile]) -> None:
        child.stop()
        self._children.remove(child)
        waiting += child.files[1:]

    def close(self) -> None:
        while self._children:
            self._children.pop().stop()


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


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0
