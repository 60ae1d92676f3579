"""Where a course's packages come from, and what the builder says when they cannot be had."""

import contextlib
import json
import os

from bs4 import BeautifulSoup

from builder.build import Builder
from builder.runtime.distribution import Distribution
from builder.runtime.node import Toolbox
from tests.support.courses import ROOT, lesson
from tests.support.distribution import SETTING, small_distribution
from tests.support.hosting import hosted
from tests.support.wheels import package_index, wheel


def computing(module):
    return lesson(f"::: setup\n```python\nimport {module}\n```\n:::\n\nIt is `{{python}} {module}.NAME`.\n")


def words(html):
    return BeautifulSoup(html, "html.parser").get_text()


def unique(tmp_path, name):
    """The source of a package that no cache has seen."""
    return f"NAME = {name!r}  # {tmp_path} {os.urandom(4).hex()}"


def build(course, distribution, **env):
    return course.run("build", "-o", course.site, env={SETTING: str(distribution), **env})


def test_the_default_is_where_pyodide_itself_looks(monkeypatch):
    monkeypatch.delenv(SETTING)
    distribution = Distribution(toolbox := Toolbox())
    loader = (ROOT / "site_template/node_modules/pyodide/pyodide.mjs").read_text("utf-8")
    before, _, after = distribution.official_address.partition(toolbox.pyodide_version)
    assert f"`{before}${{" in loader and f"}}{after}`" in loader
    wheels = distribution.wheels
    assert [name for each in wheels.values() for name in each.depends if name not in wheels] == []
    assert "sklearn" in wheels["scikit-learn"].imports and wheels["libopenblas"].is_shared_library


def test_an_import_is_enough_and_a_later_build_needs_no_network(course, tmp_path):
    top = (f"from base import NAME  # {unique(tmp_path, '')}", ["base"])
    mirror = small_distribution(tmp_path / "mirror", top=top, base=(unique(tmp_path, "mirrored"), []))
    course.write({"01-one.md": computing("top"), "top/picture.txt": "A folder of that name is no module."})
    with hosted(mirror) as url:
        assert (first := build(course, url)).returncode == 0, first.stderr
    assert ((later := build(course, url)).returncode, later.stderr) == (0, "")
    assert "It is mirrored." in words((course.site / "one.html").read_text("utf-8"))
    assert not list(course.site.glob("assets/python-package-*")), "only the build uses it"


def test_a_distribution_that_is_wrong_or_absent_is_named(course, tmp_path):
    mirror = small_distribution(tmp_path / "mirror", top=(unique(tmp_path, "good"), []))
    course.write({"01-one.md": computing("top")})

    def refusal(distribution):
        result = build(course, distribution)
        assert result.returncode == 1 and "Traceback" not in result.stderr and not course.site.exists()
        return result.stderr.splitlines()[-1]

    file_name, other = wheel("top", "NAME = 'swapped'")
    (mirror / file_name).write_bytes(other)
    with hosted(mirror) as url:
        assert f"{file_name} from {url} does not have the hash" in refusal(url)
    assert f"Could not download {url}{file_name} (Connection refused). Check the network" in refusal(url)
    assert f"Could not read pyodide-lock.json in {tmp_path}" in refusal(tmp_path)
    (mirror / "pyodide-lock.json").write_text(json.dumps({"info": {"abi_version": "2024_0"}, "packages": {}}))
    assert "built for another Pyodide (ABI 2024_0" in refusal(mirror)
    (mirror / "pyodide-lock.json").write_text("<html>Sign in")
    assert "is not a lock file of Pyodide's" in refusal(mirror)


def test_a_course_that_imports_no_package_never_reads_the_distribution(course, tmp_path):
    course.write({"01-one.md": computing("mine"), "mine.py": "import numpy, fractions\nNAME = 'own'"})
    assert build(course, tmp_path / "absent").returncode == 0


def test_the_distribution_comes_before_the_index_and_the_order_of_wheels_means_nothing(course, tmp_path):
    mirror = small_distribution(tmp_path / "mirror", base=("NAME = 'the distribution'", []))
    local = [
        wheel("alpha", "from omega import NAME", requires=["omega"]),
        wheel("omega", "from base import NAME", requires=["base"]),
    ]
    course.write({**dict(local), "01-one.md": computing("alpha")})
    sites = []
    with package_index(tmp_path / "index", wheel("base", "NAME = 'the index'")) as env:
        for order in (local, local[::-1]):
            course.write({"course.yml": f"title: T\npackages: {[name for name, _ in order]}\n"})
            assert (result := build(course, mirror, **env)).returncode == 0, result.stderr
            sites.append(sorted(path.name for path in course.site.rglob("*")))
    assert "It is the distribution." in words((course.site / "one.html").read_text("utf-8"))
    assert sites[0] == sites[1]
    assert "The licence of base." in (course.site / "licences/base.txt").read_text("utf-8")


def test_serve_takes_up_an_import_that_a_save_adds(course, tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(small_distribution(tmp_path / "mirror", base=("NAME = 'added'", []))))
    course.write({"01-one.md": computing("mine"), "mine.py": "NAME = 'own'"})
    with contextlib.closing(Builder(course.folder)) as builder:
        assert "It is own." in words(builder.build().lessons[0].html)
        course.write({"mine.py": "from base import NAME"})
        assert "It is added." in words(builder.build(["mine.py"]).lessons[0].html)
