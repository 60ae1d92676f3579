"""What the editor offers at the caret: names that go on from there, and help on the call around it.

None of the learner's code runs. Names come from the lesson's namespace, and from reading the code.
"""

import ast
import builtins
import contextlib
import inspect
import keyword
import pkgutil
import re
import sys
from typing import Any

from page_python.practice.output import discard, printing_to
from page_python.practice.program import Namespace

MOST_NAMES = 8

_DOTTED = r"(?<![\w.)\]])(?:[^\W\d]\w*\.)*"
_TYPED = re.compile(rf"({_DOTTED})([^\W\d]\w*|)\Z")
_CALLED = re.compile(rf"{_DOTTED}[^\W\d]\w*\Z")
_NOT_CODE = re.compile(r"""#.*|('''|\"\"\")[\s\S]*?(?:\1|\Z)|(['"])(?:\\.|(?!\2).)*(?:\2|$)""", re.MULTILINE)
_DEFINITION = (
    r"""def +{}(\([^:]*?(?::[^()]*?)?\))[^:\n]*:(?:\s*(?:'''|\"\"\"|'|")\s*(.*?)(?:'''|\"\"\"|['"]?$))?"""
)
_MISSING = object()


def assistance(before: str, others: str, namespace: Namespace) -> dict[str, Any]:
    """`before` is the cell up to the caret. `others` is the code around it, which may not have run yet."""
    code = _NOT_CODE.sub('""', before + "\0")
    if not code.endswith("\0"):  # the caret is in a string or a comment
        return {"names": [], "typed": ""}
    code, source = code[:-1], f"{others}\n{before}"
    scope = {**vars(builtins), **_imported_by(source), **namespace}
    names, typed = _names(code, source, scope)
    return {"names": names, "typed": typed, **_help(code, source, scope)}


def _names(code: str, source: str, scope: Namespace) -> tuple[list[str], str]:
    line = code.rpartition("\n")[2]
    if not (found := _TYPED.search(line)) or not found[0] or re.search(r"\b(def|class|as|for) +\w*\Z", line):
        return [], ""
    owner, typed = found[1].rstrip("."), found[2]
    if owner:
        groups = [[] if (value := _resolve(owner, scope)) is _MISSING else dir(value)]
    else:
        written = re.findall(r"(?<![\w.])[^\W\d]\w*", _NOT_CODE.sub("", source.removesuffix(typed)))
        groups = [sorted({*written, *(scope.keys() - vars(builtins).keys())}), [*keyword.kwlist, *scope]]
    offered = (name for group in groups for name in sorted(group, key=len) if name.startswith(typed))
    names = list(dict.fromkeys(name for name in offered if typed or not name.startswith("_")))
    return ([] if names == [typed] else names[:MOST_NAMES]), typed


def _help(code: str, source: str, scope: Namespace) -> dict[str, str]:
    opened: list[int] = []
    for bracket in re.finditer(r"[()]", code):
        opened = [*opened, bracket.start()] if bracket[0] == "(" else opened[:-1]
    lead = code[: opened[-1]].rpartition("\n")[2] if opened else ""
    if not (called := _CALLED.search(lead)) or lead[: called.start()].rstrip().endswith(("def", "class")):
        return {}
    name = called[0]
    # What is written is newer than what has run.
    if written := re.findall(_DEFINITION.format(re.escape(name)), source, re.MULTILINE):
        return {"signature": name + " ".join(written[-1][0].split()), "help": written[-1][1]}
    if not callable(function := _resolve(name, scope)):
        return {}
    rows = [row for row in (inspect.getdoc(function) or "").replace("`", "").splitlines() if row.strip()]
    # A function written in C may open its help with its signature.
    own = name.rpartition(".")[2]
    about = next((row for row in rows if not re.match(rf"\s|(\w+\.)?{own}\(", row)), "")
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return {"signature": rows[0] if rows and rows[0] != about else f"{name}(…)", "help": about}
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    # A default such as <function adam at 0x…> tells a learner nothing.
    return {"signature": name + re.sub(r"<[^<>]*>", "…", str(inspect.Signature(bare))), "help": about}


def _resolve(dotted: str, scope: Namespace) -> object:
    first, *rest = dotted.split(".")
    value = scope.get(first, _MISSING)
    try:
        for name in rest if value is not _MISSING else ():
            if isinstance(inspect.getattr_static(value, name, None), property):
                return _MISSING  # reading it would run code
            value = getattr(value, name)
    except Exception:
        return _MISSING
    return value


def _imported_by(source: str) -> Namespace:
    """What the source's imports would give, of those that run none of the learner's or the course's code."""
    names: Namespace = {}
    for line in re.findall(r"(?m)^(?:from +[\w.]+ +)?import +.*", source):
        with contextlib.suppress(Exception), printing_to(discard):
            statement: Any = ast.parse(line).body[0]
            for alias in statement.names:
                module = getattr(statement, "module", None)
                bound = alias.asname or alias.name.partition(".")[0]
                path = f"{module}.{alias.name}" if module else alias.name if alias.asname else bound
                top = path.partition(".")[0]
                if top in ("numpy", "pycore", *sys.stdlib_module_names) or (module or path) in sys.modules:
                    names[bound] = pkgutil.resolve_name(path)
    return names
