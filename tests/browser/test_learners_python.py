"""The Python that a cell gets: whole, with the course's packages, and never trusted."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.answering_figures import figure_file, step
from tests.support.courses import TinyCourse, lesson
from tests.support.figures import expect_readouts
from tests.support.hosting import hosted
from tests.support.wheels import package_index, wheel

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
# The image travels with no hashes in its strings, its collector's ring relinked, and stand-in modules.
RESTORED = """
import gc, inspect, numpy, pycore
gc.unfreeze()
strings = {id(s): s for s in gc.get_referents(*gc.get_objects()) if type(s) is str}.values()
print(len(strings) > 10_000, [s for s in strings if hash(s) != hash((s + " ")[:-1])], gc.collect() >= 0)
print(numpy.lib._utils_impl.platform.system(), inspect.signature(pycore.best_fit))
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    files = {"01-cell.md": lesson("::: cell\n```python\n1\n```\n:::\n")}
    with hosted(TinyCourse(tmp_path_factory.mktemp("python"), files).build()) as url:
        yield url


def run_cell(page, code):
    page.locator("[data-cell]").get_by_role("textbox").fill(code)
    page.get_by_role("button", name="Run").click()
    return page.locator("[data-output]")


def test_the_image_is_restored_as_it_was_made(page, url):
    page.goto(f"{url}cell.html")
    expect(run_cell(page, RESTORED)).to_have_text("True [] True Emscripten (x, y, penalty=0)")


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
