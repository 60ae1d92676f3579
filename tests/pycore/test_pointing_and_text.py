"""A picker and a text box, below the browser."""

import pytest

from pycore.drawing import Axis, Choice, FigureError, Held, Play, Plot, Reset, TextBox, Value, clicker, figure
from pycore.drawing.layouts import NARROW
from pycore.drawing.session import Session

RAGGED = [0, 1, 2, 3, 0, 1, 0, 1, 2], [2, 2, 2, 2, 1, 1, 0, 0, 0]


def picking(x, y, start=0):
    @figure(chosen=Value(0, 99, start=start, step=1), buttons=[Play(dict)])
    def places(chosen):
        plot = Plot(Axis("", -1, 4), Axis("", -1, 3))
        return plot.picker("Place", x, y, lambda index: {"chosen": index}, chosen)

    return Session(places, NARROW)


@pytest.mark.parametrize(
    ("places", "start", "keys", "end"),
    [
        (RAGGED, 0, (1, 0), 1),
        (RAGGED, 5, (1, 0), 5),
        (RAGGED, 3, (0, -1), 5),
        (RAGGED, 8, (0, 10), 2),
        (RAGGED, 0, (1e4, 0), 3),
        (RAGGED, 8, (-1e4, 0), 6),
        ((0, [0, 1, 2]), 0, (1, 0), 1),
        (([0, 1, 2], 0), 2, (0, -1), 1),
        (([0, 3, 1], [0, 1, 2]), 0, (1, 0), 2),
        (([0], [0]), 0, (1, 0), 0),
    ],
)
def test_arrow_keys_move_along_a_row_or_to_the_next(places, start, keys, end):
    session = picking(*places, start)
    session.nudge("Place", *keys)
    assert session.state["chosen"] == end


def test_pointing_picks_the_nearest_place_and_does_not_pause_play():
    session = picking(*RAGGED)
    session.press(0)
    _, area = session.picture().grips["Place"]
    session.point("Place", *area.place_one((1.9, 0.3)))
    session.nudge("Place", -1, 0)
    assert session.state["chosen"] == 7 and session.playing


def test_a_picker_with_no_places_has_no_grip_and_a_missing_place_is_refused():
    assert not picking([], []).picture().grips
    with pytest.raises(FigureError, match="from 0 to 8, not 9"):
        picking(*RAGGED, start=9).picture()


def test_texts_stay_text_and_leave_out_what_is_off_the_plot():
    plot = Plot(Axis("", 0, 1), Axis("", 0, 1), axes=False).texts([0.5, 7], 0.5, ["<b>", "far"])
    assert "&lt;b&gt;" in plot._repr_svg_() and "far" not in plot._repr_svg_()


def test_the_readers_text_is_in_no_link_and_outlives_reset_and_a_clicker():
    declared = figure(typed=TextBox("Words"), words=Held(lambda typed: typed.split()), buttons=[Reset()])
    session = Session(declared(lambda: Plot("x", "y").points(0, 0)), NARROW)
    session.set("typed", "one two \ud83d")
    clicker.forward(session)
    session.press(0)
    assert session.state["words"] == ["one", "two", "?"]
    assert session.figure.link(session.state) == {}
    assert session.figure.from_link({"typed": "planted"})["typed"] == ""


@pytest.mark.parametrize(
    ("when", "message"),
    [
        (("sauce", "a"), "no Choice named 'sauce'"),
        (("source", "c"), "no option 'c'"),
        ("source", "list of 2"),
    ],
)
def test_when_must_name_a_choice_and_one_of_its_options(when, message):
    with pytest.raises(FigureError, match=message):
        figure(source=Choice("source", ["a", "b"]), typed=TextBox("Words", when=when))(lambda: None)
