"""A lesson, or one part of it, in another site's frame."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, lesson
from tests.support.framing import frame_for, other_site
from tests.support.hosting import hosted
from tests.support.lecture import FILES
from tests.support.reader import PHONE, wait_for_python, watched_page

FITS = "Math.abs(document.documentElement.getBoundingClientRect().height - innerHeight) < 1"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with hosted(TinyCourse(tmp_path_factory.mktemp("embed"), FILES).build()) as url:
        yield url


def snippet(page, part="The whole lesson"):
    page.get_by_role("button", name="Embed").click()
    page.get_by_label("What to show").select_option(label=part)
    page.get_by_label("Add a script").check()
    return page.get_by_label("HTML to paste").input_value()


def fitted_height(page):
    page.frames[1].wait_for_function(FITS)
    return page.locator("iframe").bounding_box()["height"]


@pytest.mark.parametrize(("query", "lesson_shows"), [("embed", True), ("embed=sum", False)])
def test_nothing_flashes_before_the_pages_script_arrives(page, url, query, lesson_shows):
    page.route("**/assets/page.*", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(f"{url}first.html?{query}")
    assert page.locator(".chrome").count() > 3
    expect(page.locator(".chrome:visible")).to_have_count(0)
    expect(page.get_by_text("Opening words")).to_be_visible(visible=lesson_shows)


def test_the_snippet_gives_a_frame_that_grows_shrinks_and_stays_embedded(page, url, tmp_path):
    page.goto(f"{url}first.html")
    with other_site(tmp_path, snippet(page)) as (host,):
        page.goto(host)
        expect(page.locator("iframe")).to_have_attribute("title", '"First" <b> · Tiny')
        frame = page.frame_locator("iframe")
        wait_for_python(frame)
        closed = fitted_height(page)
        frame.locator(".reveal > summary").click()
        assert fitted_height(page) > closed + 300
        frame.locator(".reveal > summary").click()
        assert fitted_height(page) == closed

        expect(frame.get_by_role("link", name="elsewhere")).to_have_attribute("target", "_blank")
        assert {"subject": "lti.scrollToTop"} not in page.evaluate("heard")
        frame.get_by_role("link", name="onward").click()
        expect(frame.locator("h1")).to_have_text("Second")
        assert page.frames[1].url == f"{url}second.html?embed"
        assert fitted_height(page) < 700
        assert {"subject": "lti.scrollToTop"} in page.evaluate("heard")


def test_one_part_shows_alone_and_works(page, url):
    page.goto(f"{url}first.html?embed=stepped")
    expect(page.locator("article > :visible")).to_have_count(1)
    expect(page.locator("[data-work]")).to_be_hidden()
    page.get_by_role("button", name="Step").click()
    expect(page.locator("output")).to_have_text("2")
    assert axe_violations(page) == []
    page.get_by_role("link", name="the end").click()
    expect(page.get_by_role("heading", name="End")).to_be_visible()
    assert page.url == f"{url}first.html?embed#end"


def test_a_part_from_inside_another_has_the_cells_that_it_needs(page, url):
    page.goto(f"{url}first.html?embed=nested")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("[data-output]:visible")).to_have_text("42")
    expect(page.get_by_role("button", name="Copy my work")).to_be_visible()


def test_an_unknown_name_is_explained_with_the_real_ones(page, url):
    page.goto(f"{url}first.html?embed=<i>gone")
    expect(page.get_by_role("alert")).to_contain_text("no part called “<i>gone”")
    page.get_by_role("link", name="Question: sum").click()
    expect(page.locator("article > :visible")).to_have_attribute("data-quiz", "sum")


def test_a_frame_leaves_its_host_alone_and_obeys_no_message(page, url, tmp_path):
    body = f'<input autofocus><div style="height: 600px"></div>{frame_for(f"{url}first.html?embed")}'
    with other_site(tmp_path, body) as (host,):
        page.goto(host)
        frame = page.frames[1]
        wait_for_python(frame)
        assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "INPUT"]
        session = page.context.new_cdp_session(frame)
        window = session.send("Runtime.evaluate", {"expression": "window"})["result"]["objectId"]
        listeners = session.send("DOMDebugger.getEventListeners", {"objectId": window})["listeners"]
        assert listeners and "message" not in {listener["type"] for listener in listeners}


def test_the_host_script_heeds_only_the_courses_frames(page, url, tmp_path):
    shout = """<script>parent.postMessage({subject: "lti.frameResize", height: 5}, "*")</script>"""
    with other_site(tmp_path, f'<script src="{url}embed.js"></script>{frame_for("1.html")}', shout) as (
        host,
        _,
    ):
        page.goto(host)
        page.wait_for_function("heard.length")
        assert page.locator("iframe").evaluate("frame => frame.clientHeight") == 700


def test_the_control_suits_a_phone_and_warns_of_a_local_address(browser, url):
    with watched_page(browser, **PHONE) as page:
        page.goto(f"{url}first.html")
        assert f'src="{url}first.html?embed=sum"' in snippet(page, "Question: sum")
        expect(page.get_by_role("dialog")).to_contain_text("works on this computer only")
        page.get_by_role("button", name="Copy", exact=True).click()
        expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Copied.")
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert (axe_violations(page), sideways_overflow(page)) == ([], 0), scheme


def test_the_snippet_uses_the_published_address(page, course):
    course.write({"course.yml": "title: Tiny\nurl: https://example.org/tiny", "01-été.md": lesson("Text.")})
    page.goto((course.build() / "été.html").as_uri())
    assert 'src="https://example.org/tiny/%C3%A9t%C3%A9.html?embed"' in snippet(page)
    expect(page.get_by_text("works on this computer only")).to_be_hidden()


def test_copying_a_figures_link_in_a_sandbox_loses_no_work(browser, url, tmp_path):
    body = frame_for(f"{url}first.html?embed", 'sandbox="allow-scripts"')
    with other_site(tmp_path, f"<input>{body}") as (host,), watched_page(browser) as page:
        page.goto(host)
        frame = page.frames[1]
        wait_for_python(frame)
        chosen = frame.locator("[data-quiz=sum]").get_by_role("radio").first
        chosen.check()
        figure = frame.locator("#stepped")
        figure.get_by_role("button", name="Step").click()
        expect(figure.locator("output")).to_have_text("2")
        figure.get_by_role("link", name="Copy a link").click()
        expect(figure.get_by_role("link", name="Link copied")).to_be_focused()
        expect(chosen).to_be_checked()
        assert frame.url == f"{url}first.html?embed"
        page.get_by_role("textbox").press("ControlOrMeta+V")
        expect(page.get_by_role("textbox")).to_have_value(f"{url}first.html?stepped.n=2#stepped")


def fitted_host(url, tmp_path, attributes):
    gap = '<div style="height: 1500px"></div>'
    frame = frame_for(f"{url}first.html?embed", attributes)
    return other_site(tmp_path, f'<script src="{url}embed.js"></script>{gap}{frame}{gap}')


def is_in_hosts_view(page, element):
    """Once the frame has been fitted, which may move it."""
    fitted_height(page)
    expect(element).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("attributes", ['allow="fullscreen"', 'sandbox="allow-scripts"'])
def test_in_a_fitted_frame_each_link_shows_its_place_and_leaves_a_way_back(page, url, tmp_path, attributes):
    with fitted_host(url, tmp_path, attributes) as (host,):
        page.goto(host)
        frame = page.frame_locator("iframe")
        page.locator("iframe").scroll_into_view_if_needed()
        fitted_height(page)
        frame.get_by_role("radio", name="Three").check()

        frame.get_by_role("button", name="term").click()
        frame.get_by_role("dialog").get_by_role("link", name="word").click()
        expect(frame.get_by_role("dialog")).to_contain_text("Some letters.")
        page.keyboard.press("Escape")
        frame.get_by_role("link", name="down").click()
        is_in_hosts_view(page, frame.locator("#end"))
        frame.locator(".work-remaining summary").click()
        frame.locator(".work-remaining a").click()
        is_in_hosts_view(page, frame.locator("#sum"))

        frame.locator("#held").get_by_role("button", name="Present").click()
        if "fullscreen" in attributes:  # the button moves as the frame fills the screen
            page.wait_for_function("document.fullscreenElement")
        frame.get_by_role("button", name="Leave").press("Enter")
        expect(frame.locator("dialog.present")).to_have_count(0)
        is_in_hosts_view(page, frame.locator("#held"))

        frame.get_by_role("link", name="To the top of the second").click()
        expect(frame.locator("h1")).to_have_text("Second")
        is_in_hosts_view(page, frame.locator("h1"))
        frame.get_by_role("link", name='Back to "First" <b>').click()
        is_in_hosts_view(page, frame.locator("#end"))
        expect(frame.get_by_role("radio", name="Three")).to_be_checked()
        expect(frame.locator(".embed-home")).to_have_count(0)

        frame.get_by_role("link", name="the far end").click()
        is_in_hosts_view(page, frame.locator("#far"))
        is_in_hosts_view(page, frame.get_by_role("link", name="Back to"))
        page.evaluate("history.back()")
        is_in_hosts_view(page, frame.get_by_role("link", name="the far end"))
        expect(frame.get_by_role("radio", name="Three")).to_be_checked()


def test_a_sandbox_that_refuses_a_new_tab_shows_the_address_and_keeps_the_lesson(page, url, tmp_path):
    with other_site(tmp_path, frame_for(f"{url}second.html?embed", 'sandbox="allow-scripts"')) as (host,):
        page.goto(host)
        frame = page.frame_locator("iframe")
        frame.get_by_role("link", name="From Tiny").click()
        expect(frame.get_by_role("alert").filter(has_text="new tab")).to_contain_text(f"{url}second.html")
        assert all("allow-popups" in problem for problem in page.problems)
        page.problems.clear()


@pytest.mark.parametrize(("label", "name"), [("Figure: stepped", "stepped"), ("Question: sum", "sum")])
def test_a_fixed_height_is_enough_at_any_width(browser, url, label, name):
    with watched_page(browser, viewport={"width": 500, "height": 900}) as page:
        page.goto(f"{url}first.html")
        height = int(re.search(r'height="(\d+)"', snippet(page, label))[1])
        page.goto(f"{url}first.html?embed={name}")
        needed = []
        for width in (340, 470, 620, 1100):
            page.set_viewport_size({"width": width, "height": 900})
            needed.append(page.locator("html").bounding_box()["height"])
    assert max(needed) <= height < max(needed) + 200
