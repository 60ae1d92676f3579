"""How Python reaches the page: what is fetched and when, and what the reader sees when it goes wrong."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations, sideways_overflow
from tests.support.courses import TinyCourse, lesson
from tests.support.figures import expect_readouts, figure_on
from tests.support.hosting import SubPathHandler, hosted
from tests.support.reader import PHONE, wait_for_python, watched_page
from tests.support.wheels import package_index, wheel

FIGURE = """
import sys
import numpy as np
from pycore.drawing import Axis, Plot, Scene, Slider, figure

def answer(n):
    {body}

@figure(n=Slider("n", 0, 9, start=0, step=1))
def {name}(n):
    return Scene(Plot(Axis("x", 0, 1), Axis("y", 0, 1)), readouts={{"answer": str(answer(n))}})
"""
FIGURES = {
    "plain": "return 10 * n",
    "next": "return f\"{n} {'figures.plain' in sys.modules and sys.platform == 'emscripten'}\"",
    "chance": "return np.random.default_rng(n).integers(1000)",
    # The builder cannot see these imports, and the figure would hide their failure if it could.
    "hidden": """try:
        return [
            lambda: 0,
            lambda: getattr(np, "linalg").inv([[4.0]])[0, 0],
            lambda: np.median([1.0, 2.0, 9.0]),
            lambda: __import__("fractions").Fraction(2, 6),
            lambda: __import__("os")._exit(1) if sys.platform == "emscripten" else 0,
        ][min(n, 4)]()
    except Exception as error:
        return repr(error)""",
    # The builder cannot see this escape, and the compiler calls a missing table a SyntaxError.
    "names": """import unicodedata
    return [
        lambda: unicodedata.category("é"),
        lambda: eval(f"'{chr(92)}N{{SNOWMAN}}'"),
        lambda: getattr(unicodedata, "name")("ŷ"),
    ][min(n, 2)]()""",
    "builtin": """if sys.platform != "emscripten":
        return ""
    import built_in
    return [built_in.empty_slots, built_in.use_the_start, built_in.use_the_extension][min(n, 2)]()""",
    "decimals": "import decimal; return decimal.Decimal(n) / 8",
}
# It imports by `__import__`, so that the builder cannot tell which parts it needs.
BUILT_IN = """
import sys, types, zlib
import numpy as np

# The functions, of all that can be reached without the extension, whose code is not here.
def empty_slots():
    ctypes, table = __import__("ctypes"), __import__("pyodide_js")._module.wasmTable
    word = lambda address: ctypes.c_uint32.from_address(address).value
    get_slot = ctypes.pythonapi.PyType_GetSlot
    get_slot.argtypes = ctypes.py_object, ctypes.c_int
    waiting = sys.meta_path[0].modules
    modules = [__import__(name) for name in sys.builtin_module_names if name not in waiting]
    classes = [object]
    for each in classes:
        classes += type.__subclasses__(each)
    slots = {(repr(each), get_slot(each, number)) for each in classes for number in range(1, 82)}
    for member in (member for owner in modules + classes for member in vars(owner).values()):
        if isinstance(member, types.BuiltinFunctionType):
            slots.add((member.__name__, word(word(id(member) + 8) + 4)))
        elif isinstance(member, types.MethodDescriptorType | types.GetSetDescriptorType):
            slots.add((member.__name__, word(word(id(member) + 20) + 4)))
    # Some of a class's slots hold an address in memory.
    slots = [(name, slot) for name, slot in slots if 0 < slot < table.length]
    return len(slots) > 5000, sorted(name for name, slot in slots if not table.get(slot))

def use_the_start():
    unpacked = {zlib.decompress(zlib.compress(b"ab" * 999, level)) for level in range(10)}
    return len(unpacked), f"{1e23:.0f}", str(__import__("inspect").signature(sorted))

def use_the_extension():
    tags = []
    parser = __import__("pyexpat").ParserCreate()
    parser.StartElementHandler = lambda name, _: tags.append(name)
    parser.Parse("<a><b/></a>", True)
    return tags, __import__("_bz2").BZ2Compressor().flush()[:3]
"""
START = "**/python-start.*"


def figure_file(name, body):
    return {f"figures/{name}.py": FIGURE.format(name=name, body=body)}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "built_in.py": BUILT_IN,
        "08-words.md": lesson("Only words."),
        "09-cell.md": lesson("::: cell\n```python\n1\n```\n:::\n"),
    }
    for number, (name, body) in enumerate(FIGURES.items(), 1):
        files |= figure_file(name, body) | {
            f"0{number}-{name}.md": lesson(f"Words.\n\n::: figure {name}\n:::\n")
        }
    return TinyCourse(tmp_path_factory.mktemp("python"), files).build()


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as url:
        yield url


def parts_fetched(page):
    """A set that fills with the name of each part of Python that the page asks for."""
    parts = set()
    page.on("request", lambda request: parts.update(re.findall(r"/python-([\w-]+)\.", request.url)))
    return parts


def step(page, name):
    figure_on(page, name).get_by_role("slider").press("ArrowRight")
    return figure_on(page, name)


def run_cell(page, code):
    page.locator("[data-cell]").get_by_role("textbox").fill(code)
    page.get_by_role("button", name="Run").click()
    return page.locator("[data-output]")


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-python", state, timeout=60_000)


def test_one_worker_serves_every_lesson_and_each_fetches_only_what_it_imports(page, url):
    parts = parts_fetched(page)
    page.goto(f"{url}plain.html")
    expect_readouts(step(page, "plain"), answer="10")
    assert parts == {"worker", "code", "start"}
    [worker] = page.workers

    # The next lesson's code is fetched beside this one's, before the reader reaches for the link.
    page.wait_for_function(
        "performance.getEntriesByType('resource').filter(({ name }) => name.includes('/code.')).length === 2"
    )
    page.locator("a[rel=next]").click()
    expect_readouts(step(page, "next"), answer="1 False")

    page.locator("a[rel=next]").click()
    expect(figure_on(page, "chance")).to_be_visible()
    wait_for_python(page)
    assert parts == {"worker", "code", "start", "numpy-random"}
    expect_readouts(step(page, "chance"), answer="473")
    assert page.workers == [worker]
    assert worker.evaluate("origin") == "null"


@pytest.mark.parametrize("sheet", ["main", "fonts-top"])
def test_python_is_not_fetched_while_the_first_paint_is_waiting(page, url, sheet):
    parts, held = parts_fetched(page), []
    page.route(f"**/{sheet}.*.css", lambda route: held.append(route), times=1)
    with page.expect_event("requestfinished", lambda request: "/page." in request.url):
        page.goto(f"{url}plain.html", wait_until="commit")
    page.evaluate("fetch('plain.html').then((response) => response.text())")  # lets pending events run
    assert (parts, len(held)) == (set(), 1)
    held[0].continue_()
    wait_for_python(page)


def test_a_host_that_knows_no_file_types_will_do(page, site):
    class KnowsOnlyPages(SubPathHandler):
        def guess_type(self, path):
            return (
                super().guess_type(path) if path.endswith((".html", ".css")) else "application/octet-stream"
            )

    with hosted(site, KnowsOnlyPages) as url:
        page.goto(f"{url}chance.html")
        expect_readouts(step(page, "chance"), answer="473")


def test_a_page_of_words_loads_no_python(page, url):
    parts = parts_fetched(page)
    page.goto(f"{url}words.html", wait_until="networkidle")
    assert (parts, page.locator("html").get_attribute("data-python")) == (set(), None)


def test_a_call_that_misses_a_module_is_repeated_and_a_crash_can_be_retried(page, url):
    parts = parts_fetched(page)
    page.goto(f"{url}hidden.html")
    expect_readouts(step(page, "hidden"), answer="0.25")
    expect_readouts(step(page, "hidden"), answer="2.0")
    assert parts == {"worker", "code", "start", "numpy-linalg", "numpy-ma"}

    page.route("**/python-stdlib.*", lambda route: route.abort(), times=1)
    figure = step(page, "hidden")
    expect_state(page, "failed")
    page.get_by_role("button", name="Retry").click()
    expect_readouts(figure, answer="1/3")

    step(page, "hidden")
    expect(page.locator(".python-failed")).to_contain_text("Python has stopped")
    page.get_by_role("button", name="Retry").click()
    wait_for_python(page)
    figure.get_by_role("slider").press("Home")
    expect_readouts(figure, answer="0")
    page.problems.clear()


def test_the_names_of_characters_are_fetched_when_a_figure_first_reads_one(page, url):
    parts = parts_fetched(page)
    page.goto(f"{url}names.html")
    wait_for_python(page)
    assert parts == {"worker", "code", "start"}
    expect_readouts(step(page, "names"), answer="☃")
    expect_readouts(step(page, "names"), answer="LATIN SMALL LETTER Y WITH CIRCUMFLEX")
    assert parts == {"worker", "code", "start", "unicodedata-lookup"}


def test_the_start_has_all_the_code_it_can_reach_and_the_extension_comes_with_its_first_import(page, url):
    parts = parts_fetched(page)
    page.goto(f"{url}builtin.html")
    expect_readouts(figure_on(page, "builtin"), answer="(True, [])")
    expect_readouts(
        step(page, "builtin"),
        answer="(1, '99999999999999991611392', '(iterable, /, *, key=None, reverse=False)')",
    )
    assert parts == {"worker", "code", "start"}
    expect_readouts(step(page, "builtin"), answer="(['a', 'b'], b'BZh')")
    assert parts == {"worker", "code", "start", "interpreter-extension"}

    # The worker has it now, and goes on to a lesson that names it.
    page.locator("a[rel=next]").click()
    expect_readouts(step(page, "decimals"), answer="0.125")


def test_a_slow_download_shows_its_progress_and_is_no_fault(browser, url):
    with watched_page(browser, **PHONE) as page:
        held = []
        page.route(START, lambda route: held.append(route), times=1)
        page.clock.install()
        page.goto(f"{url}plain.html", wait_until="domcontentloaded")
        figure = step(page, "plain")
        bar = page.get_by_role("progressbar", name="Starting Python")
        expect(bar).to_be_visible()
        page.wait_for_function("document.querySelector('.python-loading progress').value > 0.8")
        page.clock.fast_forward("01:00:00")
        expect_state(page, "loading")
        assert (axe_violations(page), sideways_overflow(page)) == ([], 0)

        held[0].continue_()
        expect_readouts(figure, answer="10")
        wait_for_python(page)
        expect(bar).to_be_hidden()


def missing(route):
    route.fulfill(status=404)


def cut_off(route):
    route.fulfill(body=route.fetch().body()[:5000], content_type="text/javascript")


def damaged(route):
    body = route.fetch().body()
    route.fulfill(body=body[:5000] + body[5000:5400][::-1] + body[5400:], content_type="text/javascript")


@pytest.mark.parametrize(
    ("script", "spoil"),
    [("python-worker", missing), ("python-code", damaged), ("python-start", cut_off), ("code", missing)],
)
def test_a_spoilt_file_is_reported_and_retry_applies_what_the_reader_did(page, url, script, spoil):
    page.route(f"**/assets/{script}.*", spoil, times=1)
    page.goto(f"{url}plain.html")
    expect_state(page, "failed")
    expect(page.locator(".python-failed").get_by_role("alert")).to_contain_text(
        "Part of Python did not arrive"
    )
    expect(page.get_by_text("Words.")).to_be_visible()
    figure = step(page, "plain")

    page.get_by_role("button", name="Retry").click()
    expect_readouts(figure, answer="10")
    wait_for_python(page)
    expect(page.locator(".python-failed")).to_be_hidden()
    page.problems.clear()


def test_a_missing_file_is_reported_while_an_earlier_one_is_still_on_its_way(page, url):
    page.route("**/python-code.*", lambda route: None, times=1)
    page.route(START, missing, times=1)
    page.goto(f"{url}plain.html", wait_until="domcontentloaded")
    expect_state(page, "failed")
    page.problems.clear()


def without_webassembly(route):
    source = route.fetch().text().replace('foghillDeliver("', 'foghillDeliver("delete self.WebAssembly;', 1)
    route.fulfill(body=source, content_type="text/javascript")


@pytest.mark.parametrize(("script", "age"), [("python-worker", without_webassembly), ("page", cut_off)])
def test_a_browser_that_cannot_run_the_worker_or_the_page_script_says_so(browser, url, script, age):
    with watched_page(browser, **PHONE, color_scheme="dark") as page:
        page.route(f"**/assets/{script}.*.js", age)
        page.goto(f"{url}plain.html")
        expect_state(page, "failed")
        notice = page.locator(".python-failed")
        expect(notice).to_contain_text("Safari 16.4 or newer")
        assert (axe_violations(page), sideways_overflow(page)) == ([], 0)
        notice.get_by_role("button", name="Dismiss").click()
        expect(notice).to_be_hidden()
        page.problems.clear()


ENCODINGS = """
import json, zlib
text = "".join(map(chr, range(0x20, 0xD800)))
names = "gb2312 gbk gb18030 big5 cp950 big5hkscs shift_jis cp932 euc_jp euc_jis_2004 euc_kr cp949".split()
sums = [zlib.crc32(text.encode(name, "ignore").decode(name, "ignore").encode()) for name in names]
"""
# Each reads a table that the start leaves out, or an export that Pyodide's own script does not use.
SELDOM_READ = """
import ctypes, importlib, stat, unicodedata
from ctypes import byref, c_char_p, c_size_t
c, out = ctypes.CDLL(None), ctypes.create_string_buffer(8)
buffers = c_char_p(b"\\xa4\\xa4"), c_size_t(2), ctypes.cast(out, c_char_p), c_size_t(8)
c.iconv(c.iconv_open(b"utf-8", b"big5"), *map(byref, buffers))
print(out.value.decode(), importlib.reload(stat).S_IXUSR, "\\N{SNOWMAN}", "name" in dir(unicodedata))
print(c.emscripten_run_script_int(b"_sqlite3_complete(stringToNewUTF8('select 1;'))"))
"""
# Each is in the interpreter's extension, and calls back into its start.
LIBRARIES = """
import asyncio, bz2, decimal, lzma, sqlite3, xml.etree.ElementTree as xml
from compression import zstd
database = sqlite3.connect(":memory:")
database.create_function("twice", 1, lambda n: 2 * n)
print(database.execute("select twice(21), json_extract('[7]', '$[0]')").fetchone(), decimal.Decimal(2).sqrt())
print([each.decompress(each.compress(b"ab" * 99)) == b"ab" * 99 for each in (bz2, lzma, zstd)])
print(xml.fromstring("<a b='c'/>").get("b"), asyncio.run(asyncio.sleep(0, "slept")))
"""
FORGERY = """
import js
js.postMessage("to the page")
js.eval('''{
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function ({ id }) {
        const forged = [null, 7, { id: "__proto__" }, { id, answer: "<img src=x>" }];
        for (const message of forged) post.call(this, message);
    };
}''')
"""


def test_a_learners_python_is_whole_and_what_it_sends_is_not_trusted(page, url):
    page.goto(f"{url}cell.html")
    here = {}
    exec(ENCODINGS, here)
    expect(run_cell(page, f"{ENCODINGS}print(json.dumps(sums))")).to_have_text(json.dumps(here["sums"]))
    expect(run_cell(page, SELDOM_READ)).to_have_text("中 64 ☃ True 1")
    expect(run_cell(page, LIBRARIES)).to_have_text(
        "(42, 7) 1.414213562373095048801688724 [True, True, True] c slept"
    )

    packages = "fft linalg ma polynomial random char strings rec lib.recfunctions ctypeslib matlib testing"
    code = f"import importlib\nall(importlib.import_module('numpy.' + name) for name in {packages.split()})"
    expect(run_cell(page, code)).to_contain_text("True")
    documented = "np.mean, np.dot, np.ma.array, np.hypot, json.dumps, sorted, str.split, random.sample"
    code = f"import json, random, numpy as np\n{{len(f.__doc__) > 200 for f in ({documented})}}"
    expect(run_cell(page, code)).to_have_text("{True}")

    draw = "print('drew', __import__('random').random())"
    expect(output := run_cell(page, draw)).to_contain_text("drew")
    drawn = output.inner_text()

    run_cell(page, FORGERY)
    expect(page.locator("[data-output]")).to_contain_text("Python")
    # A new worker, whose memory is the last one's but whose chance is not.
    expect(run_cell(page, draw)).to_contain_text("drew")
    assert output.inner_text() != drawn


def test_a_courses_packages_work_in_the_build_in_a_figure_and_in_a_cell(course, page, tmp_path):
    local = wheel(
        "tripler", "from doubler import double\ndef triple(n): return double(n) + n", requires=["doubler"]
    )
    body = """
        ::: setup
        ```python
        from tripler import triple
        ```
        :::

        Built as `{python} triple(7)`.

        ::: figure packaged
        :::

        ::: cell
        ```python
        triple(5)
        ```
        :::
    """
    course.write(
        {
            "course.yml": f"title: T\npackages: [wheels/{local[0]}]\n",
            f"wheels/{local[0]}": local[1],
            "01-one.md": lesson(body),
            **figure_file("packaged", "from tripler import triple; return triple(n)"),
        }
    )
    doubler = wheel("doubler", "import statistics\ndef double(n): return 2 * statistics.mode([n])")
    with package_index(tmp_path / "index", doubler) as env:
        result = course.run("build", "-o", course.site, env=env)
    assert result.returncode == 0, result.stderr

    page.goto((course.site / "one.html").as_uri())
    expect(page.get_by_text("Built as 21.")).to_be_visible()
    expect_readouts(step(page, "packaged"), answer="3")
    expect(run_cell(page, "triple(5)")).to_have_text("15")
