"""What writing a folder and writing a zip share."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from builder.faults import MachineError
from builder.runtime.cache import digest


@contextlib.contextmanager
def sole_writer(output: Path) -> Iterator[None]:
    """Waits for any other build that is writing there. A killed one holds nobody up.

    The lock is kept elsewhere, so that it is never published.
    """
    from filelock import FileLock

    place = os.path.normcase(os.path.realpath(output))
    with FileLock(
        Path(tempfile.gettempdir(), f"foghill-{digest(*map(os.fsencode, (str(Path.home()), place)))}.lock")
    ):
        yield


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """A full disk names no file, and other errors would name a draft that the user has never seen."""
    try:
        yield
    except OSError as error:
        raise MachineError(f"Could not write {path}: {error.strerror or error}.") from error
