"""The parts of an .ipynb file, as plain data."""

import base64
import io
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any

Json = dict[str, Any]


def markdown_cell(source: str) -> Json:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str | list[str], *, folded: bool = False, tags: Iterable[str] = ()) -> Json:
    # JupyterLab folds by the first key, and Colab by the second.
    metadata: Json = {"jupyter": {"source_hidden": True}, "cellView": "form"} if folded else {}
    if tags := sorted(tags):
        metadata["tags"] = tags
    return {
        "cell_type": "code",
        "metadata": metadata,
        "source": source,
        "execution_count": None,
        "outputs": [],
    }


def notebook_of(cells: Iterable[Json]) -> Json:
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python"},
    }
    named = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": named}


def zipped_text(files: Mapping[str, bytes]) -> str:
    """A zip of `files` in base64, which a cell can hold as a string."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            # With no date, the same files always give the same cell.
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return base64.b64encode(packed.getvalue()).decode()
