"""Every example in the documentation builds or runs, and every link in it leads somewhere."""

import re
from urllib.parse import unquote

import pytest

from builder.read.course import slugify
from tests.support.courses import lesson
from tests.support.docs import FENCE, PAGES, course_files, examples_on

WHOLE_COURSE = ("course.yml", "words.yml", "templates/")
CODE_SPAN = re.compile(r"(`+).+?\1")
ADDRESS = re.compile(r"""(?:\]\(|\b(?:href|src|srcset)=")(?![a-z]+:)([^\s)"]+)""")


def courses():
    """Pages share a build, unless one changes the whole course or they have a file's name in common."""
    shared, alone = {}, {}
    for doc in PAGES:
        files = course_files(doc)
        if files.keys() & shared.keys() or any(name.startswith(WHOLE_COURSE) for name in files):
            alone[doc.name] = files
        else:
            shared |= files
    return {**alone, "the other pages": shared}


COURSES = courses()
PROGRAMS = {
    f"{doc.name}-{number}": example.text
    for doc in PAGES
    for number, example in enumerate(examples_on(doc), 1)
    if example.language == "python" and not example.title
}


def prose(doc):
    return FENCE.sub("", doc.read_text(encoding="utf-8"))


def test_the_examples_are_found():
    assert "figures/flight.py" in COURSES["tutorial.md"]
    assert "figures/bowl.py" in COURSES["the other pages"]
    assert any(name.startswith("pycore.md") for name in PROGRAMS)
    # A fence that the pattern missed would be left in the prose.
    assert [doc.name for doc in PAGES if re.search("(?m)^```", prose(doc))] == []


@pytest.mark.parametrize("name", COURSES)
def test_the_lessons_and_files_build(course, name):
    files = COURSES[name]
    lessons = [file for file in files if file[0].isdigit()]
    # A figure is tried only when a lesson shows it.
    figures = re.findall(r"(?ms)^@figure\b.*?^def (\w+)", "\n".join(files.values()))
    shown = re.findall(r"::: figure ([\w-]+)", "\n".join(files[file] for file in lessons))
    unshown = set(figures) - {each.replace("-", "_") for each in shown}
    course.write({**files, "999-rest.md": lesson("".join(f"::: figure {each}\n:::\n" for each in unshown))})

    result = course.run("build", "-o", course.site)
    assert result.returncode == 0, result.stderr
    assert f"Built {len(lessons) + 1} lesson" in result.stdout


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_runs(name):
    exec(compile(PROGRAMS[name], name, "exec"), {})


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    def resolves(address):
        name, _, anchor = unquote(address).partition("#")
        target = doc.parent / name if name else doc
        if not (anchor and target.suffix == ".md" and target.exists()):
            return target.exists()
        return anchor in map(slugify, re.findall(r"(?m)^#+ (.+)", prose(target)))

    addresses = ADDRESS.findall(CODE_SPAN.sub("", prose(doc)))
    assert [address for address in addresses if not resolves(address)] == []
