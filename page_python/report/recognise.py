"""Tells a hand-in or a report by what it holds, whatever it is called, so that none is ever published."""

import codecs
import re
import zipfile
from contextlib import suppress
from typing import IO

from page_python.report.accounts import account_of
from page_python.report.uploads import MOST_DEPTH, MOST_FILE_MB, TEXT_SUFFIXES, UNREADABLE, suffix_of

GENERATOR = '<meta name="generator" content="Foghill class report'
MARKS_COLUMNS = ("name", "mark", "questions_done", "right_first_time")
MISTAKES_COLUMNS = ("question", "mistake", "learners", "mended", "lesson", "wording")

_HEAD = 4096
# How Copy my work begins, in English.
_SUMMARY = b"My work: "
_EXPORT = re.compile(rb'format(?:"|&quot;)(?:\s|&nbsp;)*:(?:\s|&nbsp;)*(?:"|&quot;)foghill-work')
# A spreadsheet may have saved it again, with quotes and its own separator.
_HEADER = re.compile(
    "|".join('"?[,;\t]"?'.join(columns[:4]) for columns in (MARKS_COLUMNS, MISTAKES_COLUMNS)).encode()
)
_MOODLE = "_assignsubmission_"


def is_report(content: bytes) -> bool:
    head = content[:_HEAD].replace(b"\0", b"")
    return GENERATOR.encode() in head or bool(_HEADER.search(head.partition(b"\n")[0]))


def holds_class_records(path: str, file: IO[bytes], depth: int = 0) -> bool:
    if _MOODLE in path:  # whatever a learner handed in there
        return True
    if suffix_of(path) == ".zip":
        return depth < MOST_DEPTH and _zip_holds_class_records(file, depth + 1)
    content = file.read(MOST_FILE_MB * 1_000_000 if suffix_of(path) in TEXT_SUFFIXES else _HEAD)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content[2:].replace(b"\0", b"")
    if content.removeprefix(codecs.BOM_UTF8).startswith(_SUMMARY) or (
        _SUMMARY in content and account_of(path)
    ):
        return True
    return is_report(content) or bool(_EXPORT.search(content))


def _zip_holds_class_records(file: IO[bytes], depth: int) -> bool:
    with suppress(*UNREADABLE), zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            with suppress(*UNREADABLE), archive.open(member) as inner:
                if holds_class_records(member.filename, inner, depth):
                    return True
    return False
