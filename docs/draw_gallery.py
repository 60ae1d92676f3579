"""Redraws the pictures of gallery.md and tutorial.md from their own code: python -m docs.draw_gallery"""

import re
from pathlib import Path
from typing import Any

from page_python.learner_figures.driving import driven
from page_python.practice.program import Program, new_namespace
from pycore.drawing.layouts import WIDE

DOCS = Path(__file__).parent
_EXAMPLE = re.compile(r'^```python title="figures/(\w+)\.py"\n(.*?)^```', re.MULTILINE | re.DOTALL)
_SOLUTION = re.compile(r"^::: solution\n```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page: str = "gallery.md") -> dict[str, str]:
    """The source of each figure on a page, by name."""
    return dict(_EXAMPLE.findall((DOCS / page).read_text(encoding="utf-8")))


def pictured() -> dict[str, str]:
    return examples() | examples("tutorial.md")


def draw(name: str, source: str) -> str:
    module: dict[str, Any] = {}
    exec(source, module)
    figure = module[name]
    if figure.learner_functions:
        solutions = _SOLUTION.findall((DOCS / "gallery.md").read_text(encoding="utf-8"))
        figure = driven(figure, new_namespace(), Program("\n".join(solutions)))
    return str(figure().draw(WIDE).standalone())


if __name__ == "__main__":
    (DOCS / "gallery").mkdir(exist_ok=True)
    for name, source in pictured().items():
        (DOCS / "gallery" / f"{name}.svg").write_text(draw(name, source), encoding="utf-8")
