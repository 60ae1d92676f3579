"""What the reader sees when Python is slow to arrive, or does not."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.answering_figures import expect_state, figure_file, step
from tests.support.courses import TinyCourse, lesson
from tests.support.figures import expect_readouts
from tests.support.hosting import hosted
from tests.support.parcels import running_first
from tests.support.reader import PHONE, wait_for_python, watched_page

START = "**/python-start.*"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    files = figure_file("plain", "return 10 * n") | {
        "01-plain.md": lesson("Words.\n\n::: figure plain\n:::\n")
    }
    with hosted(TinyCourse(tmp_path_factory.mktemp("python"), files).build()) as url:
        yield url


def test_a_slow_download_shows_its_progress_and_is_no_fault(browser, url):
    with watched_page(browser, **PHONE) as page:
        held = []
        page.route(START, lambda route: held.append(route), times=1)
        page.clock.install()
        page.goto(f"{url}plain.html", wait_until="domcontentloaded")
        figure = step(page, "plain")
        bar = page.get_by_role("progressbar", name="Starting Python")
        expect(bar).to_be_visible()
        page.wait_for_function("document.querySelector('.python-loading progress').value > 0.8")
        page.clock.fast_forward("01:00:00")
        expect_state(page, "loading")
        assert (axe_violations(page), sideways_overflow(page)) == ([], 0)

        held[0].continue_()
        expect_readouts(figure, answer="10")
        wait_for_python(page)
        expect(bar).to_be_hidden()


def missing(route):
    route.fulfill(status=404)


def cut_off(route):
    route.fulfill(body=route.fetch().body()[:5000], content_type="text/javascript")


def damaged(route):
    body = route.fetch().body()
    route.fulfill(body=body[:5000] + body[5000:5400][::-1] + body[5400:], content_type="text/javascript")


@pytest.mark.parametrize(
    ("script", "spoil"),
    [
        ("python-worker", missing),
        ("python-worker", damaged),
        ("python-code", damaged),
        ("python-start", cut_off),
        ("code", missing),
    ],
)
def test_a_spoilt_file_is_reported_and_retry_applies_what_the_reader_did(page, url, script, spoil):
    page.route(f"**/assets/{script}.*", spoil, times=1)
    page.goto(f"{url}plain.html")
    expect_state(page, "failed")
    expect(page.locator(".python-failed").get_by_role("alert")).to_contain_text(
        "Part of Python did not arrive"
    )
    expect(page.get_by_text("Words.")).to_be_visible()
    figure = step(page, "plain")

    page.get_by_role("button", name="Retry").click()
    expect_readouts(figure, answer="10")
    wait_for_python(page)
    expect(page.locator(".python-failed")).to_be_hidden()
    page.problems.clear()


def test_a_missing_file_is_reported_while_an_earlier_one_is_still_on_its_way(page, url):
    page.route("**/python-code.*", lambda route: None, times=1)
    page.route(START, missing, times=1)
    page.goto(f"{url}plain.html", wait_until="domcontentloaded")
    expect_state(page, "failed")
    page.problems.clear()


without_webassembly = running_first("delete self.WebAssembly;")


@pytest.mark.parametrize(("script", "spoil"), [("python-worker", without_webassembly), ("page", cut_off)])
def test_a_browser_that_cannot_run_the_worker_or_the_page_script_says_so(browser, url, script, spoil):
    with watched_page(browser, **PHONE, color_scheme="dark") as page:
        page.route(f"**/assets/{script}.*.js", spoil)
        page.goto(f"{url}plain.html")
        expect_state(page, "failed")
        notice = page.locator(".python-failed")
        expect(notice).to_contain_text("Safari 16.4 or newer")
        assert (axe_violations(page), sideways_overflow(page)) == ([], 0)
        notice.get_by_role("button", name="Dismiss").click()
        expect(notice).to_be_hidden()
        page.problems.clear()
