"""Figures that run a learner's code, below the browser."""

import pytest

from builder.evaluate.figure_source import figure_files
from tests.support.courses import TinyCourse
from tests.support.learner_figures import COURSE, LearnerFigure, exercise_figure

WITH_NUMPY = """
def gradient(w, km, minutes):
    return 2 * ((w * km - minutes) * km).mean()

print(gradient(0, [1, 3], [3, 9]))
"""


@pytest.fixture
def descent():
    return exercise_figure("03-gradient-descent.md", "write-gradient")


def test_the_point_descends_by_the_learners_gradient(descent):
    assert descent.press("Step").readouts["w"] == "0.00"
    assert (descent.reference, descent.shows_reference) == ({"gradient": "−30.00"}, True)
    for right in (descent.solution, WITH_NUMPY):
        assert descent.run(right).press("Reset").press("Step", 2).readouts["w"] == "2.25"
        assert (descent.reference, descent.shows_reference) == ({}, False)
    assert descent.play().status == "This is the bottom of the valley."


def test_a_sum_in_place_of_the_mean_overshoots(descent):
    assert descent.run(descent.mistakes[3]).press("Step").readouts["w"] == "6.00"


def test_a_wrong_sign_climbs_and_a_run_keeps_the_controls(descent):
    descent.run(descent.mistakes[0]).slide("rate", 0.02).nudge("Current w", 10).press("Step")
    assert (descent.readouts["w"], descent.reference["w"]) == ("0.60", "1.40")
    assert descent.run(descent.solution).readouts["w"] == "1.40"
    assert descent.run(descent.mistakes[0]).play().status.startswith("Blown up")


@pytest.mark.parametrize(
    ("body", "problem", "line"),
    [
        ("return 1 / 0", "raised", 3),
        ("return (", "raised", 3),
        ("raise SystemExit", "raised", 3),
        ("return gradient(w, km, minutes)", "raised", 3),
        ("return input()", "raised", 3),
        ("w + 1", "none", 3),
        ("return float('nan')", "nan", 3),
        ("return 1e300", "huge", 3),
        ("return -10 ** 400", "huge", 3),
        ("return [1, 2]", "many", 3),
        ("return '3'", "not_numbers", 3),
        ("return 1j", "not_numbers", 3),
        ("return [None]", "not_numbers", 3),
        ("return 1\ndel gradient", "missing", None),
    ],
)
def test_bad_code_earns_a_sentence_and_its_line(descent, body, problem, line):
    descent.run(f"def gradient(w, km, minutes):\n    unused = 1\n    {body}")
    assert descent.problem == f"figure_code_{problem}"
    assert (descent.details["place"] or {}).get("line") == line


def test_a_failure_in_play_stops_it_and_reset_recovers(descent):
    descent.run("def gradient(w, km, minutes):\n    return -10 if w < 1.2 else None").play()
    assert (descent.problem, descent.readouts["w"]) == ("figure_code_none", "1.00")
    assert not descent.send().answer["moving"]
    assert descent.press("Reset").readouts["w"] == "0.00"


def test_the_learner_cannot_change_the_figures_data(descent):
    descent.run("def gradient(w, km, minutes):\n    km[0] += 5\n    return -10").press("Step", 2)
    assert descent.readouts["loss"] == "20.00"


TRAINER = """
import numpy as np

from pycore import gradient_of
from pycore.drawing import *

X = np.array([[1.0, 0], [0, 1], [1, 1]])
Y = X @ [2.0, -1]

def train(layer, w, steps):
    if steps < 300:
        slope = gradient_of(lambda w: ((layer(X, w) - Y) ** 2).mean())(w)
        return {"w": w - 0.2 * slope, "steps": steps + 1}

@figure(
    layer=LearnerFunction(lambda x, w: len(x), resets=["steps"]),
    w=Held(np.zeros(2)),
    steps=Value(0, 300, step=1),
    buttons=[Play(train, per_second=None), Reset(keep=["w"])],
)
def trainer(w, steps):
    return Scene(Plot().points(*w), readouts={"first": w[0], "steps": steps})
"""


@pytest.mark.parametrize("withheld", [False, True])
def test_held_weights_train_through_the_learners_function(tmp_path, withheld):
    right, doubled = (f"def layer(x, w):\n    return {scale} * (x @ w)" for scale in (1, 2))
    folder = TinyCourse(tmp_path, {"figures/trainer.py": TRAINER}).folder
    figure = LearnerFigure("trainer", folder, starter=doubled, solution=None if withheld else right)
    assert figure.play().readouts == {"first": "1.00", "steps": "300"}
    assert figure.press("Reset").reference == ({} if withheld else {"first": "2.00"})
    assert figure.shows_reference != withheld
    assert figure.play().run(right).readouts == {"first": "0.00", "steps": "0"}
    assert figure.run("def layer(x, w):\n    return w * 1").play().problem == "figure_code_shape"
    figure.run("import numpy as np\ndef layer(x, w):\n    return x @ np.array(w)").play()
    assert (figure.problem, figure.details["place"]["line"]) == ("figure_code_raised", 3)


def test_changed_source_has_the_data_and_may_add_controls():
    valley = LearnerFigure("valley")
    source = valley.source.replace("MINUTES = [3, 9]", "MINUTES = [4, 12]")
    assert valley.run(source=source).readouts["loss"] == "80.00"
    valley.run(
        source=source.replace("@figure(", '@figure(extra=Toggle("more"),').replace(
            "Values, ", "Values, Toggle, ", 1
        )
    )
    assert [each["name"] for each in valley.answer["desk"]["inputs"]] == ["extra", "rate"]
    assert valley.run(source="x = 1").problem == "figure_code_no_figure"
    assert valley.run(source=source.replace('"ink"', '"pink"')).problem == "figure_code_refused"
    assert "pink" in valley.details["place"]["code"]


@pytest.mark.parametrize("name", figure_files(COURSE))
def test_the_source_that_is_shown_draws_the_figure(name):
    figure = LearnerFigure(name)
    first = figure.problem, figure.parts, figure.answer.get("readouts")
    figure.run(source=figure.source)
    assert (figure.problem, figure.parts, figure.answer.get("readouts")) == first
    assert figure.parts or "LearnerFunction(" in figure.source
    assert "from figures." not in figure.source


@pytest.mark.parametrize(
    ("helper", "inlined"),
    [
        ("import random\ndice = random.Random(1)\nA = dice.random()\nB = dice.random()\nUNUSED = 1", True),
        ("A = []\nfor n in (1, 2):\n    A.append(n)\nB = sum(A); UNUSED_TOO = 0", True),
        ("SCALE = 5\nB = 2 * SCALE", False),
    ],
)
def test_helpers_are_written_in_unless_their_names_clash(tmp_path, helper, inlined):
    main = """
        from pycore.drawing import Plot, Scene, figure
        from .helper import B

        SCALE = 3

        @figure()
        def shown():
            return Scene(Plot(), readouts={"b": B * SCALE})
    """
    figure = LearnerFigure(
        "shown", TinyCourse(tmp_path, {"figures/a.py": main, "figures/helper.py": helper}).folder
    )
    before = figure.readouts
    assert figure.run(source=figure.source).readouts == before
    assert not figure.problem
    assert ("import B" not in figure.source) == inlined
    assert "UNUSED =" not in figure.source
