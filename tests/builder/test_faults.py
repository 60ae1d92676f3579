"""A tiny broken course for each fault, with its exact message."""

import subprocess

import pytest

from tests.support.courses import FOGHILL, TinyCourse, foghill, lesson, setup

# The body of 01-a.md starts on line 4.
LESSON_FAULTS = {
    "unknown block": (
        "::: setpu\n:::",
        '01-a.md:4: There is no block called "setpu". Did you mean "setup"?',
    ),
    "unclosed block": (
        "Text.\n\n::: reveal\nMore.",
        '01-a.md:6: This "reveal" block is never closed. End it with a line ":::".',
    ),
    "stray closing line": (
        "Text.\n:::",
        '01-a.md:5: This ":::" closes no block. Remove it, or name the block it opens.',
    ),
    "unclosed fence": (
        "::: reveal\n```python\nx = 1\n:::",
        '01-a.md:5: This code sample is never closed. End it with a line "```".',
    ),
    "unclosed formula": (
        "$$\nx + 1",
        '01-a.md:4: This formula is never closed. End it with "$$", or write \\$ for a dollar sign.',
    ),
    "unclosed comment": ("<!-- to do\nText.", '01-a.md:4: This comment is never closed. End it with "-->".'),
    "blocks nested too deep": (
        "::: reveal\n" * 9 + ":::\n" * 9,
        '01-a.md:12: Blocks are nested more than 8 deep. Close the blocks above with ":::".',
    ),
    "quotes nested too deep": (
        ">" * 500 + " deep",
        "01-a.md:4: Lists and quotes are nested more than 40 deep. Flatten them.",
    ),
    "bad inline maths": (
        "One line,\nthen $\\fra{1}{2}$.",
        '01-a.md:5: This formula cannot be read. Unknown command "\\fra". '
        "Correct the LaTeX, or write \\$ for a dollar sign.",
    ),
    "bad display maths": (
        "$$\nx +\n\\nope\n$$",
        '01-a.md:6: This formula cannot be read. Unknown command "\\nope". '
        "Correct the LaTeX, or write \\$ for a dollar sign.",
    ),
    "broken link": (
        "Text.\n\n[on](02-bb.md)",
        '01-a.md:6: The link to "02-bb.md" leads nowhere. Did you mean "02-b.md"?',
    ),
    "broken link to a page": (
        "[on](bb.html)",
        '01-a.md:4: The link to "bb.html" leads nowhere. Did you mean "b.html"?',
    ),
    "link to a draft": (
        "[on](03-soon.md)",
        '01-a.md:4: "03-soon.md" is a draft, so it is not published. Remove the link, or finish the draft.',
    ),
    "broken anchor": (
        "[on](02-b.md#the-ende)",
        '01-a.md:4: 02-b.md has no "#the-ende". Did you mean "the-end"?',
    ),
    "broken anchor on the page": (
        "## Start\n\n[up](#strat)",
        '01-a.md:6: 01-a.md has no "#strat". Did you mean "start"?',
    ),
    "missing image": (
        "![A hill](images/hil.png)",
        '01-a.md:4: There is no file "images/hil.png". Did you mean "hill.png"?',
    ),
    "image in the wrong case": (
        '<img alt="A hill" src="images/Hill.PNG">',
        '01-a.md:4: There is no file "images/Hill.PNG". Did you mean "hill.png"?',
    ),
    "file outside the course": (
        "[key](../secret.txt)",
        '01-a.md:4: "../secret.txt" is outside the course\'s folder. Copy the file into the course.',
    ),
    "hidden file": (
        "[keys](.env)",
        '01-a.md:4: ".env" is hidden, and hidden files are never published. Rename it.',
    ),
    "duplicate id": (
        "## One {#part}\n\n## Two {#part}",
        '01-a.md:6: The name "part" is already used on line 4. Choose another.',
    ),
    "missing footnote": (
        "Text.\n\nA claim.[^proof]",
        '01-a.md:6: There is no footnote "proof". Add a line "[^proof]: …".',
    ),
    "setup raises": (
        setup("x = 1\ny = x / 0") + "`{python} y`",
        "01-a.md:7: ZeroDivisionError: division by zero. Correct the Python on this line.",
    ),
    "setup with bad syntax": (
        setup("x = 1\nif x\n    pass"),
        "01-a.md:7: SyntaxError: expected ':'. "
        'A line that starts with "def", "for", "if", "else" or "while" must end with a colon.',
    ),
    "setup with no fence": (
        "::: setup\nx = 1\n:::",
        '01-a.md:4: A setup block holds only Python. Put the code in a "```python" fence.',
    ),
    "module raises": (
        setup("import helpers\nhelpers.first([])"),
        "helpers.py:2: IndexError: list index out of range. Correct the Python on this line.",
    ),
    "misspelt value": (
        setup("minutes = 3") + "\n`{python} minuts`",
        "01-a.md:10: NameError: name 'minuts' is not defined. Did you mean \"minutes\"?",
    ),
    "value is not a number": (
        "`{python} float('nan')`",
        "01-a.md:4: ValueError: this value is nan, which a lesson never shows. "
        "Correct the Python on this line.",
    ),
    "python exits": (
        setup("import os\nos._exit(3)"),
        "01-a.md:6: This Python ended the process that ran it. Look for an exit, or a huge array.",
    ),
}

FILE_FAULTS = {
    "unknown key": (
        {"01-a.md": lesson("", tagine="x")},
        '01-a.md:3: "tagine" is not a setting here. Did you mean "tagline"?',
    ),
    "duplicate key": (
        {"course.yml": "title: A\nauthor: B\ntitle: C\n"},
        'course.yml:3: "title" is already set on line 1. Keep one of them.',
    ),
    "no title": (
        {"01-a.md": "---\ntags: [a]\n---\n"},
        '01-a.md:2: "title" is missing. Add a line "title: …".',
    ),
    "no front matter": (
        {"01-a.md": "Hello\n"},
        '01-a.md:1: This lesson has no title. Start it with a heading, as in "# First steps".',
    ),
    "a lesson just created": (
        {"01-a.md": "", "words.yml": b"\xef\xbb\xbf"},
        '01-a.md:1: This lesson has no title. Start it with a heading, as in "# First steps".',
    ),
    "saved by Notepad": (
        {"01-a.md.txt": lesson("")},
        '01-a.md.txt:1: This lesson\'s name ends in ".txt". Rename it "01-a.md".',
    ),
    "unclosed front matter": (
        {"01-a.md": "---\ntitle: A\n\nText."},
        '01-a.md:1: The front matter is never closed. Add a line "---" after the last setting.',
    ),
    "colon in a title": (
        {"01-a.md": lesson("", title="Loss: the score")},
        "01-a.md:2: This is not valid YAML: mapping values are not allowed in this context. "
        'Put the value in quotes, as in title: "Loss: the score".',
    ),
    "hash read as a comment": (
        {"course.yml": "title: A\naccent: #0b6e4f\n"},
        'course.yml:2: YAML reads "#0b6e4f" as a comment. Put the whole value in quotes.',
    ),
    "bad choice": (
        {"course.yml": "title: A\ngrading: corect\n"},
        'course.yml:2: "grading" cannot be "corect". Did you mean "correct"?',
    ),
    "bad switch": (
        {"01-a.md": lesson("", draft="maybe")},
        '01-a.md:3: "draft" cannot be "maybe". Write true or false.',
    ),
    "bad language": (
        {"course.yml": "title: A\nlanguage: English\n"},
        'course.yml:2: "language" cannot be "English". It should be a code such as en or pt-BR.',
    ),
    "missing stylesheet": (
        {"course.yml": "title: A\ncss: [look.css]\n", "looks.css": ""},
        'course.yml:2: There is no file "look.css". Did you mean "looks.css"?',
    ),
    "missing wheel": (
        {"course.yml": "title: A\npackages: [a-1-py3-none-any.whl]\n", "wheels/a-1-py3-none-any.whl": ""},
        'course.yml:2: There is no file "a-1-py3-none-any.whl". Did you mean "wheels/a-1-py3-none-any.whl"?',
    ),
    "wheel outside the course": (
        {"course.yml": "title: A\npackages: [../a-1-py3-none-any.whl]\n", "../a-1-py3-none-any.whl": ""},
        'course.yml:2: "../a-1-py3-none-any.whl" is outside the course\'s folder. '
        "Copy the file into the course.",
    ),
    "unknown words": (
        {"words.yml": "lesson_numbr: Leçon {number}\n"},
        'words.yml:1: The interface has no words called "lesson_numbr". Did you mean "lesson_number"?',
    ),
    "unknown slot in words": (
        {"words.yml": "lesson_number: Leçon {numero}\n"},
        'words.yml:1: "lesson_number" has no value for {numero}. Did you mean "number"?',
    ),
    "broken template": (
        {"templates/lesson.html": "<p>\n{{ nothing }}"},
        "templates/lesson.html:2: This template failed: 'nothing' is undefined. Correct it, or delete it.",
    ),
    "two settings files": (
        {"course.yaml": "title: A\n"},
        "course.yml:1: The course also has a course.yaml. Keep one of them.",
    ),
    "duplicate slug": (
        {"04-b.md": lesson("")},
        '04-b.md:1: 02-b.md is also published as "b.html". Rename one of them.',
    ),
    "reserved slug": (
        {"04-index.md": lesson("")},
        '04-index.md:1: A lesson cannot be published as "index.html". Give the file another name.',
    ),
    "no number": (
        {"extra.md": lesson("")},
        "extra.md:1: This lesson's file name has no number. "
        'Rename it like "01-extra.md", or add "unlisted: true" for a page outside the sequence.',
    ),
    "not text": (
        {"01-a.md": b"PK\x03\x04" + bytes(range(256)) * 4},
        "01-a.md:1: This file is not text in an encoding Foghill reads. Save it as UTF-8.",
    ),
    "another Windows encoding": (
        {"01-a.md": lesson("Функция потерь").encode("cp1251")},
        "01-a.md:1: This file is not text in an encoding Foghill reads. Save it as UTF-8.",
    ),
    "too large": (
        {"01-a.md": lesson("word " * 420_000)},
        "01-a.md:1: This file is 2.1 MB, and the limit is 2 MB. Split it.",
    ),
    "too slow": (
        {"course.yml": "title: A\ntime_limit: 0.5\n", "01-a.md": lesson(setup("while True: pass"))},
        "01-a.md:6: This Python ran for more than 0.5 s. "
        'Look for a loop that never ends, or raise "time_limit" in course.yml.',
    ),
    "too many lessons": (
        {f"{number}-n{number}.md": "" for number in range(10, 5010)},
        "course.yml:1: The course has 5,002 lessons, and the limit is 5,000. Split it into several courses.",
    ),
    "import that the browser lacks": (
        {"01-a.md": lesson("::: cell\n```python\nx = 1\nimport yaml\n```\n:::")},
        '01-a.md:7: The browser will not have "yaml". '
        'Add its package to "packages" in course.yml, if it has a wheel for the browser.',
    ),
    "cell reads a hidden file": (
        {"01-a.md": lesson('::: cell\n```python\nopen(".env").read()\n```\n:::')},
        '01-a.md:6: ".env" is hidden, and hidden files are never published. Rename it.',
    ),
}

SURROUNDINGS = {
    "02-b.md": lesson("## The end"),
    "03-soon.md": lesson("::: unfinished", draft="true"),
    "images/hill.png": b"png",
    "helpers.py": "def first(items):\n    return items[0]\n",
    ".env": "KEY=1",
    "../secret.txt": "secret",
}


CASES = {
    **{name: ({"01-a.md": lesson(body)}, message) for name, (body, message) in LESSON_FAULTS.items()},
    **FILE_FAULTS,
}
# Faults that a lesson holds by itself share one course, where each lesson has a name of its own.
SHARING = {
    name: f"{number}-case-{number}.md"
    for number, (name, (files, message)) in enumerate(CASES.items(), 10)
    if list(files) == ["01-a.md"] and message.startswith("01-a.md:")
}


@pytest.fixture(scope="module")
def shared_faults(tmp_path_factory):
    lessons = {file: CASES[name][0]["01-a.md"] for name, file in SHARING.items()}
    faults = TinyCourse(tmp_path_factory.mktemp("faults"), SURROUNDINGS | lessons).faults()
    assert len(faults) == len(SHARING), faults
    return faults


@pytest.mark.parametrize("name", SHARING)
def test_a_fault_in_a_lesson(shared_faults, name):
    file, (_, message) = SHARING[name], CASES[name]
    assert [fault for fault in shared_faults if fault.startswith(file)] == [message.replace("01-a.md", file)]


@pytest.mark.parametrize("name", [name for name in CASES if name not in SHARING])
def test_a_fault_that_needs_a_course_of_its_own(course, name):
    files, message = CASES[name]
    assert course.write(SURROUNDINGS | files).faults() == [message]


def test_one_run_reports_every_fault_and_build_refuses_the_same(course):
    course.write(
        {
            "course.yml": "title: A\ncolour: red\n",
            "01-a.md": lesson("$\\nope$ and [b](02-c.md)\n\n::: odd\n`{python} 1 / 0`\n:::"),
            "02-b.md": lesson("![gone](gone.png)"),
        }
    )
    places = [fault.split(": ")[0] for fault in course.faults()]
    assert places == ["01-a.md:4", "01-a.md:4", "01-a.md:6", "01-a.md:7", "02-b.md:4", "course.yml:2"]

    built = course.run("build", "-o", course.site)
    assert (built.returncode, built.stderr) == (1, course.run("check").stderr)
    assert not course.site.exists()


def test_a_link_out_of_the_course_is_not_followed(course):
    course.write({"01-a.md": lesson("[notes](notes.txt)"), "../secret.txt": "secret"})
    (course.folder / "notes.txt").symlink_to(course.folder.parent / "secret.txt")
    assert course.faults() == [
        '01-a.md:4: "notes.txt" is outside the course\'s folder. Copy the file into the course.'
    ]


def test_a_course_with_no_lessons(course):
    assert course.faults() == ['course.yml:1: The course has no lessons. Add a file such as "01-start.md".']


def test_lessons_in_a_folder_of_their_own(course):
    assert course.write({"lessons/01-a.md": lesson("")}).faults() == [
        'course.yml:1: The course has no lessons. Move them out of "lessons", to stand beside course.yml.'
    ]


def test_a_command_in_a_folder_of_the_course_means_that_course(course):
    course.write({"01-a.md": lesson(""), "figures/notes.txt": ""})
    assert foghill("check", cwd=course.folder / "figures").stdout == "No faults in 1 lesson.\n"


def test_a_folder_that_is_not_a_course(course):
    (course.folder / "course.yml").unlink()
    result = course.write({"01-a.md": lesson("")}).run("check")
    assert result.returncode == 1
    assert result.stderr.startswith("course.yml:1: This folder has no course.yml.")


@pytest.mark.parametrize("arguments", [["bulid"], ["build", "absent"], ["serve", "--port", "high"]])
def test_wrong_usage_exits_with_2(course, arguments):
    assert course.run(*arguments).returncode == 2


def test_no_lesson_is_lost_or_changed_by_the_one_built_before_it(course):
    bodies = [
        "Prose.",
        setup("import builtins\nassert not hasattr(builtins, 'left')\nbuiltins.left = 1"),
        setup("import os\nos._exit(0)"),
        "[A link](absent.md)",
    ]
    # Lessons go out longest first, so these alternate.
    course.write({f"{n + 10}-a{n}.md": lesson(f"{bodies[n % 4]}\n\n{'word ' * 50 * n}") for n in range(12)})
    faults = [fault.partition(".md")[0] + fault.split()[2] for fault in course.faults()]
    assert faults == [f"{n + 10}-a{n}{'Python' if n % 4 == 2 else 'link'}" for n in range(12) if n % 4 > 1]


def test_a_looping_lesson_ends_with_a_build_that_is_killed(course):
    course.write(
        {"01-a.md": lesson(setup("import os\nos.write(1, b'%d\\n' % os.getpid())\nwhile True: pass"))}
    )
    with subprocess.Popen([FOGHILL, "check"], cwd=course.folder, stdout=subprocess.PIPE) as build:
        assert int(build.stdout.readline()) != build.pid
        build.kill()
        # The child holds the pipe open for as long as it lives.
        assert build.communicate(timeout=20)[0] == b""
