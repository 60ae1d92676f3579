"""Packages launched in a stand-in LMS."""

import base64
import json
import random
import zlib

import pytest
from playwright.sync_api import expect

from tests.support.courses import lesson
from tests.support.lms import go_to, imported, interactions, lms_for, package, press_all
from tests.support.questions import (
    DIRECTION,
    QUESTIONS,
    SQUARES,
    answer,
    code_box,
    expect_verdict,
    export,
    fill_in,
    quiz,
)
from tests.support.reader import wait_for_python, watched_page

ADDED = "::: quiz added\nIs this new?\n\n- [x] Yes\n- [ ] No\n:::\n"


@pytest.fixture(scope="module")
def lms(tmp_path_factory):
    with imported(tmp_path_factory.mktemp("scorm"), QUESTIONS) as lms:
        yield lms


def save(launch, fields_by_key):
    """Adds fields to entries through the launch page's store, as a widget would."""
    expect(launch.lesson.locator(".work-tally")).not_to_be_empty()
    launch.bar.locator("html").evaluate(
        """(_, changes) => {
            const { store } = foghill.lms;
            for (const key in changes) store.set(key, { ...store.get(key), ...changes[key] });
        }""",
        fields_by_key,
    )


@pytest.mark.parametrize("version", ["1.2", "2004"])
def test_answer_leave_and_resume_in_a_package_that_has_gained_a_question(page, tmp_path, version):
    with imported(tmp_path, QUESTIONS, "--scorm", version) as lms:
        launch = lms.launch(page)
        expect(launch.bar.locator(".launch-tally")).to_have_text("0 of 3 done")
        assert launch.status == {"1.2": "incomplete", "2004": None}[version]
        launch = lms.launch(page, launch.leave())  # with no score yet
        launch.lesson.get_by_role("link", name="First", exact=True).click()
        answer(launch.lesson, "direction", "Up")
        assert (launch.score, launch.status) == (33.33, "incomplete")
        expect(launch.bar.get_by_role("status")).to_contain_text("Your LMS has your results")

        launch.lesson.locator("html").evaluate("() => { window.sameDocument = true }")
        launch.lesson.locator("a[rel=next]").click()
        fill_in(launch.lesson, "−30", "1,5")
        answer(go_to(launch, "Which of these square e?"), "squares", "e ** 2", "e * e")
        assert launch.lesson.locator("html").evaluate("() => window.sameDocument")
        assert (launch.score, launch.status) == (100, "completed")
        old = version == "1.2"
        assert interactions(launch) == [
            ("first.direction", *(("fill-in", "Up", "wrong") if old else ("choice", "b_Up", "incorrect"))),
            ("second.step", "fill-in", "The gradient = −30; New w = 1,5", "correct"),
            ("first.squares", "choice", "a,b" if old else "a_e_2[,]b_e_e", "correct"),
        ]
        sets = [element for name, element, *_ in launch.calls if name == "SetValue"]
        assert sets[-1].endswith("_status")

        launch.lesson.locator("a[rel=next]").click()
        code_box(launch.lesson).fill("print('<é> | mine')")
        launch.lesson.locator("#far-down").evaluate("heading => heading.scrollIntoView()")
        page.wait_for_function("Object.values(lms.committed).includes('second#far-down')")
        assert any(name.endswith("session_time") for name in launch.committed)
        stored = launch.leave()

        more = {**QUESTIONS, "01-first.md": lesson(ADDED + SQUARES + DIRECTION, "First")}
        lms.upload(package(tmp_path, more, "--scorm", version))
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        # An LMS that calls every launch the first must not cost the learner their work.
        launch = lms.launch(page, stored | ({} if old else {"cmi.entry": "ab-initio"}))
        expect(launch.lesson.locator("#far-down")).to_be_in_viewport()
        expect(code_box(launch.lesson)).to_have_value("print('<é> | mine')")
        expect(launch.lesson.get_by_label("New w")).to_have_value("1,5")
        expect(launch.bar.locator(".launch-tally")).to_have_text("3 of 4 done")
        expect_verdict(quiz(go_to(launch, "Is this new?"), "direction"), "wrong", "uphill")
        assert (launch.score, launch.status) == (100, "completed")
        answer(launch.lesson, "direction", "Down")
        assert [each[0] for each in interactions(launch)[3:]] == ["first.direction" + ("" if old else ".3")]
        launch.leave()


def test_grading_by_correct_counts_the_first_check_alone(page, tmp_path):
    with imported(tmp_path, {**QUESTIONS, "course.yml": "title: Tiny\ngrading: correct\n"}) as lms:
        launch = lms.launch(page)
        answer(go_to(launch, "Where the slope"), "direction", "Up")
        answer(launch.lesson, "squares", "e ** 2", "e * e")
        launch = lms.launch(page, launch.leave())
        answer(launch.lesson, "direction", "Down")
        exercise = go_to(launch, "Take one step").locator("[data-exercise=step]")
        expect_verdict(fill_in(launch.lesson, "1", "1"), "wrong")
        for index in range(3):
            exercise.locator(".exercise-help summary").nth(index).click()
        expect_verdict(fill_in(launch.lesson, "-30", "1.5"), "right")
        assert (launch.score, launch.status) == (33.33, "completed")
        assert [each[3] for each in interactions(launch) if each[0] == "first.direction"] == ["wrong"]


def test_a_revisit_lowers_neither_a_score_nor_a_pass(page, lms):
    launch = lms.launch(page, {"cmi.core.score.raw": "80", "cmi.core.lesson_status": "passed"})
    answer(go_to(launch, "Where the slope"), "direction", "Down")
    assert (launch.score, launch.status) == (80, "passed")


def too_long_for_1_2(word):
    """Code that compression cannot make fit."""
    return f"# {word} {random.Random(word).randbytes(4000).hex()}\n"


def test_results_come_before_code_and_learners_who_share_a_browser_stay_apart(page, lms):
    long_code = too_long_for_1_2("é")
    launch = lms.launch(page)
    code_box(go_to(launch, "Take one step")).fill(long_code)
    fill_in(launch.lesson, "-30", "1.5")
    expect(launch.bar.get_by_role("status")).to_contain_text("no room for all your code")
    expect(launch.lesson.get_by_role("button", name="Start fresh")).to_be_hidden()
    first_learner = launch.leave()

    launch = lms.launch(page)
    expect(code_box(go_to(launch, "Take one step"))).to_have_value('print("hello")')
    expect(launch.lesson.get_by_label("New w")).to_have_value("")
    launch.leave()
    page.goto(f"{lms.url}package/second.html")
    expect(page.locator("[data-work]")).to_contain_text("Open the course from your LMS")
    fill_in(page, "1", "1")
    page.reload()
    expect(page.get_by_label("New w")).to_have_value("")

    launch = lms.launch(page, first_learner)
    expect(code_box(launch.lesson)).to_have_value(long_code)
    launch.leave()
    page.evaluate("localStorage.clear()")
    launch = lms.launch(page, first_learner)
    expect_verdict(launch.lesson.locator("[data-exercise=step]"), "right", "Right")
    expect(code_box(launch.lesson)).to_have_value('print("hello")')


@pytest.mark.parametrize("call", ["SetValue", "Commit"])
def test_a_failed_call_is_told_and_tried_again(page, lms, call):
    launch = lms.launch(page)
    go_to(launch, "Where the slope")
    launch.refuse(call)
    answer(launch.lesson, "direction", "Down")
    expect(launch.bar.get_by_role("status")).to_contain_text("not being saved")
    launch.refuse()
    expect(launch.bar.get_by_role("status")).to_contain_text("Your LMS has your results")
    expect(launch.lesson.get_by_role("alert")).to_have_count(0)
    assert (launch.score, len(interactions(launch))) == (33.33, 1)


@pytest.mark.parametrize("call", ["Initialize", "GetValue"])
def test_work_that_could_not_be_read_at_launch_is_merged_and_not_overwritten(page, lms, call):
    launch = lms.launch(page)
    answer(go_to(launch, "Where the slope"), "direction", "Down")
    stored = launch.leave()
    launch = lms.launch(page, stored, refusing=[call])
    answer(go_to(launch, "Which of these"), "squares", "e ^ 2")
    assert launch.committed == stored
    launch.refuse()
    launch.bar.locator("[data-retry]").dispatch_event("click")
    expect_verdict(quiz(launch.lesson, "direction"), "right", "rises")
    assert launch.score == 66.67
    launch.leave()


@pytest.mark.slow
def test_the_largest_package_allowed_keeps_every_result(page, tmp_path):
    quizzes = "".join(ADDED.replace("added", f"q{number}") for number in range(500))
    with imported(tmp_path, {"01-many.md": lesson(quizzes)}) as lms:
        launch = lms.launch(page)
        expect(launch.lesson.locator(".work-tally")).to_have_text("0 of 500 done")
        press_all(launch, "[data-right] input, [data-check]")
        launch = lms.launch(page, launch.leave())
        expect(launch.lesson.locator(".work-tally")).to_have_text("Finished · 500 of 500 right")


def test_a_lesson_with_no_questions_is_completed_by_reading_it(page, tmp_path):
    with imported(tmp_path, QUESTIONS, "--lesson", "third", "--scorm", "2004") as lms:
        launch = lms.launch(page)
        expect(launch.lesson.locator("h1")).to_have_text("Third")
        assert launch.status is None
        launch.lesson.locator("[data-work]").scroll_into_view_if_needed()
        expect(launch.bar.locator(".launch-tally")).to_have_text("1 of 1 done")
        assert (launch.score, launch.status) == (100, "completed")


def test_the_api_is_found_in_the_window_that_opened_the_package(page, lms):
    launch = lms.launch(page, refusing=["Initialize"])
    page.evaluate("document.body.replaceChildren()")
    launch.refuse()
    with page.expect_popup() as popup:
        page.evaluate("href => { open(href) }", lms.href)
    expect(popup.value.get_by_role("status")).to_contain_text("Your LMS has your results")


def test_without_an_lms_it_is_a_plain_site(page, lms):
    page.goto(lms.url + lms.href)
    expect(page.get_by_role("status")).to_contain_text("No LMS was found")
    framed = page.frame_locator("iframe")
    framed.get_by_role("link", name="First", exact=True).click()
    answer(framed, "direction", "Down")
    page.goto(f"{lms.url}package/index.html")
    expect(page.locator("[data-lesson-progress=first]")).to_have_text("1 of 2 done")


def test_a_lesson_tells_nothing_to_a_parent_that_is_not_its_launch_page(page, lms):
    launch = lms.launch(page, refusing=["Initialize"])
    page.evaluate("document.body.replaceChildren()")
    launch.refuse()
    page.evaluate("""() => {
        window.heard = [];
        addEventListener("message", ({ data }) => heard.push(JSON.stringify(data)));
        document.body.innerHTML = '<iframe src="package/first.html" width="900" height="800"></iframe>';
    }""")
    expect_verdict(answer(page.frame_locator("iframe"), "direction", "Down"), "right")
    assert launch.calls == []
    assert not any("direction" in message or "Down" in message for message in page.evaluate("heard"))


@pytest.mark.slow
def test_the_shipped_course_keeps_its_python_between_lessons_and_its_answers_in_1_2(
    page, shipped_package, tmp_path
):
    with lms_for(shipped_package, tmp_path / "lms") as lms:
        launch = lms.launch(page, {"cmi.core.lesson_location": "the-loss"})
        wait_for_python(launch.lesson)
        workers = page.workers
        launch.lesson.locator("a[rel=next]").click()
        expect(launch.lesson.locator("[data-figure=valley]")).to_be_attached()
        wait_for_python(launch.lesson)
        assert page.workers == workers != []

        launch.bar.get_by_text("What remains").click()
        addresses = launch.bar.get_by_role("link").evaluate_all("links => links.map((link) => link.href)")
        lessons = list(dict.fromkeys(address.partition("#")[0] for address in addresses))
        quizzes = 0
        for address in lessons:
            launch.bar.locator(f'a[href^="{address.rpartition("/")[2]}#"]').first.dispatch_event("click")
            expect(launch.lesson.locator("#page-data")).to_have_js_property(
                "baseURI", next(each for each in addresses if each.startswith(address))
            )
            quizzes += launch.lesson.locator("[data-quiz]").count()
            press_all(launch, "[data-quiz] :is([data-right] input, [data-check])")
        details = launch.leave()["cmi.suspend_data"].split("|", 5)[5]
        if details.startswith("~"):
            details = zlib.decompress(base64.b64decode(details[1:]), wbits=-15)
        assert len(json.loads(details)["a"]) == quizzes > 0


def test_every_field_comes_back_on_another_computer_and_a_mistake_is_named(page, lms):
    launch = lms.launch(page)
    go_to(launch, "Take one step")
    expect(launch.lesson.get_by_label("Your name")).to_have_value("Byron, Ada")
    launch.lesson.get_by_label("Your name").fill("Ada")
    save(launch, {"second/step": {"variant": 3}, "second/(scratch)": {"code": "x = 1", "title": "Scratch"}})
    fill_in(launch.lesson, "-15", "1.5")
    save(launch, {"second/step": {"practice": 1}})
    fill_in(launch.lesson, "-30", "1.5")
    assert [each[2] for each in interactions(launch)] == [
        "The gradient = -15; New w = 1.5 – You left out the 2."
    ]
    before = export(launch.lesson)[1]
    stored = launch.leave()
    page.evaluate("localStorage.clear()")
    after = export(lms.launch(page, stored).lesson)[1]
    assert after["learner"] == before["learner"] and after["learner"]["name"] == "Ada"
    for data in (before, after):
        for entry in data["work"].values():
            del entry["at"]  # an LMS keeps one time for all
    assert after["work"] == before["work"]
    assert [check["variant"] for check in after["work"]["second/step"]["checks"]] == [3, 1]


def test_a_result_from_another_computer_is_not_put_beside_this_ones_code(browser, page, lms):
    here, there = too_long_for_1_2("here"), too_long_for_1_2("there")
    launch = lms.launch(page)
    save(launch, {"first/direction": {"code": here, "result": "wrong", "firstRight": False}})
    stored = launch.leave()
    with watched_page(browser) as elsewhere:
        launch = lms.launch(elsewhere, stored)
        save(launch, {"first/direction": {"code": there, "result": "right", "solved": True}})
        stored = launch.leave()
    entry = export(lms.launch(page, stored).lesson)[1]["work"]["first/direction"]
    assert (entry["code"], entry.get("result"), entry["solved"]) == (here, None, True)


def test_twelve_lessons_keep_every_result_answer_and_variant_in_1_2(page, tmp_path):
    fields = "- The gradient = `-30`\n- New w = `1.5`\n"
    body = (
        "".join(ADDED.replace("added", f"q{number}") for number in range(6))
        + f"::: numbers step\n{fields}:::\n"
    )
    with imported(tmp_path, {f"{number:02}-l{number}.md": lesson(body) for number in range(1, 13)}) as lms:
        launch = lms.launch(page, {"cmi.core.lesson_location": "l1"})
        names = [*(f"q{number}" for number in range(6)), "step"]
        save(launch, {f"l{number}/{name}": {"variant": 10} for number in range(1, 13) for name in names})
        for number in range(1, 13):
            expect(launch.lesson.get_by_text(f"Lesson {number} of 12", exact=True).first).to_be_attached()
            for box, text in zip(launch.lesson.locator(".field input").all(), ("-30", "1.5"), strict=True):
                box.fill(text)
            press_all(launch, "[data-right] input, [data-check]")
            press_all(launch, "a[rel=next]")
        stored = launch.leave()
        page.evaluate("localStorage.clear()")
        work = export(lms.launch(page, stored).lesson)[1]["work"]
    assert len(work) == 84 and len(stored["cmi.suspend_data"]) <= 4096
    assert all(each["firstRight"] and each["answer"] and each["variant"] == 10 for each in work.values())
