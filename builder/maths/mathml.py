"""Converts the formulas of one page, which share their macros and their equation numbers."""

import functools
import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from builder.faults import FileFaults, suggest
from builder.maths.latex import MACROS, MathsError, definitions, normalise, value_as_latex
from builder.tree import Formula, Value, text_of, walk

MEANINGS = ("data", "model", "high", "low", "gradient")

# The converter has colours but no classes, so each meaning borrows a colour, later swapped for a class.
_MEANING_MACROS = {name: rf"{{\color[RGB]{{1,2,{index}}}#1}}" for index, name in enumerate(MEANINGS)}
_BORROWED_COLOUR = re.compile(rf'style="color:#01020([0-{len(MEANINGS) - 1}]);"')
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
_LINK = re.compile(r'(<a href="[^"]*">)\(([^<]*)\)(</a>)')
_PRIMES = ("′", "″", "‴", "⁗")
_SIGNS = {"mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_^", "munder": "_", "munderover": "_^"}


def make_converter(macros: Mapping[str, str]) -> LatexToMathML:
    """Raises MathsError if one of a course's `macros` cannot be read."""
    try:
        known = MACROS | _MEANING_MACROS | definitions(macros)
        return LatexToMathML(
            macros=known, fancy_error=False, global_group=True, allow_unreliable_rendering=True
        )
    except LatexError as error:
        raise MathsError(re.sub(r"^.*?\d+: ", "", str(error)), 0) from None


def typeset(
    formulas: Sequence[Formula], macros: Mapping[str, str], names: set[str], fault: FileFaults
) -> None:
    """Gives each formula its MathML, and adds the labels of the equations to the page's `names`."""
    if not formulas:
        return
    converter = make_converter(macros)
    sound: dict[Formula, str] = {}
    labels: set[str] = set()
    for formula in formulas:
        source = latex_of(formula)
        for label in LABEL.findall(source):
            if label in names:
                fault(formula.line, f'The label "{label}" is already used on this page.', "Choose another.")
            names.add(label)
            labels.add(label)
        try:
            latex = _prepared(source)
            formula.mathml, sound[formula] = _convert(converter, latex, formula.display), latex
        except MathsError as error:
            cause, lines = error.args
            fix = "Correct the LaTeX, or write \\$ for a dollar sign."
            fault(formula.line + lines, f"This formula cannot be read. {cause}", fix)

    if any("(??)</a>" in formula.mathml for formula in sound):  # it may refer to an equation below it
        batch = [(latex, formula.display) for formula, latex in sound.items()]
        for formula, mathml in zip(sound, make_converter(macros).convert_all(batch), strict=True):
            formula.mathml = mathml
    for formula in sound:
        _finish(formula, labels, fault)
        if any(len(set(value.variants)) > 1 for value in walk(formula.latex, Value)):
            _set_variants(formula, converter, labels, fault)


def latex_of(formula: Formula, variant: int | None = None) -> str:
    """With its computed values written in."""
    return "".join(
        value_as_latex(part.text(variant)) if isinstance(part, Value) else str(part) for part in formula.latex
    )


def _set_variants(formula: Formula, converter: LatexToMathML, labels: set[str], fault: FileFaults) -> None:
    if re.search(r"<mtext>\(\d+\)</mtext></mtd>", formula.mathml):
        problem = "A formula that differs between variants cannot be numbered."
        fault(formula.line, problem, "Use a starred environment, and no \\label.")
        return

    @functools.cache
    def mathml_of(source: str) -> str:
        variant = replace(formula, mathml=_convert(converter, _prepared(source), formula.display))
        _finish(variant, labels, fault)
        return variant.mathml

    count = len(next(walk(formula.latex, Value)).variants)
    try:
        formula.variants = [mathml_of(latex_of(formula, variant)) for variant in range(count)]
    except MathsError as error:
        fault(
            formula.line, f"A variant of this formula cannot be read. {error.args[0]}", "Correct its values."
        )


def _prepared(source: str) -> str:
    return normalise(REFERENCE.sub(r"\\eqref{\2}", source))


def _convert(converter: LatexToMathML, latex: str, display: bool) -> str:
    try:
        return converter.convert_with_global_state(latex, displaystyle=display)
    except LatexError as error:
        offset, _, cause = str(error).partition(": ")
        raise MathsError(cause, latex.count("\n", 0, int(offset) if offset.isdigit() else 0)) from None


def _finish(formula: Formula, labels: set[str], fault: FileFaults) -> None:
    references = REFERENCE.findall(text_of(formula.latex))
    if missing := [label for _, label in references if f'#{html.escape(label)}">(??)' in formula.mathml]:
        fix = suggest(missing[0], labels - {*missing}, "Put its \\label in a numbered equation on this page.")
        fault(formula.line, f'No numbered equation has the label "{missing[0]}".', fix)
    bracketed = iter(bool(eq) for eq, _ in references)
    mathml = _LINK.sub(
        lambda link: link[0] if next(bracketed, True) else "".join(link.groups()), formula.mathml
    )
    mathml = _BORROWED_COLOUR.sub(lambda colour: f'class="{MEANINGS[int(colour[1])]}"', mathml)
    root = ElementTree.fromstring(
        re.sub(r"&(?!amp|lt|gt|quot)\w+;", lambda name: html.unescape(name[0]), mathml)
    )
    if any(prime in mathml for prime in _PRIMES):
        _lower_primes(root)
        mathml = ElementTree.tostring(root, encoding="unicode")
    formula.reading = _reading(root).replace("\N{FUNCTION APPLICATION}", "")
    formula.mathml = mathml if len(root) else ""  # it may only define commands


def _lower_primes(root: ElementTree.Element) -> None:
    """A font's prime is raised already, and as a superscript Chromium would raise it again."""
    for scripted in [
        each for each in root.iter() if each.tag in ("msup", "msubsup") and each[-1].text in _PRIMES
    ]:
        base, *subscript, prime = scripted
        prime.attrib |= {"lspace": "0", "rspace": "0"}
        primed = ElementTree.Element("mrow")
        primed[:] = base, prime
        scripted.tag, scripted[:] = "msub" if subscript else "mrow", [primed, *subscript]


def _reading(element: ElementTree.Element) -> str:
    parts = [_reading(child) for child in element]
    if element.tag in ("msqrt", "mroot"):
        return "√" + _grouped("".join(parts) if element.tag == "msqrt" else parts[0])
    if element.tag not in _SIGNS or len(parts) < 2:
        return (element.text or "") + (" " if element.tag in ("mtable", "mtr") else "").join(parts)
    first = _grouped(parts[0]) if element.tag == "mfrac" else parts[0]
    marked = zip(_SIGNS[element.tag], parts[1:], strict=False)
    return first + "".join(part if part == "∘" else sign + _grouped(part) for sign, part in marked)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or re.fullmatch(r"−?[\d.]+|[^\W\d]+|\([^()]*\)", text) else f"({text})"


@functools.cache
def is_command(name: str) -> bool:
    """Whether LaTeX's maths has this command, as it has "alpha" and lacks "Users"."""
    try:
        LatexToMathML(fancy_error=False).convert_with_local_state(f"\\{name}", displaystyle=False)
    except LatexError as error:
        return "Unknown command" not in str(error)
    return True
