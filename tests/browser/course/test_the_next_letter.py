"""Lesson 11 in the page. Its claims are checked in tests/builder/test_language_lessons.py."""

from tests.support.figures import expect_status, figure_on, nudge, press
from tests.support.lessons import try_every_option

LESSON = "the-next-letter.html"


def test_the_table_is_read_by_keyboard_and_a_name_is_spelled_by_hand(lesson):
    table = figure_on(lesson, "pair-table")
    nudge(table, "Pair", "ArrowUp", 3)
    nudge(table, "Pair", "ArrowRight", 6)
    expect_status(table, "“qu” turns up")

    spinner = figure_on(lesson, "spinner")
    press(spinner, "Take it")
    expect_status(spinner, "follow “b”")
    nudge(spinner, "Pointer", "Home")
    press(spinner, "Take it")
    expect_status(spinner, "Welcome to B.")


def test_each_quiz_has_one_right_answer(lesson):
    try_every_option(lesson, "pair-probability", "1 in 3")
    try_every_option(lesson, "lower-temperature", "even more often")
    try_every_option(lesson, "why-vowels-gather", "Similar letters")
