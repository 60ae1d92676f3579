"""A course: its settings, its words, and which of its files are lessons."""

import functools
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from builder.faults import CourseError, Fault
from builder.maths.latex import MathsError
from builder.maths.mathml import make_converter
from builder.read.files import RefusedFileError, composed, is_notebook, locate, read_text
from builder.read.settings import SettingsReader, matching
from builder.read.words import read_words

SETTINGS_FILES = ("course.yml", "course.yaml")
MAX_LESSONS = 5000
SERIES_SLUG = "index"

_NUMBERED = re.compile(r"(\d+)[-_. ]+(.+)")
# A book of notebooks numbers its chapters and their sections, as in "05.06-Linear-Regression".
_NUMBERED_NOTEBOOK = re.compile(r"(\d+)(?:\.\d+)*[-_. ]+(.+)")
_RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}


def language_setting(default: str) -> Any:
    return matching(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", "a code such as en or pt-BR", default)


def direction_of(language: str) -> str:
    return "rtl" if language.split("-")[0].lower() in _RIGHT_TO_LEFT else "ltr"


@dataclass
class CourseSettings:
    """What course.yml can say."""

    title: str
    tagline: str = ""
    summary: str = ""
    author: str = ""
    licence: str = ""
    id: str = matching(r"[\w-]+", "letters, digits and hyphens")
    url: str = matching(r"https?://[^\s\"<>?#]+", "the site's address, starting with https://")
    language: str = language_setting("en")
    accent: str = matching(r"#([0-9a-fA-F]{3}){1,2}|[a-zA-Z]+", 'a colour such as "#0b6e4f" or teal')
    css: list[str] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)
    grading: Literal["participation", "correct"] = "participation"
    macros: dict[str, str] = field(default_factory=dict)
    offline_download: bool = False
    scorm_download: bool = False
    time_limit: float = 60
    outputs: bool | None = None

    def __post_init__(self) -> None:
        self.id = self.id or slugify(self.title) or "course"
        self.url = self.url and f"{self.url.removesuffix('/index.html').rstrip('/')}/"

    @property
    def direction(self) -> str:
        return direction_of(self.language)


@dataclass(frozen=True)
class LessonFile:
    name: str
    slug: str
    order: int | None


@dataclass
class Course:
    folder: Path
    settings: CourseSettings
    words: dict[str, str]
    lesson_files: list[LessonFile]
    settings_file: str
    settings_lines: dict[str, int]
    faults: list[Fault]

    def setting_fault(self, key: str, problem: str, fix: str) -> Fault:
        return Fault(self.settings_file, self.settings_lines.get(key, 1), problem, fix)


def read_course(folder: Path) -> Course:
    """Faults stay in `Course.faults` where they can, so that one run reports the lessons' too."""
    folder = folder.resolve()
    names = sorted(entry.name for entry in folder.iterdir())
    settings_file, *others = [name for name in names if name.lower() in SETTINGS_FILES] or [""]
    if not settings_file and not any(map(is_notebook, names)):
        fix = 'Add one with the line "title: My course", or start a course with "foghill new".'
        raise CourseError(folder, [Fault("course.yml", 1, "This folder has no course.yml.", fix)])
    faults = [
        Fault(name, 1, f"The course also has a {settings_file}.", "Keep one of them.") for name in others
    ]

    # A folder of notebooks is a course as it stands, named after the folder.
    text = read_text(folder, settings_file, faults) if settings_file else None
    settings_file = settings_file or SETTINGS_FILES[0]
    reader = SettingsReader(text or "", settings_file, 1, faults)
    written = None if text is None else reader.read(CourseSettings)
    settings = written or CourseSettings(title=folder.name)
    lesson_files = _lesson_files(names, faults)
    course = Course(
        folder, settings, read_words(folder, faults), lesson_files, settings_file, reader.lines, faults
    )
    if not 0 < settings.time_limit <= 86400:
        faults.append(
            course.setting_fault("time_limit", '"time_limit" is out of range.', "Give 1 to 86400 s.")
        )
        settings.time_limit = CourseSettings.time_limit
    _check_wheels(course)
    _check_macros(course)
    if len(lesson_files) > MAX_LESSONS:
        problem = f"The course has {len(lesson_files):,} lessons, and the limit is {MAX_LESSONS:,}."
        raise CourseError(folder, [Fault(settings_file, 1, problem, "Split it into several courses.")])
    return course


def _check_wheels(course: Course) -> None:
    """A wheel is published like any other file. Without it, every lesson that imports it would fail too."""
    for package in filter(is_local_wheel, course.settings.packages):
        try:
            locate(course.folder, package)
        except RefusedFileError as refusal:
            fault = course.setting_fault("packages", *refusal.args)
            raise CourseError(course.folder, [*course.faults, fault]) from None


def _check_macros(course: Course) -> None:
    for name, body in list(course.settings.macros.items()):
        try:
            make_converter({name: body})
        except MathsError as error:
            problem = f'The macro "{name}" cannot be read. {error.args[0]}'
            course.faults.append(course.setting_fault("macros", problem, "Correct its LaTeX."))
            del course.settings.macros[name]


def is_local_wheel(package: str) -> bool:
    return package.endswith(".whl") and "://" not in package


def _lesson_files(names: list[str], faults: list[Fault]) -> list[LessonFile]:
    files = [lesson_file(name) for name in names if is_lesson_source(name) and name[0] not in "._~"]
    for name in names:
        # Notepad adds this ending, and Windows then hides it.
        if (
            is_lesson_source(meant := name.removesuffix(".txt"))
            and meant != name
            and _NUMBERED.fullmatch(name)
        ):
            faults.append(Fault(name, 1, 'This lesson\'s name ends in ".txt".', f'Rename it "{meant}".'))
    for file in files:
        if file.slug == "404" or (file.order is not None and file.slug in ("", SERIES_SLUG)):
            problem = f'A lesson cannot be published as "{file.slug}.html".'
            faults.append(Fault(file.name, 1, problem, "Give the file another name."))
    return sorted(files, key=_position)


def _position(file: LessonFile) -> tuple[bool, int, list[int], str]:
    """A notebook's later numbers count too, so "6_10" follows "6_9"."""
    numbers = re.match(r"[\d\W_]*", file.name) if is_notebook(file.name) else None
    sections = [int(each) for each in re.findall(r"\d+", numbers[0])[1:]] if numbers else []
    return file.order is None, file.order or 0, sections, file.name


def is_lesson_source(name: str) -> bool:
    return is_markdown(name) or is_notebook(name)


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown"))


@functools.cache
def lesson_file(name: str) -> LessonFile:
    stem = name.rpartition(".")[0]
    if numbered := (_NUMBERED_NOTEBOOK if is_notebook(name) else _NUMBERED).fullmatch(stem):
        return LessonFile(name, slugify(numbered[2]), int(numbered[1]))
    return LessonFile(name, slugify(stem), None)


def slugify(text: str) -> str:
    """GitHub's rule for a heading's anchor: lower case, no punctuation, hyphens for spaces."""
    kept = (c for c in composed(text).lower().strip() if c in " -_" or unicodedata.category(c)[0] in "LMN")
    return "".join(kept).replace(" ", "-")
