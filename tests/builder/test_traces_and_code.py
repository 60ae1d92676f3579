"""What an author is told about a faulty trace, tabs, source or cost block."""

import random

import pytest

from builder.write.highlight import highlight
from tests.support.courses import ROOT, TinyCourse, lesson


def trace(*body):
    """The generator's first statement is on line 10."""
    program = "".join(f"    {line}\n" for line in body)
    return f"::: trace\n```text\nthe one line\n```\n```python\ndef frames():\n{program}```\n:::\n"


FAULTS = {
    "endless": (trace("while True:", "    yield Frame(1, 'Again.')"), 11, "at most 200 frames"),
    "raises": (trace("yield Frame(1, 'Fine.')", "1 / 0"), 11, "ZeroDivisionError"),
    "no-frames": (trace("return 3"), 8, "This trace has no frames."),
    "not-a-frame": (trace("yield 3"), 10, 'a trace yields frames such as Frame(1, "Start."), not int'),
    "swapped": (trace("yield Frame('Start.', 1)"), 10, "a line number and then its narration"),
    "no-line": (trace("yield Frame(2, 'Start.')"), 10, "no line 2 to light: the pseudo-code has 1"),
    "slot": (trace("yield Frame(1, 'It is {{total}}.')"), 10, "name 'total' is not defined"),
    "maths": (trace(r"yield Frame(1, r'$\nope$')"), 10, "This formula cannot be read."),
    "focus-name": (trace("yield Frame(1, '', cards=[1], focus={'card': 0})"), 10, 'Did you mean "cards"?'),
    "focus-index": (trace("yield Frame(1, '', cards=[1], focus={'cards': 4})"), 10, "has no entry 4"),
    "colour": (trace("yield Frame(1, '', w=1, colours={'w': 'modle'})"), 10, 'Did you mean "model"?'),
    "huge": (trace("yield Frame(1, '', x=[0] * 10**6)"), 10, '"x" has more than 200 entries'),
    "ragged": (trace("yield Frame(1, '', x=[1, [2]])"), 10, '"x" mixes lists with single values'),
    "infinite": (trace("yield Frame(1, '', w=1e308 * 10)"), 10, "which a lesson never shows"),
    "no-python": ("::: trace\nWords.\n:::\n", 4, "A trace needs the Python that records it."),
    "no-tabs": ("::: tabs\n:::\n", 4, "This block has no tabs."),
    "twins": ("::: tabs\n```python\n```\n```python\n```\n:::\n", 7, 'Two tabs are called "Python".'),
    "nameless": ("::: tabs\n```\n```\n:::\n", 5, "This tab has no name."),
    "stray": ("::: tabs\nWords.\n```python\n```\n:::\n", 5, "This belongs to no tab."),
    "no-source": ("::: source\n:::\n", 4, "This block names nothing to show."),
    "misspelt": ("::: source pycore.gradiant\n:::\n", 4, 'Did you mean "gradient"?'),
    "badge": ("::: cost\n- Time: short\n- cheap\n:::\n", 6, "This badge needs a label, a colon and a value."),
}


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    files = {f"{number}-{name}.md": lesson(FAULTS[name][0]) for number, name in enumerate(FAULTS, 1)}
    return TinyCourse(tmp_path_factory.mktemp("faults"), files).faults()


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_reported_once_at_its_line(reported, name):
    _, line, message = FAULTS[name]
    (fault,) = (fault for fault in reported if fault.partition("-")[2].startswith(f"{name}.md:"))
    assert f"{name}.md:{line}: " in fault
    assert message in fault


def test_python_gets_the_colours_that_pygments_own_lexer_gives():
    words = "match case type lazy self print def class from import in not yield async for None _ x rb f e é"
    pieces = [*words.split(), *"\n\n  \t\"':=.5(){}[,@#\\<>!-\u0301", '"""']
    generator = random.Random(0)
    samples = ["".join(generator.choices(pieces, k=10)) for _ in range(2000)]
    for code in [*samples, *(path.read_text("utf-8") for path in (ROOT / "pycore").glob("*.py"))]:
        assert highlight(code, "python") == highlight(code, "python3"), code
