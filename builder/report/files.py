"""Finds hand-ins on the disk, and writes a report without replacing anything but an earlier report."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from builder.faults import MachineError
from builder.targets.folder import LEDGER
from builder.targets.writing import in_the_way, require_folder, writing
from page_python.report.make import PAGE, checksum
from page_python.report.recognise import is_report
from page_python.report.uploads import MOST_MEMBERS, Upload

_HEAD = 1024


def uploads_at(paths: Sequence[Path]) -> list[Upload]:
    """Each is named from the last part of its path on, so a report says little of this machine."""
    given = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (a link keeps the learner's name)
    shared = len(os.path.commonprefix([path.parent.parts for path in given]))  # noqa: RUF071 (whole parts)
    if any(path.is_file() and path.suffix.lower() != ".zip" for path in given):
        shared = max(shared - 1, 1)  # a loose file's folder may be all that names its learner
    uploads: dict[Path, Upload] = {}
    for path in given:
        for file in _files_under(path):
            name = "/".join(file.parts[shared:])
            uploads[file] = Upload(name, file.stat().st_size, file.read_bytes)
            if len(uploads) > MOST_MEMBERS:
                raise MachineError(
                    f"{path} holds over {MOST_MEMBERS:,} files. Name the hand-ins' own folder."
                )
    return list(uploads.values())


def _files_under(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (file for name in sorted(names) if (file := Path(folder, name)).is_file())


def write_report(files: Mapping[str, bytes], folder: Path) -> None:
    require_folder(folder)
    real = folder.resolve()
    if any((place / LEDGER).exists() for place in (real, *real.parents)):
        raise MachineError(
            f"{folder} is in a built site, and would be published. Name another place with -o."
        )
    for name in files:
        if (folder / name).exists() and not _is_as_written(folder, name):
            raise in_the_way(folder / name, "folder")
    # The spreadsheets go first: one that is open in Excel cannot be written, and the page then still fits it.
    for name in sorted(files, key=lambda name: name == PAGE):
        with writing(folder / name):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])


def _is_as_written(folder: Path, name: str) -> bool:
    """A teacher may have changed marks by hand. The earlier page holds the spreadsheets' checksums."""
    if not (folder / PAGE).is_file():
        return False
    with (folder / PAGE).open("rb") as page:
        head = page.read(_HEAD)
    return is_report(head) and (name == PAGE or checksum((folder / name).read_bytes()).encode() in head)
