"""The two keys of Present, on figures with a tour and without."""

import pytest

from pycore.drawing import (
    Button,
    Choice,
    FigureError,
    Play,
    Plot,
    Reset,
    Slider,
    Step,
    Toggle,
    Value,
    clicker,
    figure,
)
from pycore.drawing.layouts import NARROW
from pycore.drawing.session import Session


def session_of(**declared):
    return Session(figure(**declared)(lambda: Plot("x", "y").points(0, 0)), NARROW)


def after(session, keys):
    """The state after each key: d is Page Down, and u is Page Up."""
    states = []
    for key in keys:
        clicker.forward(session, instant=True) if key == "d" else clicker.back(session)
        states.append(tuple(session.state.values()))
    return states


def test_a_run_ends_before_the_next_setting_and_a_plain_button_comes_last():
    session = session_of(
        kind=Choice("kind", ["a", "b"], resets=["n"]),
        n=Value(0, 1, step=1),
        on=Toggle("on", start=True),
        draw=Value(0, 9, step=1),
        buttons=[Button("Again", lambda draw: {"draw": draw + 1}), Step(lambda n: {"n": n + 1})],
    )
    assert after(session, "ddddddu") == [
        ("a", 1, True, 0),
        ("b", 0, True, 0),
        ("b", 1, True, 0),
        ("b", 1, False, 0),
        ("b", 1, False, 1),
        ("b", 1, False, 2),
        ("b", 1, False, 1),
    ]


def test_a_slider_takes_a_dozen_presses_at_most_and_leaves_the_end_that_it_starts_at():
    assert after(session_of(n=Slider("n", 0, 1, start=0)), "d" * 12)[-1] == (1,)
    assert after(session_of(n=Slider("n", 1e-6, 1, log=True)), "d" * 12)[-1] == (1,)
    assert after(session_of(n=Slider("n", stops=[1, 5, 9], start=9)), "ddd") == [(5,), (1,), (1,)]
    assert after(session_of(n=Slider("n", 0, 9, start=5, step=1)), "duuud") == [(6,), (5,), (4,), (3,), (4,)]


@pytest.mark.parametrize("tour", [[], ["Play", {"n": 9}]])
def test_page_down_pauses_play_and_resumes_it(tour):
    session = session_of(n=Value(0, 9, step=1), buttons=[Play(lambda n: {"n": n + 1})], tour=tour)
    assert [(after(session, "d"), session.moving) for _ in range(3)] == [
        ([(1,)], True),
        ([(1,)], False),
        ([(2,)], True),
    ]


def test_a_tour_skips_what_is_so_already_and_begins_again_at_the_next_showing():
    session = session_of(
        n=Value(0, 9, step=1),
        buttons=[Step(lambda n: {"n": n + 1}), Reset()],
        tour=[{"n": 0}, {"n": 4}, "Step", "Reset"],
    )
    assert after(session, "udduudddd") == [(n,) for n in (0, 4, 5, 4, 0, 4, 5, 0, 0)]
    clicker.forward(session, first=True, instant=True)
    assert session.state == {"n": 4}


@pytest.mark.parametrize(
    ("tour", "message"),
    [
        ("Step", "must be a list"),
        (["Stpe"], "no button labelled 'Stpe'. Did you mean 'Step'?"),
        ([{"m": 1}], "no part of the figure's state named 'm'"),
        ([{"n": 12}], "sets `n` to 12, which it cannot hold"),
    ],
)
def test_a_tour_that_cannot_be_followed_is_refused(tour, message):
    with pytest.raises(FigureError) as error:
        session_of(n=Value(0, 9), buttons=[Step(dict)], tour=tour)
    assert message in str(error.value)
