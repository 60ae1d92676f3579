"""The per-user cache: folders named by a hash of everything that went into them."""

import hashlib
import json
import os
import shutil
import time
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from builder.faults import MachineError

HOUR = 3600
MOST_AT_ONCE = 4
KEPT_OF_EACH_KIND = 12
KEPT_FOR_SECONDS = 60 * 24 * HOUR
# An entry is a folder that holds these two. Its name changes with the layout.
FILES, CHECKSUMS, LAYOUT = "files", "checksums.json", "2"

#: Each file's checksum, by its path, size and time, so that `serve` does not read it again at every save.
_known_checksums: dict[tuple[Path, int, int], int] = {}


def cache_folder() -> Path:
    if chosen := os.environ.get("FOGHILL_CACHE"):
        return Path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("foghill", appauthor=False)


def digest(*pieces: bytes) -> str:
    summary = hashlib.sha256()
    for piece in pieces:
        summary.update(len(piece).to_bytes(8) + piece)
    return summary.hexdigest()[:12]


def read_files(root: Path, *patterns: str) -> dict[str, bytes]:
    paths = {path.parts[len(root.parts) :]: path for pattern in patterns for path in root.glob(pattern)}
    return {"/".join(parts): path.read_bytes() for parts, path in sorted(paths.items()) if path.is_file()}


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def _checksum(path: Path) -> int:
    status = path.stat()
    key = (path, status.st_size, status.st_mtime_ns)
    if key not in _known_checksums:
        _known_checksums[key] = zlib.crc32(path.read_bytes())
    return _known_checksums[key]


def _is_whole(entry: Path) -> bool:
    try:
        checksums = json.loads((entry / CHECKSUMS).read_bytes())
        files = entry / FILES
        return files.is_dir() and all(_checksum(files / name) == crc for name, crc in checksums.items())
    except (OSError, ValueError, AttributeError):
        return False


class Layer:
    """One step's output. Its name is known without making it, so a warm build skips the steps below it.

    A damaged entry is made again. `checked` is a pattern for the files that are watched for damage.
    """

    def __init__(
        self,
        kind: str,
        files: Mapping[str, bytes],
        facts: Iterable[str],
        make: Callable[[Path], None],
        checked: str = "**/*",
    ) -> None:
        self.kind = kind
        self.name = f"{kind}-{digest(*(text.encode() for text in (LAYOUT, *facts, *files)), *files.values())}"
        self._make, self._checked = make, checked

    def folder(self) -> Path:
        entry = cache_folder() / self.name
        if _is_whole(entry):
            # The time of last use guides pruning. A read-only cache is still a good cache.
            with suppress(OSError):
                os.utime(entry)
            return entry / FILES
        try:
            self._make_once(entry)
        except OSError as error:
            raise MachineError(
                f"Could not write to the cache in {entry.parent}: {error.strerror or error}. "
                "Set FOGHILL_CACHE to a folder that you can write to."
            ) from error
        return entry / FILES

    def _make_once(self, entry: Path) -> None:
        from filelock import FileLock

        entry.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(entry.with_name(f"{self.kind}.lock")):
            if _is_whole(entry):
                return
            # The lock is ours, so any draft of this kind was left by a build that was killed.
            for stale in entry.parent.glob(f"{self.kind}.draft-*"):
                shutil.rmtree(stale, ignore_errors=True)
            draft = entry.with_name(f"{self.kind}.draft-{os.urandom(4).hex()}")
            if entry.exists():
                shutil.rmtree(entry.rename(draft))
            (files := draft / FILES).mkdir(parents=True)
            try:
                self._make(files)
                checked = (path for path in files.glob(self._checked) if path.is_file())
                checksums = {path.relative_to(files).as_posix(): _checksum(path) for path in checked}
                (draft / CHECKSUMS).write_text(json.dumps(checksums), "utf-8")
                draft.rename(entry)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            self._prune(entry.parent, draft)

    def _prune(self, cache: Path, bin_: Path) -> None:
        """Drop the entries that were used longest ago, sparing any that a running build may be reading."""
        entries = cache.glob(f"{self.kind}-{'[0-9a-f]' * 12}")
        by_idle_time = sorted((time.time() - entry.stat().st_mtime, entry) for entry in entries)
        for rank, (idle, entry) in enumerate(by_idle_time):
            if idle > (KEPT_FOR_SECONDS if rank < KEPT_OF_EACH_KIND else 24 * HOUR):
                # Renamed first, so that no build can find it half deleted.
                with suppress(OSError):
                    shutil.rmtree(entry.rename(bin_))


def folders_of(layers: Sequence[Layer]) -> list[Path]:
    """Makes the missing layers side by side."""
    if not layers:
        return []
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        return list(pool.map(Layer.folder, layers))
