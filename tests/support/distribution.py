"""Pyodide's distribution in the tests: a real copy where one is named, and small ones made on the spot."""

import hashlib
import json
import os
from pathlib import Path

import pytest

from tests.support.courses import TinyCourse
from tests.support.wheels import wheel

SETTING = "FOGHILL_DISTRIBUTION"
EMPTY = Path(__file__).with_name("empty_distribution")


def never_the_official_one():
    """No test may reach Pyodide's own address, whatever its lessons import."""
    os.environ[SETTING] = os.environ.get(SETTING) or str(EMPTY)


def packed(folder, *packages):
    """Skips the test, or else sees to it that the cache holds these packages."""
    if os.environ[SETTING] == str(EMPTY):
        pytest.skip(f"needs {', '.join(packages)}: set {SETTING} to a copy of Pyodide's distribution")
    settings = f"title: T\npackages: [{', '.join(packages)}]\n"
    TinyCourse(folder, {"course.yml": settings, "01-one.md": "---\ntitle: One\n---\nWords.\n"}).build()


def small_distribution(folder, **packages):
    """Fills `folder`. Each package is given as its source, and the names of those that it depends on."""
    folder.mkdir()
    lock = json.loads((EMPTY / "pyodide-lock.json").read_bytes())
    for name, (source, depends) in packages.items():
        file_name, content = wheel(name, source)
        (folder / file_name).write_bytes(content)
        lock["packages"][name] = {
            "name": name,
            "version": "1.0",
            "file_name": file_name,
            "sha256": hashlib.sha256(content).hexdigest(),
            "imports": [name],
            "depends": depends,
            "install_dir": "site",
        }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder
