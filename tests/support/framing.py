"""Another site's page, with a lesson in a frame."""

import contextlib
import html

from tests.support.hosting import hosted

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">
<script>heard = []; addEventListener("message", ({{ data }}) => heard.push(data))</script>
{}
"""


def frame_for(url: str, attributes: str = "") -> str:
    return f'<iframe src="{html.escape(url)}" title="Lesson" width="100%" height="700" {attributes}></iframe>'


@contextlib.contextmanager
def other_site(folder, *bodies):
    """Yields each page's address. Playwright's Chromium denies storage to these frames by default."""
    for number, body in enumerate(bodies):
        (folder / f"{number}.html").write_text(_PAGE.format(body), encoding="utf-8")
    with hosted(folder) as url:
        yield [f"{url.replace('127.0.0.1', 'localhost')}{number}.html" for number in range(len(bodies))]
