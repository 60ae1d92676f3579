"""How Python reaches the page: what is fetched, and when."""

import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.answering_figures import expect_state, figure_file, step
from tests.support.courses import TinyCourse, lesson
from tests.support.figures import expect_readouts, figure_on
from tests.support.hosting import SubPathHandler, hosted
from tests.support.parcels import running_first
from tests.support.reader import wait_for_python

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
# Speaks up after the task in which NumPy is linked.
NOTE_LINKING = """
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, given) {
    const made = new Instance(...given);
    if (made.exports.PyInit__multiarray_umath) setTimeout(() => console.log(performance.mark("linked").name));
    return made;
  },
});
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "built_in.py": BUILT_IN,
        "08-words.md": lesson("Only words."),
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


def test_the_longer_functions_are_compiled_before_the_image_arrives(browser, page, url):
    held = []
    page.route("**/python-start.*", lambda route: held.append(route), times=1)
    page.route("**/python-worker.*", running_first(NOTE_LINKING))
    browser.start_tracing(categories=["v8.wasm", "blink.user_timing"])
    try:
        with page.expect_console_message(lambda message: message.text == "linked"):
            page.goto(f"{url}plain.html", wait_until="commit")
        held[0].continue_()
        expect_readouts(step(page, "plain"), answer="10")
    finally:
        events = json.loads(browser.stop_tracing())["traceEvents"]
    linked = min(event["ts"] for event in events if event["name"] == "linked")
    before = Counter(event["ts"] < linked for event in events if event["name"] == "wasm.CompileLazy")
    assert before[True] > before[False] / 3 > 0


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
