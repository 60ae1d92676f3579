"""A course's own stylesheets, with the fonts and pictures that they name."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote

from builder.assets import asset_path
from builder.faults import Fault
from builder.read.course import Course
from builder.read.files import RefusedFileError, locate, read_text

_LOCAL_URL = re.compile(r"""url\(\s*(["']?)(?![a-z]+:|//|#)([^"')?#]+)([^"')]*)\1\s*\)""", re.IGNORECASE)


def course_styles(course: Course, faults: list[Fault]) -> tuple[list[str], dict[str, bytes | Path]]:
    """The stylesheets' site paths, in order, and every file to publish."""
    sheets: list[str] = []
    assets: dict[str, bytes | Path] = {}
    for name in course.settings.css:
        try:
            locate(course.folder, name)
        except RefusedFileError as refusal:
            faults.append(course.setting_fault("css", *refusal.args))
            continue
        css = _with_published_urls(course.folder, name, assets, faults).encode()
        sheets.append(asset_path(name, css))
        assets[sheets[-1]] = css
    return sheets, assets


def _with_published_urls(
    folder: Path, name: str, assets: dict[str, bytes | Path], faults: list[Fault]
) -> str:
    def publish(url: re.Match[str]) -> str:
        try:
            file = locate(
                folder, posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(url[2].strip())))
            )
        except RefusedFileError as refusal:
            faults.append(Fault(name, url.string.count("\n", 0, url.start()) + 1, *refusal.args))
            return url[0]
        assets[path := asset_path(file.name, file)] = file
        return f'url("{posixpath.basename(path)}{url[3]}")'

    return _LOCAL_URL.sub(publish, read_text(folder, name, faults) or "")
