"""What writing a folder, a zip and a report share."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from builder.faults import MachineError
from builder.runtime.cache import digest


@contextlib.contextmanager
def sole_writer() -> Iterator[None]:
    """Waits for any other build of this user's that is writing. A killed one holds nobody up.

    There is one lock for all outputs, so that locks neither pile up nor are published.
    """
    from filelock import FileLock

    with FileLock(Path(tempfile.gettempdir(), f"foghill-{digest(os.fsencode(Path.home()))}.lock")):
        yield


def in_the_way(path: Path, output: str) -> MachineError:
    """`output` is what -o names: a file or a folder."""
    return MachineError(
        f"{path} is in the way: Foghill did not write it, or it was changed since. "
        f"Move it, or name another {output} with -o."
    )


def require_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise MachineError(f"{folder} is a file, not a folder. Name another place with -o.")


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """A full disk names no file, and other errors would name a draft that the user has never seen."""
    try:
        yield
    except OSError as error:
        raise MachineError(f"Could not write {path}: {error.strerror or error}.") from error
