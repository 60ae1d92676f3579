"""The packages that `%pip install` names in a lesson's cells."""

import re
import shlex
from collections.abc import Iterator, Sequence

from builder.read.source import Code

_INSTALL = re.compile(
    r"^(?P<indent>[ \t]*)(?:%|! *(?:\S+ +-m +|uv +)?)(?P<tool>pip3?|conda|mamba) +(?:-\S+ +)*install\b"
    r"(?P<arguments>(?:\\\n|.)*)",
    re.MULTILINE,
)
# An address, a path or a wheel's name does not match.
_REQUIREMENT = re.compile(r"(?P<name>[A-Za-z0-9][\w.-]*)(?<!\.whl)(\[[\w,-]+\])?([<>=!~]=?[\w.*]+,?)*")
_OPTION_WITH_VALUE = re.compile(
    r"-[a-zA-Z]*[rceiftn]|--(requirement|constraint|editable|(extra-)?index-url|find-links|target|channel"
    r"|name|prefix|trusted-host|progress-bar|(no|only)-binary|upgrade-strategy|root-user-action)"
)
_SHELL_SYNTAX = re.compile(r"\s(?:#|\d?>|&|\|)|;\s")
_JUPYTER_ITSELF = re.compile(
    r"pip|setuptools|wheel|notebook|ipython|ipykernel|ipympl|jupyter.*", re.IGNORECASE
)


def installs_in(cells: Sequence[Code]) -> dict[str, int]:
    """Each requirement, as pip takes it, and its line."""
    all_code = "\n".join(code.text for code in cells)
    found: dict[str, int] = {}
    for code in cells:
        for install in _INSTALL.finditer(code.text):
            for wanted in _requirements(install["arguments"]):
                module = re.escape(wanted["name"].replace("-", "_"))
                is_imported = re.search(rf"(?im)^\s*(import|from)\s+{module}\b", all_code)
                # An indented one is conditional, most often on running in Colab.
                if is_imported or not install["indent"]:
                    requirement = wanted[0] if install["tool"].startswith("pip") else wanted["name"]
                    found.setdefault(requirement, code.line + code.text.count("\n", 0, install.start()))
    return found


def _requirements(arguments: str) -> Iterator[re.Match[str]]:
    try:
        words = shlex.split(_SHELL_SYNTAX.split(arguments.replace("\\\n", " "))[0])
    except ValueError:  # an unclosed quote, with which pip would install nothing
        return
    for before, word in zip(["", *words], words, strict=False):
        wanted = _REQUIREMENT.fullmatch(word.replace(" ", ""))
        if wanted and not (_OPTION_WITH_VALUE.fullmatch(before) or _JUPYTER_ITSELF.fullmatch(wanted["name"])):
            yield wanted
