"""`foghill serve`, as an author uses it."""

import contextlib
import http.client
import re
import socket
import urllib.request
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.courses import cell, lesson, serving, wait_for_line
from tests.support.reader import wait_for_python

LONG = "\n\n".join(f"Paragraph {number}." for number in range(100))
FIGURE = """
from pathlib import Path
from pycore.drawing import Axis, Plot, Scene, Slider, figure

@figure(x=Slider("x", 0, 4, start=1, step=1))
def scaled(x):
    '''A point.'''
    plot = Plot(x=Axis("x", 0, 4), y=Axis("y", 0, 4))
    return Scene(plot, readouts={"y": x * float(Path("data/factor.txt").read_text()) + 0})
"""


def test_a_save_updates_the_page_in_place_and_a_fault_shows_until_it_is_fixed(course, page):
    course.write({"01-a.md": lesson(LONG)})
    with serving(course) as (url, process):
        page.goto(f"{url}a.html")
        page.evaluate("scrollTo({top: 900, behavior: 'instant'})")

        course.write({"01-a.md": lesson(f"{LONG}\n\nAdded.")})
        expect(page.get_by_text("Added.")).to_be_attached()
        assert page.evaluate("scrollY") == 900

        course.write({"01-a.md": lesson(f"::: <b>odd</b>\n:::\n{LONG}")})
        expect(page.locator("[data-faults]")).to_contain_text(
            '01-a.md:4: There is no block called "<b>odd</b>"'
        )
        wait_for_line(process, "01-a.md:4: There is no block")

        course.write({"01-a.md": lesson(f"{LONG}\n\nMended.", title="Renamed")})
        expect(page.get_by_text("Mended.")).to_be_attached()
        expect(page.locator("[data-faults]")).to_have_count(0)
        page.wait_for_function("scrollY === 900")
        page.goto("about:blank")


def test_a_change_of_plain_prose_leaves_the_widgets_running(course, page):
    def save(before, after="The end."):
        body = f"{before}\n\n::: figure scaled\nA caption.\n:::\n\n{cell('1')}\n{after}"
        course.write({"01-a.md": lesson(body)})

    glossary = lesson("## Slope\n\nHow steep it is.", unlisted="true")
    course.write({"figures/scaled.py": FIGURE, "data/factor.txt": "2", "glossary.md": glossary})
    term = "[slope](glossary.md#slope)"
    save(f"A {term} here.")
    with serving(course) as (url, _):
        page.goto(f"{url}a.html")
        wait_for_python(page)
        page.get_by_role("slider").press("ArrowRight")
        readout, paragraphs = page.locator("output[name=y]"), page.locator(".prose > p")
        expect(readout).to_have_text(re.compile(r"^4"))
        page.locator("figure").evaluate("figure => { window.first = figure }")

        for before, after, shown in [
            (f"A {term} *there*.", "The end.", ["A slope there.", "The end."]),
            (f"A {term} *there*.", "One.\n\nZebra.", ["A slope there.", "One.", "Zebra."]),
            (
                f"Start.\n\nA {term} *there*.",
                "One.\n\nZebra.",
                ["Start.", "A slope there.", "One.", "Zebra."],
            ),
        ]:
            save(before, after)
            expect(paragraphs).to_have_text(shown)
        assert page.evaluate("first.isConnected")
        expect(readout).to_have_text(re.compile(r"^4"))
        notebook = page.evaluate("JSON.parse(document.querySelector('#page-data').textContent).notebook")
        assert "Zebra" in page.request.get(url + notebook).text()
        page.keyboard.press("Control+k")
        page.keyboard.type("zebra")
        expect(page.locator(".search-results")).to_contain_text("Zebra")
        page.keyboard.press("Escape")

        # A new term needs its widget, so the page is mounted again.
        save(f"Start.\n\nA {term} *there*.", "Its [gradient](glossary.md#slope).")
        page.get_by_role("button", name="gradient").click()
        expect(page.get_by_role("dialog")).to_contain_text("How steep it is.")
        page.goto("about:blank")


def test_saving_a_figure_or_its_data_updates_the_live_figure(course, page):
    course.write(
        {"01-a.md": lesson("::: figure scaled\n:::"), "figures/scaled.py": FIGURE, "data/factor.txt": "2"}
    )
    with serving(course) as (url, _):
        page.goto(f"{url}a.html")
        wait_for_python(page)
        readout = page.locator("output[name=y]")

        course.write({"data/factor.txt": "3"})
        expect(readout).to_have_text(re.compile(r"^3(\.0+)?$"))
        course.write({"figures/scaled.py": FIGURE.replace("+ 0", "+ 1")})
        expect(readout).to_have_text(re.compile(r"^4(\.0+)?$"))
        wait_for_python(page)
        page.get_by_role("slider").press("ArrowRight")
        expect(readout).to_have_text(re.compile(r"^7(\.0+)?$"))

        # A figure that passed before is tried again when it changes, at the ends of its controls too.
        course.write({"figures/scaled.py": FIGURE.replace("+ 0", "+ 1 / x")})
        expect(page.locator("[data-faults]")).to_contain_text("fails with x at 0")
        page.goto("about:blank")


def test_a_course_that_starts_broken_appears_when_fixed_and_drafts_are_shown(course, page):
    course.write({"01-a.md": lesson("$\\nope$"), "02-b.md": lesson("Not yet.", draft="true")})
    with serving(course) as (url, _):
        page.goto(f"{url}b.html")
        expect(page.locator("[data-faults]")).to_contain_text("01-a.md:4")
        course.write({"01-a.md": lesson("Fine.")})
        expect(page.get_by_text("Not yet.")).to_be_visible()
        expect(page.locator(".draft")).to_contain_text("left out of the published site")
        page.goto("about:blank")


def status(url, path, host=None):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path, headers={"Host": host} if host else {})
        return connection.getresponse().status


def test_a_busy_port_gives_way_to_the_next_and_only_the_site_is_served(course):
    course.write({"01-a.md": lesson("")})
    with socket.create_server(("127.0.0.1", 0)) as taken, serving(course, taken.getsockname()[1]) as (url, _):
        port = urlsplit(url).port
        assert port > taken.getsockname()[1]
        assert [status(url, path) for path in ("/", "/course.yml", "/../course/01-a.md")] == [200, 404, 404]
        assert status(url, "/", host="rebound.example") == 403
        with pytest.raises(OSError):
            socket.create_connection(("127.0.0.2", port), timeout=2)


def test_a_new_file_in_a_folder_that_a_lesson_lists_is_seen(course):
    count = lesson('`{python} len(list(__import__("pathlib").Path("data").glob("*.csv")))`')
    with serving(course.write({"01-a.md": count, "data/a.csv": ""})) as (url, process):
        course.write({"data/b.csv": ""})
        wait_for_line(process, "Built")
        with urllib.request.urlopen(f"{url}a.html") as page:
            assert b'<span class="value">2</span>' in page.read()


def test_a_save_of_the_prose_tries_no_figure_again(course):
    noisy = FIGURE.replace("@figure", 'print("imported", flush=True)\n@figure')
    files = {"figures/scaled.py": noisy, "data/factor.txt": "2", "01-a.md": lesson("::: figure scaled\n:::")}
    with serving(course.write(files)) as (_, process):
        course.write({"01-a.md": lesson("New.\n\n::: figure scaled\n:::")})
        assert wait_for_line(process, "imported|Built")[0] == "Built"
        course.write({"data/factor.txt": "3"})
        assert wait_for_line(process, "imported|Built")[0] == "imported"
