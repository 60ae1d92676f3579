import pytest

from tests.support.lessons import live_lesson


@pytest.fixture(scope="module")
def lesson(request, browser, shipped_url):
    """The page that the module names as `LESSON`, with its figures live."""
    with live_lesson(browser, shipped_url + request.module.LESSON) as page:
        yield page
