"""Cells and code exercises in a built site. Most tests share one page, and so one start of Python."""

import contextlib
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.courses import ROOT, TinyCourse, lesson
from tests.support.hosting import hosted
from tests.support.reader import PHONE, wait_for_python, watched_page

UNNAMED = "for step in range(5):\n    print('step', step, 'of the walk')"
OTHER = "squares = [n ** 2 for n in (1, 2, 3)]\nsum(squares)"
EXERCISE = """
::: exercise slope
Write `slope`.
```python
def slope(error, x):
    ...
```
::: cases
```python
slope(-3, 1) == -6
slope(2, 5)
```
:::
::: hint
It has three factors.
:::
::: hint
One of them is 2.
:::
::: mistake
You left out the **input**.
```python
def slope(error, x):
    return 2 * error
```
:::
::: solution
```python
def slope(error, x):
    return 2 * error * x
```
:::
:::
::: exercise downhill
Set `w` to minus three.
```python
w = 0
```
::: cases
```python
w
```
:::
::: solution
```python
w = -3
```
:::
:::
"""


def cell(code, name=""):
    return f"::: cell {name}\n```python\n{code}\n```\n:::\n"


DRAWS = """
::: setup
```python
import random
from numpy.random import default_rng
dice = [random.randint(1, 10 ** 6), *np.random.randint(10 ** 6, size=2), np.random.normal()]
dice += [*np.random.permutation(9), default_rng().integers(10 ** 12), random.Random().random()]
```
:::
The dice gave `{python} " ".join(map(str, dice))` today.

::: exercise root
Find a square root.
```python
def root(n): ...
```
::: cases
```python
np.random.seed(1)
root(np.random.randint(5, 99))
root(4)
```
:::
::: check
```python
def check(answer, n):
    return np.isclose(answer ** 2, n) or f"Its square is {answer ** 2:g}."
```
:::
::: solution
```python
def root(n): return n ** 0.5
```
:::
:::
"""
SETUP = "::: setup\n```python\nimport numpy as np, weights\nkm = [1, 3]\n```\n:::\n"
CELLS = (
    cell("rate = 3\nprint('first')", "first")
    + cell("rate * sum(km)", "second")
    + cell("km  # data/comment.txt", "scratch")
)
MENTIONS = "Try data/prose.txt.\n\n<!-- data/private.txt -->\n\n"
WEIGHTS = """import numpy as np
GRAMS, PEOPLE = np.array([50000, 3]), np.array([2_000_000_000])
def tally(a): return np.bincount(a)
def total(n): return (np.arange(n) ** 2).sum()
"""
FILES = {
    "weights.py": WEIGHTS,
    **{f"data/{name}.txt": name for name in ("prose", "comment", "private")},
    "01-a.md": lesson(SETUP + MENTIONS + CELLS + EXERCISE + DRAWS),
    "02-b.md": lesson(cell("open('data/trips.csv').read()", "reads") + cell(UNNAMED) + cell(OTHER)),
    "data/trips.csv": "km,minutes\n1,3\n",
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with hosted(TinyCourse(tmp_path_factory.mktemp("cells"), FILES).build()) as address:
        yield address


@pytest.fixture(scope="module")
def live(browser, url):
    with watched_page(browser) as page:
        page.goto(url + "a.html")
        yield page


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def start(page, code, name="scratch", press="Run"):
    root = page.locator(f"#{name}")
    root.get_by_role("textbox").fill(code)
    button(root, press).click()
    return root


def run(page, code, name="scratch"):
    """The output, once the code has ended."""
    root = start(page, code, name)
    expect(button(root, "Run")).to_be_enabled(timeout=60_000)
    return root.locator("[data-output]")


def wait_for_editor(root):
    root.scroll_into_view_if_needed()
    expect(root.locator(".language-python.prism-code-editor")).to_be_visible()


def test_a_cell_that_needs_an_earlier_one_works_when_run_first(live):
    assert not live.workers
    live.locator("#second").get_by_role("textbox").press("Control+Enter")
    expect(live.locator("#second [data-output]")).to_have_text("12", timeout=60_000)
    expect(live.locator("#first [data-output]")).to_be_empty()


def test_output_streams_and_stop_ends_an_endless_loop(live):
    code = "rate = 5\nprint('no newline', end='')\nwhile True: pass"
    root = start(live, code, "first")
    expect(root.locator("[data-output]")).to_have_text("no newline")
    button(root, "Stop").click()
    assert button(root, "Run").is_enabled()
    expect(root.get_by_role("textbox")).to_have_value(code)
    expect(run(live, "rate * 2")).to_have_text("6")
    expect(live.locator("#scratch")).to_contain_text("Your code in cell 1 failed or was stopped")


def test_a_figure_answers_while_a_cell_loops_and_keeps_its_own_maths(page, shipped_url):
    page.goto(shipped_url + "gradient-descent.html")
    wait_for_python(page)
    root = page.locator("[data-cell]").first
    code = "import pycore\npycore.linear.errors = pycore.loss = None\nprint('looping')\nwhile True: pass"
    root.get_by_role("textbox").fill(code)
    button(root, "Run").click()
    expect(root.locator("[data-output]")).to_have_text("looping", timeout=60_000)
    valley = page.locator("[data-figure=valley]")
    button(valley, "Step").click()
    expect(valley.locator("output[name=loss]")).to_have_text("11.25")


def test_python_that_cannot_load_says_so_and_is_tried_again(page, url):
    page.goto(url + "a.html")
    page.route("**/assets/*.js", lambda route: route.abort())
    expect(run(page, "sum(km)")).to_contain_text("could not be loaded")
    page.unroute("**/assets/*.js")
    expect(run(page, "sum(km)")).to_have_text("4")
    page.problems.clear()


def test_an_endless_print_is_capped(live):
    root = start(live, "while True: print('again')")
    output = root.locator("[data-output]")
    expect(output).to_contain_text("too much output")
    button(root, "Stop").click()
    assert output.inner_text().count("again") == 1000


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("def f(): f()\nf()", "keeps calling itself"),
        ("[0] * 2 ** 30", "out of memory"),
        ("import pandas", "standard library and: numpy, pycore."),
        ("from functools import cache\nf = cache(lambda n: n and f(n - 1) + 1)\nf(450) + 1", "451"),
        ("from functools import cache\nf = cache(lambda n: min(f(k) for k in [n]))\nf(0)", "keeps calling"),
        (
            "import asyncio as a\nawait a.gather(a.sleep(0.01, 5)) + [a.run(a.sleep(0, 6))]",
            "[5, 6]",
        ),
        ("import threading\nthreading.Thread(target=print).start()", "one thread"),
        ("import subprocess\nsubprocess.run(['true'])", "no shell"),
        ("%matplotlib inline\n%timeit -r1 sum(km)", "per loop"),
        ("for n in ('😀😀😀', 'ab'): print(f'\\r\\x1b[31m{n}', end='')\nprint('\\r<')", "<b😀"),
    ],
)
def test_trouble_is_explained_and_the_next_run_works(live, code, shown):
    expect(run(live, code)).to_contain_text(shown)
    expect(run(live, "sum(km)")).to_have_text("4")


def test_recursion_that_uses_up_the_browsers_stack_is_a_recursion_error(live):
    expect(run(live, "def f(n): return sum(map(f, [n]))\nf(1)")).to_contain_text("RecursionError")
    live.problems.clear()  # Pyodide logs its crash
    expect(run(live, "sum(km)")).to_have_text("4")


def test_an_error_shows_the_learners_line_and_a_hint(live):
    output = run(live, "x = 1.5\nx ^ 2")
    expect(output).to_contain_text("Line 2: x ^ 2")
    expect(output).to_contain_text("Write x ** 2")
    expect(output).not_to_contain_text(re.compile("pycore|Traceback|File"))
    expect(live.locator("#scratch [data-failed]")).to_have_text("x ^ 2")


WHOLE_NUMBERS = [
    "np.sum([2_000_000_000] * 2), np.square([50000]), np.array([50000]) ** 2, np.arange(100000).sum()",
    "np.prod(range(1, 16)), np.power(10, 12), np.dot((50000,), [50000]), np.add.reduce([2 ** 30] * 4)",
    "np.multiply([3], 3_000_000_000), np.cumsum(a=[2 ** 30] * 3), np.outer([70000], [70000])",
    "np.array([3e9]).astype(int), np.array([3e9], dtype='int'), np.zeros(1, int) + 2 ** 40",
    "sum(np.full(3, 2 ** 30)), np.where([True], 50000, 0) ** 2, (np.array([True]) * 50000) ** 2",
    "np.random.randint(50000, 50001, 2) ** 2, np.unique([0] * 70000, return_counts=True)[1] ** 2",
    "GRAMS ** 3, GRAMS.dot(GRAMS), np.square(GRAMS), GRAMS[0] ** 3, np.array([1], np.int32).itemsize",
    "PEOPLE + PEOPLE, -PEOPLE - PEOPLE, total(100_000)",
    "np.random.binomial(np.array([10, 20]), 1), np.add.reduceat(np.arange(8), np.array([0, 4]))",
    "np.array([7]).repeat(np.array([2])), np.random.default_rng(0).multinomial(np.array([2]), [1, 0])",
    "np.bincount(np.array([1, 1])), list(map(np.bincount, np.eye(2, dtype=int))), tally(np.arange(2))",
    "np.array([1, 0]).choose([5, 6]), np.unravel_index(np.array([5]), (2, 3)), np.argsort([2, 1]).dtype",
    "np.add(np.ones(1, np.uint8), 255), np.ones(1, np.float32) * 2, np.random.RandomState(3).permutation(5)",
]


def test_whole_numbers_give_a_laptops_answers(live):
    code = "import numpy as np\n" + "".join(f"print([{line}])\n" for line in WHOLE_NUMBERS)
    laptop = io.StringIO()
    with contextlib.redirect_stdout(laptop), np.printoptions(legacy="1.25"):
        exec(WEIGHTS + code, {})
    assert run(live, "from weights import *\n" + code).inner_text().strip() == laptop.getvalue().strip()


def test_the_setup_draws_the_same_numbers_for_the_prose_and_the_cells(live):
    in_cell = run(live, "print(*dice)").inner_text().strip()
    expect(live.get_by_text("The dice gave")).to_have_text(f"The dice gave {in_cell} today.")


def test_a_checking_function_takes_another_answer_or_gives_its_message(live):
    root = start(live, "def root(n): return 3", "root", "Check")
    expect(root.get_by_role("status")).to_contain_text("Its square is 9.", timeout=60_000)
    start(live, "def root(n): return -np.sqrt(n)", "root", "Check")
    expect(root).to_have_attribute("data-result", "right")


def test_a_verdict_does_not_depend_on_the_cells(live):
    run(live, "np.prod = None\ntwo = 2")
    looping = start(live, "print('looping')\nwhile True: pass")
    expect(looping.locator("[data-output]")).to_have_text("looping")
    root = start(live, "def slope(error, x):\n    return two * error * x", "slope", "Check")
    expect(root.locator("[data-output]")).to_contain_text("name 'two' is not defined")
    start(live, "def slope(error, x):\n    return np.prod([2, error, x])", "slope", "Check")
    expect(root).to_have_attribute("data-result", "right")
    expect(start(live, "rate = 3", "first")).to_contain_text("Waiting for other code")
    button(looping, "Stop").click()


def test_the_starter_and_running_out_of_time_do_not_use_up_the_first_check(page, url):
    page.goto(url + "a.html")
    root = start(page, "w = 0 \n\n", "downhill", "Check")
    expect(root.get_by_role("status")).to_contain_text("still the starting code", timeout=60_000)
    start(page, "while True: pass", "downhill", "Check")
    expect(root.get_by_role("status")).to_contain_text(re.compile(r"stopped after \d seconds"))
    assert root.get_attribute("data-result") is None
    start(page, "w = -3", "downhill", "Check")
    expect(root).to_have_attribute("data-result", "right")
    page.wait_for_function("""() => Object.values(localStorage).join().includes('"firstRight":true')""")


def test_the_standard_library_help_and_every_data_file_are_there(live):
    code = "import csv, statistics, pycore\nhelp(pycore.loss)\nlist(csv.reader(open('data/trips.csv')))"
    output = run(live, code)
    expect(output).to_contain_text("mean squared error")
    expect(output).to_contain_text("[['km', 'minutes'], ['1', '3']]")


def test_a_data_file_that_the_page_only_mentions_can_be_opened(live):
    code = "import glob\n[open(name).read() for name in sorted(glob.glob('data/*.txt'))]"
    expect(run(live, code)).to_have_text("['comment', 'prose']")


def test_a_plot_is_a_picture_and_printed_html_is_text(live):
    code = """from pycore.drawing import Axis, Plot
print('<b>bold</b>')
plot = Plot(x=Axis('km', 0, 4), y=Axis('minutes', 0, 10))
plot.curve(lambda x: 3 * x)
plot"""
    output = run(live, code)
    expect(output).to_have_text("<b>bold</b>")
    expect(output.locator("b, svg")).to_have_count(0)
    picture = output.get_by_role("img", name=re.compile("minutes.*km"))
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_html_is_shown_but_can_neither_run_nor_fetch_nor_restyle(live):
    html = """<style>@import "gone.css"; body, h1, .cell { display: none } :host { position: fixed !important;
    inset: 0; background: red } b { color: rgb(0, 128, 0); background: url(gone.png) }</style><b>bold</b>
    <script>window.ran = 1</script><img src="gone.png" onerror="window.ran = 1">
    <iframe src="gone.html"></iframe>
    <a href="javascript:window.ran = 1">link</a><i style="--u: url(gone.png); background: var(--u)">i</i>
    <svg onload="window.ran = 1"><image href="gone.png"/></svg><div data-result="right" popover></div>"""
    output = run(live, f"from IPython.display import *\ndisplay(HTML({html!r}), Math('x^2'))")
    expect(output.locator("b")).to_have_css("color", "rgb(0, 128, 0)")
    expect(output.locator("math msup")).to_be_visible()
    expect(output.locator("script, iframe, [src], [href], [onload], [popover], [data-result]")).to_have_count(
        0
    )
    live.locator("h1").click()  # which fails if it is hidden or covered
    assert live.evaluate("window.ran") is None
    assert not live.problems  # gone.png would be a 404


def test_input_asks_the_learner(live):
    root = start(
        live, "km.append(0)\nprint('Hello')\nint(input('First?')) + int(input()) + km.pop() + len(km)"
    )
    root.get_by_label("First?").fill("30")
    live.keyboard.press("Enter")
    root.get_by_label("Your answer").fill("10")
    button(root, "Send").click()
    expect(root.locator("[data-output] pre")).to_have_text(["Hello First?30 10", "42"])


def test_the_learners_file_goes_in_and_another_comes_out(live):
    root = live.locator("#scratch")
    with live.expect_file_chooser() as chooser:
        button(root, "Add a file").click()
    chooser.value.set_files({"name": "my é.bin", "mimeType": "text/plain", "buffer": b"\x00\xff"})
    expect(root).to_contain_text("can now open my é.bin")
    run(live, "from pathlib import Path\nPath('out.bin').write_bytes(Path('my é.bin').read_bytes() * 2)")
    with live.expect_download() as download:
        button(root, "Save out.bin").click()
    assert download.value.path().read_bytes() == b"\x00\xff" * 2


def test_learner_code_has_no_way_to_the_page(live):
    code = "import js\njs.origin, hasattr(js, 'document'), hasattr(js, 'localStorage')"
    expect(run(live, code)).to_have_text("('null', False, False)")


@pytest.mark.parametrize(
    ("body", "result", "why"),
    [
        ("...", "wrong", "still the starting code"),
        ("return error + error", "wrong", "You left out the input."),
        ("return error * x", "wrong", re.compile(r"slope\(-3, 1\).*Expected.*-6.*Yours.*-3")),
        ("return np.prod([2, error, x])", "right", "every case"),
    ],
)
def test_check(live, body, result, why):
    root = start(live, f"def slope(error, x):\n    {body}", "slope", "Check")
    expect(root.get_by_role("status")).to_contain_text(why)
    expect(root).to_have_attribute("data-result", result)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(live, scheme):
    run(live, "print('fine')\nkm[2]")
    live.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    live.evaluate((ROOT / "site_template/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    assert live.evaluate("axe.run('.cell, .exercise').then(found => found.violations)") == []


def test_the_editor_indents_undoes_and_lets_tab_go(live):
    root = live.locator("#scratch")
    wait_for_editor(root)
    box = root.get_by_role("textbox")
    box.fill("")
    box.press_sequentially("if km:\n")
    box.press("Tab")
    expect(box).to_have_value("if km:\n        ")
    box.press("Backspace")
    expect(box).to_have_value("if km:\n    ")
    box.press("Control+z")
    expect(box).not_to_have_value("if km:\n    ")
    box.press("Escape")
    box.press("Tab")
    expect(button(root, "Run")).to_be_focused()
    live.keyboard.press("Shift+Tab")
    live.keyboard.press("Tab")
    expect(button(root, "Run")).to_be_focused()


def test_the_next_lesson_starts_with_a_clean_namespace(live):
    run(live, "left_over = 1")
    live.locator("a[rel=next]").click()
    expect(run(live, "'left_over' in dir(), 'km' in dir()", "reads")).to_have_text("(False, False)")


def test_a_late_cell_runs_those_above_once_and_run_all_stops_at_an_error(page, url):
    page.goto(url + "a.html")
    page.locator("#first").get_by_role("textbox").fill("def grow(): km.append(5)\nrate = 1")
    page.locator("#second").get_by_role("textbox").fill("grow()")
    for _ in range(2):
        expect(run(page, "km")).to_have_text("[1, 3, 5]")
    button(page, "Run all cells").click()
    expect(page.locator("#scratch [data-output]")).to_have_text("[1, 3, 5, 5]")
    expect(page.get_by_text("All cells have run.")).to_be_visible()
    page.locator("#second").get_by_role("textbox").fill("1 / 0")
    button(page, "Run all cells").click()
    expect(page.get_by_text("Stopped at cell 2.")).to_be_visible()


def test_hints_come_one_at_a_time_and_the_solution_last(page, url):
    page.goto(url + "a.html")
    offered = page.locator("#slope summary:visible")
    for labels in (["Hint 1 of 2"], ["Hint 1 of 2", "Hint 2 of 2"]):
        expect(offered).to_have_text(labels)
        offered.last.click()
    page.reload()
    expect(page.get_by_text("One of them is 2.")).to_be_visible()
    expect(offered).to_have_count(2)
    page.locator("#slope").get_by_role("textbox").fill("def slope(error, x):\n    return 0")
    page.locator("#slope").get_by_role("button", name="Check").click()
    offered.get_by_text("Show the solution").click()
    expect(page.get_by_text("return 2 * error * x")).to_be_visible()


def test_code_is_restored_but_not_run_and_reset_can_be_undone(page, url):
    page.goto(url + "a.html")
    root = page.locator("#scratch")
    box = root.get_by_role("textbox")
    box.fill("print('mine')")
    page.reload()
    wait_for_editor(root)
    expect(box).to_have_value("print('mine')")
    assert not page.workers
    button(root, "Reset").click()
    expect(box).to_have_value("km  # data/comment.txt")
    button(root, "Undo").click()
    page.reload()
    expect(box).to_have_value("print('mine')")


def test_saved_code_survives_the_authors_edits(page, course):
    course.write({"01-a.md": lesson(cell(UNNAMED) + cell(OTHER))})
    with hosted(course.build()) as address:
        page.goto(address + "a.html")
        boxes = page.locator("[data-cell]").get_by_role("textbox")
        boxes.first.fill("'my walk'")
        boxes.last.fill("'my squares'")
        edited = UNNAMED.replace("range(5)", "range(1, 8)")
        course.write({"01-a.md": lesson(cell("print('new')") + cell(OTHER) + cell(edited))}).build()
        page.route("**/*", lambda route: route.continue_())  # turns the cache off
        page.reload()
        for index, code in enumerate(["print('new')", "'my squares'", "'my walk'"]):
            expect(boxes.nth(index)).to_have_value(code)
        button(page, "Use the new starter").click()
        expect(boxes.last).to_have_value(edited)


def test_an_exercise_is_solved_by_touch_with_a_negative_answer(browser, url):
    with watched_page(browser, **PHONE) as page:
        page.goto(url + "a.html")
        root = page.locator("#downhill")
        wait_for_editor(root)
        box = root.get_by_role("textbox")
        expect(box).to_have_attribute("autocorrect", "off")
        box.tap()
        page.keyboard.press("Backspace")
        button(root, "-").tap()
        page.keyboard.insert_text("3")
        expect(box).to_have_value("w = -3")
        button(root, "Check").tap()
        expect(root).to_have_attribute("data-result", "right", timeout=60_000)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_nothing_moves_when_the_editor_arrives(browser, url):
    with watched_page(browser, **PHONE) as page:
        held = []
        page.route("**/editor.*", lambda route: held.append(route))
        with page.expect_request("**/editor.*"):
            page.goto(url + "b.html", wait_until="domcontentloaded")
        page.evaluate("document.fonts.ready")
        measure = "cells => cells.map(cell => cell.getBoundingClientRect().height)"
        before = page.locator("[data-cell]").evaluate_all(measure)
        held[0].continue_()
        wait_for_editor(page.locator("[data-cell]").last)
        assert page.locator("[data-cell]").evaluate_all(measure) == before


def test_code_and_hints_can_be_read_without_javascript(browser, url):
    with watched_page(browser, java_script_enabled=False) as page:
        page.goto(url + "a.html")
        assert page.locator("#first").inner_text().split() == ["rate", "=", "3", "print('first')"]
        expect(page.locator("#slope summary:visible")).to_have_count(3)
