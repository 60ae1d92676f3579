"""Code exercises in a built site, and the editor and saved code that they share with cells."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.cells import OTHER, UNNAMED, button, run, start, wait_for_editor
from tests.support.courses import cell, lesson
from tests.support.hosting import hosted
from tests.support.reader import PHONE, wait_for_fonts, watched_page


def test_a_checking_function_takes_another_answer_or_gives_its_message(cells_page):
    root = start(cells_page, "def root(n): return 3", "root", "Check")
    expect(root.get_by_role("status")).to_contain_text("Its square is 9.", timeout=60_000)
    start(cells_page, "def root(n): return -np.sqrt(n)", "root", "Check")
    expect(root).to_have_attribute("data-result", "right")


def test_a_verdict_does_not_depend_on_the_cells(cells_page):
    run(cells_page, "np.prod = None\ntwo = 2")
    looping = start(cells_page, "print('looping')\nwhile True: pass")
    expect(looping.locator("[data-output]")).to_have_text("looping")
    root = start(cells_page, "def slope(error, x):\n    return two * error * x", "slope", "Check")
    expect(root.locator("[data-output]")).to_contain_text("name 'two' is not defined")
    start(cells_page, "def slope(error, x):\n    return np.prod([2, error, x])", "slope", "Check")
    expect(root).to_have_attribute("data-result", "right")
    expect(start(cells_page, "rate = 3", "first")).to_contain_text("Waiting for other code")
    button(looping, "Stop").click()


def test_the_starter_and_running_out_of_time_do_not_use_up_the_first_check(page, cells_url):
    page.goto(cells_url + "a.html")
    root = start(page, "w = 0 \n\n", "downhill", "Check")
    expect(root.get_by_role("status")).to_contain_text("still the starting code", timeout=60_000)
    start(page, "while True: pass", "downhill", "Check")
    expect(root.get_by_role("status")).to_contain_text(re.compile(r"stopped after \d seconds"))
    assert root.get_attribute("data-result") is None
    start(page, "w = -3", "downhill", "Check")
    expect(root).to_have_attribute("data-result", "right")
    page.wait_for_function("""() => Object.values(localStorage).join().includes('"firstRight":true')""")


@pytest.mark.parametrize(
    ("body", "result", "why"),
    [
        ("...", "wrong", "still the starting code"),
        ("return error + error", "wrong", "You left out the input."),
        ("return error * x", "wrong", re.compile(r"slope\(-3, 1\).*Expected.*-6.*Yours.*-3")),
        ("return np.prod([2, error, x])", "right", "every case"),
    ],
)
def test_check(cells_page, body, result, why):
    root = start(cells_page, f"def slope(error, x):\n    {body}", "slope", "Check")
    expect(root.get_by_role("status")).to_contain_text(why)
    expect(root).to_have_attribute("data-result", result)


def test_hints_come_one_at_a_time_and_the_solution_last(page, cells_url):
    page.goto(cells_url + "a.html")
    offered = page.locator("#slope summary:visible")
    for labels in (["Hint 1 of 2"], ["Hint 1 of 2", "Hint 2 of 2"]):
        expect(offered).to_have_text(labels)
        offered.last.click()
    page.reload()
    expect(page.get_by_text("One of them is 2.")).to_be_visible()
    expect(offered).to_have_count(2)
    page.locator("#slope").get_by_role("textbox").fill("def slope(error, x):\n    return 0")
    page.locator("#slope").get_by_role("button", name="Check").click()
    offered.get_by_text("Show the solution").click()
    expect(page.get_by_text("return 2 * error * x")).to_be_visible()


def test_an_exercise_is_solved_by_touch_with_a_negative_answer(browser, cells_url):
    with watched_page(browser, **PHONE) as page:
        page.goto(cells_url + "a.html")
        root = page.locator("#downhill")
        wait_for_editor(root)
        box = root.get_by_role("textbox")
        expect(box).to_have_attribute("autocorrect", "off")
        box.tap()
        page.keyboard.press("Backspace")
        button(root, "-").tap()
        page.keyboard.insert_text("3")
        expect(box).to_have_value("w = -3")
        button(root, "Check").tap()
        expect(root).to_have_attribute("data-result", "right", timeout=60_000)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_code_and_hints_can_be_read_without_javascript(browser, cells_url):
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto(cells_url + "a.html")
        assert page.locator("#first").inner_text().split() == ["rate", "=", "3", "print('first')"]
        expect(page.locator("#slope summary:visible")).to_have_count(3)


def test_the_editor_indents_undoes_and_lets_tab_go(cells_page):
    root = cells_page.locator("#scratch")
    wait_for_editor(root)
    box = root.get_by_role("textbox")
    box.fill("")
    box.press_sequentially("if km:\n")
    box.press("Tab")
    expect(box).to_have_value("if km:\n        ")
    box.press("Backspace")
    expect(box).to_have_value("if km:\n    ")
    box.press("Control+z")
    expect(box).not_to_have_value("if km:\n    ")
    box.press("Escape")
    box.press("Tab")
    expect(button(root, "Run")).to_be_focused()
    cells_page.keyboard.press("Shift+Tab")
    cells_page.keyboard.press("Tab")
    expect(button(root, "Run")).to_be_focused()


def test_code_is_restored_but_not_run_and_reset_can_be_undone(page, cells_url):
    page.goto(cells_url + "a.html")
    root = page.locator("#scratch")
    box = root.get_by_role("textbox")
    box.fill("print('mine')")
    page.reload()
    wait_for_editor(root)
    expect(box).to_have_value("print('mine')")
    assert not page.workers
    button(root, "Reset").click()
    expect(box).to_have_value("km  # data/comment.txt")
    button(root, "Undo").click()
    page.reload()
    expect(box).to_have_value("print('mine')")


def test_saved_code_survives_the_authors_edits(page, course):
    course.write({"01-a.md": lesson(cell(UNNAMED) + cell(OTHER))})
    with hosted(course.build()) as address:
        page.goto(address + "a.html")
        boxes = page.locator("[data-cell]").get_by_role("textbox")
        boxes.first.fill("'my walk'")
        boxes.last.fill("'my squares'")
        edited = UNNAMED.replace("range(5)", "range(1, 8)")
        course.write({"01-a.md": lesson(cell("print('new')") + cell(OTHER) + cell(edited))}).build()
        page.route("**/*", lambda route: route.continue_())  # turns the cache off
        page.reload()
        for index, code in enumerate(["print('new')", "'my squares'", "'my walk'"]):
            expect(boxes.nth(index)).to_have_value(code)
        button(page, "Use the new starter").click()
        expect(boxes.last).to_have_value(edited)


def test_nothing_moves_when_the_editor_arrives(browser, cells_url):
    with watched_page(browser, **PHONE) as page:
        held = []
        page.route("**/editor.*", lambda route: held.append(route))
        with page.expect_request("**/editor.*"):
            page.goto(cells_url + "b.html", wait_until="domcontentloaded")
        wait_for_fonts(page)
        measure = "cells => cells.map(cell => cell.getBoundingClientRect().height)"
        before = page.locator("[data-cell]").evaluate_all(measure)
        held[0].continue_()
        wait_for_editor(page.locator("[data-cell]").last)
        assert page.locator("[data-cell]").evaluate_all(measure) == before
