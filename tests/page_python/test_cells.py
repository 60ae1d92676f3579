"""Cells, through the requests that the page sends the learner's worker."""

import base64
import socket
import struct
import textwrap

import pytest

from page_python.practice.magics import plain_python
from page_python.practice.output import collect_into
from tests.support.worker import SETUP, WORDS, Worker

pytestmark = pytest.mark.usefixtures("as_in_a_worker")


def shown(code, setup=SETUP):
    """The text of each output, or its kind if it has none."""
    return [each.get("text", each["kind"]) for each in Worker(setup).run(textwrap.dedent(code))]


def error_of(code):
    return Worker().run(code)[-1]


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("1.5 ^ 2", "slip_caret"),
        ("np.array([1.5]) ^ 2", "slip_caret"),
        ("pritn(km)", "slip_spelling"),
        ("np.meen(km)", "slip_spelling"),
        ("zebra", "slip_unknown_name"),
        ("math.pi", "slip_import"),
        ("import pandas_is_not_here", "slip_package"),
        ("open('data/none.csv')", "slip_file"),
        ("print(“hi”)", "slip_curly_quotes"),
        ("3 − 2", "slip_typeset_maths"),
        ("x\xa0= 2", "slip_invisible"),
        ("if km:\nprint(1)", "slip_needs_indent"),
        ("x = 1\n  y = 2", "slip_indentation"),
        ("return 3", "slip_return_outside"),
        ("for x in km\n    pass", "slip_colon"),
        ("print((1)", "slip_bracket"),
        ("print('a)", "slip_quote"),
        ("if km = 1:\n    pass", "slip_equals"),
        ("x = 2km", "slip_times"),
        ("w = 2\nsum([w(1 + 2)])", "slip_times"),
        ("def f():\n    sum = 0\n    return sum(km)\nf()", "slip_hidden_function"),
        ("for w in km: gradient = gradient(w, km, minutes)", "slip_hidden_function"),
        ("print(1) + 1", "slip_none"),
        ("... + 1", "slip_dots"),
        ("1.5 * km", "slip_list"),
        ("'a' + 1", "slip_text"),
        ("np.ones(2) + np.ones(3)", "slip_shapes"),
        ("np.zeros((2 ** 40, 2 ** 40))", "slip_too_big"),
        ("km[2]", "slip_index"),
        ("1 / 0", "slip_zero"),
        ("10.0 ** 400", "slip_overflow"),
        ("def f():\n    total += 1\nf()", "slip_unbound"),
        ("def f():\n    f()\nf()", "slip_recursion"),
    ],
)
def test_a_usual_slip_gets_a_hint(code, key):
    assert error_of(code)["hint"]["key"] == key
    assert key in WORDS


def test_a_caret_that_raises_nothing_gets_a_hint_too():
    assert Worker().run("3 ^ 2")[1]["message"]["key"] == "slip_caret"


def test_an_error_holds_only_the_learners_lines():
    worker = Worker()
    worker.run("def slope(x):\n    return gradient(0, x, minutes)")
    assert worker.run("slope([1])")[0]["places"] == [
        {"line": 1, "code": "slope([1])", "here": True},
        {"line": 2, "code": "return gradient(0, x, minutes)", "here": False},
    ]


@pytest.mark.parametrize(
    ("code", "outputs"),
    [
        ("print(1)\ndisplay('a', None)\nprint(2)\n3", ["1\n", "'a'", "None", "2\n", "3"]),
        ("'é' ;  # quiet", []),
        ("1; 2  # loud;", ["2"]),
        ("print((np.float64(0.5), np.int64(2)))", ["(0.5, 2)\n"]),
        ("print('hello\\rJ')", ["Jello\n"]),
        ("print('a', end='\\r\\n'); print('bcd\\b\\bX')", ["a\nbXd\n"]),
        ("print('\\x1b[1;31mred\\x1b[0m \\x1b[2K')", ["red \n"]),
        (
            "for i in range(20_000): print(f'step {i:5}', end='\\r')\nprint()\nprint('end')",
            ["step 19999\nend\n"],
        ),
        (
            "from IPython.display import *\nfor i in range(3_000):\n  clear_output(True)\n  print(i)",
            ["2999\n"],
        ),
        ("from __future__ import annotations\ndef f(x: Later): pass\n1", ["1"]),
        ("print('never')\nreturn", ["error"]),
        ("print(1)\nraise SystemExit\nprint(2)", ["1\n"]),
        ("import asyncio\nawait asyncio.sleep(0.001, 'woke')", ["'woke'"]),
        (
            "import asyncio as a\nt = a.create_task(a.sleep(0, 1))\nawait a.gather(t, a.sleep(0, 2))",
            ["[1, 2]"],
        ),
        ("from asyncio import run, sleep\nrun(sleep(0, 4))", ["4"]),
        ("from functools import cache\nf = cache(lambda n: n and 1 + f(n - 1))\nf(300)", ["300"]),
    ],
)
def test_what_a_cell_shows(code, outputs):
    assert shown(code) == outputs


def test_what_one_cell_sets_holds_for_the_next():
    worker = Worker()
    worker.run("from sys import stdout\nimport warnings\nwarnings.simplefilter('ignore')")
    worker.run("np.set_printoptions(precision=2)")
    assert worker.run("warnings.warn('w')\nprint(np.ones(1) / 3, file=stdout)") == [
        {"kind": "text", "text": "[0.33]\n"}
    ]


@pytest.mark.parametrize("printed", ["i", "'x', end=''", "'x' * 10_000"])
def test_a_flood_of_output_makes_few_messages(printed):
    emitted = []
    Worker().lesson.run(
        {"code": f"for i in range(60_000): print({printed})\nprint('\\nthe end')", "apart": False},
        emitted.append,
    )
    assert len(emitted) < 600
    outputs = []
    for each in emitted:
        collect_into(outputs)(each)
    first, cut, last = outputs
    assert (len(first["text"]) <= 50_000, cut["message"]["key"]) == (True, "cell_capped")
    assert last["text"].endswith("the end\n")


@pytest.mark.parametrize(
    ("methods", "output"),
    [
        ({"html": "<b>x</b>", "latex": "x"}, {"kind": "html", "html": "<b>x</b>"}),
        ({"html": None, "latex": "x^2"}, {"kind": "markdown", "text": "$$x^2$$"}),
        ({"latex": ("$x$\n\nkm", {})}, {"kind": "markdown", "text": "$x$ km"}),
        ({"png": b"\x89PNG" + bytes(12) + struct.pack(">II", 3, 2)}, {"type": "image/png", "width": 3}),
        (
            {"svg": "<svg/>"},
            {"data": base64.b64encode(b'<svg xmlns="http://www.w3.org/2000/svg"/>').decode()},
        ),
        ({"html": 7}, {"kind": "value"}),
    ],
)
def test_an_object_chooses_how_it_is_shown(methods, output):
    body = "".join(f"  def _repr_{name}_(self): return {result!r}\n" for name, result in methods.items())
    of_object, of_class = Worker().run(f"class Thing:\n{body}display(Thing())\nThing")
    assert of_object.items() >= output.items()
    assert of_class["kind"] == "value"


def test_a_dataframe_is_a_table():
    code = "frame = pd.DataFrame({'<b>': ['x & y', None]}, pd.MultiIndex.from_product([['a'], [1, 2]]))"
    small, long = Worker("import pandas as pd").run(f"{code}\ndisplay(frame)\npd.DataFrame(range(99))")
    assert small["head"][0][-1] == {"text": "<b>", "header": True}
    assert small["body"][0] == [
        {"text": "a", "header": True, "down": 2},
        {"text": "1", "header": True},
        {"text": "x & y"},
    ]
    assert (len(long["body"]), long["note"]) == (11, "99 rows × 1 columns")


def test_each_matplotlib_figure_is_shown_once_and_in_its_place():
    worker = Worker("import matplotlib.pyplot as plt\nplt.rc('figure', figsize=(1, 1))\nplt.plot([1])")

    def kinds(code):
        return [each["kind"] for each in worker.run(code)]

    assert kinds("1") == ["value"]
    assert kinds("for i in 'ab':\n  plt.plot([1])\n  plt.show()\n  print(i)") == ["picture", "text"] * 2
    assert kinds("figure, axes = plt.subplots()\nfigure") == kinds("plt.subplots()[0].show()") == ["picture"]
    assert kinds("plt.plot([1])\n1 / 0") == ["picture", "error"]
    (picture,) = worker.run("plt.xlabel('km'); plt.ylabel('minutes'); plt.plot([1], label='a'); plt.legend()")
    assert [each["slots"] for each in picture["alt"]] == [
        {"x": "km", "y": "minutes", "title": ""},
        {"names": "a"},
    ]
    pixels = struct.unpack(">I", base64.b64decode(picture["data"])[16:20])[0]
    assert pixels == pytest.approx(2 * picture["width"], abs=1)


def test_input_asks_without_doing_anything_twice():
    worker = Worker("import random, numpy as np\ndef read(): return input('Guess? ')")
    worker.run("def main(): return number()\ntries, secrets = [], set()")
    code = """
        def number():
            while True:
                try: return int(read())
                except: print('A number, please')
        print('Hello')
        total = 0
        while total < 5:
            tries.append((random.random(), np.random.default_rng().random()))
            print(repr(tries[-1]))
            total += main()
        print(total, *map(repr, tries), sep='\\n')"""
    (output,) = worker.run(textwrap.dedent(code), answers=["2", "x", "4"])
    lines = output["text"].splitlines()
    first, second = lines[-2:]
    assert lines[:-2] == ["Hello", first, "Guess? 2", second, "Guess? x", "A number, please", "Guess? 4", "6"]


def test_a_file_that_a_cell_writes_is_offered(tmp_path):
    (tmp_path / "old.txt").write_text("kept")
    outputs = Worker().run("with open('new.txt', 'w') as file: file.write(open('old.txt').read())")
    assert outputs == [{"kind": "file", "name": "new.txt", "data": base64.b64encode(b"kept").decode()}]


@pytest.mark.parametrize(
    ("code", "last"),
    [
        ("%matplotlib inline\n%config A.b = 'c'\n%pip install -q x \\\n  y\n!pip install 'z\n1", "1"),
        ("!{sys.executable} -m pip install x\nif km:\n    %load_ext autoreload\n2", "2"),
        ("%time x = 3  # three\nx", "3"),
        ("%time sum(km)  # four", "4"),
        ("%time sum(km);", "Wall time"),
        ("x = %time 5\nx", "5"),
        ("%time for x in [6]: pass\nx", "6"),
        ("%%time\nprint('first')", "first\nWall time"),
        ("%timeit -n 2 -r1 km.append(0)\nlen(km)", "4"),
        ("%%timeit -n1 -r2 y = 1\nx = y\nx += 1", "2 runs, 1 loop each"),
        ("%%capture\nprint(7)\n7", None),
        ("%%markdown\nIt's **8**", "It's **8**"),
        ("text = '''\n%time\n!ls'''\n(text.count('%')\n% 2\n!= 0)", "True"),
        ("len?", "Return the number of items"),
    ],
)
def test_magics(code, last):
    assert plain_python(code).count("\n") == code.count("\n")
    assert last in shown(code)[-1] if last else not shown(code)


@pytest.mark.parametrize(
    ("code", "hint", "line"),
    [
        ("%time x = 1\n!ls data", "slip_shell", 2),
        ("files = !ls", "slip_shell", 1),
        ("\n%%bash\necho it's", "slip_shell", 2),
        ("%run other.py", "slip_magic", 1),
        ("%matplotlib inline\n%time 1 / 0", "slip_zero", 2),
        ("import os\nos.system('true')", "slip_shell", 2),
        ("import subprocess\nsubprocess.run(['true'])", "slip_shell", 2),
        ("import threading\nthreading.Thread(target=print).start()", "slip_threads", 2),
        ("import concurrent.futures as f\nf.ThreadPoolExecutor().submit(print)", "slip_threads", 2),
        ("import asyncio\nawait asyncio.Event().wait()", "slip_await", 2),
        ("import pandas\npandas.read_csv('http://127.0.0.1:PORT/a.csv')", "slip_network", 2),
    ],
)
def test_what_cannot_work_in_a_page_is_refused_with_its_fix(code, hint, line):
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        error = error_of(code.replace("PORT", str(own.getsockname()[1])))
    assert error["hint"]["key"] == hint
    assert hint in WORDS
    assert [place["line"] for place in error["places"]] in ([line], [] if hint == "slip_await" else None)


def test_a_scene_brings_the_background_that_its_ink_was_chosen_for():
    (picture,) = Worker().run("from pycore.drawing import Plot\nPlot().points(1, 2)")
    assert base64.b64decode(picture["data"]).startswith(b'<svg style="background:var(--card)" ')
