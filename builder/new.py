"""Starts a course: a copy of an existing one, with what it needs to publish itself on GitHub Pages."""

import contextlib
import json
import re
from pathlib import Path

from builder.faults import MachineError
from builder.locations import WORKFLOW
from builder.read.course import slugify
from builder.targets.writing import writing
from builder.wheel import own_wheel, source_files

# What `git init` and file managers leave in a folder that is otherwise empty.
_HARMLESS = (".git", ".DS_Store", "desktop.ini", "Thumbs.db")
_IGNORED = b"/_site/\n_report/\n/*.zip\n__pycache__/\n.venv/\n.DS_Store\n"


def start_course(folder: Path, model: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise MachineError(f"{folder} is a file. Name a new folder, or an empty one.")
    if folder.exists() and any(path.name not in _HARMLESS for path in folder.iterdir()):
        raise MachineError(f"{folder} already has files in it. Name a new folder, or an empty one.")
    files = {path.relative_to(model).as_posix(): path.read_bytes() for path in source_files(model)}
    wheel_name, wheel = own_wheel()
    files |= {
        "course.yml": files["course.yml"] + _id_setting(folder),
        ".gitignore": _IGNORED,
        ".github/workflows/pages.yml": _workflow(),
        f".github/{wheel_name}": wheel,
    }
    _write_all(files, folder)


def _id_setting(folder: Path) -> bytes:
    """One owner's sites share a browser's storage, so copies of one course need names of their own."""
    name = re.sub(r"[^\w-]", "", slugify(folder.resolve().name)) or "course"
    comment = "# Learners' work is saved under this name. Keep it once the course is published."
    return f"\n{comment}\nid: {json.dumps(name, ensure_ascii=False)}\n".encode()


def _workflow() -> bytes:
    """Foghill's own workflow, changed to install the wheel that lies beside it."""
    text = WORKFLOW.read_text(encoding="utf-8").replace("pip install .", "pip install .github/foghill-*.whl")
    return re.sub(r"hashFiles\(.*\)", "hashFiles('.github/foghill-*.whl', 'course.y*ml')", text).encode()


def _write_all(files: dict[str, bytes], folder: Path) -> None:
    """A failure takes back what was written, so that the command can be run again."""
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as undo:
        for name, content in files.items():
            for parent in (folder / each for each in reversed(Path(name).parents)):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            undo.callback((folder / name).unlink, missing_ok=True)
            with writing(folder / name):
                (folder / name).write_bytes(content)
        undo.pop_all()
