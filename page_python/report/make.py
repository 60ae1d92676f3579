"""The story of a report: open the files, find the learners, count, write."""

import gc
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from page_python.report.accounts import account_of
from page_python.report.document import report_html
from page_python.report.findings import Findings, outline_from_work
from page_python.report.hand_in import HandIn, read_hand_in
from page_python.report.learners import find_learners
from page_python.report.outline import Outline
from page_python.report.recognise import is_report
from page_python.report.spreadsheets import marks_csv, mistakes_csv
from page_python.report.uploads import LeftOut, Opened, Upload, open_uploads
from page_python.report.words import Words

PAGE, MARKS, MISTAKES = FILE_NAMES = ("report.html", "marks.csv", "mistakes.csv")


class Report(NamedTuple):
    learners: int
    files: dict[str, bytes]
    """Empty if there are no learners."""
    left_out: list[str]
    """Each file that does not count, and why."""


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A large class makes a million objects that are all kept, and searching them is slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_no_garbage_collection()
def read_uploads(uploads: Iterable[Upload]) -> list[HandIn | LeftOut]:
    files = (each for each in open_uploads(uploads) if not _is_earlier_report(each))
    return [each if isinstance(each, LeftOut) else read_hand_in(each) for each in files]


def _is_earlier_report(file: Opened | LeftOut) -> bool:
    """A teacher may keep it beside the hand-ins."""
    return (
        file.path.rpartition("/")[2] in FILE_NAMES
        and not account_of(file.path)
        and (isinstance(file, LeftOut) or is_report(file.content))
    )


@_no_garbage_collection()
def make_report(
    files: list[HandIn | LeftOut], outline: Outline | None, words: Mapping[str, str], styles: str
) -> Report:
    """With no outline, the course is the one that most hand-ins name."""
    say = Words(words)
    hand_ins = [each for each in files if isinstance(each, HandIn)]
    courses = Counter(each.course for each in hand_ins)
    course = outline["id"] if outline else max(courses, key=courses.__getitem__, default="")
    learners, replaced = find_learners([each for each in hand_ins if each.course == course])
    left_out = [
        *(each for each in files if isinstance(each, LeftOut)),
        *(LeftOut(each.path, "other_course", each.course) for each in hand_ins if each.course != course),
        *replaced,
    ]
    reasons = [_reason(each, say) for each in left_out]
    if not learners:
        return Report(0, {}, reasons)

    findings = Findings(outline or outline_from_work(course, learners), learners, say)
    sheets = {MARKS: _encoded(marks_csv(findings)), MISTAKES: _encoded(mistakes_csv(findings))}
    page = report_html(findings, left_out, say, styles, " ".join(map(checksum, sheets.values())))
    return Report(len(learners), {PAGE: _encoded(page), **sheets}, reasons)


def _reason(file: LeftOut, say: Words) -> str:
    """It may go to a terminal, and a learner chose the file's name."""
    line = f"{file.path}: {say(f'report_left_{file.reason}', detail=file.detail)}"
    return "".join(character if character.isprintable() else " " for character in line)


def checksum(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # JSON can carry half of a character
