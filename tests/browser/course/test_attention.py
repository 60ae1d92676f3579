"""Lesson 12 on a phone. Its claims are checked in tests/builder/test_language_lessons.py."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.figures import (
    centre,
    expect_readouts,
    expect_status,
    figure_on,
    picture,
    play_to_the_end,
    press,
    reading,
)
from tests.support.lessons import check_code, try_every_option
from tests.support.reader import PHONE, wait_for_python, watched_page


@pytest.fixture(scope="module")
def lesson(browser, shipped_url):
    with watched_page(browser, **PHONE) as page:
        page.goto(f"{shipped_url}attention.html")
        wait_for_python(page)
        yield page


def test_the_inventor_trains_in_the_page_and_a_tap_shows_what_a_letter_attends_to(lesson):
    figure = figure_on(lesson, "inventor")
    play_to_the_end(figure, "Train")
    expect_readouts(figure, steps="600")
    assert reading(figure, "pairs") - reading(figure, "held_out") >= 0.35

    letter = figure.get_by_role("slider", name="Letter")
    lesson.touchscreen.tap(*centre(picture(figure).get_by_text("•", exact=True).nth(2)))
    expect(letter).to_have_attribute("aria-valuetext", re.compile("• attends to • 100%"))
    name = letter.get_attribute("aria-valuetext").partition(":")[0]
    letter.press("End")
    expect(picture(figure)).to_contain_text(f"{name}: {name[-1]} attends to")


def test_a_pasted_list_trains_and_still_fits_the_phone(lesson):
    figure = figure_on(lesson, "inventor")
    figure.get_by_role("radio", name="Yours").check()
    box = figure.get_by_role("textbox", name="Your names")
    box.fill("Αθήνα\nΠάτρα")
    expect_status(figure, "too short")
    press(figure, "Train")
    expect_readouts(figure, held_out="—")
    box.fill("\n".join(f"{a}{b}ος" for a in "βγδκλμν" for b in "αεηιου"))
    expect_status(figure, "38 names")
    press(figure, "Train")
    expect(picture(figure)).to_contain_text("copy")
    press(figure, "Reset")
    expect_status(figure, "38 names")
    assert figure.locator(".figure-card").bounding_box()["height"] <= PHONE["viewport"]["height"]


def test_the_readers_attention_is_judged_and_trains(lesson):
    exercise, figure = lesson.locator("[data-exercise=write-attention]"), figure_on(lesson, "your-inventor")
    solution = json.loads(exercise.locator("[data-judging]").text_content())["solution"]
    check_code(lesson, "write-attention", solution.replace("-np.inf", "-1e9"), "right")
    expect_status(figure, "Random weights")
    press(figure, "Train")
    expect_status(figure, "ahead of counting pairs")
    press(figure, "Reset")


def test_each_quiz_has_one_right_answer(lesson):
    try_every_option(lesson, "masked-blend", "15")
    try_every_option(lesson, "too-good", "It can see")
    try_every_option(lesson, "what-is-learned", "shares of attention")
