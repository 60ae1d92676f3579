"""Notebooks for tiny courses."""

import json
import textwrap

ERROR = {"output_type": "error", "ename": "ValueError", "evalue": "saved", "traceback": []}
# Two pixels wide, and one high.
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DAwPAfAAcAAf9+CLHQAAAAAElFTkSuQmCC"


def _cell(kind, text, tags, metadata, **rest):
    source = textwrap.dedent(text).strip("\n").splitlines(keepends=True)
    return {"cell_type": kind, "source": source, "metadata": {"tags": list(tags), **(metadata or {})}, **rest}


def markdown(text, *tags, **rest):
    return _cell("markdown", text, tags, None, **rest)


def code(text, *tags, outputs=(), metadata=None):
    return _cell("code", text, tags, metadata, outputs=list(outputs), execution_count=None)


def raw(text):
    return _cell("raw", text, (), None)


def notebook(*cells, **metadata):
    """The file's bytes. A cell given as text is a Markdown one."""
    cells = [markdown(cell) if isinstance(cell, str) else cell for cell in cells]
    document = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(document, indent=1).encode()


def printed(text):
    return {"output_type": "stream", "name": "stdout", "text": text}
