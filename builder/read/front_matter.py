"""The settings at the top of a lesson."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from builder.faults import FileFaults
from builder.read.course import SERIES_SLUG, LessonFile, is_markdown, language_setting
from builder.read.files import RefusedFileError, is_notebook, locate, read_text
from builder.read.ipynb import NotebookCell, cells_in, read_cells, without_outputs
from builder.read.settings import SettingsReader
from builder.read.source import Line, number_lines

_OPENING = re.compile(r"\s*---+[ \t]*\n")
_CLOSING = re.compile(r"^(---+|\.\.\.)[ \t]*$", re.MULTILINE)
_DRAFT = re.compile(r"""^draft\s*:\s*["']?(true|yes|on)\b""", re.MULTILINE | re.IGNORECASE)
# A Markdown cell may well start with a rule.
_OPENING_IN_A_CELL = re.compile(r"\s*---+[ \t]*\n[a-z_-]+ *:( |\n)")
_QUARTO_SETTING = re.compile(
    r"^(author|bibliography|categories|date|description|execute|format|image|jupyte(r|xt)|kernelspec|keywords"
    r"|subtitle|toc) *:.*(\n([ \t]|- ).*)*",
    re.MULTILINE,
)


@dataclass
class LessonSettings:
    title: str = ""
    tagline: str = ""
    summary: str = ""
    tags: list[str] = field(default_factory=list)
    picture: str = ""
    part: str = ""
    language: str = language_setting("")
    draft: bool = False
    unlisted: bool = False
    outputs: bool | None = None

    def __post_init__(self) -> None:
        self.tags = [tag.strip() for tags in self.tags for tag in tags.split(",") if tag.strip()]


class LessonText(NamedTuple):
    settings: LessonSettings
    settings_lines: dict[str, int]
    body: list[Line]
    cells: Sequence[NotebookCell] = ()
    """What a notebook has in place of a body."""


def open_lesson(folder: Path, file: LessonFile, fault: FileFaults) -> LessonText | None:
    """None for a file that is no lesson, or that cannot be read."""
    if not is_notebook(file.name):
        text = read_text(folder, file.name, fault.found)
        return None if text is None else split_lesson(text, file, fault)
    if (cells := read_cells(folder, file.name, fault.found)) is None:
        return None
    front = _front_matter_in(cells)
    ours = _QUARTO_SETTING.sub(lambda setting: "\n" * setting[0].count("\n"), front)
    if not (lesson := split_lesson(f"\n{ours}", file, fault)):  # its first line is the cell's spare one
        return None
    if front:
        rest = cells[0]._replace(kind="markdown", text="\n" * front.count("\n") + cells[0].text[len(front) :])
        cells = [rest, *cells[1:]]
    return lesson._replace(body=[], cells=cells)


def _front_matter_in(cells: Sequence[NotebookCell]) -> str:
    """As Quarto has it: at the top of the first cell, if that is not code."""
    text = cells[0].text if cells and cells[0].kind != "code" else ""
    if not (opening := _OPENING_IN_A_CELL.match(text)):
        return ""
    return text[: closing.end()] if (closing := _CLOSING.search(text, opening.end())) else text


def is_notebook_page(folder: Path, file: LessonFile) -> bool:
    """Whether the notebook is a page of the course, and not just a file in its folder."""
    has_settings = _front_matter_in(read_cells(folder, file.name, []) or [])
    return file.order is not None or file.slug == SERIES_SLUG or bool(has_settings)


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
    if settings.part and (settings.unlisted or file.slug == SERIES_SLUG):
        fix = 'Move "part" to the first lesson of the part.'
        fault(reader.lines["part"], "Only a numbered lesson can open a part.", fix)
    body = number_lines(text[closing.end() :], text.count("\n", 0, closing.end()) + 1)
    return LessonText(settings, reader.lines, body)


def locate_download(folder: Path, name: str) -> Path:
    """As `locate`, for a file that a reader is to get whole. A draft is refused, in whatever folder it is."""
    path = locate(folder, name)
    text = read_text(folder, name, []) or "" if is_markdown(name) else ""
    text = _front_matter_in(cells_in(path)) if is_notebook(name) else text
    closing = (opening := _OPENING.match(text)) and _CLOSING.search(text, opening.end())
    if closing and _DRAFT.search(text, 0, closing.start()):
        raise RefusedFileError(
            f'"{name}" is a draft, so it is not published.', "Remove the link, or finish the draft."
        )
    return path


def download_content(path: Path) -> bytes | Path:
    return without_outputs(path) if is_notebook(path.name) else path
