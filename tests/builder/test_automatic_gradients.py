"""What the lesson on automatic gradients says of its figures and its code."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import pycore
from tests.support.learner_figures import LearnerFigure, exercise_figure
from tests.support.shipped import inside_the_course, run_cell  # noqa: F401

LESSON = "09-automatic-gradients.md"
FORMULAS = st.recursive(
    st.sampled_from(["a", "b", "2"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds(str.format, st.sampled_from(["relu({} + 0.1)", "({}) ** 2", "{} / b", "-{}"]), inner)
    ),
    max_leaves=4,
).filter(lambda formula: re.search(r"\b[ab]\b", formula))


@given(FORMULAS)
def test_any_formula_is_drawn_with_the_slopes_that_pycore_finds(formula):
    from figures.graphs import graph_of, lay_out, short
    from figures.record import record_of

    record = record_of(formula, a=-1.5, b=2.25)
    slopes = pycore.gradient_of(lambda w: eval(formula, {"relu": pycore.relu}, w))({"a": -1.5, "b": 2.25})
    try:
        plot = graph_of(formula, a=-1.5, b=2.25)
    except ValueError as error:
        assert len(record) > 9 and f"too large to draw. Slopes: {short(slopes['a'])} for a" in str(error)
        return
    assert plot.title.startswith(f"Slopes: {short(slopes['a'])} for a")
    assert len(record) == 1 or plot.title.endswith(f"{short(slopes['b'])} for b")
    places = lay_out(record[-1])[0]
    assert len(set(places.values())) == len(places)
    assert all(places[source][1] > places[node][1] for node in places for source in node.inputs)
    assert "nan" not in pycore.drawing.Scene(plot).to_svg().lower()


def test_the_cell_draws_a_formula_or_says_why_not():
    from figures.graphs import graph_of

    assert graph_of("a * b + relu(b)", a=5, b=2).title == "Slopes: 2 for a, 6 for b"
    assert graph_of("a - a", a=5).title == "Slopes: 0 for a"
    for formula, words in [
        ("1 + 2", "must use a name"),
        ("+".join("a" * 30), "too large to draw. Slopes: 30 for a"),
    ]:
        with pytest.raises(ValueError, match=words):
            graph_of(formula, a=1)


def test_the_trip_takes_three_operations():
    figure = LearnerFigure("recording").press("Step", 5)
    assert figure.readouts["nodes"] == "6" and figure.status.startswith("The cost: 3 × 3 = 9.")


def test_the_table_of_links():
    from figures.record import link_slopes

    assert [link_slopes(sign, [5, 7]) for sign in "+-*"] == [[1, 1], [1, -1], [7, 5]]
    assert [link_slopes("relu", [a]) for a in (-2, 0, 3)] == [[0], [0], [1]]


@pytest.mark.parametrize(
    ("formula", "w", "slope", "said"),
    [
        ("one path", 4, 3, "1 × 3 = 3."),
        ("one path", 1, 0, "1 × 0 = 0."),
        ("two paths", 4, 4, "so add: 1 + 3 = 4."),
        ("the trip", 4, 2 * 3 * 3, "so add: 3 + 3 = 6."),
    ],
)
def test_the_walk_back(formula, w, slope, said):
    from figures.graphs import cross_a_link, walking_back

    scenes = [walking_back(formula=formula, w=w, crossed=0)]
    while cross_a_link(formula, w, len(scenes) - 1):
        scenes.append(walking_back(formula=formula, w=w, crossed=len(scenes)))
    assert scenes[-1].readouts["slope"].text == str(slope)
    assert any(said in scene.status for scene in scenes)


def test_the_learners_own_rules_and_walk_train_the_house_as_backpropagation_does():
    from figures import own_engine as house

    record = house.record_of_loss(house.Training(house.START, house.START, {}, 0, 0))
    assert 300 < len(record) < 1000 and {node.operation for node in record} == {"", "+", "*", "relu"}
    x, y = np.transpose(house.DAYS)
    settings = {"model": house.TWO_UNITS, "momentum": house.MOMENTUM}
    w = pycore.descend(house.START, x, y, house.RATE, house.STEPS, **settings)[-1].w
    assert house.THERMOMETER.undo(-w[2:4] / w[:2]) == approx([10, 22], abs=0.6)

    figure = exercise_figure(LESSON, "write-walk")
    assert "nothing moves" in figure.press("Train").send(["tick", 0.01]).status
    rules = """def link_slopes(op, v):\n    return {"+": [1, 1], "*": v[::-1], "relu": [v[0] > 0]}[op]"""
    figure.run(figure.solution.replace("from figures.record import link_slopes", rules)).play("Train")
    assert figure.status == "It has found the heater and the cooler."
    assert figure.readouts["loss"] == f"{house.loss_in_kwh(w):.2f}" and not figure.reference


@pytest.mark.parametrize("mistake", [0, 3], ids=["= for +=", "old slopes"])
def test_a_sly_mistake_shows_in_training(mistake):
    figure = exercise_figure(LESSON, "write-walk")
    figure.solution = None  # it need not run alongside
    assert figure.run(figure.mistakes[mistake]).play("Train").status.startswith("These slopes")


def test_hubers_loss_resists_the_flat_tyre():
    huber = "costs = size ** 2", "costs = np.where(size < 1, size ** 2, 2 * size - 1)"
    assert run_cell(LESSON, "own-loss") == "w = 4.98\n"
    assert run_cell(LESSON, "own-loss", *huber) == "w = 3.11\n"
