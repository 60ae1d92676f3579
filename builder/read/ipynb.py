"""Takes a notebook's cells from its file. Of their saved outputs, it keeps only whether one is an error."""

import base64
import functools
import json
import mimetypes
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from builder.faults import Fault
from builder.read.cell_flags import REMOVE_CELL, SKIP, flags_of
from builder.read.files import MAX_TEXT_BYTES, RefusedFileError, decode, locate, unreadable

MAX_FILE_BYTES = 100_000_000

_SAVE_AGAIN = "Open it in Jupyter, and save it again."
# Colab writes a pasted picture into the text.
_PASTED_PICTURE = re.compile(r"""(?:(?<=\]\()|(?<=src=["']))data:(image/[\w+]+);base64,([\w+/=]{200,})""")
_PICTURE_TYPES = {"image/webp": ".webp", "image/jpg": ".jpg"}  # which Python's own table lacks


class Attachment(NamedTuple):
    file_name: str
    content: bytes


class NotebookCell(NamedTuple):
    kind: str
    """"markdown", "code" or "raw"."""
    text: str
    line: int
    """The spare line before its first. A notebook's lines are numbered straight through its cells."""
    flags: frozenset[str]
    attachments: dict[str, Attachment]

    @property
    def is_left_out(self) -> bool:
        """It is neither shown nor run, so no reader gets it."""
        return REMOVE_CELL in self.flags and (self.kind != "code" or SKIP in self.flags)


def read_cells(folder: Path, name: str, faults: list[Fault]) -> list[NotebookCell] | None:
    """None once the file's fault is recorded."""
    try:
        language, cells = _read(locate(folder, name))
        _refuse_as_lesson(language, cells)
        return cells
    except RefusedFileError as refusal:
        faults.append(Fault(name, 0, *refusal.args))
        return None


def _refuse_as_lesson(language: str, cells: list[NotebookCell]) -> None:
    if "python" not in language.lower():
        raise RefusedFileError(f"This notebook is in {language}.", "Only a Python notebook can be a lesson.")
    if (size := sum(len(cell.text) for cell in cells)) > MAX_TEXT_BYTES:
        problem = f"This notebook's cells hold {size / 1e6:.1f} MB of text, and the limit is 2 MB."
        raise RefusedFileError(problem, "Split it, or move its data into a file.")


def cells_in(path: Path) -> list[NotebookCell]:
    """Of any notebook, even one that could not be a lesson."""
    return _read(path)[1]


def _read(path: Path) -> tuple[str, list[NotebookCell]]:
    status = path.stat()
    return _language_and_cells(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))


@functools.lru_cache(maxsize=64)  # a build asks about a notebook several times, and `serve` at each save
def _language_and_cells(path: Path, version: object) -> tuple[str, list[NotebookCell]]:
    notebook = _parse(path)
    cells: list[NotebookCell] = []
    try:
        kernel, about = (notebook.metadata.get(key) or {} for key in ("kernelspec", "language_info"))
        language = str(kernel.get("language") or about.get("name") or "python")
        for cell in notebook.cells:
            line = cells[-1].line + cells[-1].text.count("\n") + 2 if cells else 1
            cells.append(_cell(cell, line))
    except (AttributeError, TypeError, ValueError, KeyError):
        raise RefusedFileError(f"Cell {len(cells) + 1} of this notebook is damaged.", _SAVE_AGAIN) from None
    return language, cells


def _parse(path: Path) -> Any:
    import nbformat  # slow, and most courses have no notebook

    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        problem = f"This notebook is {size / 1e6:.1f} MB, and the limit is {MAX_FILE_BYTES / 1e6:.0f} MB."
        raise RefusedFileError(problem, "Clear its outputs in Jupyter: the build makes its own.")
    try:
        text = decode(path.read_bytes())
        # Not nbformat.reads: the schema refuses much that Jupyter opens, and checking it is slow.
        with warnings.catch_warnings(action="ignore"):
            return nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
    except OSError as error:
        raise unreadable(error) from None
    except nbformat.reader.NotJSONError as error:
        raise RefusedFileError(*_why_not_json(text, error.__cause__)) from None
    except RefusedFileError:
        raise
    except Exception:  # nbformat assumes the shape of what it is given, and fails in many ways
        raise RefusedFileError(
            "This file is JSON, but not a notebook of format 1 to 4.", _SAVE_AGAIN
        ) from None


def _why_not_json(text: str, cause: BaseException | None) -> tuple[str, str]:
    if not text.strip():
        return "This notebook is an empty file.", "Save it from Jupyter, or delete it."
    if text.lstrip().startswith("<"):
        return "This is a web page, not a notebook.", 'On GitHub, get the file with "Download raw file".'
    if text.startswith("version https://git-lfs"):
        return "This is only Git LFS's pointer to a notebook.", 'Fetch the notebook with "git lfs pull".'
    if "\n<<<<<<< " in text:
        return "This notebook holds an unfinished merge.", "Resolve the conflict in a text editor."
    place = f" at line {cause.lineno} of the file" if isinstance(cause, json.JSONDecodeError) else ""
    return f"This notebook is damaged: its JSON breaks off{place}.", "Restore it from a copy or a checkpoint."


def _cell(cell: Any, line: int) -> NotebookCell:
    attachments = {
        name: _attachment(name, *next(iter(bundle.items())))
        for name, bundle in cell.get("attachments", {}).items()
        if bundle
    }

    def attach(pasted: re.Match[str]) -> str:
        name = f"pasted-{len(attachments) + 1}"
        attachments[name] = _attachment(name, pasted[1], pasted[2])
        return f"attachment:{name}"

    # JSON can hold half of a character, which no file can.
    text = re.sub(r"\r\n?", "\n", cell.source).encode(errors="replace").decode()
    if cell.cell_type == "markdown":
        text = _PASTED_PICTURE.sub(attach, text)
    return NotebookCell(cell.cell_type, text, line, flags_of(cell), attachments)


def _attachment(name: str, media_type: str, data: str) -> Attachment:
    ending = _PICTURE_TYPES.get(media_type) or mimetypes.guess_extension(media_type) or Path(name).suffix
    content = data.encode() if data.lstrip().startswith("<") else base64.b64decode(f"{data}==")
    return Attachment(Path(name).stem + ending, content)


def without_outputs(path: Path) -> bytes:
    """The notebook as a download: its cells, their tags and attachments, and which kernel runs it."""
    notebook = _parse(path)

    def only(mapping: Any, *keys: str) -> dict[str, Any]:
        return {key: mapping[key] for key in keys if key in mapping}

    cells: list[dict[str, Any]] = [
        only(cell, "cell_type", "id", "source", "attachments")
        | {"metadata": only(cell.metadata, "tags")}
        | ({"outputs": [], "execution_count": None} if cell.cell_type == "code" else {})
        for cell, as_read in zip(notebook.cells, cells_in(path), strict=True)
        if not as_read.is_left_out
    ]
    bare = {"cells": cells, "metadata": only(notebook.metadata, "kernelspec")}
    return json.dumps(bare | only(notebook, "nbformat", "nbformat_minor"), indent=1).encode()
