"""A learner uses every kind of block and hands in, and their teacher reads the report, on every host."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support import drivers
from tests.support.class_course import FILES
from tests.support.courses import TinyCourse
from tests.support.downloaded import read, sources
from tests.support.framing import frame_for, other_site
from tests.support.hand_ins import hand_in, rows_of, zipped
from tests.support.hosting import hosted
from tests.support.lms import interactions, lms_for
from tests.support.playground import STARTER
from tests.support.reader import watched_page

pytestmark = pytest.mark.slow

SCRATCH, WORK, PLAYGROUND = "[data-scratch]", "[data-work]", "[data-playground]"
TRIP, AREA, DOUBLE = "[data-figure=trip]", "[data-exercise=area]", "[data-exercise=double]"
LAST_CELL = "article [data-cell] ~ [data-cell]"
IDEA, SQUARING = "print('in all', minutes.sum())", "def double(n):\n    return n ** 2"
OWN_CELL = "print(open('out.txt', 'w').write(rows[0]), 'letters')"
OWN_LOSS = STARTER.replace("0.0001", "0.0002")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("class"), FILES)
    course.build()
    return course


@pytest.fixture(scope="module")
def url(tiny):
    with hosted(tiny.site) as address:
        yield address


@pytest.fixture(scope="module")
def unzipped(tiny):
    assert tiny.run("zip", "-o", tiny.site.with_name("tiny.zip")).returncode == 0
    with zipfile.ZipFile(tiny.site.with_name("tiny.zip")) as archive:
        archive.extractall(folder := tiny.site.with_name("Clé USB"))
    return f"{(folder / 'tiny').as_uri()}/"


def try_an_idea(reader, shown, code=None):
    """With no `code`, it runs what the scratch cell already holds."""
    reader.waits_for_scripts()
    reader.click(f"{SCRATCH} button[aria-expanded=false]")
    if code:
        reader.write(f"{SCRATCH} textarea", code)
    reader.click(f"{SCRATCH} [data-run]")
    reader.sees(f"{SCRATCH} [data-output]:not([data-stale])[aria-busy=false]", shown)
    reader.click(f"{SCRATCH} button", "Close")


def sides_of_the_field(reader):
    return [int(side) for side in re.findall(r"\d+", reader.text(f"{AREA} .question-text"))]


def give_the_area(reader, answer, result):
    reader.write(f"{AREA} input", str(answer))
    reader.click(f"{AREA} button", "Check")
    reader.sees(f"{AREA}[data-result={result}]")


def work_on_trips(reader):
    """Gives the numbers of the practice variant that it ends on."""
    try_an_idea(reader, "in all 12", IDEA)

    reader.click(f"{TRIP} button", "Change the code")
    reader.write(f"{TRIP} textarea", reader.value(f"{TRIP} textarea").replace("PACE = 3", "PACE = 5"))
    reader.click(f"{TRIP} [data-run-source]")
    reader.sees(f"{TRIP} output[name=minutes]", r"^10\b")

    width, length = graded = sides_of_the_field(reader)
    give_the_area(reader, 2 * (width + length), "wrong")
    give_the_area(reader, width * length, "right")
    reader.click(f"{AREA} button", "Try another")
    width, length = practice = sides_of_the_field(reader)
    assert practice != graded
    give_the_area(reader, width * length, "right")

    reader.write(f"{DOUBLE} [data-cell] textarea", "def double(x):\n    return x + x")
    reader.click(f"{DOUBLE} [data-check]")
    reader.sees(f"{DOUBLE}[data-result=right] output[name=y]", r"^10\b")
    reader.write(f"{DOUBLE} [data-cell] textarea", SQUARING)
    reader.click(f"{DOUBLE} [data-check]")
    reader.sees(f"{DOUBLE}[data-result=wrong] output[name=y]", r"^25\b")
    reader.click(f"{DOUBLE} [data-cell] [data-reset]")
    reader.sees(f"{DOUBLE}:not([data-result]) output[name=y]", "^—$")
    reader.click(f"{DOUBLE} [data-cell] [data-undo]")
    return practice


def work_on_the_notes(reader, take_file):
    reader.click("article a", "the notes")
    reader.sees(f"{LAST_CELL} [data-output]", "101 lines")
    reader.write(f"{LAST_CELL} textarea", OWN_CELL)
    reader.click(f"{LAST_CELL} [data-run]")
    reader.sees(f"{LAST_CELL} [data-output]", r"35 letters[\s\S]*out\.txt")
    try_an_idea(reader, "101 False", "print(len(rows), 'minutes' in dir())")
    assert OWN_CELL in sources(read(take_file(reader, "Download as a notebook")), "code")[-1]


def train_a_model(reader):
    reader.click("article a", "the playground")
    reader.click(f"{PLAYGROUND}[data-state=ready] [data-part=code] summary")
    reader.write(f"{PLAYGROUND} [data-part=code] textarea", OWN_LOSS)
    reader.click(f"{PLAYGROUND} [data-run]")
    reader.sees(f"{PLAYGROUND}[data-state=trained] p[role=status]", "The model is of use")


def finds_the_work_kept(reader, practice):
    reader.sees(f"{AREA}[data-result=right]")
    assert sides_of_the_field(reader) == practice
    assert reader.value(f"{DOUBLE} [data-cell] textarea") == SQUARING
    try_an_idea(reader, "in all 12")
    reader.sees(f"{TRIP} .figure-changed", "Changed|You have changes")


def downloaded(reader, button):
    return reader.download(f"{WORK} button", button)


def shown_as_text(reader, button):
    reader.click(f"{WORK} button", button)
    reader.sees(f"{WORK} [role=status]", "cannot download")
    return reader.value(f"{WORK} textarea")


def learners_journey(reader, take_file=downloaded):
    """Starts in the first lesson, and ends there by way of Back. Gives the practice variant's numbers."""
    practice = work_on_trips(reader)
    work_on_the_notes(reader, take_file)
    train_a_model(reader)
    if take_file is downloaded:
        assert "0.0002" in reader.download(f"{PLAYGROUND} [data-download]")
    else:
        reader.click(f"{PLAYGROUND} [data-download]")
        reader.sees(PLAYGROUND, "cannot download")
    reader.go_back()
    reader.sees("h1", "Notes")
    try_an_idea(reader, "101 False")
    reader.go_back()
    finds_the_work_kept(reader, practice)
    reader.write(f"{WORK} [data-learner-name]", "Zoë")
    return practice


def teachers_journey(reader, teachers_page, export, tiny, tmp_path, frames=0, every_page=True):
    """Both page and command read a zip like Moodle's. Without `every_page`, the export is of one lesson."""
    handed_in = {
        "Zoe Lee_7_assignsubmission_file/work.json": export.encode(),
        "Al Roy_8_assignsubmission_file/work.json": hand_in("Al", {}),
    }
    (tmp_path / "all.zip").write_bytes(zipped(handed_in))
    reader.visit(teachers_page, frames)
    reader.give("[data-hand-ins] input", tmp_path / "all.zip")
    reader.sees("[data-hand-ins] [role=status]", "below: 2")
    report = reader.text(".report")
    for work in (IDEA, "PACE = 5", SQUARING, "practice, on variant", *([OWN_CELL, OWN_LOSS] * every_page)):
        assert work in report

    assert tiny.run("report", tmp_path / "all.zip", "--course", ".", "-o", tmp_path / "out").returncode == 0
    marks, mistakes = ((tmp_path / "out" / name).read_bytes() for name in ("marks.csv", "mistakes.csv"))
    assert reader.download("a[download='marks.csv']") == marks.decode("utf-8-sig")
    assert [(row["name"], row["mark"]) for row in rows_of(marks)] == [("Al", "0"), ("Zoë", "50")]
    assert {(row["mistake"], row["mended"]) for row in rows_of(mistakes)} == {
        ("That is the way round it.", "1"),
        ("That squares it.", "0"),
    }


def test_under_a_sub_path(reader, url, tiny, tmp_path):
    reader.visit(f"{url}trips.html")
    learners_journey(reader)
    export = downloaded(reader, "Export")

    reader.click(f"{DOUBLE} button", "Change the code")
    source = reader.value(f"{DOUBLE} figure textarea")
    reader.write(f"{DOUBLE} figure textarea", source.replace('{"y":', '{"mine":'))
    reader.click(f"{DOUBLE} [data-run-source]")
    reader.click(f"{DOUBLE} [data-cell] [data-run]")
    reader.sees(f"{DOUBLE} output[name=mine]", r"^25\b")
    reader.write("#times textarea", "minutes = 100 * km")
    reader.click("#times [data-run]")
    try_an_idea(reader, "in all 400")
    reader.click(f"{WORK} button", "Start fresh")
    reader.click(f"{WORK} button", "Erase my work")
    reader.sees(f"{DOUBLE} output[name=y]", "^—$")
    reader.sees(f"{TRIP} output[name=minutes]", r"^6\b")
    try_an_idea(reader, "in all 12", IDEA)
    teachers_journey(reader, f"{url}teachers.html", export, tiny, tmp_path)


def test_from_the_zip_with_no_network(reader, unzipped, tiny, tmp_path, request):
    if isinstance(reader, drivers.PlaywrightDriver):
        reader.page.context.set_offline(True)
    reader.visit(f"{unzipped}trips.html")
    learners_journey(reader)
    export = downloaded(reader, "Export")
    # On file://, Firefox gives each page its own storage.
    every_page = request.node.callspec.id != "firefox"
    teachers_journey(reader, f"{unzipped}teachers.html", export, tiny, tmp_path, every_page=every_page)


def test_in_a_sandboxed_frame(reader, url, tiny, tmp_path):
    frame = frame_for(f"{url}trips.html?embed", 'sandbox="allow-scripts"')
    with other_site(tmp_path, frame) as (host,):
        reader.visit(host, frames=1)
        learners_journey(reader, shown_as_text)
        export = shown_as_text(reader, "Export")
    teachers_journey(reader, f"{url}teachers.html", export, tiny, tmp_path)


def test_in_a_frame_as_tall_as_the_lesson(page, url, tiny, tmp_path):
    reader, script = drivers.PlaywrightDriver(page), f'<script src="{url}embed.js"></script>'
    frames = [script + frame_for(f"{url}{name}.html?embed") for name in ("trips", "teachers")]
    with other_site(tmp_path, *frames) as (lesson, teachers_page):
        reader.visit(lesson, frames=1)
        expect(page.locator("iframe")).to_have_attribute("style", re.compile(r"height: \d{4}"))
        page.mouse.wheel(0, 400)
        expect(reader.frame.get_by_role("button", name="Scratch")).to_be_in_viewport()
        learners_journey(reader)
        teachers_journey(reader, teachers_page, downloaded(reader, "Export"), tiny, tmp_path, frames=1)


@pytest.mark.parametrize("version", ["1.2", "2004"])
def test_in_a_scorm_package(page, browser, url, tiny, tmp_path, version):
    assert tiny.run("scorm", "--scorm", version, "-o", tmp_path / "package.zip").returncode == 0
    with lms_for(tmp_path / "package.zip", tmp_path / "lms") as lms:
        reader, launch = drivers.PlaywrightDriver(page), lms.launch(page)
        reader.enter(frames=2)
        reader.click(".cards a[href='trips.html']")
        practice = learners_journey(reader)
        stored = launch.leave()
        assert launch.score == 50
        (_, _, response, _), _ = interactions(launch)
        assert "round" in response

        with watched_page(browser) as other_computer:
            reader = drivers.PlaywrightDriver(other_computer)
            lms.launch(other_computer, stored)
            reader.enter(frames=2)
            finds_the_work_kept(reader, practice)
            export = downloaded(reader, "Export")
    teachers_journey(drivers.PlaywrightDriver(page), f"{url}teachers.html", export, tiny, tmp_path)
