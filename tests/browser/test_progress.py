"""The learner's saved work: kept, shown, moved and erased, and what happens when it cannot be kept."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.questions import (
    DIRECTION,
    QUESTIONS,
    SQUARES,
    answer,
    code_box,
    expect_verdict,
    fill_in,
    give_to_import,
    press,
    quiz,
    told,
)
from tests.support.reader import watched_page

KEY = "foghill:tiny:work:first/direction"
SOUND = {"format": "foghill-work", "version": 1, "course": "tiny", "work": {"first/squares": {"hints": 1}}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return TinyCourse(tmp_path_factory.mktemp("progress"), QUESTIONS).build()


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as url:
        yield url


def stored(page):
    return page.evaluate("({...localStorage})")


def test_work_comes_back_and_shows_on_the_series_page(page, url):
    page.goto(url + "first.html")
    expect(page.locator("[data-work]")).to_contain_text("this browser only")
    answer(page, "direction", "Up")
    quiz(page, "squares").get_by_label("e * e").check()
    page.reload()
    expect_verdict(quiz(page, "direction"), "wrong", "uphill")
    expect(quiz(page, "squares").get_by_label("e * e")).to_be_checked()
    assert quiz(page, "squares").get_attribute("data-result") is None

    page.locator("a[rel=next]").click()
    fill_in(page, "-30", "3/2")
    page.reload()
    expect(page.get_by_label("New w")).to_have_value("3/2")
    page.goto(url + "index.html")
    expect(page.locator("[data-lesson-progress]")).to_have_text(
        ["1 of 2 done", "Finished · 1 of 1 right", ""]
    )

    page.goto(url + "third.html")
    page.locator("[data-work]").scroll_into_view_if_needed()
    expect(page.locator(".work-tally")).to_have_text("Finished")
    page.goto(url + "index.html")
    expect(page.locator(".work-tally")).to_have_text("Lessons finished: 2 of 3")
    expect(page.get_by_role("link", name="Continue with lesson 1")).to_have_attribute("href", "first.html")
    page.get_by_text("What remains").click()
    page.locator("[data-work]").get_by_role("link", name="First").click()
    expect(quiz(page, "squares")).to_be_in_viewport()


def test_edits_and_reordering_lose_nothing_and_courses_do_not_mix(page, course):
    with hosted(course.write({"01-first.md": lesson(DIRECTION)}).build()) as url:
        page.goto(url + "first.html")
        answer(page, "direction", "Up")
        (course.folder / "01-first.md").unlink()
        reordered = "::: quiz direction\nReworded?\n\n- [ ] Up\n- [ ] Sideways\n- [x] Down\n:::\n"
        course.write(
            {"01-new.md": lesson(DIRECTION), "07-first.md": lesson(SQUARES + reordered, "New title")}
        )
        course.build()
        page.goto(url + "first.html?edited")
        expect(quiz(page, "direction").get_by_label("Up")).to_be_checked()
        expect_verdict(quiz(page, "direction"), "wrong")
        page.goto(url + "new.html")
        expect(page.locator("[data-quiz] :checked")).to_have_count(0)

        course.write({"course.yml": "title: Another\n"}).build()
        page.goto(url + "first.html?another")
        expect(page.locator("[data-quiz] :checked")).to_have_count(0)
        press(page, "Start fresh")
        press(page, "Erase my work")
        assert KEY in stored(page)


def test_two_tabs_keep_each_others_work(page, url):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(url + "first.html")
    answer(page, "direction", "Down")
    answer(other, "squares", "e ^ 2")
    expect_verdict(quiz(other, "direction"), "right", "rises")
    page.reload()
    expect_verdict(quiz(page, "direction"), "right")
    expect_verdict(quiz(page, "squares"), "wrong")


def test_export_start_fresh_and_import(page, url):
    page.goto(url + "second.html")
    fill_in(page, "-15", "1.5")
    code_box(page).fill("print('mine é')")
    with page.expect_download() as download:
        press(page, "Export")
    assert download.value.suggested_filename == "tiny-work.json"
    exported = download.value.path().read_bytes()

    press(page, "Start fresh")
    press(page, "Keep it")
    expect(page.get_by_label("The gradient")).to_have_value("-15")
    press(page, "Start fresh")
    press(page, "Erase my work")
    expect(page.get_by_label("The gradient")).to_have_value("")
    expect(code_box(page)).to_have_value('print("hello")')
    assert stored(page) == {}

    fill_in(page, "-30", "1.5")
    give_to_import(page, b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n"))
    expect(told(page)).to_contain_text("1 replaced newer work")
    expect_verdict(page.locator("[data-exercise=step]"), "wrong", "left out")
    expect(code_box(page)).to_have_value("print('mine é')")
    expect(page.locator("[data-output]")).to_be_empty()
    press(page, "Undo")
    expect_verdict(page.locator("[data-exercise=step]"), "right")


def test_a_wrong_file_is_refused_and_changes_nothing(page, url):
    page.goto(url + "first.html")
    answer(page, "direction", "Down")
    before = stored(page)
    for content, words in [
        (b"\x89PNG\r\n", "not a file that Export made"),
        ({**SOUND, "course": "other"}, "another course, “other”"),
        (b"null", "not a file that Export made"),
        ({**SOUND, "version": 3}, "another version"),
        (json.dumps(SOUND).encode()[:-9], "not a file that Export made"),
        ({**SOUND, "work": {**SOUND["work"], "first/direction": {"answer": 7}}}, "damaged"),
        (b"", "not a file that Export made"),
    ]:
        give_to_import(page, content if isinstance(content, bytes) else json.dumps(content).encode())
        expect(told(page)).to_contain_text(words)
        assert stored(page) == before


def test_copy_my_work_is_a_readable_summary(browser, url):
    with watched_page(browser, permissions=["clipboard-read"]) as page:
        page.goto(url + "first.html")
        answer(page, "direction", "Up")
        answer(page, "direction", "Down")
        page.goto(url + "second.html")
        code_box(page).fill("if True:\n    print(1)")
        press(page, "Copy my work")
        expect(told(page)).to_contain_text("Copied")
        title, _, *lines = filter(None, page.evaluate("navigator.clipboard.readText()").splitlines())
    assert title == "My work: Tiny"
    assert [line for line in lines if line.strip("=")] == [
        "First (1 of 2 done)",
        "1. Where the slope is +12, which way does descent go?",
        "    Answer: Down",
        "    Right in the end.",
        "2. Which of these square e?",
        "    Not checked.",
        "Second (0 of 1 done)",
        "1. Take one step from w=0.",
        "    Not checked.",
        "Python code 1 (notes)",
        "    if True:",
        "        print(1)",
    ]


def test_a_sandboxed_frame_says_so_and_still_gets_the_work_out(page, site, url):
    frame = '<iframe sandbox="allow-scripts" src="first.html" width="900" height="800"></iframe>'
    (site / "host.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    page.goto(url + "host.html")
    framed = page.frame_locator("iframe")
    expect_verdict(answer(framed, "direction", "Down"), "right")
    expect(quiz(framed, "direction").get_by_role("alert")).to_contain_text("not being saved")
    press(framed, "Copy my work")
    assert "Answer: Down" in framed.get_by_label("Your work as text").input_value()
    press(framed, "Export")
    expect(told(framed)).to_contain_text("cannot download")
    exported = framed.get_by_label("Your work as text").input_value()

    page.goto(url + "first.html")
    give_to_import(page, exported.encode())
    expect_verdict(quiz(page, "direction"), "right", "rises")


def test_full_storage_is_told_and_the_work_is_saved_once_there_is_room(page, url):
    page.goto(url + "first.html")
    page.evaluate("""() => {
        for (let size = 1 << 22, n = 0; size >= 1; ) {
            try { localStorage.setItem(`f${n++}`, "x".repeat(size)) } catch { size >>= 1 }
        }
    }""")
    expect_verdict(answer(page, "direction", "Down"), "right")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    page.evaluate("localStorage.removeItem('f0')")
    answer(page, "squares", "e ^ 2")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect_verdict(quiz(page, "direction"), "right")


@pytest.mark.parametrize("unreadable", ['{"version":1,"ans', '{"version":3}', '{"version":1,"answer":7}'])
def test_what_cannot_be_read_is_never_overwritten(page, url, unreadable):
    page.goto(url + "first.html")
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [KEY, unreadable])
    page.reload()
    expect(page.locator("[data-work]")).to_contain_text("not being saved")
    expect_verdict(answer(page, "direction", "Down"), "right")
    assert stored(page)[KEY] == unreadable
    press(page, "Start fresh")
    press(page, "Erase my work")
    expect(page.locator("[data-work]")).to_contain_text("saved in this browser only")
