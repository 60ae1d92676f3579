"""Where the files that ship with Foghill are."""

from pathlib import Path

BUILDER = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_HOME = BUILDER if (BUILDER / "site_template").is_dir() else BUILDER.parent

TEMPLATE = _HOME / "site_template"
SHIPPED_COURSE = _HOME / "content"
STARTER_COURSE = TEMPLATE / "starter"
LICENCE = _HOME / "LICENSE"
WORKFLOW = _HOME / ".github" / "workflows" / "pages.yml"
PYCORE = BUILDER.parent / "pycore"
PAGE_PYTHON = BUILDER.parent / "page_python"
