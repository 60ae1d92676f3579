"""The playground with no browser, tables for it, and a plain Python to run its notebooks."""

import base64
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np

from builder.read.words import interface_words
from page_python.playground import report, trainer
from tests.support.courses import ROOT

STARTER = re.search(r"(?s)```python\n(.*?)\n```", (ROOT / "content/playground.md").read_text("utf-8"))[1]
WORDS = interface_words()


def playground_block(*datasets, code=STARTER):
    parts = "".join(f"::: dataset {each}\n:::\n" for each in datasets)
    return f"::: playground\n{parts}```python\n{code}\n```\n:::\n"


def shop_table(rows):
    """The price is twice the size and, in the north, 150 more. Every 25th size is missing."""
    chance, lines = np.random.default_rng(0), ["order_id,customer,size,region,price"]
    for row in range(rows):
        size, region = chance.uniform(20, 80), chance.choice(["north", "south"])
        price = 2 * size + 150 * (region == "north") + chance.normal(0, 3)
        lines.append(f"{row + 1},name {row},{'' if row % 25 == 24 else f'{size:.1f}'},{region},{price:.2f}")
    return "\n".join(lines)


class Playground:
    """Does what the page's script does."""

    def __init__(self, text, choices=None, **more):
        self.report = self.call("set_up", text=text, choices=(choices or {}) | more, words=WORDS)
        self.problem, self.form = self.report.get("problem"), self.report.get("form")
        self.columns = {each["name"]: each for each in self.form["columns"]} if self.form else {}

    def call(self, name, **request):
        return getattr(report, name)({"id": "test", "width": 700, **request})

    @property
    def run(self):
        return report._runs["test"]

    def train(self, code=STARTER, stop_at=None):
        """Only the last view is drawn, to save time."""
        self.job = self.call("begin", code=code)["job"]
        trainer.prepare(self.job, None)
        while True:
            news = trainer.respond({}, None)
            self.code_problem = news.get("problem")
            ending = "failed" if self.code_problem else "blew_up" if "blew_up" in news else ""
            ending = "stopped" if stop_at and news.get("number") == stop_at else ending
            if ending or news.get("number") == self.run.recipe.steps:
                self.view = self.call("show", **news, ending=ending)
                self.verdict = self.view["verdict"]
                return self
            if news:
                self.run.record(news["number"], report.from_text(news["w"]))

    def number(self, name):
        return float(self.view["readouts"][name].replace(",", "").rstrip("%"))

    def notebook(self):
        return base64.b64decode(self.call("download")["data"]).decode()


def run_notebook(text, folder):
    """The numbers that it prints, in a Python that has NumPy and cannot import Foghill."""
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    (folder / "numpy-alone").mkdir()
    for part in Path(np.__file__).parents[1].glob("numpy*"):
        (folder / "numpy-alone" / part.name).symlink_to(part)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    script = "\n".join(["import sys; sys.path.append('numpy-alone')", *cells, "Scene(plot).to_svg()"])
    (folder / "cells.py").write_text(script, "utf-8")
    done = subprocess.run(
        [sys.executable, "-I", "-S", "cells.py"], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return {name: float(value) for name, value in re.findall(r"(?m)^(\w+): (\S+)$", done.stdout)}
