"""A reader's hands and eyes, the same in Playwright's Chromium and in Selenium's Firefox and WebKit.

Each acts in the innermost frame of its tab. `label` picks among the matches of a selector by their text.
"""

import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.common import NoSuchFrameException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.reader import PATIENCE_MS, WIDE

ENGINES = [
    "chromium",
    *(pytest.param(name, marks=pytest.mark.other_browsers) for name in ("firefox", "webkit")),
]
# After a real load, a page's text can be seen before its buttons work.
_UNTIL_LOADED = "if (document.readyState !== 'complete') await new Promise(r => addEventListener('load', r))"
_CATCH_DOWNLOAD = """
window.caught = new Promise((resolve) => {
  const read = (link) => resolve(fetch(link.href).then((response) => response.text()));
  HTMLAnchorElement.prototype.click = function () { read(this) };
  addEventListener("click", (event) => event.target.download && (event.preventDefault(), read(event.target)));
})"""


class PlaywrightDriver:
    def __init__(self, page):
        self.page = self.frame = page

    def visit(self, url, frames=0):
        self.page.goto(url)
        self.enter(frames)

    def enter(self, frames):
        self.frame = self.page
        for _ in range(frames):
            self.frame = self.frame.frame_locator("iframe")

    def _find(self, selector, label=None):
        return self.frame.locator(selector, has_text=label).first

    def click(self, selector, label=None):
        self._find(selector, label).click()

    def drag(self, selector, right, down):
        self._find(selector).hover()
        box = self._find(selector).bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(
            box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down, steps=3
        )
        self.page.mouse.up()

    def write(self, selector, text):
        self._find(selector).fill(text)

    def sees(self, selector, pattern=None):
        expect(self._find(selector, pattern and re.compile(pattern))).to_be_attached(timeout=PATIENCE_MS)

    def value(self, selector):
        return self._find(selector).input_value()

    def text(self, selector):
        return self._find(selector).text_content()

    def waits_for_scripts(self):
        self.frame.locator("html").evaluate(f"async () => {{ {_UNTIL_LOADED} }}")

    def go_back(self):
        self._find("html").evaluate("() => void setTimeout(() => history.back())")

    def give(self, selector, path):
        self._find(selector).set_input_files(path)

    def download(self, selector, label=None):
        """The text of the file that a press gives."""
        with self.page.expect_download() as arriving:
            self.click(selector, label)
        return arriving.value.path().read_bytes().decode("utf-8-sig")


class SeleniumDriver:
    def __init__(self, browser):
        self.browser, self.frames = browser, 0

    def visit(self, url, frames=0):
        self.browser.get(url)
        self.frames = frames

    def _with(self, selector, pattern, act):
        """Waits until there is such an element, and `act` has gone through on it."""

        def attempt(browser):
            browser.switch_to.default_content()  # a frame that has navigated must be entered again
            for _ in range(self.frames):
                browser.switch_to.frame(0)
            for element in browser.find_elements("css selector", selector):
                if re.search(pattern or "", element.get_property("textContent")):
                    return [act(element)]
            return None

        not_yet = [NoSuchFrameException, StaleElementReferenceException]
        wait = WebDriverWait(self.browser, PATIENCE_MS / 1000, 0.05, not_yet)
        return wait.until(attempt, f"never saw {selector} with {pattern!r}")[0]

    def _reached(self, element):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector, label=""):
        self._with(selector, re.escape(label), lambda element: self._reached(element).click())

    def drag(self, selector, right, down):
        element = self._with(selector, None, self._reached)
        webdriver.ActionChains(self.browser).drag_and_drop_by_offset(element, right, down).perform()

    def write(self, selector, text):
        """As a paste does, so that the editor neither indents nor closes brackets."""

        def paste(box):
            self._reached(box).click()  # WebKit lets no script give the focus to another origin's frame
            script = "arguments[0].select(); document.execCommand('insertText', false, arguments[1])"
            self.browser.execute_script(script, box, text)

        self._with(selector, None, paste)

    def sees(self, selector, pattern=None):
        self._with(selector, pattern, bool)

    def value(self, selector):
        return self._with(selector, None, lambda box: box.get_property("value"))

    def text(self, selector):
        return self._with(selector, None, lambda element: element.get_property("textContent"))

    def waits_for_scripts(self):
        script = f"return (async () => {{ {_UNTIL_LOADED} }})()"
        self._with("html", None, lambda _: self.browser.execute_script(script))

    def go_back(self):
        self._with("html", None, lambda _: self.browser.execute_script("setTimeout(() => history.back())"))

    def give(self, selector, path):
        self._with(selector, None, lambda picker: picker.send_keys(str(path)))

    def download(self, selector, label=""):
        """Selenium cannot follow a download, so this reads what the link holds."""
        self._with(selector, None, lambda _: self.browser.execute_script(_CATCH_DOWNLOAD))
        self.click(selector, label)
        return self.browser.execute_async_script("caught.then(arguments[0], arguments[0])")


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} is not on PATH. .ci/run shows how to install it.")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as browser:
        browser.set_window_size(**WIDE["viewport"])
        yield SeleniumDriver(browser)


@contextlib.contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), default=""))
    options.add_argument("--automation")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(
            _program("WebKitWebDriver"), env={**os.environ, "DISPLAY": display}
        )
        with webdriver.WebKitGTK(options, service) as browser:
            browser.set_window_size(**WIDE["viewport"])
            yield SeleniumDriver(browser)


@contextlib.contextmanager
def _virtual_screen():
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
