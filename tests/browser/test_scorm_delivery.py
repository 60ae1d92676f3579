"""Work reaches an LMS that fails, goes out of reach or is open twice; or else the learner is told."""

import pytest
from playwright.sync_api import expect

from tests.support.courses import lesson
from tests.support.lms import assert_holds_the_work, imported, interactions, shared_record
from tests.support.questions import DIRECTION, SQUARES, answer, expect_verdict, quiz
from tests.support.reader import watched_page

COURSE = {"01-first.md": lesson(DIRECTION + SQUARES, "First")}
SAVED, WAITING = "Your LMS has your results", "this browser keeps a copy"


@pytest.fixture(scope="module")
def lmss(tmp_path_factory):
    with (
        imported(tmp_path_factory.mktemp("old"), COURSE) as old,
        imported(tmp_path_factory.mktemp("new"), COURSE, "--scorm", "2004") as new,
    ):
        yield {"1.2": old, "2004": new}


@pytest.fixture
def lms(request, lmss):
    return lmss[getattr(request, "param", "1.2")]


in_both_versions = pytest.mark.parametrize("lms", ["1.2", "2004"], indirect=True)


def start(lms, page, stored=None):
    launch = lms.launch(page, stored)
    expect(launch.lesson.locator(".work-tally")).not_to_be_empty()
    expect_bar(launch, SAVED)
    return launch


def expect_bar(launch, words):
    expect(launch.bar.get_by_role("status")).to_contain_text(words)


def finish(launch):
    answer(launch.lesson, "direction", "Up")
    answer(launch.lesson, "squares", "e ** 2", "e * e")


def try_now(launch):
    launch.bar.locator("[data-retry]").dispatch_event("click")


def assert_finished(launch):
    assert (launch.score, launch.status) == (100, "completed")
    assert [(name, result == "correct") for name, *_, result in interactions(launch)] == [
        ("first.direction", False),
        ("first.squares", True),
    ]
    assert interactions(launch)[0][1:3] in [("fill-in", "Up"), ("choice", "b_Up")]


@pytest.mark.parametrize(
    ("lms", "failures"), [("1.2", 1), ("1.2", 2), ("1.2", 3), ("2004", 1)], indirect=["lms"]
)
def test_an_answer_whose_commit_failed_arrives_whole(page, lms, failures):
    launch = start(lms, page)
    answer(launch.lesson, "direction", "Up")
    launch.fail_requests(failures)
    answer(launch.lesson, "squares", "e ** 2", "e * e")
    expect_bar(launch, WAITING)
    try_now(launch)
    try_now(launch)
    expect_bar(launch, SAVED)
    assert_finished(launch)
    stored = launch.leave()
    page.evaluate("localStorage.clear()")
    expect_verdict(quiz(start(lms, page, stored).lesson, "squares"), "right", "Two ways")


@in_both_versions
def test_answers_given_offline_arrive_when_the_connection_is_back(page, lms):
    launch = start(lms, page)
    with launch.offline():
        finish(launch)
        expect_bar(launch, WAITING)
        expect(launch.lesson.get_by_role("alert")).to_contain_text(WAITING)
        assert interactions(launch) == []
    expect_bar(launch, SAVED)
    assert_finished(launch)


def test_closing_before_the_retry_still_delivers_from_a_server_that_was_out_of_reach(page, lms):
    launch = start(lms, page)
    with launch.unreachable():
        finish(launch)
        expect_bar(launch, WAITING)
    launch.leave()
    assert_finished(launch)


@in_both_versions
def test_work_left_offline_waits_in_the_browser_for_that_learner_and_attempt_alone(page, lms):
    learner = lms.new_learner()
    launch = start(lms, page, learner)
    with launch.offline():
        finish(launch)
        stored = launch.leave()
    assert "cmi.suspend_data" not in stored

    other = start(lms, page)
    expect(other.bar.locator(".launch-tally")).to_have_text("0 of 2 done")
    expect(other.lesson.locator("[data-quiz] :checked")).to_have_count(0)
    assert "cmi.suspend_data" not in other.leave()

    launch = start(lms, page, stored)
    expect_verdict(quiz(launch.lesson, "direction"), "wrong", "uphill")
    assert_finished(launch)
    page.wait_for_function("!Object.keys(localStorage).some((name) => name.endsWith(':unsent'))")
    launch = start(lms, page, launch.leave())
    assert_finished(launch)
    assert not [name for name in page.evaluate("Object.keys(localStorage)") if ":work:" in name]
    expect(start(lms, page, learner).bar.locator(".launch-tally")).to_have_text("0 of 2 done")


@in_both_versions
@pytest.mark.parametrize("touched", [False, True])
def test_an_older_tab_lowers_nothing(page, lms, touched):
    learner = lms.new_learner()
    older, newer = start(lms, page, learner), start(lms, page.context.new_page(), learner)
    finish(newer)
    newer.leave()
    expect(older.bar.locator(".launch-tally")).to_have_text("2 of 2 done")
    if touched:
        answer(older.lesson, "direction", "Down")
    older.leave()
    record = shared_record(older, newer)
    graded = sorted(value for name, value in record.items() if name.endswith((".raw", "_status")))
    assert graded == ["100", "completed"]
    page.evaluate("localStorage.clear()")
    resumed = start(
        lms, page, {name: value for name, value in record.items() if not name.endswith(("_time", ".exit"))}
    )
    expect(resumed.lesson.locator(".work-tally")).to_have_text(f"Finished · {1 + touched} of 2 right")


@in_both_versions
def test_a_launch_left_open_on_another_computer_writes_no_work(browser, page, lms):
    launch = start(lms, page)
    answer(launch.lesson, "direction", "Up")
    stored = launch.leave()
    idle = start(lms, page, stored)
    with watched_page(browser) as elsewhere:
        busy = start(lms, elsewhere, stored)
        answer(busy.lesson, "squares", "e ^ 2")
        finished = busy.leave()
        idle.leave()
        record = shared_record(idle, busy)
    assert_holds_the_work(record, finished)


def test_only_a_launch_that_may_not_count_warns_of_it(page, lms):
    launch = start(lms, page)
    finish(launch)
    launch = start(lms, page, launch.leave())
    assert page.evaluate("API.LMSGetValue('cmi.core.lesson_mode')") == "review"
    answer(launch.lesson, "direction", "Down")
    expect_bar(launch, SAVED)
    expect(launch.lesson.get_by_role("alert")).to_have_count(0)
    expect_bar(lms.launch(page, {"cmi.core.lesson_mode": "browse"}), "may not record")


def test_the_report_keeps_each_mistake_once_and_then_the_latest_answer(page, lms):
    launch = start(lms, page)
    for option in ("Up", "Up", "Nowhere", "Up", "Up", "Down", "Down"):
        answer(launch.lesson, "direction", option)
    answer(launch.lesson, "squares", "e * e")
    assert [each[2:] for each in interactions(launch)] == [
        ("Up", "wrong"),
        ("Nowhere & <stay>", "wrong"),
        ("a", "correct"),
        ("e * e – What you chose is right, but something is missing.", "wrong"),
    ]
