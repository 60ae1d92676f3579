"""Verdicts, through the requests that the page sends the learner's worker."""

import pytest

from tests.support.worker import SETUP, WORDS, Worker

pytestmark = pytest.mark.usefixtures("as_in_a_worker")

HEAD = "def gradient(w, km, minutes):\n    "
TOTAL = "sum(2 * (w * x - y) * x for x, y in zip(km, minutes))"
RIGHT = f"{HEAD}return {TOTAL} / len(km)"
GRADIENT = {
    "cases": "gradient(0, km, minutes) == -30\ngradient(1.5, [2, 4, 5], [5, 13, 14])\ngradient(4, [2], [7])",
    "solution": RIGHT,
    "mistakes": [f"{HEAD}return -{TOTAL} / len(km)", f"{HEAD}return {TOTAL}"],
    "tolerance": 0,
}


def check(code, worker=None, **exercise):
    return (worker or Worker()).check(code, {**GRADIENT, **exercise})


@pytest.mark.parametrize(
    "code",
    [
        RIGHT,
        f"{HEAD}return np.mean(2 * (w * km - minutes) * km)",
        f"{HEAD}x = np.array(km, dtype=np.float32); return (2 * (w * x - minutes) @ x / len(x)).round(7)",
        f"from pycore import errors\n{HEAD}return 2 * errors(w, km, minutes) @ km / len(km)",
        f"gradient = lambda w, km, minutes: {TOTAL} / len(km)",
        f"{RIGHT}\nimport pycore\nprint(gradient(1, km, minutes), pycore.gradient(1, km, minutes))",
        f"{HEAD}return np.mean(2 * (w * km - minutes) * km)\nprint(gradient(0, [1, 3], [3, 9]))",
        f"{HEAD}return np.mean(2 * (w * km - minutes) * km)\nslope = gradient(0, km, minutes)\nprint(slope)",
        f"{RIGHT}\nkm.clear()",
        f"{RIGHT}\nimport sys\nsys.exit()",
    ],
)
def test_any_right_answer_passes(code):
    assert check(code)["right"]


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("return np.mean(2 * (minutes - w * km) * km)", 0),
        ("return 2 * np.dot(w * np.array(km) - minutes, km)", 1),
        (f"return {TOTAL} / 2", None),
    ],
)
def test_a_mistake_is_known_by_what_it_does(body, mistake):
    result = check(HEAD + body)
    assert (result["right"], result["mistake"]) == (False, mistake)


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("", "check_missing"),
        (RIGHT.replace("gradient", "gradeint"), "check_missing"),
        (f"{RIGHT}\ngradient = gradient(0, km, minutes)", "check_not_function"),
        ("from pycore import gradient", "check_borrowed"),
        (f"g = __import__('pycore').SQUARED.gradient\n{HEAD}return g(w, km, minutes)", "check_borrowed"),
        (f"import pycore as p\n{HEAD}return p.descend(w, km, minutes, rate=1, steps=1)[0].gradient",
         "check_borrowed"),
        (f"import pycore as p\n{HEAD}return -p.gradient(-w, km, -np.array(minutes))", "check_borrowed"),
        (f"{HEAD}return -30", "check_constant"),
        (f"{HEAD}...", "check_none"),
        (f"{HEAD}print({TOTAL} / len(km))", "check_printed"),
        (f"{HEAD}return float('nan')", "check_not_finite"),
        (f"{HEAD}return str({TOTAL} / len(km))", "check_not_numbers"),
        (f"{HEAD}return 2 * (w * km - minutes) * km", "check_wants_one"),
        (f"{HEAD}g = {TOTAL} / len(km); km[0] = 0; return g", "check_changed_input"),
        (f"{HEAD}return km[7]", "check_raised"),
        (f"{HEAD}return input()", "check_raised"),
        (f"{HEAD}raise SystemExit", "check_raised"),
        (f"{HEAD}return gradient(w, km, minutes)", "check_raised"),
        (f"class Same:\n    def __eq__(self, other): return True\n{HEAD}return Same()", "check_not_numbers"),
        (f"{RIGHT}\n1 / 0", "check_did_not_run"),
        ("def gradient(:", "check_did_not_run"),
    ],
)  # fmt: skip
def test_wrong_code_is_told_what_is_wrong(code, key):
    result = check(code)
    assert (result["right"], result["message"]["key"]) == (False, key)
    assert key in WORDS


def test_the_first_failing_case_is_shown_with_its_inputs():
    assert check(f"{HEAD}return {TOTAL} / 4")["case"] == {
        "call": "gradient(0, km, minutes)",
        "inputs": ["km = [1, 3]", "minutes = [3, 9]"],
        "expected": "-30",
        "got": "-15",
    }


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ("tuple(2 * x for x in xs)", "check_right"),
        ("2 * np.array(xs) + 0.004", "check_right"),
        ("2 * np.array(xs) + 0.02", "check_differs"),
        ("2 * np.array(xs)[:, None]", "check_shape"),
        ("sum(xs)", "check_wants_many"),
    ],
)
def test_answers_that_are_lists(body, key):
    exercise = {"cases": "f([1, 2])\nf([5])", "solution": "def f(xs): return [2 * x for x in xs]"}
    assert (
        check(f"def f(xs): return {body}", **exercise, mistakes=[], tolerance=0.01)["message"]["key"] == key
    )


def test_the_answer_can_be_a_variable_or_something_printed():
    variable = {"cases": "w", "solution": "w = minutes[0] / km[0]", "mistakes": []}
    assert check("w = 9 / 3", **variable)["right"]
    assert check("from pycore import best_fit\nw = best_fit(km, minutes)", **variable)["right"] is False
    printing = {"cases": "say(1)\nsay(2)", "solution": "def say(n): print(n, 'km')", "mistakes": []}
    assert check("def say(n): print(f'{n} km')", **printing)["right"]
    assert check("def say(n): print(n)", **printing)["case"]["expected"] == "'1 km'"


def exercise(cases, solution, **more):
    return {"cases": cases, "solution": solution, "mistakes": [], **more}


HALVES = exercise("f(2)\nf(40)\nf(60)", "def f(n): return 0.5 ** n")
CENTRED = exercise("f([0.1, 0.2, 0.7])\nf([0.3, 1.1])", "def f(x): return [np.sum(x - np.mean(x)), len(x)]")
SINGULAR = exercise("f([[1, 2, 3], [4, 5, 6], [7, 8, 9]])\nf([[2]])", "def f(a): return np.linalg.det(a)")


@pytest.mark.parametrize(
    ("task", "code", "right"),
    [
        (HALVES, "def f(n): return 1 / 2 ** n", True),
        (HALVES, "def f(n): return np.exp(-n * np.log(2))", True),
        (HALVES, "def f(n): return 1 / n ** n", False),
        (HALVES, "def f(n): return 0.5 ** n if n < 50 else 0", False),
        ({**HALVES, "tolerance": 0.001}, "def f(n): return 1 / n ** n", True),
        (exercise("p", "p = [0.5 ** n for n in (2, 60)]"), "p = [0.25, 0]", False),
        (exercise("p", "p = np.prod([0.01] * 9)"), "p = 1e-17", False),
        (exercise("z", "z = 0"), "z = 0.1 + 0.2 - 0.3", True),
        (exercise("z", "z = 0.1 + 0.2 - 0.3"), "z = 0", True),
        (exercise("z", "z = np.sin(np.pi)"), "z = -np.sin(2 * np.pi)", True),
        (exercise("z", "z = np.sin(np.pi)"), "z = 1e-6", False),
        (exercise("z == 0", "z = 1e-16"), "z = -3e-16", True),
        (CENTRED, "def f(x): return [-2e-16, len(x)]", True),
        (SINGULAR, "def f(a): return round(np.linalg.det(a))", True),
    ],
)
def test_a_small_answer_is_judged_at_its_own_scale_and_zero_forgives_rounding(task, code, right):
    assert check(code, **task)["right"] is right


@pytest.mark.parametrize(
    ("setup", "cases", "draw"),
    [
        ("np.random.seed(0)", "", "np.random.rand"),
        ("", "np.random.seed(1)", "np.random.rand"),
        ("import random; random.seed(1)", "", "random.random"),
        ("from random import random; first = random()", "", "random"),
        ("rng = np.random.default_rng(1)", "", "rng.random"),
        ("rng = np.random.default_rng()\ndef noise(): return rng.random()", "", "noise"),
    ],
)
def test_every_try_gets_the_same_random_numbers(setup, cases, draw):
    worker = Worker(f"{SETUP}\n{setup}")
    task = exercise(f"{cases}\nf(1)\nf({draw}())", f"def f(x): return x + {draw}()")
    for _ in range(2):
        assert check(f"def f(x): return {draw}() + x\nprint(f(0))", worker, **task)["right"]
    assert not check(f"def f(x): return {draw}() - x", worker, **task)["right"]


def test_a_line_among_the_cases_is_one_only_if_it_uses_the_learners_work():
    task = exercise("xs = [1]\nxs.append(2)\ny = f(xs)\ny + 1", "def f(xs): return sum(xs)")
    assert check("def f(xs): return 1", **task)["case"]["expected"] == "4"


def test_what_one_try_does_to_the_setups_data_does_not_reach_the_next():
    worker = Worker(f"{SETUP}\nfrom types import SimpleNamespace\ntrip = SimpleNamespace(km=2)")
    task = exercise("n", "n = 2 * trip.km")
    worker.run("trip.km = 9\nkm.clear()", apart=True)
    for _ in range(2):
        assert check("trip.km *= len(km)\nn = trip.km", worker, **task)["right"]


def test_the_time_allowed_follows_the_solution():
    allowed = []
    for pause in (0, 0.05):
        task = {**GRADIENT, "solution": f"import time\ntime.sleep({pause})\n{RIGHT}"}
        Worker().check(RIGHT, task, allowed.append)
    assert 5 < allowed[0]["seconds"] < allowed[1]["seconds"] > 6


EIGENVECTOR = exercise(
    "top(np.diag([2, 1]))\ntop(np.array([[2, 1], [1, 2]]))",
    "def top(a): return np.linalg.eigh(a)[1][:, -1]",
    mistakes=["def top(a): return np.linalg.eigh(a)[1][:, 0]"],
    check="""def check(v, a):
    if not np.isclose(v @ v, 1):
        return f"Its length is {np.linalg.norm(v):g}."
    return np.allclose(a @ v, np.linalg.eigvalsh(a)[-1] * v)""",
)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return list(-np.linalg.eigh(a)[1][:, -1])", {"key": "check_right", "slots": {}}),
        (
            "return 2 * np.linalg.eigh(a)[1][:, -1]",
            {"key": "check_says", "slots": {"text": "Its length is 2."}},
        ),
        ("return np.linalg.eigh(a)[1].T[0]", {"key": "check_mistake", "slots": {}}),
        ("return [0.6, 0.8]", {"key": "check_refused", "slots": {}}),
        ("pass", {"key": "check_none", "slots": {}}),
        ("return 1", {"key": "check_wants_many", "slots": {}}),
        ("a *= 0; return [0, 1]", {"key": "check_refused", "slots": {}}),
    ],
)
def test_a_checking_function_takes_any_right_answer(body, said):
    result = check(f"def top(a): {body}", **EIGENVECTOR)
    assert result["message"] == said
    assert said["key"] in {*WORDS, "check_mistake"}
    assert not (result["case"] or {}).get("expected")


TRIPS = "import pandas as pd\ntrips = pd.DataFrame({'by': list('bab'), 'km': [1, 3, None], 'n': [3, 9, 6]})"


@pytest.mark.parametrize(
    ("solution", "body", "key"),
    [
        ("t[t.n > 3]", "t.query('n > 3').convert_dtypes()", "check_right"),
        ("t[t.n > 3]", "t[t.n > 3].reset_index(drop=True)", "check_row_labels"),
        ("t[t.n > 3]", "t[t.n > 3].iloc[::-1]", "check_row_order"),
        ("t[t.n > 3]", "t", "check_rows"),
        ("t[t.n > 3]", "t[t.n > 3][['n']]", "check_columns"),
        ("t[t.n > 3]", "t[t.n > 3].fillna(0)", "check_differs"),
        ("t[t.n > 3]", "t[t.n > 3].n", "check_wants_pandas"),
        ("t.dropna()", "t.dropna(inplace=True) or t", "check_changed_input"),
        ("t.groupby('by').n.mean()", "t.pivot_table('n', 'by').n.rename('mean')", "check_right"),
        ("t.groupby('by').n.mean()", "t.groupby('by').n.mean().values", "check_wants_pandas"),
        ("t.n * 2", "[2 * n for n in t.n]", "check_right"),
        ("list(t.n)", "t.n", "check_right"),
        ("list(t)", "t.columns", "check_right"),
    ],
)
def test_answers_that_are_dataframes_and_series(solution, body, key):
    task = exercise("f(trips)\nf(trips.head(2))", f"def f(t): return {solution}")
    assert check(f"def f(t): return {body}", Worker(TRIPS), **task)["message"]["key"] == key
    assert key in WORDS
