"""A course's own stylesheets, with the fonts and pictures that they name."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from builder.faults import Fault
from builder.read.course import Course
from builder.read.files import RefusedFileError, locate, read_text

_LOCAL_URL = re.compile(r"""url\(\s*(["']?)(?![a-z]+:|//|#)([^"')?#]+)([^"')]*)\1\s*\)""", re.IGNORECASE)


def course_styles(
    course: Course, publish: Callable[[str, bytes | Path], str], faults: list[Fault]
) -> Iterator[str]:
    """Publishes the stylesheets, and gives their site paths in order."""

    def published(sheet: str, url: re.Match[str]) -> str:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(sheet), unquote(url[2].strip())))
        try:
            file = locate(course.folder, name)
        except RefusedFileError as refusal:
            faults.append(Fault(sheet, url.string.count("\n", 0, url.start()) + 1, *refusal.args))
            return url[0]
        return f'url("{posixpath.basename(publish(file.name, file))}{url[3]}")'

    for sheet in course.settings.css:
        try:
            locate(course.folder, sheet)
        except RefusedFileError as refusal:
            faults.append(course.setting_fault("css", *refusal.args))
        else:
            css = _LOCAL_URL.sub(partial(published, sheet), read_text(course.folder, sheet, faults) or "")
            yield publish(sheet, css.encode())
