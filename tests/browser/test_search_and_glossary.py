import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.reader import PHONE, watched_page

FILES = {
    "01-fog.md": lesson(
        """
        The [loss](glossary.md#loss) falls, says [the next page](02-words.md), at a [rate](glossary.md#größe).

        ## Walking downhill

        Follow the gra**di**ent to the valley at 3.25. Write `<img src=x onerror=alert(1)>` for fun.

        <div hidden><div>Nested</div> hiddenword</div> <input hidden>

        Afterwards.

        ::: reveal
        Spoilerword.
        :::

        ::: quiz way
        Which way?

        - [x] Down
          > Feedbackword.
        - [ ] Up
          > No.
        :::
        """,
        "Fog",
    ),
    "02-words.md": lesson(
        """
        A valley is mentioned here, and fog.

        ## French
        L'élève préfère le cœur.
        ## German
        Die Straße.
        ## Greek
        Η κλίση της καμπύλης.
        ## Russian
        Градиентный спуск.
        ## Chinese
        我们使用梯度下降来训练模型。
        ## Japanese
        ニューラルネットワークを学習する。
        ## Arabic
        مُعَدَّل التعلم
        ## Hindi
        मशीन सीखती है
        ## Thai
        การเรียนรู้ของเครื่อง
        """,
        "Words",
    ),
    "03-later.md": lesson("Draftword.", "Later", draft="true"),
    "glossary.md": lesson(
        """
        ## Loss

        How wrong a model is: $e^2$. See [size](#größe).

        ```python
        not_in_the_card = 1
        ```

        ## Größe

        How large a step is.
        """,
        "Glossary",
        unlisted="true",
    ),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return TinyCourse(tmp_path_factory.mktemp("search"), FILES).build()


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as url:
        yield url


@pytest.fixture(scope="module")
def offline(browser, site):
    """The search dialog, open in a folder with no network."""
    with watched_page(browser, offline=True) as page:
        page.goto((site / "index.html").as_uri())
        page.get_by_role("button", name="Search").click()
        yield page


@pytest.fixture
def reader(page, url):
    page.goto(f"{url}fog.html")
    return page


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    return page.locator(".search-results strong")


@pytest.mark.parametrize(
    ("query", "heading", "marked"),
    [
        ("gradient", "Walking downhill", "gradient"),
        ("GRADI", "Walking downhill", "gradient"),
        ("gradeint", "Walking downhill", "gradient"),
        ("afterwards", "Walking downhill", "Afterwards"),
        ("3.25", "Walking downhill", "3.25"),
        ("eleve", "French", "élève"),
        ("coeur", "French", "cœur"),
        ("strasse", "German", "Straße"),
        ("ΚΑΜΠΥΛΗΣ", "Greek", "καμπύλης"),
        ("спуск", "Russian", "спуск"),
        ("梯度", "Chinese", "梯度"),
        ("ネット", "Japanese", "ネッ"),
        ("معدل", "Arabic", "مُعَدَّل"),
        ("सीखती", "Hindi", "सीखती"),
        ("เรียน", "Thai", "เร"),
    ],
)
def test_search_finds_words_in_any_script_however_they_are_typed(offline, query, heading, marked):
    expect(search(offline, query)).to_have_text([heading])
    expect(offline.locator("mark", has_text=marked).first).to_be_visible()


def test_every_word_must_match_and_a_title_comes_first(offline):
    expect(search(offline, "valley follow")).to_have_text(["Walking downhill"])
    expect(search(offline, "fog")).to_have_text(["Fog", "Words"])


def test_the_section_that_defines_a_term_comes_first_however_it_is_written(page, shipped_url):
    page.goto(f"{shipped_url}glossary.html")
    page.keyboard.press("Control+k")
    for query, lesson_slug, term in [
        ("MSE", "the-loss", "Mean squared error"),
        ("minibatch", "training-at-scale", "Mini-batch"),
        ("cross entropy", "regression-and-classification", "Log loss"),
        ("over-fitting", "data-it-has-not-seen", "Overfitting"),
        ("epochs", "training-at-scale", "Epoch"),
        ("step", "gradient-descent", "Step"),
    ]:
        expect(search(page, query).nth(1)).to_have_text(term)
        first = page.locator(".search-results a").first
        expect(first).to_have_attribute("href", re.compile(f"^{lesson_slug}.html#"))
        expect(first).to_contain_text(term, ignore_case=True)


@pytest.mark.parametrize("query", ["spoilerword", "feedbackword", "hiddenword", "draftword", "(*["])
def test_answers_and_drafts_are_not_found(offline, query):
    expect(search(offline, query)).to_have_count(0)
    expect(offline.locator(".search-status")).to_have_text(f"Nothing matches “{query}”.")


def test_markup_in_a_result_stays_text(offline):
    search(offline, "onerror")
    expect(offline.locator(".search-results")).to_contain_text("<img src=x onerror=alert(1)>")


def test_search_loads_on_demand_and_works_by_keyboard(reader):
    loaded = "performance.getEntriesByType('resource').filter((r) => /search|glossary/.test(r.name)).length"
    assert reader.evaluate(loaded) == 0
    reader.keyboard.press("Control+k")
    reader.keyboard.type("strasse")
    expect(reader.locator(".search-status")).to_have_text("Results: 1")
    reader.keyboard.press("ArrowDown")
    for scheme in ("light", "dark"):
        reader.emulate_media(color_scheme=scheme)
        assert axe_violations(reader) == []
    reader.keyboard.press("Enter")
    expect(reader.locator("h2:target")).to_have_text("German")

    reader.get_by_role("button", name="Search").click()
    expect(reader.get_by_role("searchbox")).to_have_value("strasse")
    reader.keyboard.press("Escape")
    expect(reader.get_by_role("button", name="Search")).to_be_focused()


def test_search_says_when_it_cannot_load_and_tries_again(reader):
    reader.route("**/search-index.*", lambda route: route.abort())
    reader.get_by_role("button", name="Search").click()
    expect(reader.locator(".search-status")).to_contain_text("could not be loaded")
    reader.unroute("**/search-index.*")
    expect(search(reader, "strasse")).to_have_text(["German"])
    reader.problems.clear()


def test_a_term_explains_itself_by_keyboard(reader):
    term, card = reader.get_by_role("button", name="loss"), reader.get_by_role("dialog", name="Loss")
    term.press("Enter")
    expect(card).to_be_focused()
    expect(term).to_have_attribute("aria-expanded", "true")
    expect(card).to_contain_text("How wrong a model is")
    expect(card.locator("math")).to_be_visible()
    expect(card).not_to_contain_text("not_in_the_card")
    assert axe_violations(reader) == []
    reader.keyboard.press("Escape")
    expect(card).to_be_hidden()
    expect(term).to_be_focused()

    reader.keyboard.press("Space")
    expect(card).to_be_focused()
    for _ in range(3):
        reader.keyboard.press("Tab")
    expect(reader.get_by_role("link", name="the next page")).to_be_focused()
    expect(card).to_be_hidden()


def test_a_term_opens_under_a_resting_pointer_and_leads_to_the_glossary(reader):
    reader.get_by_role("button", name="loss").hover()
    reader.get_by_role("dialog").get_by_role("link", name="size").click()
    expect(reader.locator("h2:target")).to_have_text("Größe")


def test_a_term_fits_a_phone_and_closes_at_a_second_tap(browser, site):
    with watched_page(browser, **PHONE) as page:
        page.goto((site / "fog.html").as_uri())
        page.get_by_role("button", name="rate").tap()
        expect(page.get_by_role("dialog", name="Größe")).to_be_in_viewport(ratio=1)
        assert sideways_overflow(page) <= 0
        page.get_by_role("button", name="rate").tap()
        expect(page.get_by_role("dialog")).to_be_hidden()


def test_without_scripts_a_term_is_a_link_and_search_is_not_offered(browser, url):
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto(f"{url}fog.html")
        expect(page.locator(".search-open")).to_be_hidden()
        page.get_by_role("link", name="loss").click()
        expect(page.locator("h2:target")).to_have_text("Loss")
