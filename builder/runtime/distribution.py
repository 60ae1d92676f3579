"""Pyodide's own distribution: a lock file that lists its packages, and their wheels beside it."""

import functools
import hashlib
import json
import os
import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from builder.faults import MachineError
from builder.runtime.cache import Layer
from builder.runtime.node import NO_NETWORK, Toolbox, announce
from builder.runtime.wheels import Wheel, canonical

LOCK = "pyodide-lock.json"
SETTING = "FOGHILL_DISTRIBUTION"
# Where Pyodide's own loader looks.
OFFICIAL = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
PATIENCE_SECONDS = 60


class Distribution:
    """Nothing is read until a package is asked for, so a course that uses none never needs it."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self.official_address = OFFICIAL.format(version=toolbox.pyodide_version)
        self._chosen = os.environ.get(SETTING, "")
        self._is_folder = bool(self._chosen) and not re.match(r"https?://", self._chosen, re.IGNORECASE)
        place = Path(self._chosen).resolve().as_uri() if self._is_folder else self._chosen
        self._address = f"{place.removesuffix(LOCK).rstrip('/')}/" if place else self.official_address

    @functools.cached_property
    def lock(self) -> dict[str, Any]:
        """Pyodide's npm package carries the official lock, so its hashes are pinned with it."""
        modules = self._toolbox.modules

        def copy(out: Path) -> None:
            shutil.copy(modules.folder() / "node_modules" / "pyodide" / LOCK, out)

        official: dict[str, Any] = json.loads(
            (Layer("lock", {}, [self._toolbox.pyodide_version], copy).folder() / LOCK).read_bytes()
        )
        if not self._chosen:
            return official
        if self._is_folder:
            return self._checked(self._fetch(LOCK), official)

        def download(out: Path) -> None:
            (out / LOCK).write_text(json.dumps(self._checked(self._fetch(LOCK), official)), "utf-8")

        mirrored = (
            Layer("mirror", {}, [self._toolbox.pyodide_version, self._address], download).folder() / LOCK
        )
        return self._checked(mirrored.read_bytes(), official)

    def _checked(self, content: bytes, official: dict[str, Any]) -> dict[str, Any]:
        try:
            lock: dict[str, Any] = json.loads(content)
            abi, needed = lock["info"]["abi_version"], official["info"]["abi_version"]
            for entry in lock["packages"].values():
                self._wheel(entry)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise MachineError(
                f"The {LOCK} in {self._chosen} is not a lock file of Pyodide's. Check {SETTING}."
            ) from error
        if abi != needed:
            raise MachineError(
                f"The packages in {self._chosen} were built for another Pyodide (ABI {abi}, not {needed}). "
                f"Point {SETTING} at a copy of {self.official_address}"
            )
        return lock

    @functools.cached_property
    def wheels(self) -> dict[str, Wheel]:
        return {wheel.name: wheel for wheel in map(self._wheel, self.lock["packages"].values())}

    def _wheel(self, entry: dict[str, Any]) -> Wheel:
        return Wheel(
            name=canonical(entry["name"]),
            version=entry["version"],
            file_name=entry["file_name"],
            sha256=entry["sha256"],
            depends=tuple(map(canonical, entry["depends"])),
            imports=tuple(entry["imports"]),
            read=lambda: self._download(entry),
            is_shared_library=entry.get("install_dir") == "dynlib",
        )

    def _download(self, entry: dict[str, Any]) -> bytes:
        if not self._is_folder:
            announce(f"Downloading {entry['name']} {entry['version']}")
        content = self._fetch(entry["file_name"])
        if hashlib.sha256(content).hexdigest() != entry["sha256"]:
            raise MachineError(
                f"{entry['file_name']} from {self._address} does not have the hash that "
                f"{LOCK} gives it, so it was not used. Build again, or set {SETTING} to a good copy."
            )
        return content

    def _fetch(self, file_name: str) -> bytes:
        import ssl
        from http.client import HTTPException
        from urllib.request import urlopen

        import truststore

        url = urljoin(self._address, quote(file_name, safe=":/%+"))
        try:
            # Python on macOS has no certificates of its own, and a school's proxy has one in the system's.
            context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            with urlopen(url, timeout=PATIENCE_SECONDS, context=context) as response:
                return bytes(response.read())
        except (OSError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            cause = getattr(reason, "strerror", None) or reason
            if self._is_folder:
                problem = f"Could not read {file_name} in {self._chosen} ({cause})."
                raise MachineError(
                    f"{problem} {SETTING} must name a folder with {LOCK} and its wheels."
                ) from error
            mirror = f"{SETTING} can name a mirror of Pyodide's packages."
            raise MachineError(f"Could not download {url} ({cause}). {NO_NETWORK} {mirror}") from error
