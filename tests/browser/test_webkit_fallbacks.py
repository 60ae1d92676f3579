"""WebKit must not use WebAssembly's garbage collection, which crashes the tab on iOS 18."""

import pytest

from tests.support import drivers
from tests.support.courses import TinyCourse, cell, lesson
from tests.support.hosting import hosted

# Which way C functions are called, what marks a JavaScript error, and whether such an error arrives.
ROUTE = """import js, pyodide_js, numpy as np
route = js.eval('''(m) => {
    const word = (m.__PyRuntime + m.HEAPU32[m.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
    return `${m.HEAPU32[word] ? "wasm" : "script"} ${typeof m.error}`;
}''')(pyodide_js._module)
try:
    js.JSON.parse("{")
except Exception as error:
    print(route, error.name, np.linalg.inv([[4.0]])[0, 0])"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    files = {"01-one.md": lesson(cell(ROUTE, "fails"))}
    with hosted(TinyCourse(tmp_path_factory.mktemp("webkit"), files).build()) as url:
        yield f"{url}one.html"


def takes(reader, url, route):
    reader.visit(url)
    reader.click("[data-cell] [data-run]")
    reader.sees("[data-output]", rf"{route} SyntaxError 0\.25")


@pytest.mark.other_browsers
def test_webkit_takes_both_fallbacks(url):
    with drivers.webkit() as reader:
        takes(reader, url, "script symbol")


@pytest.mark.other_browsers
def test_chromium_takes_neither(page, url):
    takes(drivers.PlaywrightDriver(page), url, "wasm object")
