"""What is recorded of each check, whose work it is, and that the hand-in text and the panel are true."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.questions import (
    DIRECTION,
    SETUP,
    SQUARES,
    STEP,
    answer,
    expect_verdict,
    export,
    fill_in,
    give_to_import,
    hand_in_text,
    press,
    quiz,
    told,
)

LONG = "Of all that is said here, " + "at length " * 20 + "what is true?"
BODY = SETUP + DIRECTION + SQUARES + STEP
MORE = lesson(f"::: quiz long\n{LONG}\n\n- [x] This\n- [ ] That\n:::\n", "More")
REWORDED = BODY.replace("[ ] Up", "[ ] Upwards").replace("You left out the **2**.", "Where is the 2?")
REWORDED = REWORDED.replace("minutes) / 2`", "minutes)/2`").replace("[x] `e * e`", "[x] `e*e`")
CHANGED = BODY.replace("[x] Down", "[ ] Down").replace("[ ] Up", "[x] Up").replace("`1.5`", "`2.5`")


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Three deploys of one course. They share an origin, and so the learner's work."""
    folder = tmp_path_factory.mktemp("attempts")
    for name, body in {"site": BODY, "reworded": REWORDED, "changed": CHANGED}.items():
        course = TinyCourse(folder, {"01-first.md": lesson(body, "First"), "02-more.md": MORE})
        course.site = folder / name
        course.build()
    with hosted(folder) as url:
        yield url


@pytest.fixture
def page(page, url):
    page.goto(url + "site/first.html")
    return page


def work(page, name):
    return export(page)[1]["work"][f"first/{name}"]


def name_field(page):
    return page.locator("[data-work]").get_by_role("textbox", name="Your name")


def import_work(page, entries, **more):
    data = {"format": "foghill-work", "version": 2, "course": "tiny", "work": entries, **more}
    give_to_import(page, json.dumps(data).encode())


def test_each_check_is_recorded_under_names_that_survive_rewording(page, url):
    answer(page, "direction", "Up")
    answer(page, "squares", "e ** 2", "e * e")
    for typed in ("-15", "30", "7", "-30"):
        fill_in(page, typed, "1.5")
    checks = work(page, "step")["checks"]
    assert [(check["right"], check.get("first")) for check in checks] == [
        (False, True),
        *[(False, None)] * 2,
        (True, None),
    ]
    [halved], *others = [check.get("mistakes") for check in checks]
    assert others == [["(number_sign)"], None, None]
    assert all(abs(check["at"] / 1000 - time.time()) < 600 for check in checks)

    page.goto(url + "reworded/first.html")
    expect(page.locator(".work-tally")).to_have_text("Finished · 2 of 3 right")
    expect_verdict(fill_in(page, "-15"), "wrong", "Where is the 2")
    answer(page, "direction", "Upwards")
    last = work(page, "step")["checks"][-1]
    assert (last["mistakes"], last["fingerprint"]) == ([halved], checks[0]["fingerprint"])
    before, after = (check["mistakes"][0] for check in work(page, "direction")["checks"])
    assert before == "5549@1" != after and after.endswith("@1")


def test_the_record_is_bounded_and_keeps_the_first_check_and_each_mistake(page):
    answer(page, "direction", "Down")
    answer(page, "direction", "Nowhere")
    answer(page, "direction", "Up")
    quiz(page, "direction").locator("[data-check]").evaluate(
        "button => { for (let n = 40; n--; ) button.click() }"
    )
    checks = work(page, "direction")["checks"]
    assert [check.get("mistakes", ["none"])[0][-1] for check in checks] == list("e2" + "1" * 10)
    assert checks[0]["first"]


def test_a_verdict_belongs_to_the_answer_beside_it(page):
    answer(page, "direction", "Down")
    answer(page, "direction", "Up")
    fill_in(page, "-30", "1.5")
    page.get_by_label("New w").fill("99")
    text = hand_in_text(page)
    assert "Answer: Up\n    Not right. An earlier answer passed the first check.\n" in text
    assert "New w = 1.5\n    Right first time.\n" in text and "99" not in text.partition("First")[2]
    page.locator("a[rel=next]").click()
    answer(page, "long", "This")
    assert f"1. {LONG}\n" in hand_in_text(page)


def test_the_panel_and_the_series_page_follow_a_changed_answer(page, url):
    answer(page, "direction", "Down")
    answer(page, "squares", "e ** 2", "e * e")
    fill_in(page, "-30", "1.5")
    page.goto(url + "changed/index.html")
    expect(page.locator("[data-lesson-progress=first]")).to_have_text("Finished · 1 of 3 right")
    expect(page.locator(".work-retry a")).to_contain_text(["Where the slope", "Take one step"])
    assert hand_in_text(page).count("Right first time") == 1
    page.locator(".work-retry a").first.click()
    expect_verdict(quiz(page, "direction"), "wrong")
    expect_verdict(page.locator("[data-exercise=step]"), None, "has changed since you answered")
    expect(page.locator(".work-tally")).to_have_text("Finished · 1 of 3 right")
    answer(page, "direction", "Up")
    fill_in(page, "-30", "2.5")
    expect(page.locator(".work-tally")).to_have_text("Finished · 3 of 3 right")
    assert "Answer: Up\n    Right in the end." in hand_in_text(page)
    page.go_back()
    expect(page.locator(".work-retry")).to_be_hidden()


def test_work_with_no_fingerprint_is_marked_again_too(page, url):
    page.goto(url + "changed/first.html")
    right = {"result": "right", "firstRight": True, "solved": True, "at": 1}
    down = quiz(page, "direction").get_by_label("Down").get_attribute("value")
    import_work(
        page,
        {
            "first/direction": {**right, "answer": [down]},
            "first/step": {**right, "answer": ["7b30=-30", "b67b=1.5"]},
        },
    )
    expect_verdict(page.locator("[data-exercise=step]"), "wrong")
    expect(page.locator(".work-tally .tried")).to_have_count(2)
    press(page, "Undo")
    assert export(page)[1]["work"] == {}


def test_undo_keeps_what_was_done_after_the_import(page):
    answer(page, "direction", "Up")
    import_work(page, {"first/direction": {"hints": 1, "at": 1}, "first/squares": {"hints": 1, "at": 1}})
    answer(page, "squares", "e ** 2", "e * e")
    press(page, "Undo")
    expect(told(page)).to_contain_text("That work is kept")
    expect_verdict(quiz(page, "direction"), "wrong", "uphill")
    expect_verdict(quiz(page, "squares"), "right")


def test_the_name_and_id_follow_the_learner_and_no_one_else(page):
    name_field(page).fill(" Zoë <O'Neil>/李 ")
    page.reload()
    file_name, mine = export(page)
    assert (file_name, mine["learner"]["name"]) == ("tiny-work-Zoë-O-Neil-李.json", "Zoë <O'Neil>/李")
    assert abs(mine["exported"] / 1000 - time.time()) < 600
    assert "\nName: Zoë <O'Neil>/李\n" in hand_in_text(page)
    name_field(page).fill("Zoë")
    assert export(page)[1]["learner"]["id"] == mine["learner"]["id"]

    press(page, "Start fresh")
    press(page, "Erase my work")
    expect(name_field(page)).to_have_value("")
    assert page.evaluate("localStorage.length") == 0
    name_field(page).fill("Sam")
    theirs = export(page)[1]["learner"]
    give_to_import(page, json.dumps(mine).encode())
    assert export(page)[1]["learner"] == theirs and theirs["id"] != mine["learner"]["id"]

    name_field(page).fill("")
    give_to_import(page, json.dumps(mine).encode())
    assert export(page)[1]["learner"] == mine["learner"]


def test_practice_on_another_variant_leaves_the_graded_check_alone(page):
    import_work(page, {"first/direction": {"variant": 2, "practice": 5}})
    answer(page, "direction", "Down")
    page.reload()
    entry = work(page, "direction")
    assert "firstRight" not in entry and (entry["variant"], entry["checks"][0]["variant"]) == (2, 5)
    del entry["practice"]
    import_work(page, {"first/direction": entry})
    answer(page, "direction", "Up")
    entry = work(page, "direction")
    assert (entry["firstRight"], entry["checks"][1]["first"], entry["checks"][1]["variant"]) == (
        False,
        True,
        2,
    )
