"""A learner's moves in a lesson of the shipped course."""

import contextlib

from playwright.sync_api import expect

from tests.support.figures import press
from tests.support.questions import expect_verdict
from tests.support.reader import PATIENCE_MS, wait_for_python, watched_page


@contextlib.contextmanager
def live_lesson(browser, url):
    with watched_page(browser) as page:
        page.goto(url)
        wait_for_python(page)
        yield page


def try_every_option(page, name, right):
    """Only the option that says `right` is marked right, and each has feedback of its own."""
    quiz = page.locator(f"[data-quiz={name}]")
    winners, feedback = [], set()
    for option in quiz.locator("label").all():
        option.click()
        press(quiz, "Check")
        feedback.add(quiz.locator("[role=status] .reason").inner_text().strip())
        if quiz.get_attribute("data-result") == "right":
            winners.append(option.inner_text())
        else:
            expect(quiz).to_have_attribute("data-result", "wrong")
    assert len(winners) == 1
    assert right in winners[0]
    assert len(feedback - {""}) == quiz.get_by_role("radio").count() >= 3


def run_cell(page, name, *edit):
    """The cell's output, after replacing `edit[0]` in its code with `edit[1]`."""
    cell = page.locator(f"[data-cell={name}]")
    if edit:
        box = cell.get_by_role("textbox")
        box.fill(box.input_value().replace(*edit))
    press(cell, "Run")
    expect(cell.locator("[data-output]")).not_to_be_empty(timeout=PATIENCE_MS)
    return cell.locator("[data-output]")


def check_code(page, name, code, result, words=""):
    exercise = page.locator(f"[data-exercise={name}]")
    exercise.get_by_role("textbox").fill(code)
    press(exercise, "Check")
    expect(exercise).to_have_attribute("data-result", result, timeout=PATIENCE_MS)
    expect_verdict(exercise, result, words)
    if result == "right":
        # Its figure has taken the code, and no longer differs from the solution's.
        expect(exercise.locator("svg:visible [data-reference]")).to_have_count(0, timeout=PATIENCE_MS)
        expect(exercise.locator(".figure-problem:not(:empty)")).to_have_count(0)
