"""Points a page's links and images at the site, and publishes the files that they name."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from builder.collect.lesson import Lesson, PageLink
from builder.read.course import is_lesson_source, is_markdown, lesson_file
from builder.read.files import RefusedFileError, composed, is_notebook
from builder.read.front_matter import download_content, is_notebook_page, locate_download
from builder.tree import Address, Element, LessonNumber, Node, walk

SHOWN_IN_PLACE = (".html", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".mp3", ".mp4")

_ELSEWHERE = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


def resolve_links(nodes: Sequence[Node], lesson: Lesson, folder: Path, numbers: Mapping[str, int]) -> None:
    links = (node for node in nodes if isinstance(node, Element) and node.tag == "a")
    shown = {link.children()[0]: list(walk(link.content, LessonNumber)) for link in links}
    for address in (node for node in nodes if isinstance(node, Address)):
        if address.attached is not None:
            address.asset = lesson.publish(address.file_name, address.attached)
        link = None if _ELSEWHERE.match(address.written) else _resolve(address, lesson, folder)
        if link:
            lesson.links.append(link._replace(shows_number=bool(shown.get(address))))
        for number in shown.get(address, ()):
            if link:
                number.number = lesson.numbers_shown[link.slug] = numbers.get(link.slug, 0)
            else:
                lesson.fault(
                    number.line, "Only a link to a lesson has a number.", 'Remove "{number}" from it.'
                )


def _resolve(address: Address, lesson: Lesson, folder: Path) -> PageLink | None:
    path = re.split("[#?]", address.written)[0]
    address.suffix = address.written[len(path) :].removesuffix("#")
    name = posixpath.normpath(unquote(path).replace("\\", "/")) if path else ""
    if name and not _is_page(name, folder):
        address.asset, address.file_name = (
            publish_file(name, address.line, lesson, folder),
            posixpath.basename(name),
        )
        return None
    address.page = lesson_file(name).slug if is_lesson_source(name) else composed(name.removesuffix(".html"))
    anchor = composed(unquote(address.written.partition("#")[2]))
    return PageLink(address.written, address.page or lesson.slug, anchor, address.line)


def _is_page(name: str, folder: Path) -> bool:
    if "/" in name:
        return False
    if is_notebook(name):
        return is_notebook_page(folder, lesson_file(name))
    return is_markdown(name) or (name.endswith(".html") and not (folder / name).exists())


def publish_file(name: str, line: int, lesson: Lesson, folder: Path) -> str:
    """The site path of a file of the course; empty once its fault is recorded."""
    try:
        path = locate_download(folder, name)
    except RefusedFileError as refusal:
        lesson.fault(line, *refusal.args)
        return ""
    lesson.reads.add(file := path.relative_to(folder).as_posix())
    if not name.lower().endswith(SHOWN_IN_PLACE):
        lesson.published_data.add(file)
    return lesson.publish(name, download_content(path))
