"""Questions with numbers of each learner's own, and solutions that are earned or withheld."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.courses import TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.lms import assert_holds_the_work, imported, shared_record
from tests.support.reader import watched_page

DRAW = "```python\nimport random\na, b = random.randint(-4, 4), random.randint(2, 40)\n```"
NUMBERS = f"""
::: numbers product
Multiply `{{python}} a` by `{{python}} b`, as in $`{{python}} a`^2$.

::: variants COUNT
{DRAW}
:::

- The product = `a * b`
  - `a + b`: You added `{{python}} b`.

::: solution
It is `{{python}} a * b`.
:::
:::
"""
QUIZ = f"""
::: quiz sum
Add `{{python}} a` to `{{python}} b`.

::: variants 20
{DRAW}
:::

- [x] `{{python}} a + b`
- [ ] `{{python}} a * b`
- [ ] `{{python}} b`
- [ ] None of these
:::
"""
WITHHELD = """
::: exercise double
```python
def double(x): ...
```
::: cases
```python
double(2)
double([1, 3])
```
:::
::: mistake
That squares it.
```python
import numpy as SECRET
def double(x): return SECRET.square(x)
```
:::
::: solution withheld
SECRET prose.
```python
import numpy as SECRET
def double(x): return SECRET.multiply(x, 2)
```
:::
:::
::: numbers two
- Two = `2`
::: solution withheld
SECRET
:::
:::
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "01-own.md": lesson(NUMBERS.replace("COUNT", "300") + QUIZ),
        "02-few.md": lesson(NUMBERS.replace("COUNT", "3") + QUIZ),
        "03-same.md": lesson(
            "::: setup\n```python\na, b = 3, 5\n```\n:::" + NUMBERS.replace("COUNT", "5 practice")
        ),
        "04-withheld.md": lesson(WITHHELD),
    }
    return TinyCourse(tmp_path_factory.mktemp("variants"), files).build()


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as url:
        yield url


def numbers_in(question):
    texts = question.locator(".question-text .value").all_inner_texts()
    return [int(text.replace("−", "-")) for text in texts]


def answer(question, value):
    question.get_by_role("textbox").fill(str(value))
    question.get_by_role("button", name="Check").click()


def saved(page, key):
    return json.loads(page.evaluate("key => localStorage.getItem(`foghill:tiny:work:${key}`)", key))


def test_a_learner_keeps_their_variant_and_practice_leaves_the_mark_alone(page, url):
    page.goto(f"{url}own.html")
    question = page.locator("[data-exercise=product]")
    expect(question).to_have_attribute("data-variant", re.compile(r"\d+"))
    a, b = numbers_in(question)
    page.reload()
    expect(question).to_have_attribute("data-variant", str(saved(page, "own/product")["variant"]))
    assert numbers_in(question) == [a, b]
    expect(question.get_by_role("button", name="Try another")).to_be_hidden()
    expect(question.locator("[data-solution]")).to_be_hidden()

    answer(question, a + b)
    expect(question.get_by_role("status")).to_contain_text(f"You added {b}.")
    expect(question.locator("[data-solution]")).to_be_visible()
    for _ in range(12):
        question.get_by_role("button", name="Try another").click()
        expect(question.get_by_role("textbox")).to_have_value("")
        expect(question.locator("[data-solution]")).to_be_hidden()
        a, b = numbers_in(question)
        square = question.locator(".question-text math").text_content()
        assert square == (f"(−{-a})2" if a < 0 else f"{a}2")
        answer(question, a * b)
        expect(question).to_have_attribute("data-result", "right")
        expect(question.locator("[data-solution]")).to_contain_text(f"It is {a * b}.".replace("-", "−"))
    page.reload()
    expect(question).to_have_attribute("data-result", "right")
    assert numbers_in(question) == [a, b]
    assert saved(page, "own/product")["firstRight"] is False
    assert page.locator("html").get_attribute("data-python") is None


def test_a_quiz_moves_its_right_option_and_names_a_mistake_by_where_it_was_written(page, url):
    page.goto(f"{url}own.html")
    quiz = page.locator("[data-quiz=sum]")
    expect(quiz).to_have_attribute("data-variant", re.compile(r"\d+"))
    places = set()
    for _ in range(12):
        a, b = numbers_in(quiz)
        options = [text.replace("−", "-") for text in quiz.locator(".option-text").all_inner_texts()]
        assert len(set(options)) == 4
        assert options[-1] == "None of these"
        places.add(options.index(str(a + b)))
        quiz.get_by_role("radio").nth(options.index(str(a * b))).check()
        quiz.get_by_role("button", name="Check").click()
        assert saved(page, "own/sum")["checks"][-1]["mistakes"][0].endswith("@1")
        quiz.get_by_role("button", name="Try another").click()
    assert len(places) > 1


def test_import_brings_the_variant(page, url, browser, tmp_path):
    page.goto(f"{url}own.html")
    question = page.locator("[data-exercise=product]")
    answer(question, 1000)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    download.value.save_as(tmp_path / "work.json")
    with browser.new_context() as context:
        other = context.new_page()
        other.goto(f"{url}own.html")
        other.locator("[data-work] input[type=file]").set_input_files(tmp_path / "work.json")
        expect(other.locator("[data-exercise=product]").get_by_role("textbox")).to_have_value("1000")
        assert numbers_in(other.locator("[data-exercise=product]")) == numbers_in(question)
        expect(other.locator(".work-message")).to_have_text("Imported work.json. Pieces of work: 1.")


def test_a_file_from_where_a_lesson_was_only_opened_erases_no_answer(page, url, tmp_path):
    page.goto(f"{url}own.html")
    question = page.locator("[data-exercise=product]")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    download.value.save_as(tmp_path / "work.json")
    answer(question, 1000)
    page.locator("[data-work] input[type=file]").set_input_files(tmp_path / "work.json")
    expect(page.locator(".work-message")).to_contain_text("Pieces of work: 0.")
    expect(question.get_by_role("textbox")).to_have_value("1000")

    question.get_by_role("button", name="Try another").click()
    page.get_by_role("button", name="Copy my work").click()
    expect(page.locator("[data-work] textarea")).to_have_value(re.compile("now practising"))


@pytest.mark.parametrize("version", ["1.2", "2004"])
def test_a_first_launch_left_open_on_another_computer_lowers_nothing(browser, page, tmp_path, version):
    files = {"01-own.md": lesson(NUMBERS.replace("COUNT", "300"))}
    with imported(tmp_path, files, "--scorm", version) as lms, watched_page(browser) as elsewhere:
        learner = lms.new_learner()
        idle, busy = lms.launch(page, learner), lms.launch(elsewhere, learner)
        here, there = (each.lesson.locator("[data-exercise=product][data-variant]") for each in (idle, busy))
        variant = there.get_attribute("data-variant")
        assert here.get_attribute("data-variant") == variant
        answer(there, 1000)
        finished = busy.leave()
        idle.leave()
        record = shared_record(idle, busy)
        assert_holds_the_work(record, finished)

        # The lesson opens, and draws a variant, before the LMS will say what it holds.
        late = lms.launch(page, finished, refusing=["GetValue"])
        question = late.lesson.locator("[data-exercise=product][data-variant]")
        question.wait_for()
        late.refuse()
        late.bar.locator("[data-retry]").click()
        expect(question.get_by_role("textbox")).to_have_value("1000")
        expect(question).to_have_attribute("data-variant", variant)


def test_with_practice_everyone_starts_from_the_setup(page, url):
    page.goto(f"{url}same.html")
    question = page.locator("[data-exercise=product]")
    answer(question, 15)
    expect(question).to_have_attribute("data-result", "right")
    question.get_by_role("button", name="Try another").click()
    assert numbers_in(question) != [3, 5]
    assert saved(page, "same/product")["firstRight"] is True


def test_try_another_brings_the_new_numbers_into_view(page, url):
    page.set_viewport_size({"width": 360, "height": 300})
    page.goto(f"{url}same.html")
    question = page.locator("[data-exercise=product]")
    answer(question, 15)
    question.get_by_role("textbox").evaluate("field => field.scrollIntoView()")
    question.get_by_role("button", name="Try another").dispatch_event("click")
    expect(question.locator(".question-text")).to_be_in_viewport(ratio=0.9)


def test_a_page_grows_by_the_differences_alone(site):
    many, few = ((site / name).stat().st_size for name in ("own.html", "few.html"))
    assert (many - few) / 297 < 100


def test_a_withheld_solution_is_not_in_the_site_and_still_judges(page, site, url):
    assert [path.name for path in site.rglob("*.*") if b"SECRET" in path.read_bytes()] == []
    page.goto(f"{url}withheld.html")
    exercise = page.locator("[data-exercise=double]")
    for code, verdict in (
        ("np.square(x)", "That squares it."),
        ("x", "Not yet"),
        ("2 * np.array(x)", "Right"),
    ):
        exercise.get_by_role("textbox").fill(f"import numpy as np\ndef double(x): return {code}")
        exercise.get_by_role("button", name="Check").click()
        expect(exercise.get_by_role("status")).to_contain_text(verdict)
    assert page.locator("[data-solution]").count() == 0


FAULTS = {
    "a, b = 2, 2": "In each of 100 draws: This wrong value, 4, would be marked right.",
    "import random; random.seed(1); a, b = random.randint(3, 9), 7": "question reads the same.",
    "import random; a, b = 3, 12 // random.randint(0, 1)": "ZeroDivisionError",
}


def test_variants_that_cannot_be_proved_are_faults(course):
    bodies = [NUMBERS.replace("COUNT", "20").replace(DRAW, f"```python\n{code}\n```") for code in FAULTS]
    bodies.append("::: numbers a\n::: variants many\n:::\n- One = `1`\n:::")
    trace = "::: trace\n```python\ndef steps(): yield Frame(None, 'Go.')\n```\n:::\n"
    bodies.append(NUMBERS.replace("COUNT", "2").replace("::: variants", f"{trace}::: variants"))
    faults = course.write({f"{n}-n{n}.md": lesson(body) for n, body in enumerate(bodies)}).faults()
    assert len(faults) == len(bodies), faults
    messages = [*FAULTS.values(), "can have 2 to 1,000 variants", "A trace is the same for everyone"]
    for fault, message in zip(faults, messages, strict=True):
        assert message in fault


def test_a_footnote_cannot_show_a_number_that_varies(course):
    question = QUIZ.replace("`{python} b`.", "`{python} b`.[^fixed][^mine][^outer]", 1)
    notes = "[^fixed]: `{python} c`\n\n[^mine]: `{python} a`\n\n[^outer]: [^inner]\n\n[^inner]: `{python} b`"
    text = lesson(f"::: setup\n```python\na = c = 1\n```\n:::\n{question}\n{notes}")
    lines = [
        text.split("\n").index(f"[^{note}]: `{{python}} {name}`") + 1
        for note, name in (("mine", "a"), ("inner", "b"))
    ]
    assert course.write({"01-a.md": text}).faults() == [
        f'01-a.md:{line}: A footnote is the same for everyone, but "{name}" varies in "sum". '
        "Write this in the question itself, or in a hint."
        for line, name in zip(lines, "ab", strict=True)
    ]
