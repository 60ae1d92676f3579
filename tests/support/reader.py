"""A reader's browser tab, watched for console errors and for requests to other hosts."""

import contextlib
from urllib.parse import urlsplit

from playwright.sync_api import expect

PATIENCE_MS = 60_000
WIDE = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@contextlib.contextmanager
def watched_page(browser, **context_options):
    """A page in a context of its own. A test that causes errors on purpose clears `page.problems`."""
    context = browser.new_context(**{**WIDE, **context_options})
    context.set_default_timeout(PATIENCE_MS)
    problems = []

    def note_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            problems.append(f"request to {request.url}")

    context.on("request", note_request)
    context.on("console", lambda message: message.type == "error" and problems.append(message.text))
    context.on("weberror", lambda event: problems.append(str(event.error)))
    page = context.new_page()
    page.problems = problems
    try:
        yield page
        assert not problems
    finally:
        context.close()


def wait_for_python(page):
    expect(page.locator("html")).to_have_attribute("data-python", "ready", timeout=PATIENCE_MS)


def wait_for_fonts(page):
    """The fonts of code and maths follow the first paint, and change the sizes of things."""
    page.wait_for_function("document.querySelector('[data-later-fonts]').sheet")
    page.evaluate("new Promise(requestAnimationFrame).then(() => document.fonts.ready)")
