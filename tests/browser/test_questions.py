"""Quizzes and number exercises, as a learner meets them."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.questions import QUESTIONS, answer, expect_verdict, fill_in, quiz
from tests.support.reader import PHONE, watched_page

SPELLINGS = {
    3.5: ["3.5", "3,5", " 3.5 ", "7/2", "7 / 2", "+3.50", "35e-1", "3.5\xa0", "３．５", "٣٫٥", "-7/-2"],
    -30: ["-30", "−30", "– 30", "-30.", "-3E1", "−3 × 10¹"],
    0.001: ["1e-3", "0,001", ".001", "1/1000", "1 × 10⁻³", "1*10**-3", "1x10^-3"],
    1234.5: ["1,234.5", "1.234,5", "1 234,5", "1’234.5", "1234,500"],
    1000000: ["1,000,000", "1.000.000", "1 000 000"],
}
NOT_NUMBERS = ["three", "1/0", "1,2,3", "3 5", "3²", "3½", "--3", "0x10", "1e999", "1/2/3", "-", "<b>1</b>"]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    typing = "".join(f"::: numbers n{i}\n- Value = `{value}`\n:::\n" for i, value in enumerate(SPELLINGS))
    course = TinyCourse(tmp_path_factory.mktemp("questions"), {**QUESTIONS, "04-typing.md": lesson(typing)})
    with hosted(course.build()) as url:
        yield url


def type_number(page, index, text):
    exercise = page.locator(f"[data-exercise=n{index}]")
    exercise.get_by_role("textbox").fill(text)
    exercise.get_by_role("textbox").press("Enter")
    return exercise


def test_each_option_gives_its_own_feedback_without_python(page, url):
    page.goto(url + "first.html")
    assert page.locator("html").get_attribute("data-python") is None
    expect(quiz(page, "direction").get_by_role("radio")).to_have_count(3)
    expect(page.get_by_text("The loss rises")).to_be_hidden()
    expect_verdict(answer(page, "direction"), None, "Choose an answer")
    expect_verdict(answer(page, "direction", "Up"), "wrong", "uphill")
    expect(quiz(page, "direction").get_by_role("status").locator("math")).to_be_visible()
    quiz(page, "direction").get_by_label("Nowhere & <stay>").check()
    expect(quiz(page, "direction").get_by_role("status")).to_be_empty()
    expect_verdict(answer(page, "direction", "Down"), "right", "rises to the right")


def test_several_right_options_must_all_be_ticked(page, url):
    page.goto(url + "first.html")
    expect(quiz(page, "squares").get_by_role("checkbox")).to_have_count(3)
    expect_verdict(answer(page, "squares", "e ** 2"), "wrong", "something is missing")
    expect_verdict(answer(page, "squares", "e * e", "e ^ 2"), "wrong", "works on bits")
    quiz(page, "squares").get_by_label("e ^ 2").uncheck()
    expect_verdict(answer(page, "squares"), "right", "Two ways are enough")


def test_a_quiz_is_answered_by_keyboard(page, url):
    page.goto(url + "first.html")
    quiz(page, "direction").get_by_label("Down").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_verdict(quiz(page, "direction"), "wrong", "uphill")


def test_questions_can_be_read_with_javascript_off(browser, url):
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto(url + "first.html")
        expect(page.get_by_role("button", name="Check")).to_have_count(0)
        quiz(page, "direction").locator("summary").nth(1).click()
        expect(page.get_by_text("That follows the slope")).to_be_visible()
        page.goto(url + "second.html")
        page.locator(".field summary").first.click()
        expect(page.locator(".field").first).to_contain_text("−30", use_inner_text=True)


def test_a_wrong_number_is_told_its_mistake(page, url):
    page.goto(url + "second.html")
    exercise = fill_in(page, "-15", "1.5")
    expect_verdict(exercise, "wrong", "You left out the 2")
    expect(exercise.get_by_label("The gradient")).to_have_attribute("aria-invalid", "true")
    expect(exercise.get_by_label("New w")).to_have_attribute("aria-invalid", "false")
    expect_verdict(fill_in(page, "30"), "wrong", "sign")
    expect_verdict(fill_in(page, "-30.1"), "wrong", "close")
    expect_verdict(fill_in(page, "-30", "1.7"), "wrong", "not the value")
    expect_verdict(fill_in(page, "-30", "1.6 minutes per km"), "right")


def test_numbers_are_read_as_people_type_them(page, url):
    page.goto(url + "typing.html")
    misread = [
        text
        for index, spellings in enumerate(SPELLINGS.values())
        for text in spellings
        if type_number(page, index, text).get_attribute("data-result") != "right"
    ]
    assert misread == []
    for text in NOT_NUMBERS:
        expect_verdict(type_number(page, 0, text), None, f"“{text}” does not read as a number")
    expect_verdict(type_number(page, 0, "3,500"), None, "could mean 3500 or 3.5")


def test_slips_of_typing_do_not_use_up_the_first_check(page, url):
    page.goto(url + "second.html")
    expect_verdict(fill_in(page, "", ""), None, "Type a number")
    expect_verdict(fill_in(page, "-30", ""), None, "fill in the rest")
    expect_verdict(fill_in(page, "-30", "1,500"), None, "could mean")
    expect_verdict(fill_in(page, "-30", "1,5"), "right")
    page.get_by_role("button", name="Copy my work").click()
    assert "Right first time" in page.get_by_label("Your work as text").input_value()


def test_hints_come_one_at_a_time_and_the_solution_last(page, url):
    page.goto(url + "second.html")
    offered = page.locator("[data-exercise=step] .exercise-help summary:visible")
    for count in (1, 2):
        expect(offered).to_have_count(count)
        offered.last.click()
    expect(page.get_by_text("Multiply each by its input.")).to_be_visible()
    expect(offered).to_have_count(2)  # the solution waits for a checked answer
    expect_verdict(fill_in(page, "1", "1"), "wrong")
    offered.nth(2).click()
    expect(page.get_by_text("It is −30, and then 1.5.")).to_be_visible()
    expect_verdict(fill_in(page, "-30", "1.5"), "right")
    page.reload()
    expect(page.get_by_text("Multiply each by its input.")).to_be_visible()
    page.get_by_role("button", name="Copy my work").click()
    assert (
        "Right in the end. Hints used: 2. Solution seen."
        in page.get_by_label("Your work as text").input_value()
    )


def test_a_negative_answer_is_given_by_touch_with_no_minus_key(browser, url):
    with watched_page(browser, **PHONE) as page:
        page.goto(url + "second.html")
        exercise = page.locator("[data-exercise=step]")
        exercise.get_by_role("button", name="Plus or minus").first.tap()
        page.keyboard.type("30")
        exercise.get_by_label("New w").tap()
        page.keyboard.type("1,5")
        exercise.get_by_role("button", name="Check").tap()
        expect_verdict(exercise, "right")
        assert sideways_overflow(page) == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_verdicts_and_the_work_panel_are_accessible(page, url, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(url + "first.html")
    answer(page, "direction", "Down")
    answer(page, "squares", "e * e", "e ^ 2")
    page.get_by_text("What remains").click()
    page.get_by_role("button", name="Start fresh").click()
    assert axe_violations(page) == []
