"""A file is published for a link, for code that runs in the page, or because the text offers it to a cell."""

import json
import re

import pytest

from tests.support.courses import TinyCourse, block, lesson, setup

FIGURE = """
from pycore.drawing import Plot, figure

def mean_grade():
    return float(open("data/grades.csv").read())

@figure()
def dot():
    plot = Plot("x", "y")
    plot.points([1, 2], [1, 2])
    return plot
"""
FILES = {
    "figures/dot.py": FIGURE,
    "figures/outside.py": FIGURE.replace("dot():", 'outside():\n    open("../grades.csv")'),
    "data/grades.csv": "73",
    "private/grades.csv": "73",
    "private/marks.py": "def top():\n    return 73\n",
    "register.py": 'GRADE = open("data/grades.csv").read()\n',
    "answers.py": "def f(x):\n    return 3 * x\n",
    "helper.py": "two = 2\n",
    "../grades.csv": "73",
    "drafts/02-next.md": lesson("Soon.", draft="true"),
}
DOT = "::: figure dot\n:::\n"


CELL = block("cell", "print(2)")
WITHHELD = (
    "::: exercise e\n```python\nfrom helper import two\ndef f(x): pass\n```\n"
    + block("cases", "f(1)\nf(2)")
    + block("solution withheld", "import answers\ndef f(x): return answers.f(x)")
    + ":::\n"
)
READS = 'with open("{}/grades.csv") as f:\n    rows = f.read()\nmean = float(rows)\nkm = 3'
MEAN = "`{python} mean`\n"

UNPUBLISHED = {
    "beside a figure": setup(READS.format("data")) + MEAN + DOT,
    "beside a cell": setup(READS.format("data")) + MEAN + block("cell", "def f(rows): return km"),
    "private, beside a figure": setup(READS.format("private")) + MEAN + DOT,
    "private, beside a cell": setup(READS.format("private")) + MEAN + block("cell", "km"),
    "in a value": '`{python} open("data/grades.csv").read()`\n' + DOT + CELL,
    "by a figure's module": setup("from figures.dot import mean_grade\nmean = mean_grade()")
    + MEAN
    + DOT
    + CELL,
    "as a module is imported": setup("import register\nfrom register import GRADE as mean") + MEAN + CELL,
    "a private module": setup("from private.marks import top\nmean = top()") + MEAN + CELL,
    "outside, beside a cell": setup(READS.format("..")) + MEAN + CELL,
    "outside, beside a figure": setup(READS.format("..")) + MEAN + DOT,
    "named in a comment": "73 <!-- data/grades.csv -->\n" + CELL,
    "named on a page with no cell": "73 is in data/grades.csv\n" + DOT,
    "private, and named": "73 is in private/grades.csv\n" + CELL,
}
PUBLISHED = {
    "linked": "[It](data/grades.csv)",
    "named for a cell": "Try `data/grades.csv`.\n" + CELL,
    "opened by a cell": block("cell", 'open("data/" + "grades.csv").read()'),
    "read for a cell": setup(READS.format("data")) + block("cell", "mean"),
    "added to what a cell uses": setup('rows = []\nrows.append(open("data/" + "grades.csv").read())')
    + block("cell", "rows[0]"),
    "in a function that a cell has": setup("from figures.dot import mean_grade as grade")
    + block("cell", "def later(): return grade()"),
}


def build(course, bodies):
    course.write({**FILES, **{f"{n}-n{n}.md": lesson(body) for n, body in enumerate(bodies)}})
    result = course.run("build", "-o", course.site)
    assert result.returncode == 0, result.stderr
    return result.stdout


def python_of(site, number):
    page = (site / f"n{number}.html").read_text("utf-8")
    return json.loads(re.search(r'id="page-data">(.*?)</script>', page)[1])["python"]


@pytest.fixture(scope="module")
def discreet(tmp_path_factory):
    course = TinyCourse(tmp_path_factory.mktemp("discreet"))
    assert "grades" not in build(course, UNPUBLISHED.values())
    return course.site


@pytest.mark.parametrize("number", range(len(UNPUBLISHED)), ids=list(UNPUBLISHED))
def test_use_at_build_time_publishes_nothing(discreet, number):
    page, python = (discreet / f"n{number}.html").read_text("utf-8"), python_of(discreet, number)
    assert "73" in re.search(r'(?s)<article class="prose">(.*?)</p>', page)[1]
    assert not re.search("grade|mean|private", python["setup"].replace("import mean_grade", ""))
    assert not list(discreet.glob("assets/grades*"))


def test_the_rest_of_the_setup_still_reaches_the_cells(discreet):
    assert '"setup":"km = 3' in (discreet / "n1.html").read_text("utf-8")


@pytest.mark.parametrize("body", PUBLISHED.values(), ids=PUBLISHED)
def test_the_build_names_what_it_publishes(course, body):
    assert "Data files published: data/grades.csv\n" in build(course, [body])
    assert list(course.site.glob("assets/grades*"))


def test_a_module_goes_with_the_code_that_the_page_has(course):
    build(course, [WITHHELD, block("cell fails", "import helper, absent"), block("cell", "import helper")])
    parcels = [python_of(course.site, number)["files"] for number in range(3)]
    assert parcels[0] == parcels[1] == parcels[2] != []


def test_a_package_of_one_lesson_names_only_its_own_files(course):
    course.write({**FILES, "1-a.md": lesson(PUBLISHED["linked"]), "2-b.md": lesson("Nothing.")})
    first, second = (course.run("scorm", "--lesson", slug).stdout for slug in "ab")
    assert "Data files published: data/grades.csv" in first
    assert second.startswith("Wrote") and "grades" not in second


PRIVATE = "is under private/, so it is never published. Move it out of that folder if readers may have it."
REFUSED = {
    "[It](private/grades.csv)": f'4: "private/grades.csv" {PRIVATE}',
    "[It](data/alias.csv)": f'4: "data/alias.csv" {PRIVATE}',
    block("cell", 'open("private/grades.csv")'): f'6: "private/grades.csv" {PRIVATE}',
    block("cell", "from private import marks"): f'6: "private/marks.py" {PRIVATE}',
    setup(READS.format("private")) + block("cell", "mean"): f'6: "private/grades.csv" {PRIVATE}',
    "::: source private.marks.top\n:::": '4: "private/marks.py" is under private/',
    "[Next](drafts/02-next.md)": '4: "drafts/02-next.md" is a draft, so it is not published.',
    "[It](data/loop.csv)": '4: "data/loop.csv" is a symbolic link that leads to no file.',
    block("cell", r'open("data\\grades.csv")'): 'Part its folders with "/", as in "data/grades.csv".',
    block("cell", r'def later(): open(r"data\grades.csv")'): "6: In the page a backslash parts no folders.",
    "$$\na <!-- $$ b -->\n": "4: This formula ends inside a comment.",
    "Text <!-- and\n\nso on": "4: This comment is never closed.",
    "::: figure outside\n:::": '"../grades.csv" is outside the course',
}


def test_what_may_not_be_published_is_a_fault(course):
    course.write({**FILES, **{f"{n:02}-n{n}.md": lesson(body) for n, body in enumerate(REFUSED)}})
    (course.folder / "data/alias.csv").symlink_to("../private/grades.csv")
    (course.folder / "data/loop.csv").symlink_to("loop.csv")
    faults = course.faults()
    assert len(faults) == len(REFUSED), faults
    for fault, message in zip(faults, REFUSED.values(), strict=True):
        assert message in fault
    assert faults[-1].startswith("figures/outside.py:9: ")


COMMENTS = [
    "<details><summary>a</summary> <!-- SECRET -->\n</details>",
    "<div>\n<!--\nSECRET\n\nSECRET\n-->\n</div>",
    "<pre>\na\n\n    <!-- SECRET -->\n</pre>",
    "a <!-- SECRET\n\nSECRET --> b <!-- SECRET --> c",
    "a <!-- `SECRET` $\\SECRET$\n```\nSECRET\n```\n::: SECRET\n-->",
    "- a <!-- SECRET\n\n  SECRET -->\n> b <!-- SECRET\n> SECRET -->",
    "## a <!-- SECRET -->\n\n| b <!-- SECRET --> |\n|---|",
    "::: reveal a <!-- SECRET -->\nb[^c]\n:::\n\n[^c]: d\n\n    <!-- SECRET -->",
    "$$\na <!-- SECRET -->\n$$",
    "a <!-- " + "SECRET " * 2000 + "-->",
    "::: quiz a\nb <!-- SECRET -->\n- [x] c <!-- SECRET -->\n  > <!-- SECRET -->\n- [ ] d\n:::",
]


def test_no_comment_is_published(course):
    site = course.write({f"{n}-n{n}.md": lesson(body) for n, body in enumerate(COMMENTS)}).build()
    assert [path.name for path in site.rglob("*.*") if b"SECRET" in path.read_bytes()] == []
    assert "<p>a  b  c</p>" in (site / "n3.html").read_text("utf-8")
