"""Reads one exported file, of format 1 or 2. docs/progress.md describes them."""

import json
import re
import unicodedata
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import Any

from page_python.report.accounts import Account, account_of
from page_python.report.uploads import LeftOut, Opened, suffix_of

Entry = dict[str, Any]

FORMAT = "foghill-work"
_NAME_LENGTH = 100
_PASTED_LENGTH = 50_000
_YEAR_3000 = 32_503_680_000_000
_EXPORT_START = re.compile(r'\{\s*"format"\s*:\s*"foghill-work"')

# Only what the report uses. It has no need to refuse a field that it does not know.
_ENTRY_TYPES = {
    **dict.fromkeys(("firstRight", "solved", "revealed", "read"), bool),
    **dict.fromkeys(("result", "response", "code", "fingerprint", "title"), str),
    **dict.fromkeys(("variant", "practice", "hints", "codeHash", "at"), int),
    **dict.fromkeys(("answer", "checks"), list),
}


@dataclass(eq=False)
class HandIn:
    path: str
    course: str
    version: int
    learner_id: str
    name: str
    """As the learner typed it."""
    account: Account | None
    time: int
    work: dict[str, Entry]


class _DamagedError(Exception):
    """Its argument is the place."""


def read_hand_in(file: Opened) -> HandIn | LeftOut:
    is_page = suffix_of(file.path) in (".html", ".htm")
    try:
        text = file.content.decode(json.detect_encoding(file.content))
    except UnicodeError:
        return LeftOut(file.path, "not_utf8" if FORMAT.encode() in file.content else "not_work")
    try:
        data = _pasted_export(text := _text_of_page(text)) if is_page else json.loads(text)
    except (ValueError, RecursionError) as error:
        if FORMAT in text or suffix_of(file.path) == ".json":
            return LeftOut(file.path, "cut_off", str(getattr(error, "lineno", 1)))
        data = None
    if data is None and account_of(file.path) and text.strip():
        return LeftOut(file.path, "pasted", text=text.strip()[:_PASTED_LENGTH])
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        return LeftOut(file.path, "not_work")
    if data.get("version") not in (1, 2):
        return LeftOut(file.path, "other_version")
    try:
        return _checked(file.path, data)
    except _DamagedError as damage:
        return LeftOut(file.path, "damaged", damage.args[0][:_NAME_LENGTH])


def _checked(path: str, data: dict[str, Any]) -> HandIn:
    course, work = _field(data, "course", str), _field(data, "work", dict)
    learner = _field(data, "learner", dict, {})
    for key, entry in work.items():
        if "/" not in key or not _is_entry(entry):
            raise _DamagedError(key)
    time = _field(data, "exported", int, 0) or max((each.get("at", 0) for each in work.values()), default=0)
    return HandIn(
        path,
        course[:_NAME_LENGTH],
        data["version"],
        _field(learner, "id", str, ""),
        one_line(_field(learner, "name", str, "")[:_NAME_LENGTH]),
        account_of(path),
        time if 0 < time < _YEAR_3000 else 0,
        work,
    )


def one_line(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.replace("\0", " ").split()))


def _field(record: dict[str, Any], name: str, kind: type, default: object = None) -> Any:
    if type(value := record.get(name, default)) is not kind:
        raise _DamagedError(name)
    return value


def _is_entry(entry: Any) -> bool:
    # Plain loops, since a large class brings a hundred thousand entries.
    if type(entry) is not dict:
        return False
    for name, value in entry.items():
        if type(value) is not _ENTRY_TYPES.get(name) and name in _ENTRY_TYPES:
            return False
    for check in entry.get("checks", ()):
        if type(check) is not dict or type(check.get("right")) is not bool:
            return False
        if "mistakes" in check and not _is_texts(check["mistakes"]):
            return False
    return "answer" not in entry or _is_texts(entry["answer"])


def _is_texts(value: object) -> bool:
    return type(value) is list and {str}.issuperset(map(type, value))


def _pasted_export(text: str) -> object:
    """In a frame, Export shows the file's text, which a learner can paste into an LMS's text box."""
    starts = [found.start() for found in _EXPORT_START.finditer(text)]
    return json.JSONDecoder(strict=False).raw_decode(text, starts[-1])[0] if starts else None


def _text_of_page(markup: str) -> str:
    reader = _TextReader()
    reader.feed(markup[max(0, markup.find("<body")) :])
    reader.close()
    # An editor keeps a run of spaces by making them non-breaking.
    return "".join(reader.pieces).replace("\xa0", " ")


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("br", "p", "div", "pre", "li"):
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)
