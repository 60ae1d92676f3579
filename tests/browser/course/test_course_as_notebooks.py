"""Every page of How Models Learn that has code, downloaded and run with no Foghill."""

import re

import pytest

from builder.read.course import lesson_file
from tests.support.downloaded import download, prose, run_all, run_each_in_ipython, sources
from tests.support.shipped import COURSE

PAGES = {lesson_file(path.name).slug: path.read_text("utf-8") for path in sorted(COURSE.glob("*.md"))}
WITH_CODE = {slug: text for slug, text in PAGES.items() if re.search(r"(?m)^::: (cell|exercise)\b", text)}


@pytest.mark.slow
def test_each_notebook_is_whole_and_runs_from_top_to_bottom(page, shipped_url, tmp_path):
    page.route("**/assets/python-*", lambda route: route.abort())  # the download needs no Python
    notebooks = {}
    for slug, text in WITH_CODE.items():
        page.goto(f"{shipped_url}{slug}.html")
        notebooks[slug] = download(page)
        words, code = prose(notebooks[slug]), sources(notebooks[slug], "code")
        assert words.count("](data:image/png;base64,") >= page.locator("figure[data-figure]").count(), slug
        assert len(code) >= page.locator("[data-cell]:not(.reveal *)").count(), slug
        assert not re.search(r"\\(model|data|high|low|gradient)\b|\{python\}|:::", words), slug
        for solution in re.findall(r"(?s)::: solution[^\n]*\n```python\n(.*?)\n```", text):
            # A lesson may go on to teach the very same code, in a sample or a cell.
            assert "\n".join([words, *code]).count(solution) < text.count(solution), slug
    page.problems.clear()

    printed = run_each_in_ipython(notebooks, tmp_path)
    assert not re.search("ModuleNotFoundError|ImportError|FileNotFoundError|Error in callback", printed)
    assert any(run_all(notebooks["automatic-gradients"], tmp_path / "in-a-kernel"))
