"""From a learner's Export to the teacher's report, and from the published site to a SCORM package."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.class_course import doubling_exercise
from tests.support.courses import TinyCourse, lesson
from tests.support.hand_ins import entry, hand_in, rows_of, zipped
from tests.support.hosting import hosted
from tests.support.questions import QUESTIONS, answer, code_box, expect_verdict, fill_in, press
from tests.support.reader import PHONE, watched_page

DOUBLE = doubling_exercise() + "\n[Notes](notes.zip)\n"
FILES = ("report.html", "marks.csv", "mistakes.csv")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    settings = "title: Tiny\ngrading: correct\nscorm_download: true\n"
    files = {**QUESTIONS, "04-fourth.md": lesson(DOUBLE, "Fourth"), "course.yml": settings}
    course = TinyCourse(tmp_path_factory.mktemp("class"), {**files, "notes.zip": zipped({"a.txt": b"a"})})
    course.build()
    return course


@pytest.fixture(scope="module")
def url(tiny):
    with hosted(tiny.site) as address:
        yield address


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value


def status(page):
    return page.locator("[data-hand-ins]").get_by_role("status")


def drop_folder(page, folder):
    """Only the browser itself can make a drag that carries a folder."""
    status(page).scroll_into_view_if_needed()
    box, session = status(page).bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send(
            "Input.dispatchDragEvent", {"type": step, "x": box["x"] + 5, "y": box["y"] + 5, "data": data}
        )


def test_the_page_and_the_command_agree_on_work_that_was_really_exported(page, tiny, url, tmp_path):
    page.goto(url + "first.html")
    answer(page, "direction", "Up")
    answer(page, "direction", "Down")
    answer(page, "squares", "e ** 2", "e * e")
    page.goto(url + "second.html")
    fill_in(page, "-15", "1.5")
    code_box(page).fill("print('<mine>')")
    page.goto(url + "fourth.html")
    code_box(page).fill("def double(n):\n    return n ** 2")
    page.get_by_role("button", name="Check").click()
    expect_verdict(page.locator("[data-exercise=double]"), "wrong", "That squares it.")
    page.get_by_role("textbox", name="Your name").fill("Zoë")
    with page.expect_download() as export:
        press(page, "Export")
    moodle = {"Zoe Lee_7_assignsubmission_file/work.json": export.value.path().read_bytes(), "x.json": b"{"}
    (tmp_path / "all.zip").write_bytes(zipped(moodle))

    page.goto(url + "index.html")
    page.get_by_role("link", name="For teachers").click()
    requests = []
    page.context.on("request", lambda request: requests.append(request.method))
    page.get_by_label("Hand-ins").set_input_files(tmp_path / "all.zip")
    expect(status(page)).to_contain_text("below: 1")
    made = {name: downloaded(page, page.get_by_role("link", name=name)).path().read_bytes() for name in FILES}
    assert set(requests) <= {"GET"}

    (row,) = rows_of(made["marks.csv"])
    assert [row[each] for each in ("name", "mark", "mark_first", "lms_name")] == [
        "Zoë",
        "25",
        "50",
        "Zoe Lee",
    ]
    assert [(row["mistake"], row["mended"]) for row in rows_of(made["mistakes.csv"])] == [
        ("The gradient: You left out the 2.", "0"),
        ("That squares it.", "0"),
        ("Chose “Up”. That follows the slope ∇L uphill.", "1"),
    ]
    expect(page.locator("#report-changed")).to_have_count(0)
    page.locator(".report-learner summary").click()
    expect(page.locator(".report-learner pre")).to_have_text(
        ["print('<mine>')", "def double(n): return n ** 2"]
    )
    assert axe_violations(page) == []

    assert tiny.run("report", tmp_path / "all.zip", "--course", ".", "-o", tmp_path / "out").returncode == 0
    assert {name: (tmp_path / "out" / name).read_bytes() for name in FILES} == made

    page.get_by_role("link", name="Tiny").first.click()
    expect(page.locator(".cards")).to_be_visible()
    page.go_back()
    late = [
        {"name": "w.json", "mimeType": "text/plain", "buffer": hand_in(name, {})} for name in ("Al", "Bo")
    ]
    page.get_by_label("Hand-ins").set_input_files(late)
    expect(status(page)).to_contain_text("below: 3")

    (tmp_path / "late" / "Cy").mkdir(parents=True)
    (tmp_path / "late" / "Cy" / "tiny-work.json").write_bytes(hand_in("", {}))
    drop_folder(page, tmp_path / "late")
    expect(status(page)).to_contain_text("below: 4")
    expect(page.locator(".report-learner").filter(has_text="late / Cy")).to_have_count(1)
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".report")).to_have_count(0)


def test_dropped_files_on_a_phone_from_the_offline_zip(browser, tiny, tmp_path):
    assert tiny.run("zip", "-o", tmp_path / "tiny.zip").returncode == 0
    zipfile.ZipFile(tmp_path / "tiny.zip").extractall(tmp_path)

    def drop(content):
        transfer = page.evaluate_handle(
            "(text) => { const t = new DataTransfer(); t.items.add(new File([text], 'w.json')); return t }",
            content.decode(),
        )
        page.dispatch_event("[data-hand-ins]", "drop", {"dataTransfer": transfer})

    with watched_page(browser, **PHONE, color_scheme="dark") as page:
        page.goto((tmp_path / "tiny" / "index.html").as_uri())
        page.get_by_role("link", name="For teachers").click()
        drop(hand_in("Bo", {}, course="other"))
        expect(status(page)).to_contain_text("w.json: This is work on another course")
        drop(hand_in("<img src=x>" + "a" * 80, {"first/direction": entry("5549@1")}))
        expect(page.locator(".report-mistake")).to_contain_text("Chose “Up”")
        assert (sideways_overflow(page), axe_violations(page)) == (0, [])
        expect(page.locator("[data-lms], .report img")).to_have_count(0)


@pytest.mark.slow
def test_a_package_from_the_page_holds_what_the_command_makes(page, tiny, url, tmp_path):
    def contents(path):
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    page.goto(url + "teachers.html")
    for choice, version, more in (
        ("The whole course", "1.2", ()),
        ("4. Fourth", "2004", ("--lesson", "fourth")),
    ):
        page.get_by_label("What to set").select_option(choice)
        package = downloaded(page, page.get_by_role("button", name=f"SCORM {version}"))
        assert tiny.run("scorm", "--scorm", version, *more).returncode == 0
        ours, theirs = contents(package.path()), contents(tiny.folder / package.suggested_filename)
        assert ours.keys() == theirs.keys()
        assert [name for name in ours if ours[name] != theirs[name]] == []
    assert f'<iframe src="{url}fourth.html?embed"' in page.get_by_label("HTML to paste").input_value()

    page.route("**/licences/*", lambda route: route.fulfill(status=404))
    page.get_by_role("button", name="SCORM 1.2").click()
    expect(page.locator("[data-package-status]")).to_contain_text("could not be made")
    page.unroute_all(behavior="wait")
    page.problems.clear()
