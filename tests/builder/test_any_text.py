"""Any text gives a page or a located fault: never a traceback, never a hang."""

import re

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from builder.blocks import KINDS as BLOCKS
from tests.support.courses import TinyCourse, lesson

KINDS = sorted({*BLOCKS, *(part for kind in BLOCKS.values() for part in kind.parts)})
PIECES = [
    *(f"::: {kind}{name}\n" for kind in KINDS for name in ("", " a")),
    *["\n"] * 8,
    *[":::\n"] * 12,
    *[
        "```\n",
        "```python\n",
        "```yaml\n",
        "~~~",
        "`",
        "`{python} ",
        "$",
        "$$",
        "\\",
        "<!--",
        "-->",
        "<div>",
        "</div>",
    ],
    *[
        "- ",
        "- [x] ",
        "- [ ] ",
        "1. ",
        "> ",
        "  ",
        "    ",
        "\t",
        "# ",
        "|",
        "|-|",
        "---",
        "===",
        "*",
        "_",
        "~~",
    ],
    *[
        "[",
        "](",
        ")",
        "[^a]",
        "[^a]: ",
        "[a]: ",
        "![",
        "{#a}",
        "{",
        "}",
        "a: ",
        "a",
        "1",
        "#",
        "&",
        "<a href=",
        '"',
    ],
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)
# Most of what a block does with its content is reached only when it is closed.
blocks = st.builds("::: {} a\n{}\n:::\n".format, st.sampled_from(sorted(KINDS)), texts)


def assert_page_or_located_faults(course, files):
    result = course.write(files).run("check")
    assert "Traceback" not in result.stderr
    assert "could not be rendered" not in result.stderr
    faults = result.stderr.rpartition("\n\n")[0].split("\n") if result.returncode else []
    for fault in faults:
        name, line = re.match(r"([\w-]+\.md):(\d+): \S", fault).groups()
        assert 1 <= int(line) <= len(re.split(r"\r\n|\r|\n", files[name]))


# One run of the command checks a whole batch of lessons.
@settings(max_examples=8, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
@given(st.lists(texts | blocks, min_size=60, max_size=60), st.lists(texts, min_size=10, max_size=10))
def test_any_lesson(tmp_path_factory, bodies, front_matters):
    sources = [*map(lesson, bodies), *(f"---\n{text}\n---\n" for text in front_matters)]
    files = {f"{number}-n{number}.md": source for number, source in enumerate(sources)}
    assert_page_or_located_faults(TinyCourse(tmp_path_factory.mktemp("any")), files)


RUNS = [
    *("$a ", "`` ` ", "[", "[a](", "*a ", "_a ", "~~a ", "<a ", "<!-- ", "- ", "- a\n\n", "# a\n"),
    *("[a](#top) ", "a\n", "\\(", "\\[\n", "$$ \n", "\\begin{a} ", "a@b."),
]


def test_long_runs_of_one_thing_and_deep_brackets_do_not_hang(course):
    """Each lesson has its own time limit, and a fault names the one that overran."""
    bodies = [*("a " + piece * 20_000 for piece in RUNS), "[" * 60_000 + "a" + "]" * 60_000 + "(#top)"]
    assert_page_or_located_faults(course, {f"{n}-n{n}.md": lesson(body) for n, body in enumerate(bodies)})
