"""Rewrites what MathJax takes and the converter does not, keeping each line on its line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

# The commands that the converter lacks and that a macro can supply.
MACROS = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "pmb": r"\boldsymbol{#1}",
    "cr": r"\\",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "LaTeX": r"\text{LaTeX}",
    "TeX": r"\text{TeX}",
    "smash": "{#1}",
    **dict.fromkeys(["dotsc", "dotso"], r"\ldots"),
    **dict.fromkeys(["dotsb", "dotsi", "dotsm"], r"\cdots"),
}
_RENAMED = {
    "\\mbox": "\\text",
    "\\hbox": "\\text",
    "\\textnormal": "\\text",
    "\\textup": "\\text",
    "\\centerdot": "\\cdot",
    "\\thicksim": "\\sim",
    "\\thickapprox": "\\approx",
    "\\smallsetminus": "\\setminus",
    "\\newline": "\\\\",
    # MathML has no sizes for these, and they carry no meaning.
    **{f"\\{size}": "" for size in ("tiny", "scriptsize", "footnotesize", "small", "normalsize")},
    **{f"\\{size}": "" for size in ("large", "Large", "LARGE", "huge", "Huge")},
    "\\hfill": "",
}
_ENVIRONMENTS = {
    "split": "aligned",
    "alignedat": "aligned",
    "smallmatrix": "matrix",
    "displaymath": "equation*",
    **{f"{name}{star}": f"align{star}" for name in ("eqnarray", "alignat", "flalign") for star in ("", "*")},
}
_NUMBERED = re.compile(r"\s*\\begin\{(?:align|gather|multline)\*?\}")
_TOKEN = re.compile(
    r"""(?P<text>\\(?:text(?:rm|bf|it|sf|tt|normal|up)?|mbox|hbox))\s*\{(?P<words>(?:\\.|\$[^$]*\$|[^{}\\$])*)\}
      | \\(?P<side>begin|end)\s*\{(?P<environment>[a-zA-Z]+\*?)\}
        (?:(?<=at\})\{\d\} | (?<=at\*\})\{\d\} | (?<=ed\})\[[tbc]\])?
      | \\(?:re)?newcommand\*?\s*\{?\s*\\?(?P<defined>[a-zA-Z]+)(?:\s*\})?
      | \\DeclareMathOperator(?P<star>\*?)\s*\{?(?P<operator>\\[a-zA-Z]+)\}?
        \s*\{(?P<name>(?:[^{}]|\{[^{}]*\})*)\}
      | \\mathop\s*(?P<limited>\{(?:[^{}]|\{[^{}]*\})*\})\s*\\limits
      | (?P<numbering>\\(?:tag\*?|label)\s*\{[^{}]*\})
      | (?P<row>\\\\)(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?
      | (?P<angle>\\(?:left|right|[bB]igg?[lr]?)\s*[<>])
      | \\require\{[^{}]*\} | (?P<comment>%[^\n]*)
      | \\(?:operatorname|hspace)\* | \\[a-zA-Z]+ | \\.? | [{}&*] | \^'* | [^\\{}&%*^\d]+ | \d+%?""",
    re.VERBOSE | re.DOTALL,
)
_NOT_IN_TEXT = re.compile(r"\\([%$&#_])|\\.|([%&#_])|(\^)")


class MathsError(Exception):
    """A formula cannot be read. The arguments are the cause, and how many lines into the formula it is."""


def definitions(macros: Mapping[str, str]) -> dict[str, str]:
    """A course's `macros`, whose names may be written with their backslash."""
    return {name.lstrip("\\"): normalise(body, whole=False) for name, body in macros.items()}


def normalise(latex: str, *, whole: bool = True) -> str:
    rewriter = _Rewriter()
    for token in _TOKEN.finditer(latex):
        rewriter.pieces.append(rewriter.rewrite(token))
    return rewriter.finish() if whole else "".join(rewriter.pieces)


@dataclass
class _Rewriter:
    pieces: list[str] = field(default_factory=list)
    open: list[str] = field(default_factory=list)
    """The braces and environments around the next token, but for a plain `equation`."""
    equation: str = ""
    numbering: str = ""
    has_rows: bool = False
    columns: int = 0

    def rewrite(self, token: re.Match[str]) -> str:
        text = token[0]
        if token["text"]:
            return _text(_RENAMED.get(token["text"], token["text"]), token["words"])
        if token["environment"]:
            return self._environment(token["side"], token["environment"])
        if name := token["defined"]:  # MathJax lets a new command replace one that exists
            return f"\\providecommand{{\\{name}}}{{}}\\renewcommand{{\\{name}}}"
        if name := token["operator"]:
            return f"\\def{name}{{\\operatorname{token['star']}{{{token['name']}}}}}"
        if token["limited"]:
            return "\\operatorname*" + re.sub(r"\\(?:mathrm|text|rm)\b", "", token["limited"]) + "\\limits"
        if token["numbering"] and not (self.open and _NUMBERED.match(f"\\begin{{{_renamed(self.open[0])}}}")):
            self.numbering += text  # the converter wants it outside any inner environment
            return ""
        if token["row"]:
            self.has_rows, self.columns = self.has_rows or not self.open, 0
            return token["row"]
        if token["angle"]:
            return text[:-1] + ("\\langle " if text[-1] == "<" else "\\rangle ")
        if token["comment"] and not token.string[token.end() :].startswith("\n"):
            cause = 'A "%" would hide the rest of it. Write \\% for a percent sign.'
            raise MathsError(cause, token.string.count("\n", 0, token.start()))
        return "" if token["comment"] or text.startswith("\\require") else self._simple(text)

    def _simple(self, text: str) -> str:
        if text == "{":
            self.open.append(text)
        elif text == "}" and self.open:
            self.open.pop()
        elif text == "&" and self.open[-1:] in (["eqnarray"], ["eqnarray*"]):
            self.columns += 1
            return "" if self.columns == 2 else text
        elif text in ("\\", "\\\n"):
            return "\\ " + text[1:]
        elif text == "*":  # the converter would take it for the end of a command's name
            return " *"
        elif text.startswith("^'"):
            return text[1:]
        elif text[0].isdigit():
            return text.replace("%", "\\%")
        return _RENAMED.get(text, text)

    def _environment(self, side: str, name: str) -> str:
        if _renamed(name).startswith("equation") and not self.open:
            self.equation = _renamed(name)
            return ""
        if side == "begin":
            self.open.append(name)
        elif self.open:
            self.open.pop()
            self._drop_last_row_end()
        return f"\\{side}{{{_renamed(name)}}}"

    def _drop_last_row_end(self) -> None:
        last = next((i for i in reversed(range(len(self.pieces))) if self.pieces[i].strip()), None)
        if last is not None and self.pieces[last] == "\\\\":
            self.pieces[last] = ""

    def finish(self) -> str:
        self._drop_last_row_end()
        latex = "".join(self.pieces)
        if self.has_rows:
            lines = "aligned" if "&" in self.pieces and "\\begin" not in latex else "gathered"
            latex = f"\\begin{{{lines}}}{latex}\\end{{{lines}}}"
        if name := self.equation or (self.numbering and "equation"):
            latex = f"\\begin{{{name}}}{latex}{self.numbering}\\end{{{name}}}"
        return latex


def _renamed(environment: str) -> str:
    return _ENVIRONMENTS.get(environment, environment)


def _text(command: str, words: str) -> str:
    """Text may hold formulas of its own, and signs that LaTeX itself would refuse there."""
    pieces = re.split(r"(?<!\\)\$([^$]*)\$", words)
    for index, piece in enumerate(pieces):
        if index % 2:
            pieces[index] = f"{{{normalise(piece, whole=False)}}}"
        elif piece or len(pieces) == 1:
            pieces[index] = f"{command}{{{_NOT_IN_TEXT.sub(_escaped, piece)}}}"
    return pieces[0] if len(pieces) == 1 else "{" + "".join(pieces) + "}"


def _escaped(found: re.Match[str]) -> str:
    # Without the braces the converter would drop a space after the sign.
    sign = found[1] or found[2]
    return f"\\{sign}{{}}" if sign else "ˆ" if found[3] else found[0]


def value_as_latex(text: str) -> str:
    """A computed value inside a formula: a number is set as one, and anything else stays text."""
    if not re.fullmatch(r"\(?[−-]?[\d,]*\.?\d+( × 10[⁻⁰¹²³⁴-⁹]+)?\)?", text):
        return r"\text{" + re.sub(r"[{}$%&#_]", r"\\\g<0>", text.replace("\\", "∖")) + "}"
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^{\g<0>}", text).replace(",", r"\text{,}")
    return "{" + text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")) + "}"
