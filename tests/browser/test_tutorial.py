"""The tutorial, followed from `foghill new` to a reader's browser."""

from playwright.sync_api import expect

from tests.support.courses import ROOT, TinyCourse, foghill
from tests.support.docs import course_files
from tests.support.figures import drag, expect_readouts, figure_on, reading, settle
from tests.support.hosting import hosted
from tests.support.reader import wait_for_python


def test_the_tutorials_lesson_works(tmp_path, page):
    assert foghill("new", tmp_path / "course").returncode == 0
    course = TinyCourse(tmp_path, course_files(ROOT / "docs" / "tutorial.md"))
    for sample in ("01-interest-on-interest.md", "figures/savings.py", "figures/your_savings.py"):
        (course.folder / sample).unlink()

    with hosted(course.build()) as url:
        page.goto(f"{url}range.html")
        wait_for_python(page)
        figure = figure_on(page, "flight")
        handle = figure.locator("[aria-label=Aim]:visible")
        expect_readouts(figure, angle="30", range="28.63")
        drag(handle, -40, -50)
        expect(figure.locator("output[name=angle]")).not_to_have_text("30")
        settle(figure)
        assert 45 < reading(figure, "angle") < 60

        page.get_by_role("button", name="Run").first.click()
        expect(page.locator("[data-output]").first).to_contain_text("45°: 28.1 m, against 33.1 m")

        exercise = page.locator("#reach")
        exercise.get_by_role("textbox").fill("def reach(v, a):\n    return v * v * sin(2 * a) / 9.8")
        exercise.get_by_role("button", name="Check").click()
        expect(exercise.get_by_text("wants radians").filter(visible=True)).to_have_count(1)
