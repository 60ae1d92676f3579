"""Maths as people type it for MathJax gives that maths or a fault, and never raw LaTeX."""

import re

import pytest
from lxml import html

from tests.support.courses import TinyCourse, lesson

ALIGN = "\\begin{align}\na &= b \\\\\n- c &= d\n\\end{align}"

# What is typed, and a plain way to write the same.
SAME = {
    "round brackets": (r"\(x_1\) and \(y_1\)", "$x_1$ and $y_1$"),
    "square brackets": (r"So \[x^2\] it is", "So $$x^2$$ it is"),
    "square brackets alone": (r"\[x\]", "$$x$$"),
    "square brackets over lines": ("\\[\na\n+ b\n\\]", "$$a + b$$"),
    "doubled round": (r"\\(\\alpha + x\_i\\)", r"$\alpha + x_i$"),
    "doubled square": (r"\\[\alpha\\]", r"$$\alpha$$"),
    "bare environment": (ALIGN, f"$$\n{ALIGN}\n$$"),
    "environment in a sentence": (
        r"So \begin{equation}a\end{equation}.",
        r"So $$\begin{equation}a\end{equation}$$.",
    ),
    "space before the end": (r"$y = \sin(x) $", r"$y = \sin(x)$"),
    "spaces on both sides": ("$ a + b $ and $ n $", "$a + b$ and $n$"),
    "a dollar on its own line": ("$\na\n+ b\n$", "$$a + b$$"),
    "opened at the end of a line": ("So $$\na\n- b\n$$ it is", "So $$a - b$$ it is"),
    "in a list": ("- $$\n  a\n  + b\n  $$", "- $$a + b$$"),
    "in a quote": ("> $$\n> a\n> + b\n> $$", "> $$a + b$$"),
    "after a letter": ("CO$_2$ and m$^2$s", r"CO\(_2\) and m\(^2\)s"),
    "after a digit": (r"90$^\circ$", r"90\(^\circ\)"),
    "maths in text": (r"$$1 \text{ if $x>0$}$$", r"$$1 {\text{ if }{x>0}}$$"),
    "maths in inline text": (r"$1 \text{ if $x$}$", r"$1 {\text{ if }{x}}$"),
    "in the author's HTML": ("<center>$x$</center>", r"<center>\(x\)</center>"),
    "a new command": ("$\\newcommand{\\half}[1]{\\frac{#1}{2}}$\n\n$\\half{x}$", r"$\frac{x}{2}$"),
    "a command that exists": ("$$\\newcommand{\\R}{\\mathbf{R}}$$\n\n$\\R$", r"$\mathbf{R}$"),
    "an operator": ("$\\DeclareMathOperator{\\tr}{tr}$\n\n$\\tr A$", r"$\operatorname{tr} A$"),
    "a macro of the course": (r"$\norm{x}$", r"$\lVert x \rVert$"),
    "a star after a command": (r"$\epsilon*x$", r"$\epsilon * x$"),
    "a prime as a power": ("$x_i^'$", "$x_i'$"),
    "before a number": (r"$\sim$6000", r"\(\sim\)6000"),
    "dots": (r"$1, \dotsc, n$", r"$1, \ldots, n$"),
    "mbox": (r"$\mbox{if } x$", r"$\text{if } x$"),
    "substack": (r"$\sum_{\substack{i \\ j}}$", r"$\sum_{\begin{subarray}{c}i \\ j\end{subarray}}$"),
    "one backslash at a line's end": ("$$\na \\\nb\n$$", r"$$a \ b$$"),
    "rows": (r"$$a = b \\ c = d$$", r"$$\begin{gathered}a = b \\ c = d\end{gathered}$$"),
    "room between rows": (r"$$a \\[2pt] b \\$$", r"$$a \\ b$$"),
    "percent": ("$$p = 95% + 1$$", r"$$p = 95\% + 1$$"),
    "a comment": ("$$\na % why\n+ b\n$$", "$$a + b$$"),
    "tag": (r"$$a \tag{A}$$", r"$$\begin{equation}a \tag{A}\end{equation}$$"),
    "split": (
        r"\begin{equation}\begin{split}a &= b \label{s}\end{split}\end{equation}",
        r"\begin{equation}\begin{aligned}a &= b\end{aligned}\label{s}\end{equation}",
    ),
    "eqnarray": (r"\begin{eqnarray}a &=& b\end{eqnarray}", r"\begin{align}a &= b\end{align}"),
    "a MyST role": ("{math}`x`", "$x$"),
    "a negative value under a power": ("$`{python} -3`^2 = `{python} 9`$", "${(-3)}^2 = 9$"),
    "a negative value as a factor": (r"$2`{python} -3` \times `{python} -1`$", r"$2{(-3)} \times {-1}$"),
    "a tiny value": ("$`{python} 0.5**40`$", r"${9.09495 × 10^{-13}}$"),
}

# What is typed, and how it reads.
TEXT = {
    "prices": ("From $5 to $10, 5 $ or 6 $, US$7 or A$8, $ 5 and $ 6.", None),
    "prices around a sign": ("It is $5 if a = b, or $6 for my_item.", None),
    "shell variables": ("Set $HOME and $MY_PATH.", None),
    "a Windows path": (r"In C:\Users\pi\data.csv.", None),
    "escaped brackets": (r"See \[1\] and \[note\].", "See [1] and [note]."),
    "a negative value before a square": ("`{python} -3`² and `{python} -3`", "(−3)² and −3"),
}

OTHERS = {
    "numbered": "See \\eqref{b}.\n\n$$a \\label{a}$$\n\n"
    "\\begin{align}b \\label{b} \\\\ c\\end{align}\n\n$\\eqref{a}$, \\ref{a}, [it](#b)",
    "headings": "## Half $\\frac{1}{2}$\n\n## Many $10^3$ of $x_1$",
    "primes": "$f'(x) + g_i''$",
    "image": "![Graph of $y=x^2$](a.png)",
}


@pytest.fixture(scope="module")
def article(tmp_path_factory):
    sources = [*(each for pair in SAME.values() for each in pair), *(typed for typed, _ in TEXT.values())]
    sources += OTHERS.values()
    files = {f"{number}-n{number}.md": lesson(source) for number, source in enumerate(sources)}
    settings = "title: A\nmacros:\n  norm: '\\lVert #1 \\rVert'\n"
    site = TinyCourse(
        tmp_path_factory.mktemp("maths"), {**files, "a.png": b"", "course.yml": settings}
    ).build()

    def read(source):
        page = html.fromstring((site / f"n{sources.index(source)}.html").read_text("utf-8"))
        return page.find(".//article")

    return read


@pytest.mark.parametrize(("typed", "plain"), SAME.values(), ids=SAME)
def test_two_ways_to_write_a_formula_give_the_same_page(article, typed, plain):
    assert article(typed).findall(".//math")
    assert not re.search(r"[$\\]", article(typed).text_content())
    assert html.tostring(article(typed), with_tail=False) == html.tostring(article(plain), with_tail=False)


@pytest.mark.parametrize(("typed", "reads"), TEXT.values(), ids=TEXT)
def test_text_stays_text(article, typed, reads):
    assert article(typed).text_content() == (reads or typed)
    assert not article(typed).findall(".//math")


def test_equations_are_numbered_through_the_page_and_linked_to(article):
    page = article(OTHERS["numbered"])
    assert [(cell.get("id"), cell.text_content()) for cell in page.xpath(".//mtd[mtext]")] == [
        ("a", "(1)"),
        ("b", "(2)"),
        (None, "(3)"),
    ]
    links = [(link.get("href"), link.text) for link in page.iter("a")]
    assert links == [("#b", "(2)"), ("#a", "(1)"), ("#a", "1"), ("#b", "it")]


def test_the_contents_show_a_formula_and_the_anchor_is_plain(article):
    page = article(OTHERS["headings"])
    assert [heading.get("id") for heading in page.iter("h2")] == ["half-12", "many-103-of-x1"]
    contents = page.getroottree().xpath("//*[@data-contents]")[0]
    assert [each.tag for each in contents.iter("mfrac", "msup")] == ["mfrac", "msup"]


def test_a_prime_is_not_raised_twice(article):
    page = article(OTHERS["primes"])
    assert page.text_content() == "f′(x)+g″i"
    assert not page.xpath(".//msup | .//msubsup")


def test_a_formula_in_a_description_is_read_out(article):
    assert article(OTHERS["image"]).find(".//img").get("alt") == "Graph of y=x^2"


FAULTS = {
    "$$a % b$$": 'A "%" would hide the rest of it.',
    r"See \eqref{gone}.": 'No numbered equation has the label "gone".',
    r"$$a \label{x}$$ $$b \label{x}$$": 'The label "x" is already used on this page.',
    r"Then \alpha grows.": r'"\alpha" looks like LaTeX, but is in no formula.',
    r"Then $\frac{a}{b} grows.": "looks like LaTeX, but is in no formula.",
    "Then $x^2 grows.": '"$x^" looks like LaTeX, but is in no formula.',
    r"<div>\mathbf{x}</div>": "looks like LaTeX, but is in no formula.",
    r"\begin{align} a": r'This formula is never closed. End it with "\end{align}".',
    r"\begin{tikzpicture}\end{tikzpicture}": 'Unknown environment "tikzpicture".',
    "$\\newcommand{\\a}{\\a\\a}\\a$": "This formula cannot be read.",
}


def test_what_cannot_be_set_is_a_fault(course):
    faults = course.write({f"{n:02}-n{n}.md": lesson(source) for n, source in enumerate(FAULTS)}).faults()
    assert len(faults) == len(FAULTS), faults
    for number, (fault, message) in enumerate(zip(faults, FAULTS.values(), strict=True)):
        assert fault.startswith(f"{number:02}-n{number}.md:4: ")
        assert message in fault


def test_a_macro_that_cannot_be_read_is_a_fault_in_the_settings(course):
    (fault,) = course.write(
        {"course.yml": "title: A\nmacros:\n  bad: \\nope\n", "01-a.md": lesson("")}
    ).faults()
    assert fault.startswith('course.yml:2: The macro "bad" cannot be read. Unknown command "\\nope".')


def test_a_command_holds_for_its_own_page_alone(course):
    pages = {f"{n}-n{n}.md": lesson(r"$\def\mine{x}\mine$") for n in range(1, 5)}
    (fault,) = course.write({**pages, "9-last.md": lesson(r"$\mine$")}).faults()
    assert fault.startswith('9-last.md:4: This formula cannot be read. Unknown command "\\mine".')
