"""Writes a site into a folder, and touches nothing there that Foghill did not write.

A ledger in the folder holds the checksums of what earlier builds wrote. Every new file is staged before
any is moved into place, so a failed build leaves the last good site as it was.
"""

import contextlib
import json
import shutil
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from builder.faults import MachineError
from builder.targets.writing import in_the_way, require_folder, sole_writer, writing
from builder.write.site import FileContent, read

LEDGER = ".foghill-files.json"
_STAGING = ".foghill-draft"

Checksums = dict[str, list[int]]


def write_folder(files: Mapping[str, FileContent], folder: Path) -> None:
    require_folder(folder)
    with sole_writer():
        earlier = _read_ledger(folder)
        written, changed = _compare(files, folder, earlier)
        with writing(folder), _staging(folder) as staging:
            moves = {name: staging / str(number) for number, name in enumerate(changed)}
            for name, draft in moves.items():
                with writing(folder / name):
                    draft.write_bytes(read(changed[name]))
            # While files are being moved either version is ours, so an interrupted build can be run again.
            _write_ledger(
                folder, staging, {n: earlier.get(n, []) + written.get(n, []) for n in earlier | written}
            )
            for name in sorted(moves, key=lambda name: name.endswith(".html")):
                with writing(path := folder / name):
                    if "/" in name:
                        path.parent.mkdir(parents=True, exist_ok=True)
                    moves[name].replace(path)
            for name in earlier.keys() - written.keys():
                if _checksum(folder, name) in earlier[name]:
                    (folder / name).unlink()
            _write_ledger(folder, staging, written)


def _compare(
    files: Mapping[str, FileContent], folder: Path, earlier: Checksums
) -> tuple[Checksums, dict[str, bytes | Path]]:
    """Each file's checksum, and the files that differ from what is there. This is the slow part."""
    checksums: Checksums = {}
    changed: dict[str, bytes | Path] = {}
    for name, content in files.items():
        data = read(content)
        checksums[name] = [zlib.crc32(data)]
        present = _checksum(folder, name)
        if present is not None and present not in earlier.get(name, []):
            raise in_the_way(folder / name, "folder")
        if [present] != checksums[name]:
            changed[name] = content if isinstance(content, Path) else data  # a video need not stay in memory
    return checksums, changed


@contextlib.contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """An ordinary folder. On Windows, a file moved out of a temporary one stays private to its owner."""
    staging = folder / _STAGING
    shutil.rmtree(staging, ignore_errors=True)  # left by a build that was killed
    staging.mkdir(parents=True)
    try:
        yield staging
    finally:
        shutil.rmtree(staging)


def _checksum(folder: Path, name: str) -> int | None:
    """None if nothing is there, and -1 for what no build writes: a folder or a link."""
    path = folder / name
    if path.is_symlink() or ("/" in name and path.parent.is_symlink()):
        return -1
    try:
        return zlib.crc32(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError:
        return -1


def _read_ledger(folder: Path) -> Checksums:
    if not (folder / LEDGER).exists():
        return {}
    with contextlib.suppress(ValueError, TypeError, AttributeError):
        ledger = json.loads((folder / LEDGER).read_bytes())
        inside = (name for name in ledger if not Path(name).is_absolute() and ".." not in Path(name).parts)
        return {name: [abs(checksum) for checksum in ledger[name]] for name in inside}
    raise MachineError(f"{folder / LEDGER} is damaged. Delete the folder, or name another with -o.")


def _write_ledger(folder: Path, staging: Path, checksums: Checksums) -> None:
    (staging / LEDGER).write_text(json.dumps(checksums, sort_keys=True), encoding="utf-8")
    (staging / LEDGER).replace(folder / LEDGER)
