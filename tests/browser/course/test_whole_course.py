"""One reader finishes every lesson by keyboard: on the site, and in a SCORM 1.2 LMS."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.lms import lms_for
from tests.support.reader import PATIENCE_MS
from tests.support.shipped import LESSON_COUNT, LESSON_SLUGS

QUESTIONS = "[data-quiz], [data-exercise]"
MOST_TABS = 200
FINISHED = "You have finished the course."


def tab_to(target):
    """Only ever forwards, so a trap or a control out of order fails."""
    for _ in range(MOST_TABS):
        if target.evaluate("target => target.matches(':focus')"):
            return
        target.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def jump_to(target):
    """For a page whose order of controls another test has been through, since each Tab is a round trip."""
    target.focus()


def enter(target, reach=tab_to):
    reach(target)
    target.page.keyboard.press("Enter")


def choose(quiz, keyboard, reach):
    reach(quiz.get_by_role("radio").first)
    keyboard.press("Space")
    right = quiz.locator("[data-right] input")
    for _ in range(quiz.get_by_role("radio").count()):
        if not right.is_checked():
            keyboard.press("ArrowDown")


def type_numbers(exercise, keyboard, reach):
    for field in exercise.locator(".field").all():
        reach(field.get_by_role("textbox"))
        keyboard.type(field.get_attribute("data-value"))


def write_code(exercise, keyboard, reach):
    reach(exercise.get_by_role("textbox"))
    keyboard.press("ControlOrMeta+A")
    keyboard.insert_text(json.loads(exercise.locator("[data-judging]").text_content())["solution"])
    keyboard.press("Escape")


def solve(question, reach):
    if question.get_attribute("data-quiz"):
        answer = choose
    else:
        answer = type_numbers if question.locator(".field").count() else write_code
    answer(question, question.page.keyboard, reach)
    enter(question.get_by_role("button", name="Check"), reach)
    expect(question).to_have_attribute("data-result", "right", timeout=PATIENCE_MS)


def each_lesson(root, tabbed):
    """Yields in each lesson, starting on the series page, and ends back there.

    The first `tabbed` lessons are crossed by Tab alone.
    """
    onward, reach = root.locator("a[data-continue]"), tab_to
    for number, slug in enumerate(LESSON_SLUGS, 1):
        enter(onward, reach)
        expect(root.get_by_text(f"Lesson {number} of {LESSON_COUNT}", exact=True).first).to_be_visible()
        reach = tab_to if number <= tabbed else jump_to
        yield slug, reach
        onward = root.locator("a[rel=next]")
    expect(onward).to_have_count(0)
    enter(root.get_by_role("link", name="That was the last lesson"), reach)


def finish_the_course(root, tabbed=LESSON_COUNT):
    """Gives the number of questions in each lesson."""
    counts = {}
    for slug, reach in each_lesson(root, tabbed):
        questions = root.locator(QUESTIONS).all()
        assert root.locator("[data-quiz]").count() >= 3 and root.locator("[data-judging]").count() >= 1
        for question in questions:
            solve(question, reach)
        counts[slug] = len(questions)
    return counts


def expect_complete(root, counts):
    expect(root.locator("[data-work=course]")).to_contain_text(FINISHED)
    assert len(counts) == LESSON_COUNT
    for slug, count in counts.items():
        expect(root.locator(f"[data-lesson={slug}]")).to_contain_text(f"Finished · {count} of {count} right")


@pytest.mark.slow
def test_the_course_can_be_finished_by_keyboard_alone(page, shipped_url):
    page.goto(shipped_url)
    expect(page.locator("[data-work=course]")).not_to_contain_text(FINISHED)
    counts = finish_the_course(page)
    expect_complete(page, counts)
    page.reload()
    expect_complete(page, counts)


@pytest.mark.slow
def test_a_finished_course_fits_scorm_1_2_and_resumes_on_another_computer(page, shipped_package, tmp_path):
    with lms_for(shipped_package, tmp_path / "lms") as lms:
        launch = lms.launch(page)
        counts = finish_the_course(launch.lesson, tabbed=1)
        expect_complete(launch.lesson, counts)
        stored = launch.leave()
        assert (launch.score, launch.status) == (100, "completed")
        assert len(stored["cmi.suspend_data"]) <= 4096

        page.evaluate("localStorage.clear()")
        launch = lms.launch(page, stored)
        expect_complete(launch.lesson, counts)
        for slug, count in counts.items():
            launch.lesson.locator(f"[data-lesson={slug}] a").click()
            expect(launch.lesson.locator("[data-result=right]")).to_have_count(count)
            expect(launch.lesson.locator("[data-right] input:not(:checked)")).to_have_count(0)
            for judging in launch.lesson.locator("[data-judging]").all():
                code = judging.locator("..").get_by_role("textbox")
                expect(code).to_have_value(json.loads(judging.text_content())["solution"])
            launch.lesson.locator('a[href="index.html"]').first.click()
        assert launch.leave()["cmi.core.score.raw"] == stored["cmi.core.score.raw"]
