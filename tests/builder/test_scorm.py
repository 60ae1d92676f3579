"""`foghill scorm`: what is in a package, and how the command fails."""

import re
import resource
import subprocess
import zipfile
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

import pytest
from lxml import etree, html

from tests.support.courses import FOGHILL, TinyCourse, lesson, reference
from tests.support.questions import DIRECTION

TITLE = 'R&D <b> "1"'
FILES = {
    "course.yml": f"title: '{TITLE}'\nid: 1st\ntagline: All of it.\nsummary: Two short lessons.\n",
    "01-first.md": lesson(
        "[On](02-über.md#far), [a word](glossary.md#word), [out](https://example.org), [kit](kit.zip)\n"
        + DIRECTION
    ),
    "02-über.md": lesson("## Far\n\n![A dot](dot.svg)"),
    "glossary.md": lesson(
        "## Word\n\nSee [the second lesson](02-über.md) and [the primer](primer.md).", unlisted=True
    ),
    "primer.md": lesson("Back to [the first](01-first.md).", unlisted=True),
    "unrelated.md": lesson("Nothing links here.", unlisted=True),
    "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "kit.zip": b"PK\x05\x06" + bytes(18),
}
SCHEMAS = {
    "1.2": ["imscp_rootv1p1p2.xsd", "adlcp_rootv1p2.xsd"],
    "2004": ["imscp_v1p1.xsd", "adlcp_v1p3.xsd", "imsss_v1p0.xsd"],
}


def packaged(course, *options):
    path = course.folder.parent / "package.zip"
    result = course.run("scorm", "-o", path, *options)
    assert result.returncode == 0, result.stderr
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module", params=["1.2", "2004"])
def package(request, tmp_path_factory):
    return request.param, packaged(
        TinyCourse(tmp_path_factory.mktemp("scorm"), FILES), "--scorm", request.param
    )


def test_the_manifest_fits_the_official_schemas(package):
    version, files = package
    schemas = [reference(f"scorm-{version}/{name}") for name in SCHEMAS[version]]
    spaces = {etree.parse(path).getroot().get("targetNamespace"): path.as_uri() for path in schemas}
    imports = "".join(f'<import namespace="{name}" schemaLocation="{uri}"/>' for name, uri in spaces.items())
    schema = etree.XMLSchema(
        etree.XML(f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{imports}</schema>')
    )
    schema.assertValid(etree.XML(files["imsmanifest.xml"]))


def test_the_manifest_lists_every_file_as_lmss_need(package):
    version, files = package
    manifest = etree.XML(files["imsmanifest.xml"])
    listed = [unquote(each.get("href")) for each in manifest.iter("{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(files)
    assert len({PurePosixPath(name).name.lower() for name in files}) == len(files)
    assert not [name for name in files if name.endswith(".zip")]
    assert {"licences/numpy.txt", "licences/foghill.txt"} <= files.keys()
    assert [title.text for title in manifest.iter("{*}title")] == [TITLE, TITLE]
    assert all(name[0].isalpha() for name in manifest.xpath("//@identifier"))
    attribute = "scormtype" if version == "1.2" else "scormType"
    assert f'adlcp:{attribute}="sco"'.encode() in files["imsmanifest.xml"]
    assert b"mastery" not in files["imsmanifest.xml"]


def links(files):
    for name in [name for name in files if name.endswith(".html")]:
        for element, _, address, _ in html.fromstring(files[name].decode()).iterlinks():
            yield element, address


def test_one_lesson_brings_the_pages_it_needs_and_no_dead_link(course):
    files = packaged(course.write(FILES), "--lesson", "first")
    pages = {name for name in files if name.endswith(".html")}
    assert pages == {"scorm.launch.html", "index.html", "first.html", "glossary.html", "primer.html"}
    local = {unquote(urlsplit(address).path) for _, address in links(files) if not urlsplit(address).scheme}
    assert local - {""} <= files.keys()
    assert not [name for name in pages if re.search(b"Two short lessons|All of it", files[name])]
    assert b"See the second lesson and" in files["glossary.html"]
    data = b"".join(
        content for name, content in files.items() if re.match("assets/(site|search-|gloss)", name)
    )
    assert b"ber.html" not in data
    attributes = {element.text: element.attrib for element, _ in links(files)}
    assert (attributes["kit"]["download"], attributes["out"]["target"]) == ("kit.zip", "_blank")


def test_links_out_of_one_lesson_go_to_the_published_course(course):
    course.write({**FILES, "course.yml": "title: T\nurl: https://example.org/t/\n"})
    addresses = {element.text: address for element, address in links(packaged(course, "--lesson", "first"))}
    assert addresses["On"] == "https://example.org/t/%C3%BCber.html#far"


def test_an_unknown_lesson_lists_the_real_ones(course):
    result = course.write(FILES).run("scorm", "--lesson", "frist")
    assert result.returncode == 2
    assert result.stderr.endswith('There is no lesson "frist". The lessons are:\n  first\n  über\n')


def test_more_questions_than_the_lms_can_remember_are_refused(course):
    quizzes = "".join(f"::: quiz q{number}\nQ?\n- [x] a\n- [ ] b\n:::\n" for number in range(501))
    result = course.write({"01-a.md": lesson(quizzes)}).run("scorm")
    assert result.returncode == 1
    assert "has room for the results of 500. Package one lesson at a time" in result.stderr
    assert "Do not replace a 1.2 package with it" in result.stderr


def test_a_failed_run_keeps_the_previous_zip_and_leaves_nothing_else(course):
    assert course.write({"01-a.md": lesson("Text.")}).run("scorm").returncode == 0
    path = course.folder / "tiny-scorm-1.2.zip"
    before = path.read_bytes(), set(course.folder.iterdir())
    assert course.run("scorm").returncode == 0
    assert (path.read_bytes(), set(course.folder.iterdir())) == before

    def fill_the_disk_halfway():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before[0]) // 2,) * 2)

    course.write({"01-a.md": lesson("Changed.")})
    cut = subprocess.run(
        [FOGHILL, "scorm"], cwd=course.folder, preexec_fn=fill_the_disk_halfway, capture_output=True
    )
    assert (cut.returncode, b"File too large" in cut.stderr) == (1, True)
    assert course.write({"01-a.md": lesson("::: nothing\n:::")}).run("scorm").returncode == 1
    assert (path.read_bytes(), set(course.folder.iterdir())) == before


def test_a_file_that_foghill_did_not_write_is_never_replaced(course):
    packaged(course.write({"01-a.md": lesson("Text."), "../notes.zip": "mine"}))
    with zipfile.ZipFile(course.folder.parent / "package.zip", "a") as archive:
        archive.writestr("added.txt", "mine")
    for name in ("notes.zip", "package.zip"):
        before = (path := course.folder.parent / name).read_bytes()
        result = course.run("scorm", "-o", path)
        assert (result.returncode, "is in the way" in result.stderr, path.read_bytes()) == (1, True, before)
