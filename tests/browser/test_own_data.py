"""The reader's own table, by file, drop and paste."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, lesson
from tests.support.figures import expect_readouts
from tests.support.framing import frame_for, other_site
from tests.support.hosting import hosted
from tests.support.reader import PHONE, WIDE, wait_for_python, watched_page

SAMPLE = "day,height\n1,2\n2,4\n3,6\n4,8\n5,10\n"
HOUSES = "Größe;Preis\r\n" + "".join(f"{40 + i},5;1\u00a0{100 + 20 * i},00 €\r\n" for i in range(6))


@pytest.fixture(scope="module")
def live_page(browser, tmp_path_factory):
    files = {"01-own.md": lesson("::: own-data data/plants.csv\n:::\n"), "data/plants.csv": SAMPLE}
    site = TinyCourse(tmp_path_factory.mktemp("own-data"), files).build()
    with (
        hosted(site) as url,
        watched_page(browser, permissions=["clipboard-read", "clipboard-write"]) as page,
    ):
        page.goto(f"{url}own.html")
        wait_for_python(page)
        yield page


@pytest.fixture
def box(live_page):
    box = live_page.locator("[data-own-data]")
    box.get_by_role("textbox").fill(" ")
    expect(status(box)).to_be_empty()
    return box


def open_file(box, content):
    box.locator("[type=file]").set_input_files(
        {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
    )


def status(box):
    return box.locator("p[role=status]")


def test_the_sample_is_fitted_and_judged(box):
    box.get_by_role("button", name="Try plants.csv").click()
    expect_readouts(box, rows="5", slope="2", intercept="0", loss="0", unseen="0", guessing="12.5")
    expect(status(box)).to_contain_text("The line is of use.")
    expect(box.get_by_role("img", name="A scatter plot of height against day")).to_be_visible()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings_give_one_fit(box, encoding):
    open_file(box, HOUSES.encode(encoding))
    expect_readouts(box, rows="6", slope="20", intercept="290")
    expect(box.get_by_label("encoding")).to_be_visible(visible=encoding == "cp1252")
    expect(box.get_by_label("Input (x)").locator("option")).to_have_text(["Größe", "Preis"])


def test_the_reader_can_name_another_encoding(box):
    open_file(box, "день;рост\n1;2\n2;4\n".encode("cp1251"))
    box.get_by_label("encoding").select_option("Windows-1251")
    expect(box.get_by_label("Input (x)").locator("option")).to_have_text(["день", "рост"])


def test_a_file_and_the_sample_are_fitted_in_a_sandboxed_frame(live_page, page, tmp_path):
    with other_site(tmp_path, frame_for(live_page.url, 'sandbox="allow-scripts"')) as (host,):
        page.goto(host)
        wait_for_python(page.frame_locator("iframe"))
        box = page.frame_locator("iframe").locator("[data-own-data]")
        open_file(box, HOUSES.encode("cp1252"))
        expect_readouts(box, rows="6", slope="20")
        box.get_by_role("button", name="Try plants.csv").click()
        expect_readouts(box, rows="5", slope="2")


def test_the_reader_picks_columns_and_nothing_is_sent_or_stored(box):
    requests = []
    box.page.on("request", lambda request: requests.append(request.url))
    box.get_by_role("textbox").fill("zebra,b,c\n1,10,9\n2,20,6\n3,30,3\n")
    expect_readouts(box, slope="10")
    box.get_by_label("Answer (y)").select_option("c")
    expect_readouts(box, slope="−3", intercept="12")
    box.get_by_role("textbox").press_sequentially("4,40,0")
    expect_readouts(box, rows="4", slope="−3")
    assert not requests
    assert "zebra" not in box.page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")


def test_unused_rows_are_listed_and_markup_stays_text(box):
    box.get_by_role("textbox").fill("<img src=x>,</svg><b>y</b>\n1,2\n2,<i>four</i>\n3,6\n")
    expect(status(box)).to_contain_text("Rows left out: 1")
    box.locator("summary", has_text="Rows left out").click()
    expect(box.get_by_role("listitem")).to_have_text(
        "On line 3, </svg><b>y</b> is not a number: 2,<i>four</i>"
    )
    expect(box.get_by_role("img")).to_contain_text("<img src=x>")
    expect(box.locator("img, b, i")).to_have_count(0)


def test_a_doubtful_row_can_be_taken_out_and_put_in(box):
    box.get_by_role("textbox").fill("who,x,y\na,1,2.5\nb,2,5\nc,3,7.5\nd,4,10\ne,10,25\nAvg,4,10\n")
    expect_readouts(box, rows="5")
    box.get_by_label("Use line 6").uncheck()
    expect_readouts(box, rows="4")
    expect(box.get_by_label("Use line 6")).to_be_focused()
    box.get_by_label("Use line 7").check()
    expect_readouts(box, rows="6")


def test_pasting_a_row_keeps_the_chosen_columns_and_pasting_a_table_does_not(box):
    def paste(text):
        box.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        box.get_by_role("textbox").press("ControlOrMeta+v")

    box.get_by_role("textbox").fill("a,b,c\n1,10,9\n2,20,6\n")
    box.get_by_label("Answer (y)").select_option("c")
    paste("3,30,3\n")
    expect_readouts(box, rows="3", slope="−3")
    box.get_by_role("textbox").press("ControlOrMeta+a")
    paste("p,q,r\n1,5,0\n2,10,1\n")
    expect_readouts(box, rows="2", slope="5")


def test_a_column_that_cannot_be_read_is_named(box):
    box.get_by_role("textbox").fill("km,time\n5,25m30s\n10,51m02s\n")
    expect(status(box)).to_contain_text("time has “25m30s” on line 2")


def test_an_ambiguous_number_is_asked_about(box):
    box.get_by_role("textbox").fill("x;y\n1;1.200\n2;2.400\n")
    expect(box.get_by_role("group", name="Line 2 has “1.200”")).to_be_visible()
    expect_readouts(box, slope="1.2")
    box.get_by_label("1200 (the decimal mark is a comma)").check()
    expect_readouts(box, slope="1200")


def test_a_problem_takes_the_old_fit_away_and_leaves_the_choice_of_columns(box):
    box.get_by_role("textbox").fill("a,b,c\n1,2,7\n2,4,7\n")
    expect_readouts(box, slope="2")
    box.get_by_label("Input (x)").select_option("c")
    expect(status(box)).to_contain_text("c is 7 in every row")
    expect_readouts(box, slope="—")
    box.get_by_label("Input (x)").select_option("b")
    expect_readouts(box, slope="1")


def test_a_long_paste_is_fitted_whole(box):
    text = "".join(f"{i}\t{3 * i + 1}\n" for i in range(100_000))
    box.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box.get_by_role("textbox").press("ControlOrMeta+v")
    expect_readouts(box, rows="100,000", slope="3", intercept="1")
    expect(box).to_contain_text("The picture shows 1000 of the rows.")


def test_a_dropped_file_is_opened(box):
    files = box.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a.csv')); return d; }", SAMPLE
    )
    box.dispatch_event("drop", {"dataTransfer": files})
    expect_readouts(box, rows="5", slope="2")


def test_a_huge_file_is_refused(box, tmp_path):
    (tmp_path / "huge.csv").write_bytes(b"1,2\n" * (5 * 2**20 + 1))
    box.locator("[type=file]").set_input_files(tmp_path / "huge.csv")
    expect(status(box)).to_contain_text("larger than 20 MB")


@pytest.mark.parametrize(("scheme", "device"), [("dark", PHONE), ("light", WIDE)])
def test_every_part_is_accessible(box, scheme, device):
    box.page.emulate_media(color_scheme=scheme)
    box.page.set_viewport_size(device["viewport"])
    open_file(box, f"Häuser\nx;{'y' * 200}\n1;1.200\n2;2.400\n3;\n".encode("cp1252"))
    expect_readouts(box, rows="2")
    box.locator("details").evaluate_all("all => all.forEach(details => { details.open = true; })")
    expect(box.locator("[data-part]:visible")).to_have_count(6)
    assert axe_violations(box.page) == [] and sideways_overflow(box.page) <= 0


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("a,b\nc,d\n", "cannot be the sample table. No column holds numbers."),
        (HOUSES.encode("cp1252"), "is not UTF-8."),
    ],
)
def test_a_sample_that_cannot_be_read_is_a_fault(course, content, problem):
    course.write({"01-a.md": lesson("::: own-data data/a.csv\n:::\n"), "data/a.csv": content})
    (fault,) = course.faults()
    assert fault.startswith(f'01-a.md:4: "data/a.csv" {problem}')
