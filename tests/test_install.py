"""Foghill installed as any tool is, into clean environments away from the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest
import yaml

from tests.support.courses import ROOT
from tests.support.shipped import LESSON_COUNT


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Environment:
    def __init__(self, folder, requirement):
        self.folder, self.bin = folder, folder / "venv/bin"
        run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
        run(
            sys.executable,
            "-m",
            "pip",
            "--python",
            self.bin / "python",
            "install",
            "--no-compile",
            requirement,
        )

    def shell(self, line, inside="."):
        variables = {**os.environ, "PATH": f"{self.bin}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": ""}
        return run("bash", "-ec", line, cwd=self.folder / inside, env=variables)


def members(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {
            name: archive.read(name)
            for name in archive.namelist()
            if not name.endswith(("/RECORD", "/WHEEL"))
        }


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("from-wheel"), wheel)


def test_the_wheel_holds_three_packages_and_nothing_generated(wheel):
    names = members(wheel)
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {
        "builder",
        "page_python",
        "pycore",
    }
    assert not [name for name in names if "node_modules" in name or "__pycache__" in name]


@pytest.mark.slow
def test_from_a_wheel_it_builds_the_same_course(from_wheel, shipped_site):
    assert from_wheel.shell("foghill build").startswith(f"Built {LESSON_COUNT} lessons.")
    run("diff", "--recursive", "--brief", from_wheel.folder / "_site", shipped_site)


@pytest.mark.slow
def test_from_a_git_url_it_builds_the_course(tmp_path):
    # A repository of the files as they are now, committed or not.
    git = ["git", f"--git-dir={tmp_path / 'repository'}", f"--work-tree={ROOT}"]
    run("git", "init", "--bare", tmp_path / "repository")
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Snapshot")
    environment = Environment(tmp_path, f"git+{(tmp_path / 'repository').as_uri()}")
    assert environment.shell("foghill build").startswith(f"Built {LESSON_COUNT} lessons.")
    assert 'data-figure="squares"' in (tmp_path / "_site/the-loss.html").read_text("utf-8")


@pytest.mark.slow
def test_a_new_courses_workflow_builds_it_with_the_wheel_that_it_carries(from_wheel, wheel):
    from_wheel.shell("foghill new mine && pip uninstall --yes foghill")
    course = from_wheel.folder / "mine"
    assert members(course / ".github" / wheel.name) == members(wheel)

    steps = yaml.safe_load((course / ".github/workflows/pages.yml").read_bytes())["jobs"]["build"]["steps"]
    for step in steps:
        from_wheel.shell(step.get("run", ""), inside=course)
    assert (course / steps[-1]["with"]["path"] / "interest-on-interest.html").is_file()
    assert (from_wheel.bin / "foghill").is_file()


def test_a_checkout_makes_the_same_wheel_for_a_new_course(wheel, tmp_path):
    run(sys.executable, "-m", "builder", "new", tmp_path)
    ours, built = members(tmp_path / ".github" / wheel.name), members(wheel)
    assert ours.keys() == built.keys()
    assert [name for name in built if ours[name] != built[name] and not name.endswith("/METADATA")] == []
