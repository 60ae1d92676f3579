"""Work that Foghill 0.1.0 saved opens whole, and stays so as a course grows."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

from tests.support.courses import ROOT, TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.lms import go_to, imported
from tests.support.questions import (
    answer,
    code_box,
    expect_verdict,
    export,
    give_to_import,
    hand_in_text,
    quiz,
)

FIXTURES = ROOT / "tests/fixtures/format-1"
COURSE = {path.name: path.read_bytes() for path in (FIXTURES / "course").iterdir()}
GROWN = {
    **COURSE,
    "05-fifth.md": lesson("::: quiz added\nIs this new?\n\n- [x] Yes\n- [ ] No\n:::\n", "Fifth"),
}
LONG_CODE = "# é\n" * 700


def fixture(name):
    return json.loads((FIXTURES / name).read_bytes())


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with hosted(TinyCourse(tmp_path_factory.mktemp("format-1"), GROWN).build()) as url:
        yield url


def fill_storage(page, url, items):
    page.goto(url)
    page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items) }", items)


def expect_all_the_work(root, third="Finished"):
    """Starts on the series page, and ends in the fourth lesson."""
    expect(root.locator("[data-lesson-progress]:not([data-lesson-progress=fifth])")).to_have_text(
        ["Finished · 1 of 2 right", "Finished · 1 of 1 right", third, "Finished · 1 of 1 right"]
    )
    root.locator("[data-lesson=first] a").click()
    expect_verdict(quiz(root, "direction"), "wrong", "uphill")
    expect_verdict(quiz(root, "squares"), "right", "Two ways")
    root.locator("a[rel=next]").click()
    expect(root.get_by_label("The gradient")).to_have_value("−30")
    expect(code_box(root)).to_have_value(LONG_CODE)
    for title in ("Third", "Fourth"):
        root.locator("a[rel=next]").click()
        expect(root.locator("h1")).to_have_text(title)
    expect_verdict(root.locator("[data-exercise]"), "right", "passed")
    expect(code_box(root).first).to_have_value("def double(x):\n    return x + x")
    expect(code_box(root).last).to_have_value("print('<é> | mine')")
    text = hand_in_text(root)
    assert "Answer: Up\n    Not right.\n" in text
    assert "Answer: e ** 2; e * e\n    Right first time.\n" in text
    assert "New w = 1,5\n    Right in the end. Hints used: 2. Solution seen.\n" in text
    assert "\nPython code\n" in text and "cell-" not in text


def test_what_the_browser_kept(page, url):
    fill_storage(page, url, fixture("browser.json"))
    page.reload()
    expect_all_the_work(page)
    assert export(page)[1]["work"] == fixture("tiny-work.json")["work"]

    page.goto(url + "first.html")
    answer(page, "direction", "Down")
    entry = export(page)[1]["work"]["first/direction"]
    assert (entry["firstRight"], entry["solved"]) == (False, True)
    assert [check.get("first") for check in entry["checks"]] == [None]


def test_an_exported_file(page, url):
    page.goto(url)
    give_to_import(page, (FIXTURES / "tiny-work.json").read_bytes())
    expect_all_the_work(page)
    data = export(page)[1]
    assert (data["version"], data["work"]) == (2, fixture("tiny-work.json")["work"])


@pytest.mark.parametrize("version", ["1.2", "2004"])
def test_what_an_lms_kept_and_its_score_in_a_package_with_more_questions(page, tmp_path, version):
    saved = fixture(f"scorm-{version}.json")
    location = next(name for name in saved["lms"] if name.endswith("location"))
    with imported(tmp_path, GROWN, "--scorm", version) as lms:
        fill_storage(page, lms.url + "player.html", saved["browser"])
        launch = lms.launch(page, saved["lms"])
        expect(launch.lesson.locator("#double")).to_be_in_viewport()
        expect(launch.bar.locator(".launch-tally")).to_have_text("4 of 5 done")
        answer(go_to(launch, "Is this new?"), "added", "No")
        stored = launch.leave()
        # Two of five are right at the first check, but two of four were.
        assert (launch.score, launch.status, stored["cmi.suspend_data"][:2]) == (50, "completed", "F2")

        launch = lms.launch(page, stored | {location: "index"})
        expect_all_the_work(launch.lesson, third="")  # an LMS was not told of ungraded reading


def test_code_that_fails_after_a_pass_is_handed_in_as_wrong_with_its_mistake(page, url):
    fill_storage(page, url, fixture("browser.json"))
    page.goto(url + "fourth.html")
    code_box(page).last.fill("print(3)")
    code_box(page).first.fill("def double(x):\n    return x ** 2")
    earlier = "An earlier answer passed the first check.\n\n    def double(x):\n        return x ** 2"
    assert f"Changed since it was last checked. {earlier}" in hand_in_text(page)
    page.get_by_role("button", name="Check").click()
    expect_verdict(page.locator("[data-exercise]"), "wrong", "That squares it")
    text = hand_in_text(page)
    assert f"Not right. {earlier}" in text and ", under “Play”\n" in text
    [check] = export(page)[1]["work"]["fourth/double"]["checks"]
    assert check["mistakes"] == [hashlib.sha256(b"def double(x):\n    return x * x").hexdigest()[:6]]
    assert check["fingerprint"]
