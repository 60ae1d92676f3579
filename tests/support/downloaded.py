"""A lesson's notebook: downloading it, reading it, and running it where Foghill is absent."""

import base64
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import numpy as np
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec
from nbclient import NotebookClient

BUTTON = "Download as a notebook"
_ABSENT = "assert not any(map(__import__('importlib').util.find_spec, ['pycore', 'page_python']))"
_IN_IPYTHON = """
import json, os, sys, numpy
from IPython import InteractiveShell
from traitlets.config import Config

shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
for name, cells in json.load(sys.stdin).items():
    if not os.fork():
        os.mkdir(name)
        os.chdir(name)
        passed = all(shell.run_cell(cell).success for cell in cells)
        sys.stdout.flush()
        os._exit(not passed)
    if os.wait()[1]:
        sys.exit(f"{name} stopped")
"""


def download(page, within=None):
    with page.expect_download() as arriving:
        (within or page).locator("[data-work]").get_by_role("button", name=BUTTON).click()
    assert arriving.value.suggested_filename.endswith(".ipynb")
    return read(arriving.value.path().read_text("utf-8"))


def read(text):
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    return notebook


def sources(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def prose(notebook):
    return "\n\n".join(sources(notebook, "markdown"))


def carried(notebook):
    """The text of each file that the notebook unpacks, by its path."""
    bundles = re.findall(r"(?m)^UEsD\S+$", "\n".join(sources(notebook, "code")))
    archives = [zipfile.ZipFile(io.BytesIO(base64.b64decode(bundle))) for bundle in bundles]
    return {name: each.read(name).decode(errors="replace") for each in archives for name in each.namelist()}


def _without_foghill(folder):
    """For `python -S`, which reads no .pth file and so cannot find this checkout."""
    libraries = Path(np.__file__).parents[1]
    return {**os.environ, "PYTHONPATH": str(libraries), "IPYTHONDIR": str(folder / ".ipython")}


def run_each_in_ipython(notebooks, folder):
    """What they print. Each has a process and a folder of its own, but is spared a kernel's slow start."""
    cells = {name: [_ABSENT, *sources(notebook, "code")] for name, notebook in notebooks.items()}
    result = subprocess.run(
        [sys.executable, "-S", "-c", _IN_IPYTHON],
        input=json.dumps(cells),
        cwd=folder,
        env=_without_foghill(folder),
        capture_output=True,
        encoding="utf-8",
        timeout=200,
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    return result.stdout + result.stderr


def run_all(notebook, folder, times=1):
    """Each code cell's outputs. Tags are ignored, as in Colab, and the first error stops it."""
    folder.mkdir(exist_ok=True)
    cells = [nbformat.v4.new_code_cell(source) for source in sources(notebook, "code")]
    running = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(_ABSENT)])
    running.cells += [nbformat.v4.new_code_cell(cell.source) for cell in cells * times]
    manager = KernelManager(client_class="jupyter_client.asynchronous.AsyncKernelClient")
    manager._kernel_spec = KernelSpec(
        argv=[sys.executable, "-S", "-m", "ipykernel", "-f", "{connection_file}"]
    )
    client = NotebookClient(running, manager, timeout=120, resources={"metadata": {"path": str(folder)}})
    client.execute(env=_without_foghill(folder), cleanup_kc=True)
    return [cell.outputs for cell in running.cells[-len(cells) :]]


def text_of(outputs):
    text = "".join(each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs)
    return re.sub(r"\x1b\[[\d;]*m", "", text)
