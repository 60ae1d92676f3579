"""Turns a notebook cell's source into plain Python with the same line numbers."""

import ast
import re
import textwrap

_MAGIC = re.compile(
    r"(?P<indent>\s*)(?P<target>[\w.,\s\[\]()]+=\s*)?(?P<name>%%?[A-Za-z]\w*|!)\s*(?P<rest>.*)", re.DOTALL
)
_HELP = re.compile(r"(\s*)(?:\?{1,2}([\w.]+)|([\w.]+)\?{1,2})\s*")
_INSTALL = re.compile(r"(%|!\s*(\S+\s+-m\s+|uv\s+)?)(pip3?|conda|mamba)\s+(-\S+\s+)*install\b")
_TIMEIT_OPTION = re.compile(r"-([nrp])\s*(\d+)\s*|-[qotc]\b\s*")
_HELPERS = "__import__('importlib').import_module('page_python.practice.magic_helpers')"
# These set up what the page has already, or what it has no use for.
_IGNORED = {"%matplotlib", "%config", "%load_ext", "%reload_ext", "%autoreload", "%aimport", "%xmode"}
_SHOWN_AS = {"%%html": "HTML", "%%markdown": "Markdown", "%%latex": "Latex", "%%svg": "SVG"}
_SHELLS = {
    "!",
    "%%bash",
    "%%sh",
    "%%script",
    "%sx",
    "%system",
    "%ls",
    "%cd",
    "%pwd",
    "%cat",
    "%mkdir",
    "%pip",
}


class MagicError(SyntaxError):
    """A line that only IPython can run. `hint` is the key of the words that give the fix."""

    def __init__(self, name: str, place: tuple[str, int, int, str]) -> None:
        super().__init__(f"{'a shell command' if name == '!' else name} cannot run in a page", place)
        self.hint = "slip_shell" if name in _SHELLS else "slip_magic"


def plain_python(source: str, filename: str = "<cell>") -> str:
    """`source` without magics, `!` lines or `name?`. Raises MagicError for one that cannot work.

    Only a line at which Python's parser stops is changed, so valid Python never is.
    """
    if not re.search(r"[%?]|!(?!=)", source):
        return source
    lines = source.split("\n")
    while True:
        try:
            ast.parse("\n".join(lines))
        except SyntaxError as error:
            index = (error.lineno or 1) - 1
            if index < len(lines) and _translate(lines, index, filename):
                continue
        return "\n".join(lines)


def _translate(lines: list[str], index: int, filename: str) -> bool:
    """Replaces the magic at `index`. False if the line is not one."""
    # The parser may stop in the body of a cell magic before it objects to the first line.
    first = next((at for at, line in enumerate(lines) if line.strip() and not line.startswith("#")), index)
    index = first if lines[first].startswith("%%") else index
    if asked := _HELP.fullmatch(lines[index]):
        lines[index] = f"{asked[1]}help({asked[2] or asked[3]})"
        return True
    if not _MAGIC.fullmatch(lines[index]):
        return False
    below = index + 1
    while lines[index].endswith("\\") and below < len(lines):
        lines[index], lines[below], below = lines[index][:-1] + lines[below].strip(), "", below + 1
    magic = _MAGIC.fullmatch(lines[index])
    assert magic
    name, rest, target = magic["name"], magic["rest"].strip(), magic["target"] or ""
    if name.startswith("%%"):
        python = _cell_magic(name, rest, lines, index + 1)
    elif name in _IGNORED or _INSTALL.match(f"{name} {rest}"):
        python = "None" if target else "pass"
    else:
        python = _line_magic(name, rest)
    if python is None:
        raise MagicError(name, (filename, index + 1, 1, lines[index]))
    lines[index] = magic["indent"] + target + python
    return True


def _line_magic(name: str, rest: str) -> str | None:
    if name == "%timeit":
        options, code = _timeit_options(rest)
        return f"{_HELPERS}.timeit({code!r}{options})"
    if name != "%time":
        return None
    try:
        statements = ast.parse(rest).body
    except SyntaxError:
        return rest  # which Python will now report on this line
    if len(statements) == 1 and isinstance(statements[0], ast.Expr):
        return f"{_HELPERS}.Stopwatch().passing(({ast.unparse(statements[0])}))" + ";" * rest.endswith(";")
    if any(hasattr(statement, "body") for statement in statements):
        return f"with {_HELPERS}.Stopwatch(): {_HELPERS}.execute({rest!r})"
    return f"with {_HELPERS}.Stopwatch(): {rest or 'pass'}"


def _cell_magic(name: str, rest: str, lines: list[str], start: int) -> str | None:
    """Blanks the body where it is not to be run as it stands."""
    if name == "%%time":
        return f"{_HELPERS}.time_cell()"
    if name == "%%capture" and not rest:
        return f"{_HELPERS}.silence_cell()"
    body = "\n".join(lines[start:])
    if name == "%%timeit":
        options, setup = _timeit_options(rest)
        python = f"{_HELPERS}.timeit({textwrap.dedent(body)!r}, setup={setup!r}{options})"
    elif name in _SHOWN_AS:
        python = f"__import__('IPython').display.{_SHOWN_AS[name]}({body!r})"
    elif name in ("%%writefile", "%%file") and re.fullmatch(r"[^\s-]\S*", rest):
        python = f"with open({rest!r}, 'w', encoding='utf-8') as _: _.write({body!r})"
    else:
        return None
    lines[start:] = [""] * (len(lines) - start)
    return python


def _timeit_options(text: str) -> tuple[str, str]:
    """The options as keyword arguments, and what follows them."""
    keywords = {"n": "loops", "r": "runs"}
    options = ""
    while option := _TIMEIT_OPTION.match(text):
        options += f", {keywords[option[1]]}={int(option[2])}" if option[1] in keywords else ""
        options += ", returned=True" if option[0].startswith("-o") else ""
        text = text[option.end() :]
    return options, text
