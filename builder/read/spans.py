"""Takes code, values and formulas out of a run of text, before Markdown can misread them."""

import re
from collections.abc import Iterator

from builder.faults import FileFaults
from builder.read.files import is_notebook
from builder.read.other_tools import refuse_foreign_syntax
from builder.tree import Content, Element, FootnoteCall, Formula, Node, Value

PLACEHOLDER = re.compile("\x02n(\\d+)\x03")

_VALUE = re.compile(r"`\{python\}([^`]+)`")
_SPAN = re.compile(
    r"""
      (?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}(?:(?!\\begin\{(?P=name)\}).)*?\\end\{(?P=name)\})
    | (?P<reference>\\(?:eq)?ref\{[^{}]*\})
    | (?P<slashes>\\\\?)(?: \((?P<round>(?:(?!\\\().)+?)(?P=slashes)\)
                          | \[(?P<square>(?:(?!(?<!\\)(?P=slashes)\[).)+?)(?P=slashes)\] )
    | \\(?P<escaped>[\\`$<&\n{])
    | \{math\}`(?P<role>[^`]+)`
    | (?P<ticks>`+)(?!`)(?P<code>.{1,5000}?)(?<!`)(?P=ticks)(?!`) | `+
    | \]\([^()\s]*\) | ://[^\s)]+ | <(?P<verbatim>code|kbd|samp)>.{0,2000}?</(?P=verbatim)>
    | <[a-zA-Z][^<>]*=[^<>]*>
    | \[\^(?P<footnote>[^\s\[\]]+)\]
    | \$\$(?P<display>(?:\\.|[^$\\]|\$(?!\$))+)\$\$
    | \$`(?!\{python\})(?P<quoted>[^`]+)`\$
    | \$(?P<inline>(?:\\(?:text[a-z]*|mbox)\{[^{}]*\}|\\.|`\{python\}[^`]+`|[^$\\`])+)\$
    """,
    re.VERBOSE | re.DOTALL,
)
_SPAN_START = re.compile(r"[$\\`{\[\]:<]")
_MAY_HOLD_SPAN = re.compile(r"[$\\`{^]")
_ESCAPES = {"<": "&lt;", "&": "&amp;", "\n": "  \n"}

_LATEX = re.compile(r"\\[a-zA-Z]|[\^{]|_(?![a-zA-Z]{2})")
_WORD = re.compile(r"[^\W\d_]{2}")
_POWER = re.compile(r"\s*(?:\^|[²³]|<sup>|\*\*\s*\d)")
_FACTOR = re.compile(r"(?:(?<![\\a-zA-Z])[a-zA-Z]|[\d)`])\s*$")
_ESCAPED_FOR_MARKDOWN = re.compile(r"\\(\\(?!\s)|[_*])")


class Spans:
    """A run of text that starts at `line`. In `text`, a placeholder stands for each of `nodes`."""

    def __init__(self, source: str, line: int, fault: FileFaults) -> None:
        self._source, self._line, self._fault = source, line, fault
        self.nodes: list[Node] = []
        self.sources: list[str] = []
        self.text = "".join(self._pieces()) if _MAY_HOLD_SPAN.search(source) else source

    def _pieces(self) -> Iterator[str]:
        source, line = self._source, self._line
        taken = position = 0
        while start := _SPAN_START.search(source, position):  # far quicker than searching by _SPAN
            if not (span := _SPAN.match(source, start.start())):
                position = start.end()
                continue
            at = line + source.count("\n", taken, span.start())
            node = _node(span, at, in_notebook=is_notebook(self._fault.file))
            if not node and (span["inline"] or span["square"]):
                position = span.start() + len(span["slashes"] or "$")  # what follows may hold a span
                continue
            refuse_foreign_syntax(source, taken, span.start(), line, self._fault)
            yield source[taken : span.start()]
            if node:
                self.nodes.append(node)
                self.sources.append(span[0])
                yield f"\x02n{len(self.nodes) - 1}\x03"
            else:
                yield _ESCAPES.get(span["escaped"], span[0])
            line, taken, position = at + span[0].count("\n"), span.end(), span.end()
        refuse_foreign_syntax(source, taken, len(source), line, self._fault)
        yield source[taken:]


def _node(span: re.Match[str], line: int, *, in_notebook: bool) -> Node | None:
    if code := span["code"]:
        if span["ticks"] == "`" and code.startswith("{python}"):
            before_power = bool(_POWER.match(span.string, span.end()))
            return Value(line, code.removeprefix("{python}").strip(), before_power)
        code = code.replace("\n", " ")
        is_padded = code[0] == code[-1] == " " and code.strip()
        return Element(line, "code", Content([code[1:-1] if is_padded else code]))
    if span["footnote"]:
        return FootnoteCall(line, span["footnote"])
    if span["inline"] and not (_is_maths(span) or (in_notebook and not _is_two_prices(span))):
        return None
    if span["square"] and not _is_displayed_maths(span, in_notebook=in_notebook):
        return None
    displayed = span["display"] or span["environment"] or span["square"]
    latex = (
        displayed or span["inline"] or span["round"] or span["quoted"] or span["role"] or span["reference"]
    )
    if latex and span["slashes"] == "\\\\":
        latex = _ESCAPED_FOR_MARKDOWN.sub(r"\1", latex)
    return read_formula(latex, line, display=bool(displayed)) if latex else None


def _is_maths(span: re.Match[str]) -> bool:
    """Whether two dollar signs hold a formula. If they might be two prices, they are."""
    latex = span["inline"]
    before, after = span.string[max(0, span.start() - 2) : span.start()], span.string[span.end() :][:1]
    opens_another = after.isalnum() or after == "\\"
    if (after.isdigit() and latex[0].isdigit()) or (latex[-1].isspace() and opens_another):
        return False
    if _LATEX.search(latex):
        return True
    if after.isdigit() or re.search(r"[A-Za-z0-9]\Z", before) or (latex[0].isdigit() and opens_another):
        return False
    if latex == latex.strip():
        return True
    has_symbols_only = any(map(str.isalpha, latex)) and not _WORD.search(latex)
    follows_amount = latex[0].isspace() and before[:1].isdigit()
    return not follows_amount and (has_symbols_only or ("=" in latex and latex.lstrip()[:1].isalpha()))


def _is_two_prices(span: re.Match[str]) -> bool:
    """Jupyter takes any two dollar signs for a formula, so in a notebook little else is in doubt."""
    latex = span["inline"]
    return bool(latex[0].isdigit() and span.string[span.end() :][:1].isdigit()) or not latex.strip()


def _is_displayed_maths(span: re.Match[str], *, in_notebook: bool) -> bool:
    """Markdown also writes a plain bracket as "\\[", as in "\\[1\\]"."""
    alone = span.string[: span.start()][-1:] in "\n" and span.string[span.end() :][:1] in "\n"
    signs = r"\\[a-zA-Z]" if in_notebook else r"[\\^_=+<>{]|^\s"
    return alone or span["slashes"] == "\\\\" or bool(re.search(signs, span["square"]))


def read_formula(latex: str, line: int, *, display: bool) -> Formula:
    content, taken = Content(), 0
    for value in _VALUE.finditer(latex):
        follows_factor = _FACTOR.search(latex[max(0, value.start() - 20) : value.start()])
        bracketed = bool(follows_factor or _POWER.match(latex, value.end()))
        at = line + latex.count("\n", 0, value.start())
        content += [latex[taken : value.start()], Value(at, value[1].strip(), bracketed)]
        taken = value.end()
    return Formula(line, Content([*content, latex[taken:]]), display)
