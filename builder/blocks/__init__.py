"""The kinds of `:::` block. Each module has its node, how that is read, and how it is evaluated.

To add a kind, add its module and its name here, its template in site_template/templates/blocks and, if it
does something in the page, its widget in site_template/scripts/widgets.
"""

from importlib import import_module

from builder.read.reader import Kind

_NAMES = (
    *("callout", "cost", "reveal", "source", "tabs"),
    *("cell", "figure", "own-data", "playground", "setup", "trace"),
    *("exercise", "numbers", "quiz"),
)
KINDS: dict[str, Kind] = {name: import_module(f"{__name__}.{name.replace('-', '_')}").KIND for name in _NAMES}
