"""The words that can follow `::: cell`, and how Jupyter, Jupyter Book, Colab and Quarto say the same."""

import re
from collections.abc import Iterator
from typing import Any

FAILS = "fails"
SKIP = "skip-execution"
REMOVE_CELL = "remove-cell"

FLAGS = frozenset(
    {FAILS, SKIP} | {f"{how}-{what}" for how in ("hide", "remove") for what in ("input", "output", "cell")}
)

_QUARTO_OPTION = re.compile(r"^#\| *([\w-]+): *(.*?) *$", re.MULTILINE)

_OTHER_SPELLINGS = {"raises-exception": FAILS, "hide-code": "hide-input", "skip": SKIP}
_QUARTO_FLAGS = {
    ("echo", "false"): "remove-input",
    ("output", "false"): "remove-output",
    ("include", "false"): REMOVE_CELL,
    ("code-fold", "true"): "hide-input",
    ("eval", "false"): SKIP,
    ("error", "true"): FAILS,
}


def flags_of(cell: Any) -> frozenset[str]:
    return frozenset(_flags(cell)) & FLAGS


def _flags(cell: Any) -> Iterator[str]:
    metadata, outputs = cell.metadata, cell.get("outputs", [])
    for tag in metadata.get("tags") or []:
        spelt = str(tag).lower().replace("_", "-")
        yield _OTHER_SPELLINGS.get(spelt, spelt)
    folded = metadata.get("jupyter") or {}
    if folded.get("source_hidden") or metadata.get("hide_input") or metadata.get("cellView") == "form":
        yield "hide-input"
    # Older Jupyters set this on every cell that had no output.
    if folded.get("outputs_hidden") and outputs:
        yield "hide-output"
    for error in (output for output in outputs if output.output_type == "error"):
        # A cell that its author had to stop would hold up the build too.
        yield SKIP if error.get("ename") == "KeyboardInterrupt" else FAILS
    if cell.cell_type == "code":
        yield from (_QUARTO_FLAGS.get(option, "") for option in _QUARTO_OPTION.findall(cell.source))
    # It is meant for another format, such as LaTeX.
    if cell.cell_type == "raw" and (metadata.get("format") or metadata.get("raw_mimetype")):
        yield REMOVE_CELL
