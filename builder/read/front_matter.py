"""The settings at the top of a lesson."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from builder.faults import FileFaults
from builder.read.course import SERIES_SLUG, LessonFile, is_markdown, language_setting
from builder.read.files import RefusedFileError, locate, read_text
from builder.read.settings import SettingsReader
from builder.read.source import Line, number_lines

_OPENING = re.compile(r"\s*---+[ \t]*\n")
_CLOSING = re.compile(r"^(---+|\.\.\.)[ \t]*$", re.MULTILINE)
_DRAFT = re.compile(r"""^draft\s*:\s*["']?(true|yes|on)\b""", re.MULTILINE | re.IGNORECASE)


@dataclass
class LessonSettings:
    title: str = ""
    tagline: str = ""
    summary: str = ""
    tags: list[str] = field(default_factory=list)
    picture: str = ""
    language: str = language_setting("")
    draft: bool = False
    unlisted: bool = False

    def __post_init__(self) -> None:
        self.tags = [tag.strip() for tags in self.tags for tag in tags.split(",") if tag.strip()]


class LessonText(NamedTuple):
    settings: LessonSettings
    settings_lines: dict[str, int]
    body: list[Line]


def split_lesson(text: str, file: LessonFile, fault: FileFaults) -> LessonText | None:
    """None for a file of notes such as a README."""
    stand_in = LessonSettings(title=file.slug, unlisted=file.order is None)
    if not (opening := _OPENING.match(text)):
        if file.slug == SERIES_SLUG:
            return LessonText(stand_in, {}, number_lines(text, 1))
        return None if file.order is None else LessonText(LessonSettings(), {}, number_lines(text, 1))

    first_line = opening[0].count("\n") + 1
    if not (closing := _CLOSING.search(text, opening.end())):
        fault(first_line - 1, "The front matter is never closed.", 'Add a line "---" after the last setting.')
        return LessonText(stand_in, {}, [])

    faults_before = len(fault.found)
    reader = SettingsReader(text[opening.end() : closing.start()], file.name, first_line, fault.found)
    settings = reader.read(LessonSettings) or stand_in
    if len(fault.found) > faults_before:  # the title may be what is at fault
        settings.title = settings.title or file.slug
    if file.order is None and not (settings.unlisted or settings.draft or file.slug == SERIES_SLUG):
        fix = f'Rename it like "01-{file.name}", or add "unlisted: true" for a page outside the sequence.'
        fault(1, "This lesson's file name has no number.", fix)
    body = number_lines(text[closing.end() :], text.count("\n", 0, closing.end()) + 1)
    return LessonText(settings, reader.lines, body)


def locate_download(folder: Path, name: str) -> Path:
    """As `locate`, for a file that a reader is to get whole. A draft is refused, in whatever folder it is."""
    path = locate(folder, name)
    text = read_text(folder, name, []) or "" if is_markdown(name) else ""
    closing = (opening := _OPENING.match(text)) and _CLOSING.search(text, opening.end())
    if closing and _DRAFT.search(text, 0, closing.start()):
        raise RefusedFileError(
            f'"{name}" is a draft, so it is not published.', "Remove the link, or finish the draft."
        )
    return path
