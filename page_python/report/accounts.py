"""Reads whose submission a file is from the names in an LMS's "download all submissions" zip."""

import re
from typing import NamedTuple

# A folder, or the start of a file's name: "Ada Lovelace_12_assignsubmission_file".
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_")
# "lovelaceada_LATE_12_345_work.json" for a file, and "lovelaceada_12_text.html" for a text entry.
_CANVAS_FILE = r"_(?:[1-9]\d*_.|(?:text|link)\.html$)"
_CANVAS = re.compile(r"(?P<name>[^\WA-Z]+?)(?:_LATE)?_(?P<id>[1-9]\d*)" + _CANVAS_FILE)
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_FILE)
_LONGEST_NAME = 255


class Account(NamedTuple):
    name: str
    id: str
    """Canvas's number for the user, or Moodle's for the participant in one assignment."""


def account_of(path: str) -> Account | None:
    """The outermost part of the path decides, since the learner named whatever is inside it."""
    parts = [part[:_LONGEST_NAME] for part in path.split("/")]
    for part in parts:
        found = _MOODLE.match(part)
        if not found and (part is parts[-1] or part.lower().endswith(".zip")):
            found = _CANVAS_ANONYMOUS.match(part) or _CANVAS.match(part)
        if found:
            return Account(found["name"], found["id"] or "")
    return None
