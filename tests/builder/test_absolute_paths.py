"""A path that only the author's machine has is a fault in code that runs in the page."""

import json
import re

from builder.runtime.cache import cache_folder
from tests.support.courses import block, lesson

FIGURE = """
from pathlib import Path
import numpy as np
from pycore.drawing import Plot, figure

@figure()
def NAME():
    READ
    return Plot("x", "y").points([1, 2], [1, 2])
"""
MOVE_IT = "Keep it in the course, and give its path from there."


def figure(name, code):
    return {f"figures/{name}.py": FIGURE.replace("NAME", name).replace("READ", code)}


def test_each_way_to_open_one_is_a_fault_at_its_line(course, tmp_path):
    inside, outside = course.folder / "data/a.csv", tmp_path / "b.csv"
    rewrite = 'Write it as "data/a.csv".'
    cases = {
        block("cell", f"1\nopen('{inside}')"): ("0-n0.md:7", rewrite),
        block("cell", f"import numpy\nnumpy.loadtxt('{outside}')"): ("1-n1.md:7", MOVE_IT),
        block("cell", f"import os\nos.listdir('{tmp_path}')"): ("2-n2.md:7", MOVE_IT),
        block("cell", f"open('{tmp_path}/new.csv', 'w')"): ("3-n3.md:6", MOVE_IT),
        block("setup", f"a = open('{outside}').read()") + block("cell", "a"): ("4-n4.md:6", MOVE_IT),
        "::: figure near\n:::": ("figures/near.py:8", rewrite),
        "::: figure far\n:::": ("figures/far.py:8", MOVE_IT),
    }
    course.write({"data/a.csv": "1", "../b.csv": "2"})
    course.write(figure("near", f"np.loadtxt('{inside}')") | figure("far", f"Path('{outside}').read_text()"))
    faults = course.write({f"{n}-n{n}.md": lesson(body) for n, body in enumerate(cases)}).faults()
    found = {fault.partition(": ")[0]: fault for fault in faults}
    assert found.keys() == {place for place, _ in cases.values()}, faults
    for place, fix in cases.values():
        assert "FileNotFoundError: a page has no such path" in found[place] and found[place].endswith(fix)
    assert not (tmp_path / "new.csv").exists()


def test_a_path_to_the_course_that_is_made_from_the_home_folder_is_a_fault(course, tmp_path):
    read = "(Path.home() / 'course' / 'data' / 'a.csv').read_text()"
    course.write({"data/a.csv": "1", "1-a.md": lesson("::: figure home\n:::")} | figure("home", read))
    result = course.run("check", env={"HOME": str(tmp_path), "FOGHILL_CACHE": str(cache_folder())})
    assert result.stderr.startswith("figures/home.py:8: ") and 'Write it as "data/a.csv".' in result.stderr


def test_what_a_figure_writes_reaches_neither_the_course_nor_the_cells(course):
    cell = block("cell", "import os\nassert not os.path.exists('made.txt')")
    course.write(figure("maker", "Path('made.txt').write_text('1')"))
    course.write({"1-a.md": lesson("::: figure maker\n:::\n" + cell)}).build()
    assert not (course.folder / "made.txt").exists()


def test_the_scratch_cell_gets_no_setup_that_names_the_courses_own_folder(course):
    setup = block("setup", f"a = open('{course.folder}/data/a.csv').read()\nkm = 3")
    course.write({"data/a.csv": "1"} | figure("dot", "Path('data/a.csv').read_text()"))
    site = course.write({"1-a.md": lesson(setup + "::: figure dot\n:::")}).build()
    assert '"setup":"km = 3\\n"' in (site / "a.html").read_text("utf-8")


def test_a_path_from_another_machine_is_traced_to_the_courses_file(course):
    course.write({"data/a.csv": "1", "1-a.md": lesson(block("cell", "open('/content/drive/a.csv')"))})
    (fault,) = course.faults()
    assert fault.endswith('Did you mean "data/a.csv"?')


def test_paths_that_a_page_has_too_and_use_at_build_time_are_no_fault(course, tmp_path):
    portable = """import mimetypes, os, pathlib, tempfile, numpy
open(os.path.abspath("data/a.csv")), open(numpy.__file__), open(os.devnull, "w"), mimetypes.init()
with tempfile.TemporaryDirectory() as folder:
    pathlib.Path(folder, "c").write_text("3"), pathlib.Path(folder, "c").read_text()"""
    setup = block("setup", f"b = open('{tmp_path}/b.csv').read()\nkm = 3") + "`{python} b`\n"
    course.write({"data/a.csv": "1", "../b.csv": "2"})
    course.write(figure("dot", "(Path(__file__).parents[1] / 'data/a.csv').read_text()"))
    site = course.write({"1-a.md": lesson(setup + block("cell", portable) + "::: figure dot\n:::")}).build()
    data = re.search(r'id="page-data">(.*?)</script>', (site / "a.html").read_text("utf-8"))[1]
    assert json.loads(data)["python"]["setup"] == "km = 3\n"
