"""Tiny courses, and the command line that builds them."""

import contextlib
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOGHILL = str(Path(sys.executable).with_name("foghill"))


def foghill(*arguments, cwd=None, env=None):
    return subprocess.run(
        [FOGHILL, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=400,
    )


def lesson(body, title="A lesson", **settings):
    """A lesson's source. With no other settings, the body starts on line 4."""
    front = "".join(f"{key}: {value}\n" for key, value in {"title": title, **settings}.items())
    return f"---\n{front}---\n{textwrap.dedent(body).lstrip(chr(10))}"


def block(opening, code, text=""):
    """A block that starts with Python, which is two lines below its opening."""
    return f"::: {opening}\n```python\n{code}\n```\n{text}:::\n"


def setup(code):
    return block("setup", code)


def cell(code, name=""):
    return block(f"cell {name}".strip(), code)


class TinyCourse:
    """A course in `folder`/course that builds into `folder`/site."""

    def __init__(self, folder, files=None):
        self.folder, self.site = folder / "course", folder / "site"
        self.write({"course.yml": "title: Tiny\n", **(files or {})})

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return self

    def run(self, *arguments, **options):
        return foghill(*arguments, cwd=self.folder, **options)

    def build(self):
        """The built site's folder."""
        result = self.run("build", "-o", self.site)
        assert result.returncode == 0, result.stderr
        return self.site

    def faults(self):
        """Each line that `foghill check` reports."""
        result = self.run("check")
        assert result.returncode == 1, result.stdout + result.stderr
        assert "Traceback" not in result.stderr, result.stderr
        return re.findall(r"(?m)^.+?(?::\d+|\.ipynb|, cell \d+, line \d+): .*", result.stderr)


@contextlib.contextmanager
def serving(course, port=0):
    command = [FOGHILL, "serve", "--port", str(port)]
    with subprocess.Popen(
        command, cwd=course.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as process:
        try:
            yield wait_for_line(process, r"Serving at (\S+)")[1], process
        finally:
            process.terminate()


def wait_for_line(process, pattern):
    return next(found for line in process.stdout if (found := re.search(pattern, line)))


def reference(name):
    """A file of other people's that the product is checked against."""
    if not (folder := os.environ.get("FOGHILL_REFERENCE")):
        pytest.skip(f"needs {name}: set FOGHILL_REFERENCE to the folder of reference files")
    return Path(folder) / name
