"""Child processes that build lessons. One that overruns or dies is replaced, and its lesson gets a fault.

A child that has run a lesson's Python builds no other lesson, so each starts from a clean state.
"""

import contextlib
import faulthandler
import functools
import importlib
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from multiprocessing.connection import Connection, wait
from typing import Protocol

from builder.collect.lesson import Lesson
from builder.faults import Fault
from builder.read.course import Course, CourseSettings, LessonFile
from builder.read.files import is_notebook
from builder.read.front_matter import LessonSettings
from builder.stages import Watcher
from builder.write.highlight import highlight

MAX_PROCESSES = 8

# Forking hands a child the modules already imported. Only Linux does it safely.
_FORKS = sys.platform == "linux"
_PROCESSES = (
    multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")
)
_SLOW_TO_IMPORT = (
    "builder.evaluate.first_frame",
    "builder.evaluate.exercise_proof",
    "builder.write.notebook.lesson",
)
_FOR_NOTEBOOKS = ("nbformat", "builder.read.notebook.document")


class Stages(Protocol):
    """What a child does to a lesson: a build's stages, or the few that a class report needs."""

    course: Course
    drafts: bool

    def build(
        self, file: LessonFile, earlier: Lesson | None, numbers: Mapping[str, int], watcher: Watcher
    ) -> Lesson | None: ...


def _work(connection: Connection, stages: Stages, temporary_folder: str) -> None:
    tempfile.tempdir = temporary_folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    numbered = (file for file in stages.course.lesson_files if file.order is not None)
    likely_numbers = {file.slug: number for number, file in enumerate(numbered, 1)}
    nowhere = os.open(os.devnull, os.O_WRONLY)

    def watcher(lesson: Lesson, line: int | None) -> None:
        connection.send((lesson.settings, lesson.faults, line))
        # A loop inside one C call holds up every thread of Python's, but not this timer.
        faulthandler.dump_traceback_later(_patience(stages, line) + 5, exit=True, file=nowhere)

    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            file, earlier = connection.recv()
            connection.send(stages.build(file, earlier, likely_numbers, watcher))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _patience(stages: Stages, line: int | None) -> float:
    limit = stages.course.settings.time_limit
    return limit if line else max(limit, CourseSettings.time_limit)


@functools.cache
def _warm_up(*, notebooks: bool) -> None:
    """Each child that is forked later starts with these modules, with NumPy and with a compiled lexer."""
    for name in _SLOW_TO_IMPORT + (_FOR_NOTEBOOKS if notebooks else ()):
        importlib.import_module(name)
    highlight("")


class _Child:
    def __init__(self, stages: Stages) -> None:
        self.connection, theirs = _PROCESSES.Pipe()
        # Made and deleted here, since the child is killed.
        self._temporary = tempfile.TemporaryDirectory(prefix="foghill-", ignore_cleanup_errors=True)
        arguments = (theirs, stages, self._temporary.name)
        self.process = _PROCESSES.Process(target=_work, args=arguments, daemon=True)
        self.process.start()
        theirs.close()
        self._stages = stages
        self.ran_python = False

    def begin(self, file: LessonFile, earlier: Lesson | None) -> None:
        self.file = file
        self.note(LessonSettings(file.slug), [], None)
        with contextlib.suppress(OSError):  # a dead child shows when its answer is read
            self.connection.send((file, earlier))

    def note(self, settings: LessonSettings, faults: list[Fault], line: int | None) -> None:
        """Records how far the child has come, which is all that is left if it never finishes."""
        self._so_far, self._line = Lesson(self.file, settings, faults), line
        self.deadline = time.monotonic() + _patience(self._stages, line)

    def abandon(self, *, overran: bool) -> Lesson:
        self.stop()
        if overran and self._line:
            problem = f"This Python ran for more than {self._stages.course.settings.time_limit:g} s."
            fix = 'Look for a loop that never ends, or raise "time_limit" in course.yml.'
        elif self._line:
            problem, fix = "This Python ended the process that ran it.", "Look for an exit, or a huge array."
        else:
            problem, fix = "This lesson could not be rendered.", "Halve it to find the part at fault."
        self._so_far.fault(self._line or 1, problem, fix)
        return self._so_far

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()
        self._temporary.cleanup()


class Pool:
    def __init__(self, stages: Stages) -> None:
        # In the page, open() reads UTF-8. On Windows it would otherwise read the local encoding.
        os.environ["PYTHONUTF8"] = "1"
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        self._stages = stages
        self._size = min(os.cpu_count() or 1, MAX_PROCESSES)
        self._idle: list[_Child] = []
        self._busy: list[_Child] = []

    def build(self, files: Mapping[LessonFile, Lesson | None]) -> dict[LessonFile, Lesson | None]:
        """`files` has each lesson's earlier build, where that may be reused."""
        waiting = list(files.items())[::-1]
        lessons: dict[LessonFile, Lesson | None] = {}
        while waiting or self._busy:
            while waiting and len(self._busy) < self._size:
                self._busy.append(self._idle.pop() if self._idle else _Child(self._stages))
                self._busy[-1].begin(*waiting.pop())
            patience = min(child.deadline for child in self._busy) - time.monotonic()
            ready = wait([child.connection for child in self._busy], max(0, patience))
            for child in list(self._busy):
                if child.connection in ready:
                    self._hear(child, lessons, more_to_come=bool(waiting) or self._stages.drafts)
                elif time.monotonic() >= child.deadline:
                    lessons[child.file] = child.abandon(overran=True)
                    self._busy.remove(child)
        return lessons

    def _hear(self, child: _Child, lessons: dict[LessonFile, Lesson | None], *, more_to_come: bool) -> None:
        try:
            message = child.connection.recv()
        except (EOFError, OSError):
            lessons[child.file] = child.abandon(overran=False)
            self._busy.remove(child)
            return
        if isinstance(message, tuple):
            child.note(*message)
            child.ran_python = True
            if _FORKS and more_to_come:
                _warm_up(notebooks=is_notebook(child.file.name))
            return
        lessons[child.file] = message
        self._busy.remove(child)
        if child.ran_python:
            child.stop()
        else:
            self._idle.append(child)

    def close(self) -> None:
        for child in self._idle + self._busy:
            child.stop()
        self._idle, self._busy = [], []
