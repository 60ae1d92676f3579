"""A lesson's notebook: downloading it, reading it, and running it where Foghill is absent."""

import base64
import io
import os
import re
import sys
import zipfile
from pathlib import Path

import nbformat
import numpy as np
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec
from nbclient import NotebookClient

BUTTON = "Download as a notebook"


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


def run_all(notebook, folder, times=1):
    """Each code cell's outputs. Tags are ignored, as in Colab, and the first error stops it."""
    folder.mkdir(exist_ok=True)
    cells = [nbformat.v4.new_code_cell(source) for source in sources(notebook, "code")]
    absent = nbformat.v4.new_code_cell(
        "assert not any(map(__import__('importlib').util.find_spec, ['pycore', 'page_python']))"
    )
    running = nbformat.v4.new_notebook(cells=[absent])
    running.cells += [nbformat.v4.new_code_cell(cell.source) for cell in cells * times]
    manager = KernelManager(client_class="jupyter_client.asynchronous.AsyncKernelClient")
    # Without `site`, no .pth file puts this checkout on the path.
    manager._kernel_spec = KernelSpec(
        argv=[sys.executable, "-S", "-m", "ipykernel", "-f", "{connection_file}"]
    )
    environment = {"PYTHONPATH": str(Path(np.__file__).parents[1]), "IPYTHONDIR": str(folder / ".ipython")}
    client = NotebookClient(running, manager, timeout=120, resources={"metadata": {"path": str(folder)}})
    client.execute(env={**os.environ, **environment}, cleanup_kc=True)
    return [cell.outputs for cell in running.cells[-len(cells) :]]


def text_of(outputs):
    text = "".join(each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs)
    return re.sub(r"\x1b\[[\d;]*m", "", text)
