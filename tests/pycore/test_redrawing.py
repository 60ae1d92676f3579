"""What a figure works out again, and what it remembers."""

import pytest

from pycore.drawing import Button, Held, Plot, Reset, Scene, Slider, Step, figure, warm_up
from pycore.drawing.layouts import NARROW, WIDE
from pycore.drawing.session import Session


def counting_session():
    drawn = []

    @figure(
        w=Slider("w", 0, 100, start=0, step=1),
        data=Held(lambda: [1]),
        buttons=[Button("More", lambda data: {"data": [*data, 1]})],
    )
    def counted(w, data):
        drawn.append(w)
        return Scene(Plot("x", "y").points(w, 0), readouts={"total": w * len(data)})

    return Session(counted, WIDE), drawn


def totals(session, places):
    for place in places:
        session.set("w", place)
        yield session.scene().readouts["total"].text


def test_a_slider_that_comes_back_reuses_the_picture_until_the_data_changes():
    session, drawn = counting_session()
    assert list(totals(session, [1, 2, 1, 2])) == ["1", "2", "1", "2"] and drawn == [1, 2]
    wide, session.layout = session.picture(), NARROW
    assert session.picture().layout == NARROW and session.picture().parts != wide.parts
    for length in range(2, 30):
        session.press(0)
        assert list(totals(session, [1, 2])) == [str(length), str(2 * length)]


def test_two_held_values_are_not_taken_for_each_other():
    buttons = [Button("Win", lambda: {"won": 1}), Button("Lose", lambda: {"lost": 1}), Reset(keep=["lost"])]

    @figure(won=Held(0), lost=Held(0), buttons=buttons)
    def score(won, lost):
        return Scene(Plot("x", "y"), status=f"{won} to {lost}")

    session, seen = Session(score, WIDE), []
    for index in range(3):
        session.press(index)
        seen.append(session.scene().status)
    assert seen == ["1 to 0", "1 to 1", "0 to 1"]


@pytest.mark.parametrize("kind", [Button, Step])
def test_held_data_that_was_changed_in_place_and_handed_back_is_drawn_again(kind):
    def grow(data):
        data.append(1)
        return {"data": data}

    button = Button("More", grow) if kind is Button else Step(grow)

    @figure(w=Slider("w", 1, 9, step=1), data=Held(lambda: [1]), buttons=[button])
    def counted(w, data):
        return Scene(Plot("x", "y"), readouts={"total": w * len(data)})

    session = Session(counted, WIDE)
    assert list(totals(session, [1, 2])) == ["1", "2"]
    session.press(0)
    assert list(totals(session, [2, 1])) == ["4", "2"]


def test_only_a_few_pictures_are_kept():
    session, drawn = counting_session()
    list(totals(session, [*range(50), 0]))
    assert drawn.count(0) == 2


def test_the_warm_up_moves_its_figure_in_every_way():
    answers = [warm_up.use(turn) for turn in range(14)]
    assert any(answer["playing"] is not None for answer in answers)
    assert len({answer["readouts"]["loss"] for answer in answers}) > 3
