"""`foghill report`, and keeping what it reads and writes out of a site."""

import json

import pytest

from tests.support.courses import ROOT, TinyCourse, foghill, lesson
from tests.support.hand_ins import entry, hand_in, rows_of, zipped
from tests.support.questions import DIRECTION

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
ADA = hand_in("Ada", {"first/direction": entry("5549@1")})
FIRST = lesson(DIRECTION, "First")


def sheet(folder, name):
    return rows_of((folder / name).read_bytes())


def test_a_hand_in_that_the_first_release_wrote(tmp_path):
    result = foghill("report", FORMAT_1 / "tiny-work.json", "--course", FORMAT_1 / "course", "-o", tmp_path)
    assert result.returncode == 0, result.stderr
    (row,) = sheet(tmp_path, "marks.csv")
    lms = json.loads((FORMAT_1 / "scorm-2004.json").read_bytes())["lms"]
    assert (row["name"], row["mark"]) == ("format-1", lms["cmi.score.raw"])
    assert {(row["question"], row["mistake"]) for row in sheet(tmp_path, "mistakes.csv")} == {
        ("first/direction", "Chose “Up”. That follows the slope ∇L uphill."),
    }


def test_only_the_python_of_answered_questions_is_run(course, tmp_path):
    fails = "```python\n1 / 0\n```\n:::\n"
    quiz = (
        "::: quiz size\nIs it `{python} n`? See [lesson {number}](03-third.md).\n\n- [x] Yes\n- [ ] No\n:::\n"
    )
    course.write(
        {
            "01-first.md": lesson(f"::: setup\n```python\nn = 6 * 7\n```\n:::\n{quiz}::: cell\n{fails}"),
            "02-draft.md": lesson(DIRECTION, draft="true"),
            "03-third.md": lesson(f"::: setup\n{fails}{quiz}"),
            "in/ada.json": hand_in("Ada", {"first/size": entry("0000@1")}),
        }
    )
    result = course.run("report", "in", "--course", ".", env={"FOGHILL_CACHE": str(tmp_path / "cache")})
    assert result.returncode == 0, result.stderr
    assert sheet(course.folder / "_report", "mistakes.csv")[0]["wording"] == "Is it 42? See lesson 2."
    assert sheet(course.folder / "_report", "marks.csv")[0]["mark"] == "50"
    assert not list((tmp_path / "cache").glob("*/"))

    course.write({"in/bo.json": hand_in("Bo", {"third/size": entry(True)})})
    result = course.run("report", "in", "--course", ".")
    assert result.returncode == 1 and "03-third.md:6: ZeroDivisionError" in result.stderr


def test_it_replaces_only_its_own_report_and_says_what_it_left_out(course):
    course.write({"in/ada.json": ADA, "in/notes.pdf": b"", "site/.foghill-files.json": "{}"})
    for _ in range(2):
        result = course.run("report", "in", "in", "-o", "in")
        assert result.stderr == "Not counted: in/notes.pdf: This is not a file that Export made.\n"
        assert "Without --course" in result.stdout and "Reported on 1 learner." in result.stdout

    edited = (course.folder / "in/marks.csv").read_bytes() + b"Bo,100\r\n"
    course.write({"in/marks.csv": edited})
    for arguments, words in [
        (("in", "-o", "in"), "marks.csv is in the way"),
        (("in", "-o", "site/report"), "would be published"),
        (("in/notes.pdf",), "There is no hand-in"),
    ]:
        result = course.run("report", *arguments)
        assert result.returncode == 1 and words in result.stderr
    assert (course.folder / "in/marks.csv").read_bytes() == edited
    assert not (course.folder / "_report").exists()


def test_hand_ins_and_reports_are_never_published(course):
    records = {
        "data/ada.json": ADA,
        "ada.dat": ADA,
        "wide.txt": ADA.decode().encode("utf-16"),
        "submissions.zip": zipped({"a.zip": zipped({"leeada_1_2_work.json": ADA})}),
        "Bo_2_assignsubmission_onlinetext/onlinetext.html": b"<p>My work",
        "copied.txt": "My work: Tiny\nName: Ada",
        "leesam_12_text.html": "<h1>Week 1</h1><p>My work: Tiny",
        "excel.csv": b'"name";"mark";"questions_done";"right_first_time"\r\n',
    }
    course.write({**records, "01-first.md": FIRST, "data/own.csv": "name,mark\nAda,3\n"})
    assert course.run("report", "data/ada.json", "-o", ".").returncode == 0
    names = [*records, "report.html", "marks.csv", "mistakes.csv"]
    links = "".join(f"[Here]({name})\n\n" for name in [*names, "data/own.csv"])
    cell = '::: cell\n```python\nopen("data/ada.json").read()\n```\n:::\n'
    course.write({"02-links.md": lesson(links), "03-cell.md": lesson(cell)})
    faults = course.faults()
    assert [fault.split('"')[1] for fault in faults] == [*names, "data/ada.json"]
    assert all("never published" in fault for fault in faults)


@pytest.mark.parametrize("asks", [False, True])
def test_the_teachers_page_yields_to_a_lesson_and_offers_packages_when_asked(tmp_path, asks):
    files = {"course.yml": f"title: Tiny\nscorm_download: {asks}\n", "01-teachers.md": FIRST}
    site = TinyCourse(tmp_path, files).build()
    assert "data-quiz" in (site / "teachers.html").read_text("utf-8")
    assert 'href="for.teachers.html"' in (site / "index.html").read_text("utf-8")
    assert ("data-scorm" in (site / "for.teachers.html").read_text("utf-8")) == asks
    sizes = [path.stat().st_size for path in site.glob("scorm/*")]
    assert len(sizes) == 2 * asks and sum(sizes) < 300_000
