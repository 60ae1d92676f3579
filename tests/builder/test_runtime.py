"""The runtime's cache, and what the builder says when the machine or a package lets it down."""

import os
import random
import shutil
import signal
import subprocess

import pytest

from builder.runtime import parcel
from builder.runtime.cache import HOUR, KEPT_OF_EACH_KIND, Layer, read_files
from builder.runtime.node import Toolbox
from builder.runtime.pip import pinned_wheels
from tests.support.courses import FOGHILL, ROOT, TinyCourse, lesson
from tests.support.parcels import archive_in
from tests.support.wheels import LINUX_ONLY, IndexHandler, package_index, wheel

CELL = {"01-one.md": lesson("::: cell\n```python\n1 + 1\n```\n:::\n")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A course built with the usual cache, which is warm from here on."""
    course = TinyCourse(tmp_path_factory.mktemp("warm"), CELL)
    course.build()
    return course


def refusal(course, **env):
    """The one line that a build fails with, after any lines of progress."""
    result = course.write(CELL).run("build", "-o", course.site, env={name: str(env[name]) for name in env})
    lines = [line for line in result.stderr.splitlines() if line and not line.endswith("...")]
    assert (result.returncode, len(lines)) == (1, 1), result.stderr
    assert not course.site.exists()
    return lines[0]


def copy_layers(cache, *layers):
    for layer in layers:
        shutil.copytree(layer.folder().parent, cache / layer.name, symlinks=True)


def test_a_first_build_needs_node(course, tmp_path):
    message = refusal(course, FOGHILL_CACHE=tmp_path / "cache", PATH=tmp_path)
    assert "needs node" in message and "Install Node 20 or newer" in message


def test_an_old_node_is_named(course, tmp_path):
    (tmp_path / "node").write_text("#!/bin/sh\necho v18.19.0\n")
    (tmp_path / "node").chmod(0o755)
    message = refusal(course, FOGHILL_CACHE=tmp_path / "cache", PATH=tmp_path)
    assert "v18.19.0" in message and "Install Node 20 or newer" in message


def test_a_first_build_needs_the_network_for_pyodide(course, tmp_path):
    offline = {"npm_config_offline": "true", "npm_config_cache": tmp_path / "npm"}
    message = refusal(course, FOGHILL_CACHE=tmp_path / "cache", **offline)
    assert "could not download Pyodide" in message and "Check the network" in message
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]


def test_a_first_build_needs_the_network_for_numpy(course, tmp_path):
    copy_layers(tmp_path / "cache", Toolbox().modules)
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": course.folder}
    message = refusal(course, FOGHILL_CACHE=tmp_path / "cache", **offline)
    assert "could not download NumPy" in message and "Check the network" in message


def test_a_cache_that_cannot_be_written_is_named(course, tmp_path):
    (tmp_path / "file").touch()
    assert "Set FOGHILL_CACHE" in refusal(course, FOGHILL_CACHE=tmp_path / "file" / "cache")


def test_a_later_build_needs_no_node_and_an_edit_renames_no_part_of_python(built, course, tmp_path):
    course.write({"01-one.md": CELL["01-one.md"].replace("1 + 1", "import statistics") + "\nNew words.\n"})
    result = course.run("build", "-o", course.site, env={"PATH": str(tmp_path)})
    assert (result.returncode, result.stderr) == (0, "")
    before, after = (read_files(each.site, "assets/python-*") for each in (built, course))
    assert len(before) > 10 and before.keys() == after.keys()


@pytest.mark.slow
def test_a_first_build_that_is_killed_and_run_again_gives_the_same_bytes(built, tmp_path):
    cache, site = tmp_path / "a cache é", tmp_path / "site"
    copy_layers(cache, Toolbox().modules, pinned_wheels())
    env = {"FOGHILL_CACHE": str(cache), "TZ": "Asia/Tokyo", "LANG": "de_DE.UTF-8"}
    command = [FOGHILL, "build", built.folder, "-o", site]
    with subprocess.Popen(
        command, env=os.environ | env, stderr=subprocess.PIPE, start_new_session=True
    ) as first:
        assert any(b"make their image" in line for line in first.stderr)
        os.killpg(first.pid, signal.SIGKILL)
    assert list(cache.glob("*.draft-*"))

    result = built.run("build", "-o", site, env=env)
    assert result.returncode == 0, result.stderr
    assert not list(cache.glob("*.draft-*"))
    cold, warm = read_files(site, "**/*"), read_files(built.site, "**/*")
    assert [name for name in cold.keys() | warm.keys() if cold.get(name) != warm.get(name)] == []

    for name, script in read_files(site, "assets/python-*").items():
        content = script if "worker" in name else archive_in(script)
        assert not [path for path in (tmp_path, ROOT) if bytes(path) in content], name


def test_a_parcel_is_barely_larger_than_its_bytes_and_holds_them_whatever_their_length():
    noise = random.Random(0).randbytes(100_000)
    assert len(parcel({"noise": noise})) < 1.025 * len(noise)
    for length in range(200):
        assert archive_in(parcel({"noise": noise[:length]})).partition(b"\n")[2] == noise[:length]


def test_pruning_spares_what_is_recent(tmp_path, monkeypatch):
    monkeypatch.setenv("FOGHILL_CACHE", str(tmp_path))

    def entry(number, idle_hours):
        folder = Layer("kind", {}, [str(number)], lambda out: (out / "file").touch()).folder().parent
        os.utime(folder, (0, folder.stat().st_mtime - idle_hours * HOUR))
        return folder

    surplus, forgotten = entry("surplus", 48), entry("forgotten", 24 * 365)
    entry(0, 0)
    assert (surplus.exists(), forgotten.exists()) == (True, False)
    recent = [entry(number, 1) for number in range(1, KEPT_OF_EACH_KIND + 2)]
    assert not surplus.exists() and all((folder / "files/file").exists() for folder in recent)


@pytest.mark.parametrize(
    ("package", "said"),
    [
        ("compiled", 'The package "compiled" has no wheel for the browser.'),
        ("needy", 'The package "compiled", which "needy" needs, has no wheel for the browser.'),
        ("misspelt", 'The package "misspelt" was not found'),
        (f"compiled-1.0-{LINUX_ONLY}.whl", f'"compiled-1.0-{LINUX_ONLY}.whl" has no wheel for the browser.'),
        ("numpy==1.26.4", 'The package "numpy==1.26.4" cannot be installed for the browser'),
    ],
)
@pytest.mark.slow
def test_a_package_is_refused_by_name(built, course, tmp_path, package, said):
    compiled = wheel("compiled", tag=LINUX_ONLY)
    course.write({"course.yml": f"title: T\npackages: [{package}]\n", compiled[0]: compiled[1]})
    with package_index(tmp_path / "index", compiled, wheel("needy", requires=["compiled"])) as env:
        assert said in refusal(course, **env)


@pytest.mark.slow
def test_a_refused_package_is_a_fault_at_the_line_that_installs_it(built, course, tmp_path):
    course.write(
        {"01-one.md": lesson("::: cell\n```python\n%pip install sound\n%pip install misspelt>=2\n```\n:::\n")}
    )
    with package_index(tmp_path / "index", wheel("sound")) as env:
        faults = course.run("check", env=env).stderr
    assert '01-one.md:7: The package "misspelt>=2" was not found in the package index. Check its' in faults
    assert "1 fault to fix" in faults


def test_an_index_that_does_not_answer_is_not_blamed_on_the_package(built, course, tmp_path):
    class HangsUp(IndexHandler):
        def handle(self):
            pass

    course.write({"course.yml": "title: T\npackages: [unreachable]\n"})
    with package_index(tmp_path / "index", handler=HangsUp) as env:
        assert 'Could not download the package "unreachable". Check the network' in refusal(course, **env)
