"""What goes to a web host, and what goes into the offline zip."""

import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from tests.support.courses import FOGHILL, TinyCourse, lesson

HOSTILE = 'A "b" <i>&amp;'
FILES = {
    "course.yml": f"title: Tiny\nsummary: '{HOSTILE}'\nurl: https://example.org/a&b\noffline_download: true",
    "LICENSE": "Share it.",
    "01-été.md": lesson("Text.", title=f"'{HOSTILE}'", summary="In short.", picture="a.png"),
    "02-draft.md": lesson("Secret.", draft="true"),
    "a.png": b"picture",
}
ONLY_HOSTED = {"404.html", "embed.js", "published.js", "sitemap.xml", ".nojekyll", "tiny.zip"}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("published"), FILES)
    course.build()
    return course


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def previews(path):
    tags = BeautifulSoup(path.read_bytes(), "html.parser").select("head meta[property]")
    return {tag["property"].removeprefix("og:"): tag["content"] for tag in tags}


def test_the_sitemap_lists_what_is_published(published):
    places = ElementTree.parse(published.site / "sitemap.xml").findall(".//{*}loc")
    assert [place.text for place in places] == [
        "https://example.org/a&b/",
        "https://example.org/a&b/%C3%A9t%C3%A9.html",
    ]


def test_link_previews_keep_text_as_text(published):
    series, first = previews(published.site / "index.html"), previews(published.site / "été.html")
    assert (series["title"], series["description"], series["url"]) == (
        "Tiny",
        HOSTILE,
        "https://example.org/a&b/",
    )
    assert (first["title"], first["description"]) == (HOSTILE, "In short.")
    assert (published.site / first["image"].removeprefix(series["url"])).read_bytes() == b"picture"


def test_a_sitemap_and_a_download_must_be_asked_for(course):
    site = course.write({"01-a.md": lesson("Text.")}).build()
    assert ONLY_HOSTED - set(contents(site)) == {"sitemap.xml", "tiny.zip"}
    assert "url" not in previews(site / "a.html")
    assert ".zip" not in (site / "index.html").read_text("utf-8")


def test_no_page_can_take_the_place_of_the_404_page(course):
    assert course.write(
        {"01-a.md": lesson("Text."), "404.md": lesson("Lost?", unlisted="true")}
    ).faults() == ['404.md:1: A lesson cannot be published as "404.html". Give the file another name.']


def test_the_same_source_gives_the_same_bytes(published, tmp_path):
    elsewhere = TinyCourse(tmp_path / "another place", dict(reversed(FILES.items())))
    different = {"TZ": "Pacific/Auckland", "PYTHONHASHSEED": "7", "LC_ALL": "C"}
    assert elsewhere.run("build", "-o", elsewhere.site, env=different).returncode == 0
    assert contents(elsewhere.site) == contents(published.site)


def test_an_edit_renames_nothing_that_a_reader_has_downloaded(course):
    before = set(contents(course.write({"01-a.md": lesson("Text.")}).build()))
    after = set(contents(course.write({"01-a.md": lesson("Other text.")}).build()))
    assert {name.partition(".")[0] for name in before ^ after} == {"assets/search-index"}


def test_the_zip_is_the_download_and_holds_no_part_of_the_host(published):
    result = published.run("zip")
    assert re.fullmatch(
        r"Wrote tiny\.zip \(\d+\.\d MB\)\. Extract it, then open index\.html\.\n", result.stdout
    )
    assert (published.folder / "tiny.zip").read_bytes() == (published.site / "tiny.zip").read_bytes()
    assert 'href="tiny.zip"' in (published.site / "index.html").read_text("utf-8")
    with zipfile.ZipFile(published.folder / "tiny.zip") as archive:
        hosted_files = contents(published.site).keys() - ONLY_HOSTED - {".foghill-files.json"}
        assert set(archive.namelist()) == {f"tiny/{name}" for name in {*hosted_files, "README.txt"}}
        assert b"tiny.zip" not in archive.read("tiny/index.html")
        assert archive.read("tiny/licences/course.txt") == b"Share it."


def test_a_scorm_package_holds_no_part_of_the_host(published, tmp_path):
    assert published.run("scorm", "-o", tmp_path / "package.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "package.zip") as archive:
        assert not ONLY_HOSTED & set(archive.namelist())
        assert b"tiny.zip" not in archive.read("index.html")


def test_no_file_needs_a_type_that_an_lms_does_not_know(shipped_site):
    assert not {path.suffix for path in shipped_site.rglob("*")} & {".wasm", ".mjs", ".whl"}


def test_the_shipped_zip_is_small_and_has_its_licences(shipped_site):
    path = shipped_site / "how-models-learn.zip"
    assert path.stat().st_size <= 16_000_000
    with zipfile.ZipFile(path) as archive:
        texts = b"".join(archive.read(name) for name in archive.namelist() if "/licences/" in name).lower()
    for name in (b"pyodide", b"python software foundation", b"numpy", b"open font", b"foghill", b"cc by 4.0"):
        assert name in texts


def test_a_failed_or_interrupted_zip_keeps_the_last_one(published, tmp_path):
    course = TinyCourse(tmp_path, {"01-a.md": lesson("::: nonsense\n:::")})
    (out := tmp_path / "out").mkdir()
    shutil.copy(published.site / "tiny.zip", out)
    before = contents(out)
    assert course.run("zip", "-o", out / "tiny.zip").returncode == 1

    # The disk "fills" a megabyte into the zip.
    course.write({"01-a.md": lesson("Text.")})
    command = ["sh", "-c", 'ulimit -f 2000; exec "$0" zip -o "$1"', FOGHILL, out / "tiny.zip"]
    result = subprocess.run(command, cwd=course.folder, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"Could not write {out}/tiny.zip: File too large.\n")
    assert contents(out) == before


def test_the_zip_never_replaces_someone_elses_file(published, tmp_path):
    (tmp_path / "mine.zip").write_text("mine")
    result = published.run("zip", "-o", tmp_path / "mine.zip")
    assert result.returncode == 1 and "is in the way" in result.stderr
    assert (tmp_path / "mine.zip").read_text() == "mine"
