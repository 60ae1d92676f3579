"""Tells a hand-in or a report by what it holds, whatever it is called, so that a build never publishes one."""

import re

from page_python.report.document import GENERATOR
from page_python.report.spreadsheets import MARKS_COLUMNS, MISTAKES_COLUMNS
from page_python.report.uploads import MOST_FILE_MB, Opened, Upload, open_uploads, suffix_of

_HEAD = 4096
_EXPORT = re.compile(rb'format(?:"|&quot;)(?:\s|&nbsp;)*:(?:\s|&nbsp;)*(?:"|&quot;)foghill-work')
# A spreadsheet may have saved it again, with quotes and its own separator.
_HEADER = re.compile(
    "|".join('"?[,;\t]"?'.join(columns[:4]) for columns in (MARKS_COLUMNS, MISTAKES_COLUMNS)).encode()
)
_MOODLE = "_assignsubmission_"
HEAD_OF_A_FILE = MOST_FILE_MB * 1_000_000
"""As much of a file, other than a zip, as need be read."""


def is_report(content: bytes) -> bool:
    head = content[:_HEAD].replace(b"\0", b"")
    return GENERATOR.encode() in head or bool(_HEADER.search(head.partition(b"\n")[0]))


def holds_class_records(file: Upload) -> bool:
    if suffix_of(file.path) != ".zip":
        return _is_record(file.path, file.read())
    return any(
        _is_record(each.path, each.content if isinstance(each, Opened) else b"")
        for each in open_uploads([file])
    )


def _is_record(path: str, content: bytes) -> bool:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        content = content.replace(b"\0", b"")
    return _MOODLE in path or is_report(content) or (b"foghill-work" in content and bool(_EXPORT.search(content)))
