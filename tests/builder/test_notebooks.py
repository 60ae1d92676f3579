"""Notebooks as lessons, through the command line."""

import base64
import json
import re

import pytest
from bs4 import BeautifulSoup

from builder.read.notebook.installs import installs_in
from builder.read.source import Code
from builder.write.sanitise import sanitised
from tests.support.courses import TinyCourse, lesson
from tests.support.notebooks import ERROR, PNG, code, markdown, notebook, printed, raw

BADGE = "https://colab.research.google.com/assets/colab-badge.svg"
PROSE = notebook(
    f'<a href="https://colab.research.google.com/x"><img src="{BADGE}" alt="Open In Colab"/></a>',
    "# Reading *well*\nSee [below](#Bias,-variance), [again](#bias-Variance) and [up](#Reading-well).",
    "#Bias, variance\nUse \\alpha, {% this %}, $5$th, $5 or $6, and log\\[a_b + 1\\].",
    '<div class="alert"><b>Never closed<style>p { color: red }</style><script>steal()</script>',
    "Outside </div> it.\n\n```python\n#not a heading",
    "<table><tr><td>wide<td>row",
    "- a list",
    "- another <!-- never closed",
    "$A =\n\\begin{bmatrix}\n- 1 & 2\n\\end{bmatrix}$",
    '<h2 id="own" onclick="steal()">Written in HTML</h2>',
    markdown("![two dots](attachment:my%20dots.png)", attachments={"my dots.png": {"image/png": PNG}}),
    "[Next](05.10-Later.ipynb#A-Part) and [the rest](extra.ipynb)",
    markdown("SECRET note", "remove-cell"),
    "$\\alpha\n\\beta$ <!-- SECRET\n\nSECRET -->",
    "::: tabs",
    code("shown"),
    code("SECRET", "remove-cell", "skip-execution"),
    ":::",
    raw("as <typed>"),
    "::: quiz pick\nWhich?\n\n- [x] This\n- [ ] That\n:::",
    "::: exercise double Double it\nWrite `double`.",
    code("def double(x):\n    ..."),
    "::: cases\n```python\ndouble(1)\ndouble(2)\n```\n:::\n::: solution",
    code("def double(x):\n    return 2 * x"),
    ":::\n:::",
    code(""),
    colab={"author": "SECRET name"},
)
SHOWN = f"""
import base64
class Shown:
    def _repr_html_(self):
        return "<style>b {{ color: red }}</style><b onclick='steal()'>bold</b><script>steal()</script>"
class Dots:
    def _repr_png_(self):
        return base64.b64decode("{PNG}")
class Half:
    def _repr_latex_(self):
        return r"$\\frac12$"
from IPython.display import YouTubeVideo
display(Shown(), Dots(), Half(), YouTubeVideo("abc"))
"""
CELLS = notebook(
    "# Cells",
    code("%matplotlib inline\nrate = 3\nprint('<b>', rate)", outputs=[printed("SECRET output")]),
    code("kept = rate + 1\nint('four')", outputs=[ERROR]),
    code("kept"),
    code("while True: pass", outputs=[ERROR | {"ename": "KeyboardInterrupt"}]),
    code(SHOWN),
    code("print('unshown')", "remove_output"),
    code("answer = 'SECRET answer'", "remove-cell", "skip-execution"),
    code("import random\nimport numpy as np\nrandom.random(), np.random.default_rng().random()"),
)
WRITING = notebook(
    "# Writing",
    code("""
        import os, pathlib
        pathlib.Path("out").mkdir()
        for name in ("out/new.txt", "data/left.txt", "images/plot.txt", "../above.txt"):
            pathlib.Path(name).write_text("written")
        with open("data/log.txt", "a") as log:
            log.write(" more")
        os.remove("notes.txt")
        print(open("data/left.txt").read(), open("data/log.txt").read(), "private" in os.listdir())
    """),
    code("%%writefile helper.py\nVALUE = 7"),
    code("import helper\nhelper.VALUE"),
)
CELL = "::: cell\n```python\n6 * 7\n```\n:::\n"
FILES = {
    "01-prose.ipynb": PROSE,
    "02_cells.ipynb": CELLS,
    "03 writing.ipynb": WRITING,
    "05.9-No-Heading.ipynb": notebook("Just words."),
    "05.10-Later.ipynb": notebook(raw("---\ntitle: Set here\nformat:\n  html: default\n---"), "## A Part"),
    "06-draft.ipynb": notebook(raw("---\ndraft: true\n---"), "# SECRET draft"),
    "07-plain.md": lesson(CELL),
    "08-with-outputs.md": lesson(CELL, outputs="true"),
    "extra.ipynb": notebook(
        code("SECRET", "remove-cell", "skip-execution"),
        code("1", outputs=[printed("SECRET")]),
        widgets="SECRET",
        kernelspec={"language": "R"},
    ),
    "Untitled.ipynb": b"not even JSON",
    "data/left.txt": "left by Jupyter",
    "data/log.txt": "log",
    "images/logo.txt": "",
    "notes.txt": "mine",
    "private/marks.csv": "",
}


def files_in(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("notebooks"), FILES)
    (course.folder / "course.yml").unlink()
    course.before = files_in(course.folder)
    course.temporary = course.folder.with_name("temporary")
    course.temporary.mkdir()
    course.result = course.run("build", "-o", course.site, env={"TMPDIR": str(course.temporary)})
    assert course.result.returncode == 0, course.result.stderr
    return course


def page_of(course, slug):
    return BeautifulSoup((course.site / f"{slug}.html").read_text("utf-8"), "html.parser")


def outputs_on(course, slug):
    return [" ".join(each.get_text(" ").split()) for each in page_of(course, slug).select("[data-output]")]


def test_a_folder_of_notebooks_is_a_course_in_order(built):
    links = [link["href"] for link in page_of(built, "index").select("main a[href$='.html']")]
    assert [link.removesuffix(".html") for link in dict.fromkeys(links)] == [
        *("prose", "cells", "writing", "no-heading", "later", "plain", "with-outputs", "teachers")
    ]
    titles = [page_of(built, slug).h1.get_text().strip() for slug in ("prose", "no-heading", "later")]
    assert titles == ["Reading well", "No heading", "Set here"]


def test_markdown_cells_read_as_in_jupyter(built):
    page = page_of(built, "prose").main
    text = " ".join(page.get_text().split())
    assert page.select_one("h2#bias-variance").get_text() == "Bias, variance"
    assert page.select_one("h3:has(#own)").get_text() == "Written in HTML"
    assert "Use \\alpha, {% this %}, 5th, $5 or $6, and log[a_b + 1]." in text
    assert "as <typed>" in text
    assert page.select_one("math mtable")
    assert page.select_one(".table > table").get_text() == "widerow"
    assert page.select_one(".alert").get_text() == "Never closed"
    assert "steal" not in str(page)
    assert "color: red" not in str(page)
    assert "#not a heading" in page.select_one("pre").get_text()
    assert [each.get_text() for each in page.select("ul:has(li)")][-2:] == ["a list", "another"]
    assert page.select_one("a[href*=colab]").decode_contents() == "Open In Colab"


def test_attachments_are_files_and_links_find_their_headings(built):
    page = page_of(built, "prose")
    assert (built.site / page.select_one("img[alt='two dots']")["src"]).read_bytes() == base64.b64decode(PNG)
    assert page.find("a", string="Next")["href"] == "later.html#A-Part"
    assert page_of(built, "later").select_one("h2#a-part #A-Part")
    assert page.find(id="Reading-well")
    assert page.find(id=page.find("a", string="again")["href"][1:])


def test_a_block_can_span_cells(built):
    page = page_of(built, "prose")
    assert page.select_one("[data-quiz=pick]")
    assert [field.get_text().strip() for field in page.select("[data-cell] textarea")] == [
        "def double(x):\n    ..."
    ]


def test_outputs_are_the_builds_own(built):
    printing, failing, after, stopped, _, unshown, _ = outputs_on(built, "cells")
    assert (printing, after, stopped, unshown) == ("<b> 3", "4", "", "")
    assert failing.startswith("Line 2: int('four') ValueError: invalid literal")
    page = page_of(built, "cells")
    picture = page.select_one("[data-output] > img")
    assert (built.site / picture["src"]).read_bytes() == base64.b64decode(PNG)
    assert (picture["width"], picture["height"]) == ("2", "1")
    bold, half, video = map(str, page.select("[data-output] template[shadowrootmode]"))
    assert "<b>bold</b>" in bold
    assert "steal" not in bold
    assert "<mfrac>" in half
    assert 'href="https://www.youtube.com/watch?v=abc"' in video


def test_a_markdown_lesson_has_outputs_only_if_it_asks(built):
    assert (outputs_on(built, "plain"), outputs_on(built, "with-outputs")) == ([""], ["42"])


def test_building_again_gives_the_same_outputs(built, course):
    course.write({"02_cells.ipynb": CELLS}).build()
    assert outputs_on(course, "cells") == outputs_on(built, "cells")


def test_what_cells_write_reaches_neither_the_course_nor_the_site(built):
    assert outputs_on(built, "writing") == ["written log more False", "", "7"]
    assert files_in(built.folder) == built.before
    assert not list(built.temporary.glob("*/"))
    assert "Data files published: data/log.txt, extra.ipynb\n" in built.result.stdout


def test_saved_outputs_metadata_and_removed_cells_are_not_published(built):
    assert not [name for name, content in files_in(built.site).items() if content and b"SECRET" in content]
    download = page_of(built, "prose").find("a", string="the rest")["href"]
    assert json.loads((built.site / download).read_bytes())["cells"][0]["source"] == "1"


def test_a_fault_names_the_cell_and_the_line(course):
    quiz = "::: quiz same\nWhich?\n\n- [x] This\n- [ ] That\n:::"
    draft = notebook(raw("---\ndraft: true\n---"))
    course.write(
        {
            "01-a.ipynb": notebook(
                "# A\n\n![](attachment:gone.png)\n[b](02-b.ipynb#Nowhere)\n\n[d](more/d.ipynb)",
                quiz,
                code("def half(x):\n\n    return x / 0"),
                f"Again:\n\n{quiz}",
                code("half(1)"),
                code("x = 1\nif x:\nprint(x)"),
                code(f"open({str(course.folder / 'out.txt')!r}, 'w')"),
                "[p](private/p.ipynb)",
            ),
            "02-b.ipynb": notebook(raw("---\ntitle: B\ndarft: true\n---")),
            "03-c.ipynb": b'{"cells": [\n',
            "04-d.ipynb": b"<!DOCTYPE html>",
            "05-e.ipynb": notebook("# E", kernelspec={"language": "R"}),
            "06-f.ipynb": b"[]",
            "07-g.ipynb": notebook("# G", code("1") | {"source": 1}),
            "more/d.ipynb": draft,
            "private/p.ipynb": notebook("# P"),
        }
    )
    with (course.folder / "08-h.ipynb").open("wb") as file:
        file.truncate(101_000_000)
    expected = [
        '01-a.ipynb, cell 1, line 3: This cell has no attachment "gone.png".',
        '01-a.ipynb, cell 1, line 4: 02-b.ipynb has no "#Nowhere".',
        '01-a.ipynb, cell 1, line 6: "more/d.ipynb" is a draft',
        "01-a.ipynb, cell 3, line 3: .*ZeroDivisionError",
        '01-a.ipynb, cell 4, line 3: The name "same" is already used on line 1 of cell 2.',
        "01-a.ipynb, cell 6, line 3: .*after 'if' statement on line 2\\.",
        '01-a.ipynb, cell 7, line 1: .*Write it as "out.txt"',
        "01-a.ipynb, cell 8, line 1: .* is under private/",
        '02-b.ipynb, cell 1, line 3: "darft" is not a setting here.',
        "03-c.ipynb: This notebook is damaged: its JSON breaks off at line 2",
        "04-d.ipynb: This is a web page",
        "05-e.ipynb: This notebook is in R.",
        "06-f.ipynb: This file is JSON, but not a notebook",
        "07-g.ipynb: Cell 2 of this notebook is damaged.",
        "08-h.ipynb: This notebook is 101.0 MB, and the limit is 100 MB.",
    ]
    faults = course.faults()
    assert len(faults) == len(expected), faults
    for fault, pattern in zip(faults, expected, strict=True):
        assert re.match(pattern, fault), fault
    assert not (course.folder / "out.txt").exists()


def test_notebooks_with_no_numbers_are_told_how_to_get_one(course):
    (course.folder / "course.yml").unlink()
    [fault] = course.write({"pca.ipynb": notebook("# PCA")}).faults()
    assert fault.endswith('Give each notebook a number, as in "01-pca.ipynb".')


@pytest.mark.parametrize(
    ("source", "requirements"),
    [
        ('%pip install -q seaborn "tqdm>=4,<5" a[b]==1.0  # tools', ["seaborn", "tqdm>=4,<5", "a[b]==1.0"]),
        ("!{sys.executable} -m pip install -U pip \\\n  one > /dev/null", ["one"]),
        ("!pip install -qr needs.txt -i https://example.org git+https://example.org/a ./b c.whl", []),
        ("%conda install -y -c conda-forge one=1.2", ["one"]),
        ("if in_colab:\n    !pip install one two\nimport two", ["two"]),
        ("# %pip install one\n%pip list", []),
    ],
)
def test_what_an_install_line_names(source, requirements):
    assert list(installs_in([Code(source, 1)])) == requirements


@pytest.mark.parametrize(
    "html",
    [
        '<img src="https://away.test/a.png" srcset="//away.test/b 2x" onerror="away()">',
        '<a href="javascript:away()">x</a><a href="data:text/html,away">x</a><iframe src="//away.test">',
        '<p style="background: url(//away.test); background: u\\72l(//away.test)">x</p>',
        '<style>@import "//away.test"; p { background: image-set("//away.test" 1x) }</style>',
        '<svg><use href="//away.test#a"/><image href="//away.test"/><path fill="url(//away.test)"/></svg>',
        '</template></div><form action="//away.test"><input name="away"><script>away()</script>',
    ],
)
def test_built_html_can_neither_run_nor_fetch(html):
    clean = sanitised(html)
    assert "away" not in clean.html + clean.css
    assert "</template" not in clean.html
    assert clean.html.count("<div") == clean.html.count("</div")
