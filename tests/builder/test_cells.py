"""The build runs every cell and proves every exercise."""

import re

import pytest

from tests.support.courses import TinyCourse, block, lesson

SOLUTION = "def double(x): return 2 * x"


def exercise(starter="def double(x): ...", cases="double(1); double(3)", solution=SOLUTION, *more, within=""):
    """It opens on line 4. Its code is on line 6, its cases' on 10 and its solution's on 15."""
    parts = [block(f"cases {within}", cases), block("solution", solution), *more]
    return block("exercise double", starter, "".join(parts))


def with_mistakes(*codes, message="Not so.\n"):
    """The first mistake's fence is on line 19."""
    mistakes = [block("mistake", code, message) for code in codes]
    return exercise("", "double(1); double(2)", SOLUTION, *mistakes)


def checked(check, *more):
    """The checking function starts on line 20."""
    return exercise("", "double(1); double(3)", SOLUTION, block("check", check), *more)


FAULTS = {
    "check with no function": (
        checked("answer > 0"),
        '19: This block has no function called "check". Write "def check(answer):".',
    ),
    "check that refuses the solution": (
        checked("def check(answer, x): return answer == x or 'Too big.'"),
        '20: "check" refuses the solution\'s answer to double(1). Too big. Correct one of them.',
    ),
    "check that returns nothing": (
        checked("def check(answer): answer > 0"),
        '20: "check" gives None for double(1). Return True, False or a message.',
    ),
    "check that raises": (checked("def check(answer):\n    return answer[0]"), "21: TypeError: "),
    "check that one answer satisfies": (
        checked("def check(answer): return answer % 2 == 0"),
        "9: A function that always returns 2 would pass. Add a case with another answer.",
    ),
    "check that accepts a mistake": (
        checked("def check(y, x): return y > x", block("mistake", "def double(x): return 3 * x", "No.\n")),
        '24: This mistake is accepted by "check". Add a case that tells them apart.',
    ),
    "cell that raises": (
        block("cell", "total = 1\nprint(totl)") + block("cell", "print(later)"),
        '7: This cell is not marked "fails", but raises NameError: name \'totl\' is not defined. '
        'Did you mean "total"?',
    ),
    "cell with a shell command": (
        block("cell", "%matplotlib inline\n!ls"),
        '7: This cell is not marked "fails", but raises MagicError: a shell command cannot run in a page. '
        "A page has no shell. Do it in Python",
    ),
    "cell that starts a thread": (
        block("cell", "%time import threading\nthreading.Thread().start()"),
        '7: This cell is not marked "fails", but raises NotInPageError: threads cannot be started in a page. '
        "A page has one thread and one process.",
    ),
    "cell with a magic that imports what the browser lacks": (
        block("cell", "%matplotlib inline\nimport pytest"),
        '7: The browser will not have "pytest".',
    ),
    "cell with no code": (
        "::: cell\nprint(1)\n:::",
        '4: A "cell" block holds one piece of Python, and this has none. '
        'Put the code in one "```python" fence.',
    ),
    "cell that imports what the browser lacks": (
        block("cell", "import pytest"),
        '6: The browser will not have "pytest". '
        'Add its package to "packages" in course.yml, if it has a wheel for the browser.',
    ),
    "part outside an exercise": (
        "::: hint\nThink.\n:::",
        '4: A "hint" block belongs inside an exercise. '
        'Move it between "::: exercise NAME" and the ":::" that closes the exercise.',
    ),
    "no solution": (
        block("exercise double", "", block("cases", "double(1)")),
        '4: This exercise has no solution. Add a "::: solution" block inside it.',
    ),
    "bad tolerance": (
        exercise(within="roughly"),
        '8: "roughly" is not a tolerance. '
        'Write "::: cases", or give a tolerance as in "::: cases within 0.01".',
    ),
    "solution that raises": (
        exercise(solution="def double(x): return x // 0"),
        "15: ZeroDivisionError: ",
    ),
    "solution that is wrong": (
        exercise(cases="double(1) == 3; double(2)"),
        "10: The solution gives 2 for double(1), not 3. Correct one of them.",
    ),
    "solution that returns nothing": (
        exercise(cases="double(1)", solution="def double(x): 2 * x"),
        '10: The solution gives None for double(1). Look for a missing "return".',
    ),
    "solution that is random": (
        exercise(solution="def double(x): return __import__('random').random()"),
        "9: The solution's answers change from one run to the next. Give random numbers a seed.",
    ),
    "one answer": (
        exercise(cases="double(2); double(2.0)"),
        "9: A function that always returns 4 would pass. Add a case with another answer.",
    ),
    "cases that ask nothing": (
        exercise(cases="1 + 1"),
        '9: No case uses anything that the solution defines. '
        'Write one expression on each line, such as "double(4)".',
    ),
    "starter that passes": (
        exercise(starter="double = lambda x: x + x"),
        "5: The starter already passes every case. "
        "Leave something for the learner to write, or add a case that it fails.",
    ),
    "mistake that passes": (
        with_mistakes("def double(x): return 2 ** x"),
        "19: This mistake gives the same answers as the solution. Add a case that tells them apart.",
    ),
    "mistakes that are alike": (
        with_mistakes("def double(x): return x", "def double(x): return abs(x)"),
        "25: This mistake behaves like the one on line 19. Add a case that tells them apart.",
    ),
    "mistake with a slip of the author's": (
        with_mistakes("def double(x): return zebra"),
        "20: NameError: name 'zebra' is not defined. Define it first, or import it.",
    ),
    "mistake that defines nothing": (
        with_mistakes("def twice(x): return x"),
        '19: This mistake does not get its own message, but: Your code does not define "double".',
    ),
    "mistake with no message": (
        with_mistakes("def double(x): return x", message=""),
        "18: This mistake has no message. Say what went wrong, beside its code.",
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    files = {f"{index}-l{index}.md": lesson(body) for index, (body, _) in enumerate(FAULTS.values(), 1)}
    faults = TinyCourse(tmp_path_factory.mktemp("faults"), files).faults()
    return {
        name: [fault.removeprefix(f"{file}:") for fault in faults if fault.startswith(f"{file}:")]
        for name, file in zip(FAULTS, files, strict=True)
    }


@pytest.mark.parametrize("name", FAULTS)
def test_fault(reported, name):
    (fault,) = reported[name]
    assert fault.startswith(FAULTS[name][1])


def test_cells_leave_the_prose_alone_and_one_that_is_meant_to_fail_is_not_run(course):
    body = block("setup", "km = [1]") + block("cell", "km.append(2); print('noise')")
    body += block("cell", "name = input()") + block("cell", "print(name)")
    body += block("cell fails", "while True: import nothing_like_it") + "There is `{python} len(km)` trip."
    result = course.write({"01-a.md": lesson(body)}).run("build", "-o", course.site)
    assert (result.returncode, "noise" in result.stdout) == (0, False), result.stderr
    assert "There is 1 trip." in re.sub("<[^>]*>", "", (course.site / "a.html").read_text(encoding="utf-8"))
