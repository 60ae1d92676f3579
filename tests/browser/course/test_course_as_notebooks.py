"""Every page of How Models Learn that has code, downloaded and run in Jupyter with no Foghill."""

import re

import pytest

from builder.read.course import lesson_file
from tests.support.downloaded import download, prose, run_all, sources, text_of
from tests.support.shipped import COURSE

PAGES = {path: path.read_text("utf-8") for path in sorted(COURSE.glob("*.md"))}
WITH_CODE = [path for path, text in PAGES.items() if re.search(r"(?m)^::: (cell|exercise)\b", text)]


@pytest.mark.parametrize("path", WITH_CODE, ids=lambda path: path.stem)
def test_its_notebook_runs_from_top_to_bottom(page, shipped_url, path, tmp_path):
    page.route("**/assets/python-*", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(f"{shipped_url}{lesson_file(path.name).slug}.html")
    notebook = download(page)
    page.problems.clear()  # its own Python was kept from loading
    assert prose(notebook).count("](data:image/png;base64,") >= page.locator("figure[data-figure]").count()
    assert len(sources(notebook, "code")) >= page.locator("[data-cell]:not(.reveal *)").count()
    assert not re.search(r"\\(model|data|high|low|gradient)\b|\{python\}|:::", prose(notebook))

    code = "\n".join(sources(notebook, "code"))
    for solution in re.findall(r"(?s)::: solution[^\n]*\n```python\n(.*?)\n```", PAGES[path]):
        assert solution not in code + prose(notebook)
    printed = "".join(map(text_of, run_all(notebook, tmp_path)))
    assert not re.search("ModuleNotFoundError|ImportError|FileNotFoundError|Error in callback", printed)
