"""Writes a lesson's notebook, as a script that the page loads when the learner asks for it.

scripts/progress/notebook-file.js then puts in the learner's code and the bundles of files.
"""

import contextlib
import functools
import json
from collections.abc import Iterator
from urllib.parse import quote

from builder.assets import text_script
from builder.blocks.cell import Cell
from builder.blocks.exercise import Exercise
from builder.collect.lesson import Lesson
from builder.evaluate.nodes import CellNode
from builder.read.cell_flags import FAILS, REMOVE_CELL, SKIP
from builder.read.course import Course
from builder.read.document import Document
from builder.read.words import say
from builder.tree import walk
from builder.write.notebook.carried import SETUP_FILE, Carried
from builder.write.notebook.markdown import MarkdownWriter, escaped, paragraph
from page_python.notebooks.ipynb import Json, code_cell, markdown_cell, notebook_of

_RAISES = "raises-exception"
_FOLDED = {"hide-input", "hide-cell", "remove-input", REMOVE_CELL}
_MARKERS = ("exercise", "may_fail", "skipped")

_BEFORE_BUNDLES = """\
#@title {title}
def _unpack(folder, bundles):
    import base64, importlib.util, io, os, sys, zipfile

    if os.path.basename(os.getcwd()) != folder:
        os.makedirs(folder, exist_ok=True)
        os.chdir(folder)
    for bundle in bundles.split():
        zipfile.ZipFile(io.BytesIO(base64.b64decode(bundle))).extractall()
    sys.path.insert(0, os.getcwd())
    if not importlib.util.find_spec("numpy"):
        get_ipython().run_line_magic("pip", "install -q numpy")
    importlib.invalidate_caches()


_unpack({folder!r}, \"""
"""
_AFTER_BUNDLES = '""")'
_START = """\
#@title {title}
__import__("importlib").import_module("page_python.notebooks.kernel").start(
    get_ipython(),
    {setup!r},
{markers})"""


def publish_notebook(lesson: Lesson, document: Document, course: Course) -> None:
    if lesson.faults or not any(walk(document.content, CellNode)):
        return
    writer = MarkdownWriter(document.content, lesson, course)
    pieces = _without_answers(list(writer.pieces()), writer.unshown)
    nodes = [piece for piece in pieces if not isinstance(piece, str)]
    prose = "\n".join(piece for piece in pieces if isinstance(piece, str))
    carried = Carried(document, [node.editor.code for node in nodes], prose, lesson, course)
    markers = {name: f"# {_one_line(course.words[f'notebook_{name}'])}" for name in _MARKERS}

    requirements = carried.requirements
    needs_files = any([carried.setup, carried.modules, carried.data, "pycore" in carried.imports])
    unpack, start = [], []
    if needs_files or any(map(_marker_of, nodes)):
        unpack, start = ([cell] for cell in _preparing_cells(lesson, course, markers))
    elif "numpy" in carried.imports:
        requirements = ["numpy", *requirements]
    quoted = (each if each.replace("-", "").isalnum() else json.dumps(each) for each in requirements)
    install = [code_cell(f"%pip install -q {' '.join(quoted)}")] if requirements else []
    head = [markdown_cell("\n\n".join(_opening(lesson, course, carried))), *unpack, *install, *start]
    body = [
        markdown_cell(piece) if isinstance(piece, str) else _code_cell(piece, markers, writer.unshown)
        for piece in pieces
    ]
    recipe = {
        "notebook": notebook_of([*head, *body]),
        # A code cell's source ends with the code, and the bundles go between the two halves of cell 1's.
        "keys": [
            [len(head) + at, each.editor.key] for at, each in enumerate(pieces) if not isinstance(each, str)
        ],
        "bundles": carried.bundles() if unpack else [],
    }
    packed = text_script(json.dumps(recipe, separators=(",", ":")))
    lesson.data["notebook"] = lesson.publish(f"{lesson.slug}-notebook.js", packed)


def _without_answers(pieces: list[str | Cell | Exercise], unshown: set[Cell]) -> list[str | Cell | Exercise]:
    """A cell that is part of an answer stays only if a cell below it cannot run without it."""
    if not unshown:
        return pieces
    from page_python.practice.names import Names, names_in
    from page_python.practice.program import Program

    kept, needed = [], set[str]()
    for piece in reversed(pieces):
        if isinstance(piece, Cell):
            names = Names()
            with contextlib.suppress(SyntaxError, ValueError, RecursionError):
                names = names_in(Program(piece.editor.code).parse())
            if piece in unshown and (piece.editor.fails or not (names.bound | names.changed) & needed):
                continue
            needed = (needed - (set() if piece.editor.fails else names.bound)) | names.needed
        kept.append(piece)
    return kept[::-1]


def _marker_of(node: Cell | Exercise) -> str:
    if isinstance(node, Exercise):
        return "exercise"
    # The build has not run one that `fails`, so it may as well never end.
    return "skipped" if node.editor.fails else "may_fail" if FAILS in node.editor.flags else ""


def _code_cell(node: Cell | Exercise, markers: dict[str, str], unshown: set[Cell]) -> Json:
    marker, flags = _marker_of(node), node.editor.flags
    tags = {_RAISES if flag == FAILS else flag for flag in flags}
    tags |= {"exercise": {_RAISES}, "skipped": {SKIP}}.get(marker, set())
    source = [*([f"{markers[marker]}\n"] if marker else []), node.editor.code]
    return code_cell(source, folded=bool(flags & _FOLDED) or node in unshown, tags=tags)


def _preparing_cells(lesson: Lesson, course: Course, markers: dict[str, str]) -> tuple[Json, Json]:
    folder = f"{lesson.slug}-files"
    title = _one_line(say(course.words, "notebook_unpack", folder=folder))
    arguments = "".join(f"    {name}={marker!r},\n" for name, marker in markers.items())
    start = _START.format(
        title=_one_line(course.words["notebook_start"]), setup=SETUP_FILE, markers=arguments
    )
    unpack = [_BEFORE_BUNDLES.format(title=title, folder=folder), _AFTER_BUNDLES]
    return code_cell(unpack, folded=True), code_cell(start, folded=True)


def _opening(lesson: Lesson, course: Course, carried: Carried) -> Iterator[str]:
    settings, words = course.settings, functools.partial(say, course.words)
    yield f"# {escaped(lesson.settings.title)}"
    yield from (
        paragraph(escaped(text)) for text in (lesson.settings.tagline, lesson.settings.summary) if text
    )
    title = escaped(settings.title)
    credits = [
        f"[{title}]({settings.url}{quote(lesson.path)})" if settings.url else title,
        settings.author and escaped(words("by_author", author=settings.author)),
        escaped(settings.licence),
    ]
    yield paragraph(" · ".join(filter(None, credits)))
    yield f"> {paragraph(escaped(words('notebook_opening')))}"
    if carried.left_behind:
        yield f"> {paragraph(escaped(words('notebook_left_behind', names=', '.join(carried.left_behind))))}"


def _one_line(text: str) -> str:
    return " ".join(text.split())
