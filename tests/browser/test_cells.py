"""Running cells in a built site. Most tests share one page, and so one start of Python."""

import contextlib
import io
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.cells import WEIGHTS, button, run, start
from tests.support.courses import ROOT
from tests.support.reader import wait_for_python


def test_a_cell_that_needs_an_earlier_one_works_when_run_first(cells_page):
    assert not cells_page.workers
    cells_page.locator("#second").get_by_role("textbox").press("Control+Enter")
    expect(cells_page.locator("#second [data-output]")).to_have_text("12", timeout=60_000)
    expect(cells_page.locator("#first [data-output]")).to_be_empty()


def test_output_streams_and_stop_ends_an_endless_loop(cells_page):
    code = "rate = 5\nprint('no newline', end='')\nwhile True: pass"
    root = start(cells_page, code, "first")
    expect(root.locator("[data-output]")).to_have_text("no newline")
    button(root, "Stop").click()
    assert button(root, "Run").is_enabled()
    expect(root.get_by_role("textbox")).to_have_value(code)
    expect(run(cells_page, "rate * 2")).to_have_text("6")
    expect(cells_page.locator("#scratch")).to_contain_text("Your code in cell 1 failed or was stopped")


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


def test_python_that_cannot_load_says_so_and_is_tried_again(page, cells_url):
    page.goto(cells_url + "a.html")
    page.route("**/assets/*.js", lambda route: route.abort())
    expect(run(page, "sum(km)")).to_contain_text("could not be loaded")
    page.unroute("**/assets/*.js")
    expect(run(page, "sum(km)")).to_have_text("4")
    page.problems.clear()


def test_an_endless_print_is_capped(cells_page):
    root = start(cells_page, "while True: print('again')")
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
def test_trouble_is_explained_and_the_next_run_works(cells_page, code, shown):
    expect(run(cells_page, code)).to_contain_text(shown)
    expect(run(cells_page, "sum(km)")).to_have_text("4")


def test_recursion_that_uses_up_the_browsers_stack_is_a_recursion_error(cells_page):
    expect(run(cells_page, "def f(n): return sum(map(f, [n]))\nf(1)")).to_contain_text("RecursionError")
    cells_page.problems.clear()  # Pyodide logs its crash
    expect(run(cells_page, "sum(km)")).to_have_text("4")


def test_an_error_shows_the_learners_line_and_a_hint(cells_page):
    output = run(cells_page, "x = 1.5\nx ^ 2")
    expect(output).to_contain_text("Line 2: x ^ 2")
    expect(output).to_contain_text("Write x ** 2")
    expect(output).not_to_contain_text(re.compile("pycore|Traceback|File"))
    expect(cells_page.locator("#scratch [data-failed]")).to_have_text("x ^ 2")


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
    "[maker.copy([2 ** 30]) + 2 ** 30 if maker is np else maker.copy() for maker in ([1], np, {2: 3})]",
]


def test_whole_numbers_give_a_laptops_answers(cells_page):
    code = "import numpy as np\n" + "".join(f"print([{line}])\n" for line in WHOLE_NUMBERS)
    laptop = io.StringIO()
    with contextlib.redirect_stdout(laptop), np.printoptions(legacy="1.25"):
        exec(WEIGHTS + code, {})
    assert run(cells_page, "from weights import *\n" + code).inner_text().strip() == laptop.getvalue().strip()


def test_the_setup_draws_the_same_numbers_for_the_prose_and_the_cells(cells_page):
    in_cell = run(cells_page, "print(*dice)").inner_text().strip()
    expect(cells_page.get_by_text("The dice gave")).to_have_text(f"The dice gave {in_cell} today.")


def test_the_standard_library_help_and_every_data_file_are_there(cells_page):
    code = "import csv, statistics, pycore\nhelp(pycore.loss)\nlist(csv.reader(open('data/trips.csv')))"
    output = run(cells_page, code)
    expect(output).to_contain_text("mean squared error")
    expect(output).to_contain_text("[['km', 'minutes'], ['1', '3']]")


def test_a_data_file_that_the_page_only_mentions_can_be_opened(cells_page):
    code = "import glob\n[open(name).read() for name in sorted(glob.glob('data/*.txt'))]"
    expect(run(cells_page, code)).to_have_text("['comment', 'prose']")


def test_a_plot_is_a_picture_and_printed_html_is_text(cells_page):
    code = """from pycore.drawing import Axis, Plot
print('<b>bold</b>')
plot = Plot(x=Axis('km', 0, 4), y=Axis('minutes', 0, 10))
plot.curve(lambda x: 3 * x)
plot"""
    output = run(cells_page, code)
    expect(output).to_have_text("<b>bold</b>")
    expect(output.locator("b, svg")).to_have_count(0)
    picture = output.get_by_role("img", name=re.compile("minutes.*km"))
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def test_html_is_shown_but_can_neither_run_nor_fetch_nor_restyle(cells_page):
    html = """<style>@import "gone.css"; body, h1, .cell { display: none } :host { position: fixed !important;
    inset: 0; background: red } b { color: rgb(0, 128, 0); background: url(gone.png) }</style><b>bold</b>
    <script>window.ran = 1</script><img src="gone.png" onerror="window.ran = 1">
    <iframe src="gone.html"></iframe>
    <a href="javascript:window.ran = 1">link</a><i style="--u: url(gone.png); background: var(--u)">i</i>
    <svg onload="window.ran = 1"><image href="gone.png"/></svg><div data-result="right" popover></div>"""
    output = run(cells_page, f"from IPython.display import *\ndisplay(HTML({html!r}), Math('x^2'))")
    expect(output.locator("b")).to_have_css("color", "rgb(0, 128, 0)")
    expect(output.locator("math msup")).to_be_visible()
    expect(output.locator("script, iframe, [src], [href], [onload], [popover], [data-result]")).to_have_count(
        0
    )
    cells_page.locator("h1").click()  # which fails if it is hidden or covered
    assert cells_page.evaluate("window.ran") is None
    assert not cells_page.problems  # gone.png would be a 404


def test_input_asks_the_learner(cells_page):
    root = start(
        cells_page, "km.append(0)\nprint('Hello')\nint(input('First?')) + int(input()) + km.pop() + len(km)"
    )
    root.get_by_label("First?").fill("30")
    cells_page.keyboard.press("Enter")
    root.get_by_label("Your answer").fill("10")
    button(root, "Send").click()
    expect(root.locator("[data-output] pre")).to_have_text(["Hello First?30 10", "42"])


def test_the_learners_file_goes_in_and_another_comes_out(cells_page):
    root = cells_page.locator("#scratch")
    with cells_page.expect_file_chooser() as chooser:
        button(root, "Add a file").click()
    chooser.value.set_files({"name": "my é.bin", "mimeType": "text/plain", "buffer": b"\x00\xff"})
    expect(root).to_contain_text("can now open my é.bin")
    run(
        cells_page, "from pathlib import Path\nPath('out.bin').write_bytes(Path('my é.bin').read_bytes() * 2)"
    )
    with cells_page.expect_download() as download:
        button(root, "Save out.bin").click()
    assert download.value.path().read_bytes() == b"\x00\xff" * 2


def test_learner_code_has_no_way_to_the_page(cells_page):
    code = "import js\njs.origin, hasattr(js, 'document'), hasattr(js, 'localStorage')"
    expect(run(cells_page, code)).to_have_text("('null', False, False)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(cells_page, scheme):
    run(cells_page, "print('fine')\nkm[2]")
    cells_page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    cells_page.evaluate((ROOT / "site_template/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    assert cells_page.evaluate("axe.run('.cell, .exercise').then(found => found.violations)") == []


def test_the_next_lesson_starts_with_a_clean_namespace(cells_page):
    run(cells_page, "left_over = 1")
    cells_page.locator("a[rel=next]").click()
    expect(run(cells_page, "'left_over' in dir(), 'km' in dir()", "reads")).to_have_text("(False, False)")


def test_a_late_cell_runs_those_above_once_and_run_all_stops_at_an_error(page, cells_url):
    page.goto(cells_url + "a.html")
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
