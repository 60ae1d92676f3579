"""A notebook in a reader's browser: from a zip, in an LMS, on paper, and as its author saves it."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.courses import TinyCourse, serving, wait_for_line
from tests.support.hosting import hosted
from tests.support.lms import lms_for
from tests.support.notebooks import ERROR, PNG, code, notebook
from tests.support.reader import PHONE, watched_page
from tests.support.wheels import package_index, wheel

SHOWN = f"""
import base64
class Bold:
    def _repr_html_(self):
        return "<style>b, h1 {{ color: rgb(1, 2, 3) }}</style><b>bold</b>"
class Dots:
    def _repr_png_(self):
        return base64.b64decode("{PNG}")
display(Bold(), Dots())
"""
FILES = {
    "01-first.ipynb": notebook(
        "# First",
        code("trips = [1]  # removed", "remove-cell"),
        code("trips.append(2)\nint('three')", outputs=[ERROR]),
        code("print('only', 'output')", "remove-input"),
        code("print('folded', 'code')", "hide-input"),
        code("print('folded', 'output')", "hide-output"),
        code(SHOWN),
        code("%%writefile helper.py\nVALUE = 7"),
        code(
            "open('images/new.txt', 'w').close()\nimport helper, sys\nsum(trips) + helper.VALUE, sys.platform"
        ),
    ),
    "02-second.ipynb": notebook("# Second\n\n[Back](01-first.ipynb)"),
    "images/logo.txt": "",
}


@pytest.fixture(scope="module")
def notebooks(tmp_path_factory):
    return TinyCourse(tmp_path_factory.mktemp("notebooks"), FILES)


def expect_built_outputs(page):
    expect(page.get_by_text("only output")).to_be_visible()
    expect(page.get_by_text("folded code")).to_be_visible()
    expect(page.get_by_text("folded output")).to_be_hidden()
    expect(page.locator("[data-output]").get_by_text("bold")).to_have_css("color", "rgb(1, 2, 3)")
    expect(page.locator("h1")).not_to_have_css("color", "rgb(1, 2, 3)")
    expect(page.locator("[data-output] > img")).to_have_js_property("naturalWidth", 2)
    assert [cell.is_visible() for cell in page.locator(".cell-code").all()[:5]] == [0, 1, 0, 0, 1]


def run_the_last_cell(page):
    cell = page.locator("[data-cell]").last
    output = cell.locator("[data-output]")
    expect(output).to_contain_text("(10, '")
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(output).to_contain_text("(10, 'emscripten')", timeout=60_000)
    expect(output.locator(".cell-error")).to_have_count(0)
    return cell


def test_outputs_need_no_script_and_nothing_moves_when_it_comes(notebooks, browser):
    tops = []
    with hosted(notebooks.build()) as url:
        with watched_page(browser, java_script_enabled=False) as page:
            page.goto(f"{url}first.html")
            page.emulate_media(media="print")
            expect_built_outputs(page)
        with watched_page(browser, **PHONE) as page:
            held = []
            page.route("**/assets/{page,output}.*", held.append)
            page.goto(f"{url}first.html", wait_until="commit")
            last = page.locator("[data-cell]").last
            last.wait_for()
            page.wait_for_function("document.readyState !== 'loading'")
            tops.append(last.bounding_box()["y"] - page.locator("[data-cell]").nth(1).bounding_box()["y"])
            assert len(held) == 2
            for request in held:
                request.continue_()
            page.wait_for_load_state()
            tops.append(last.bounding_box()["y"] - page.locator("[data-cell]").nth(1).bounding_box()["y"])
            page.unroute_all()

            page.goto(f"{url}second.html")
            page.get_by_role("link", name="Back").click()  # which swaps the lesson in
            expect_built_outputs(page)
    assert tops[1] == pytest.approx(tops[0], abs=1)


def test_a_notebook_runs_from_a_zip(notebooks, page, tmp_path):
    assert notebooks.run("zip", "-o", tmp_path / "course.zip").returncode == 0
    zipfile.ZipFile(tmp_path / "course.zip").extractall(tmp_path)
    page.goto(next(tmp_path.rglob("first.html")).as_uri())
    expect_built_outputs(page)
    cell = run_the_last_cell(page)
    cell.get_by_role("button", name="Reset").click()
    expect(cell.locator("[data-output]")).to_contain_text("(10, '")
    expect(cell.locator("[data-output]")).not_to_contain_text("emscripten")

    page.get_by_role("button", name="Run all cells").click()
    expect(page.get_by_text("All cells have run.")).to_be_visible()
    expect(page.locator(".cell-error")).to_have_count(1)
    expect(page.get_by_text("only output")).to_have_count(1)


def test_a_notebook_runs_in_an_lms(notebooks, page, tmp_path):
    assert notebooks.run("scorm", "--lesson", "first", "-o", tmp_path / "package.zip").returncode == 0
    with lms_for(tmp_path / "package.zip", tmp_path / "lms") as lms:
        lesson = lms.launch(page).lesson
        expect_built_outputs(lesson)
        run_the_last_cell(lesson)


@pytest.mark.slow
def test_pip_install_adds_the_package_or_is_a_fault_at_its_line(course, page, tmp_path):
    cells = [code("%pip install -q tiny numpy==1.0"), code("import sys, tiny\ntiny.VALUE, sys.platform")]
    with package_index(tmp_path / "index", wheel("tiny", "VALUE = 10")) as env:
        result = course.write({"01-a.ipynb": notebook(*cells)}).run("build", "-o", course.site, env=env)
        assert result.returncode == 0, result.stderr
        course.write({"01-a.ipynb": notebook("# A", code("x = 1\n!pip install absent"))})
        refusal = course.run("check", env=env).stderr
    assert '01-a.ipynb, cell 2, line 2: The package "absent" was not found' in refusal
    with hosted(course.site) as url:
        page.goto(f"{url}a.html")
        run_the_last_cell(page)


def test_serve_runs_cells_again_only_when_code_changes(course, page):
    def save(words, value):
        timing = "import time\nprint(time.time_ns())\nprint(file=open('out.txt', 'w'))"
        course.write({"01-a.ipynb": notebook(f"# A\n{words}", code(timing), code(f"{value} * 2"))})

    save("First words.", 1)
    with serving(course) as (url, process):
        page.goto(f"{url}a.html")
        ran_at = page.locator("[data-output]").first
        first_run = str(int(ran_at.inner_text()))
        save("Other\nwords.", 1)
        expect(page.get_by_text("Other words.")).to_be_visible()
        wait_for_line(process, "Built in")
        expect(ran_at).to_have_text(first_run)
        save("Other\nwords.", 21)
        expect(page.locator("[data-output]").last).to_have_text("42")
        assert int(ran_at.inner_text()) > int(first_run)
        page.goto("about:blank")
    assert not (course.folder / "out.txt").exists()
