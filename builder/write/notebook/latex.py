"""Makes each formula stand alone. Notebook programs number no equations, and not all keep macros."""

import html
import re
from collections.abc import Iterable, Mapping
from xml.etree import ElementTree

from builder.maths.mathml import LABEL, REFERENCE, latex_of
from builder.tree import Formula

# Midway between the page's light and dark colours, since a notebook may have either background.
COLOURS = {"model": "#9651bd", "high": "#cc6414", "low": "#3386e0", "gradient": "#1c936b"}

_TOKEN = re.compile(r"\\[a-zA-Z]+\s*|\\.|#\d|.", re.DOTALL)
_PERCENT = re.compile(r"(\\.)|(?<=\d)(%)|%[^\n]*")
_ROW_END = re.compile(r"\\begin\b|\\end\b|\\\\|\\.|[{}]")
_ENVIRONMENT = re.compile(
    r"(\\begin\{(equation|align|alignat|flalign|eqnarray|gather|multline)\*?\})(.*)\\end\{\2\*?\}"
)
_DEFINERS = ("\\newcommand", "\\renewcommand", "\\providecommand", "\\def", "\\DeclareMathOperator")
_MOST_EXPANSIONS = 10_000


def standalone_formulas(formulas: Iterable[Formula], macros: Mapping[str, str]) -> dict[Formula, str]:
    """Each one's LaTeX, on one line. They must be in the page's order. One that only defines is empty."""
    meanings = {name: rf"{{\color{{{colour}}}{{#1}}}}" for name, colour in COLOURS.items()} | {"data": "{#1}"}
    known = {"\\" + name.lstrip("\\"): _macro(body) for name, body in (meanings | dict(macros)).items()}
    return {
        formula: _numbered(_expanded(_without_comments(formula), known), formula.mathml)
        for formula in formulas
    }


def _without_comments(formula: Formula) -> str:
    return _PERCENT.sub(lambda found: found[1] or ("\\%" if found[2] else ""), latex_of(formula))


def _macro(body: str, count: int = 0) -> tuple[int, str]:
    """How many arguments it takes, and its body."""
    return max([count, *map(int, re.findall(r"(?<!\\)#(\d)(?![\da-fA-F]{5})", body))]), body


def _expanded(latex: str, known: dict[str, tuple[int, str]]) -> str:
    """The formula's own definitions are added to `known`."""
    pending, expansions = _TOKEN.findall(latex)[::-1], 0
    written: list[str] = []
    while pending:
        token = pending.pop()
        if (name := token.strip()) in _DEFINERS:
            _define(name, pending, known)
        elif name in known and (expansions := expansions + 1) < _MOST_EXPANSIONS:
            count, body = known[name]
            arguments = {f"#{number + 1}": _argument(pending) for number in range(count)}
            # A colour's digits are no argument.
            tokens = re.findall(rf"#[\da-fA-F]{{6}}|{_TOKEN.pattern}", body, re.DOTALL)
            pending += [each for token in tokens for each in arguments.get(token, [token])][::-1]
        else:
            after_command = written and re.fullmatch(r"\\[a-zA-Z]+", written[-1]) and token[0].isalpha()
            written.append(f" {token}" if after_command else token)
    one_line = re.sub(r"\s+", " ", "".join(written)).strip()
    return f"{one_line} {{}}" if re.search(r"(?<!\\)(\\\\)*\\$", one_line) else one_line


def _argument(pending: list[str]) -> list[str]:
    """Takes the next token or group from the end of `pending`."""
    while pending and pending[-1].isspace():
        pending.pop()
    if pending[-1:] != ["{"]:
        return [pending.pop()] if pending else []
    taken, depth = [pending.pop()], 1
    while pending and depth:
        taken.append(pending.pop())
        depth += (taken[-1] == "{") - (taken[-1] == "}")
    return taken[1:-1]


def _define(definer: str, pending: list[str], known: dict[str, tuple[int, str]]) -> None:
    star = pending.pop() if pending[-1:] == ["*"] else ""
    name, parameters = "\\" + "".join(_argument(pending)).strip().lstrip("\\"), ""
    while pending and re.fullmatch(r"[\[\]\s]|#?\d", pending[-1]):
        parameters += pending.pop()
    body = "".join(_argument(pending))
    if definer == "\\DeclareMathOperator":
        body = f"\\operatorname{star}{{{body}}}"
    if definer != "\\providecommand" or name not in known:
        known[name] = _macro(body, max(map(int, re.findall(r"\d", parameters)), default=0))


def _numbered(latex: str, mathml: str) -> str:
    """With the numbers that the page shows written in, for its equations and its references."""
    shown = iter(re.findall(r'<a href="[^"]*">([^<]*)</a>', mathml))
    latex = REFERENCE.sub(lambda _: f"\\text{{{html.unescape(next(shown, '?'))}}}", LABEL.sub("", latex))
    if not any(numbers := _row_numbers(mathml)):
        return latex
    found = _ENVIRONMENT.fullmatch(latex)
    opening, closing = (f"\\begin{{{found[2]}*}}", f"\\end{{{found[2]}*}}") if found else ("", "")
    body = found[3] if found else latex
    rows = _rows(body) if len(numbers) > 1 else [body]
    for index, (row, number) in enumerate(zip(rows, numbers, strict=False)):
        rows[index] = f"{row}\\tag{{{number}}}" if number and "\\tag" not in row else row
    return opening + "\\\\".join(rows) + closing


def _row_numbers(mathml: str) -> list[str]:
    if ")</mtext></mtd>" not in mathml:
        return []
    root = ElementTree.fromstring(re.sub(r"&\w+;", "", mathml))
    last_cells = (row[-1] for row in root.iterfind("mtable/mtr") if len(row))
    return [cell.findtext("mtext", "")[1:-1] if "50%" in cell.get("style", "") else "" for cell in last_cells]


def _rows(body: str) -> list[str]:
    rows, start, depth = [], 0, 0
    for token in _ROW_END.finditer(body):
        depth += (token[0] in ("{", "\\begin")) - (token[0] in ("}", "\\end"))
        if token[0] == "\\\\" and not depth:
            rows.append(body[start : token.start()])
            start = token.end()
    return [*rows, body[start:]]
