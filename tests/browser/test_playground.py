"""The playground's own page of the course, as a reader uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.playground import STARTER, playground_block, run_notebook, shop_table
from tests.support.reader import PHONE, WIDE, wait_for_python, watched_page

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def live_page(browser, tmp_path_factory):
    files = {
        "01-play.md": lesson(playground_block("data/shop.csv predicts price")),
        "02-next.md": lesson("Nothing."),
        "data/shop.csv": shop_table(200),
    }
    site = TinyCourse(tmp_path_factory.mktemp("playground"), files).build()
    with hosted(site) as url, watched_page(browser) as page:
        page.goto(f"{url}play.html")
        wait_for_python(page)
        yield page


@pytest.fixture
def box(live_page):
    box = live_page.locator("[data-playground]")
    box.get_by_role("button", name="Shop").click()
    box.get_by_label("Steps").select_option("100")
    box.locator("[data-part=code]").evaluate("details => details.open = true")
    write(box, STARTER)
    return box


def write(box, code):
    box.get_by_role("textbox", name="The loss and the step").fill(code)


def press_train(box):
    box.get_by_role("button", name="Train").click()


def train(box):
    press_train(box)
    expect(box).to_have_attribute("data-state", "trained")


def readout(box, name):
    return box.locator(f"output[name={name}]")


def status(box):
    return box.locator("p[role=status]")


def test_a_readers_file_is_trained_on_asked_and_downloaded(box, live_page, tmp_path):
    text = shop_table(200).replace("north", MARKUP).replace("size", "größe")
    file = {"name": "shop.csv", "mimeType": "text/csv", "buffer": text.encode("cp1252")}
    box.locator("input[type=file]").set_input_files(file)
    expect(box.get_by_role("checkbox", name="größe")).to_be_checked()
    expect(box.get_by_role("checkbox", name="order_id")).not_to_be_checked()
    box.locator("select[name=target]").select_option("region")
    train(box)
    expect(status(box)).to_contain_text("The model is of use.")
    expect(box.get_by_role("columnheader", name=MARKUP)).to_be_visible()
    assert not box.locator("img").count()

    box.get_by_role("textbox", name="größe").fill("large")
    expect(box).to_contain_text("größe needs a number")
    box.get_by_role("textbox", name="größe").fill("50")
    box.get_by_role("textbox", name="price").fill("260")
    expect(readout(box, "prediction")).to_contain_text(MARKUP)

    with live_page.expect_download() as download:
        box.get_by_role("button", name="Download as a notebook").click()
    printed = run_notebook(download.value.path().read_text("utf-8"), tmp_path)
    for name in ("held_out", "guessing"):
        assert printed[name] == pytest.approx(float(readout(box, name).text_content()), rel=1e-3)

    assert not axe_violations(live_page)
    live_page.set_viewport_size(PHONE["viewport"])
    assert not sideways_overflow(live_page)
    live_page.set_viewport_size(WIDE["viewport"])


def test_the_readers_code_is_what_trains_and_its_faults_are_shown(box):
    write(box, STARTER.replace("return adam(w, gradient, rate, memory)", "return 0 * w, memory"))
    box.get_by_role("checkbox", name="validation").uncheck()
    train(box)
    expect(readout(box, "held_out")).to_have_text(readout(box, "guessing").text_content())
    expect(status(box)).to_contain_text("no better than guessing")

    write(box, STARTER.replace("return adam(w, gradient, rate, memory)", f"raise ValueError('{MARKUP}')"))
    press_train(box)
    expect(box.locator("[data-part=code-problem]")).to_contain_text(f"ValueError: {MARKUP}")
    expect(box.locator("[data-failed]")).to_contain_text("raise ValueError")
    expect(readout(box, "held_out")).to_have_text("—")
    assert not box.locator("img").count()

    write(box, "while True: pass")
    press_train(box)
    expect(box).to_have_attribute("data-state", "training")
    box.get_by_role("button", name="Stop").click()
    expect(box).to_have_attribute("data-state", "trained")

    box.get_by_role("button", name="Reset").click()
    train(box)
    expect(status(box)).to_contain_text("The model is of use.")


def test_a_run_waits_while_the_reader_is_away(box, live_page):
    box.get_by_label("Steps").select_option("15000")
    press_train(box)
    expect(readout(box, "step")).to_have_text(re.compile(r"^[1-9]"))
    live_page.locator("a[rel=next]").click()
    expect(box).to_have_count(0)
    live_page.go_back()
    expect(box).to_have_attribute("data-state", "training")
    expect(readout(box, "step")).not_to_have_text(readout(box, "step").text_content())
    box.get_by_role("button", name="Stop").click()
    expect(status(box)).to_contain_text("Stopped at step")
    expect(box.get_by_role("group", name="The worst rows")).to_be_visible()
