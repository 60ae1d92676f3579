"""One learner's journey through two lessons, on every host and in every engine."""

import time
import zipfile

import psutil
import pytest

from tests.support import drivers
from tests.support.chromium import as_a_reader_has_it
from tests.support.framing import frame_for, other_site
from tests.support.lms import lms_for
from tests.support.reader import watched_page

LESSONS = ("the-loss.html", "gradient-descent.html")
SQUARES, TRACE, QUIZ = "[data-figure=squares]", "[data-trace]", "[data-quiz=step-direction]"
CELL, EXERCISE = "[data-cell=training-loop]", "[data-exercise=write-gradient]"
ANSWER = """def gradient(w, km, minutes):
    return 2 * sum((w * x - y) * x for x, y in zip(km, minutes)) / len(km)"""


def journey(reader, next_frame=None):
    """Starts in the lesson on the loss. The next is a link away, or in a frame of the page `next_frame`."""
    reader.sees("html[data-python=ready]")
    reader.sees(f"{SQUARES} output[name=loss]", r"^17\.81$")
    reader.drag(f"{SQUARES} [role=slider][aria-label='Right handle']", 0, -60)
    reader.sees(f"{SQUARES} output[name=slope]", r"^0\.\d\d$")
    reader.click(f"{SQUARES} button", "Best fit")
    reader.sees(f"{SQUARES} output[name=loss]", r"^2\.03$")

    if next_frame:
        reader.visit(next_frame, frames=1)
    else:
        reader.click("a[rel=next]")
    reader.sees("html[data-python=ready] [data-figure=valley]")
    reader.click(f"{TRACE} button", "Next")
    reader.sees(f"{TRACE} [data-counter]", "2 / 8")
    reader.click(f"{QUIZ} label", "Up a little")
    reader.click(f"{QUIZ} button", "Check")
    reader.sees(f"{QUIZ}[data-result=right]")

    reader.click(f"{CELL} button", "Run")
    reader.sees(f"{CELL} [data-output]", r"w = 2\.9971")
    reader.write(f"{CELL} textarea", "print('round', 'we go')\nwhile True: pass")
    reader.click(f"{CELL} button", "Run")
    reader.sees(f"{CELL} [data-output]", "round we go")
    reader.click(f"{CELL} button", "Stop")
    reader.sees(f"{CELL} [data-stop][aria-disabled=true]")

    reader.write(f"{EXERCISE} textarea", ANSWER)
    reader.click(f"{EXERCISE} button", "Check")
    reader.sees(f"{EXERCISE}[data-result=right]")
    reader.sees(f"{EXERCISE} output[name=gradient]", r"^−30\.00$")
    reader.click(f"{EXERCISE} figure button", "Step")
    reader.sees(f"{EXERCISE} output[name=w]", r"^1\.50$")
    reader.click("[data-work] button", "Copy my work")
    assert "zip(km, minutes)" in reader.value("[data-work] textarea")


def browser_comes_to_rest():
    """False if a stopped loop goes on spinning unseen, as one can in WebKit."""

    def seconds_worked():
        times = (
            child.as_dict(["cpu_times"])["cpu_times"] for child in psutil.Process().children(recursive=True)
        )
        return sum(each.user for each in times if each)

    for _ in range(60):
        before = seconds_worked()
        time.sleep(1)
        if seconds_worked() - before < 0.1:
            return True
    return False


def finds_the_work_kept(reader):
    reader.sees(f"{QUIZ}[data-result=right]")
    reader.sees(f"{EXERCISE}[data-result=right]")
    assert reader.value(f"{EXERCISE} textarea") == ANSWER
    reader.sees("html[data-python=ready]")


@pytest.fixture(scope="module")
def unzipped(shipped_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Clé USB de Zoë (année 2)"
    with zipfile.ZipFile(shipped_site / "how-models-learn.zip") as archive:
        archive.extractall(folder)
    return (folder / "how-models-learn").as_uri()


def test_under_a_sub_path(reader, shipped_url):
    reader.visit(f"{shipped_url}the-loss.html")
    journey(reader)
    assert browser_comes_to_rest()
    reader.visit(f"{shipped_url}gradient-descent.html")
    finds_the_work_kept(reader)


def test_from_the_zip_with_no_network(reader, unzipped):
    if isinstance(reader, drivers.PlaywrightDriver):
        reader.page.context.set_offline(True)
    reader.visit(f"{unzipped}/index.html")
    reader.click(".cards a[href='the-loss.html']")
    journey(reader)
    reader.visit(f"{unzipped}/gradient-descent.html")
    finds_the_work_kept(reader)


def test_in_a_sandboxed_frame(reader, shipped_url, tmp_path):
    frames = [frame_for(f"{shipped_url}{name}?embed", 'sandbox="allow-scripts"') for name in LESSONS]
    with other_site(tmp_path, *frames) as (first, second):
        reader.visit(first, frames=1)
        journey(reader, second)
        reader.sees("[data-work]", "not being saved")
        reader.click("[data-work] button", "Export")
        reader.sees("[data-work]", "cannot download")
        reader.visit(second, frames=1)
        reader.sees(f"html[data-python=ready] {QUIZ}:not([data-result])")


@pytest.fixture
def page_whose_frames_have_storage(launch_browser, browser_type_launch_args):
    arguments = [*browser_type_launch_args["args"], as_a_reader_has_it()]
    with launch_browser(args=arguments) as browser, watched_page(browser) as page:
        yield page


@pytest.mark.slow
def test_in_a_frame_on_another_site(page_whose_frames_have_storage, shipped_url, tmp_path):
    page = page_whose_frames_have_storage
    reader = drivers.PlaywrightDriver(page)
    script = f'<script src="{shipped_url}embed.js"></script>'
    frames = [script + frame_for(f"{shipped_url}{name}?embed") for name in LESSONS]
    with other_site(tmp_path, *frames) as (first, second):
        reader.visit(first, frames=1)
        journey(reader, second)
        told = {(message.pop("subject"), *message) for message in page.evaluate("heard")}
        assert told == {("lti.frameResize", "height")}
        reader.visit(second, frames=1)
        finds_the_work_kept(reader)
    reader.visit(f"{shipped_url}gradient-descent.html")
    reader.sees(f"html[data-python=ready] {QUIZ}:not([data-result])")


@pytest.mark.slow
def test_in_a_scorm_package(page, shipped_package, tmp_path):
    reader = drivers.PlaywrightDriver(page)
    with lms_for(shipped_package, tmp_path / "lms") as lms:
        launch = lms.launch(page)
        reader.enter(frames=2)
        reader.click(".cards a[href='the-loss.html']")
        journey(reader)
        launch = lms.launch(page, launch.leave())
        finds_the_work_kept(reader)
        assert launch.score > 0
        launch.leave()
