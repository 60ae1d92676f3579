"""What a figure works out again, and what it remembers."""

import pytest

from pycore.drawing import (
    Button,
    Choice,
    Held,
    Play,
    Plot,
    Reset,
    Scene,
    Slider,
    Step,
    Toggle,
    Value,
    draw_ahead,
    figure,
    live,
    warm_up,
)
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
    answers = [warm_up.use_throwaway(turn) for turn in range(14)]
    assert any(answer["playing"] is not None for answer in answers)
    assert len({answer["readouts"]["loss"] for answer in answers}) > 3


@pytest.fixture
def on_a_page(monkeypatch):
    """Shows a figure, and gives a function that sends it events."""
    monkeypatch.setattr(live, "_shown", {})

    def show(figure):
        monkeypatch.setitem(globals(), "shown_figure", figure)
        request = {"module": __name__, "name": "shown_figure", "id": "shown", "layout": "wide", "link": {}}
        live.respond(request | {"fresh": True, "events": []})
        return lambda *events: live.respond(request | {"fresh": False, "events": list(events)})

    return show


def use_idle_time():
    assert not all(warm_up.use({"page": 0, "count": count}) for count in range(100))


def test_idle_time_draws_the_nearest_settings_and_moves_nothing(on_a_page):
    drawn = []

    @figure(
        size=Slider("size", stops=range(30), start=9), kind=Choice("kind", ["a", "b"]), w=Slider("w", 0, 1)
    )
    def counted(size, kind):
        drawn.append((size, kind))
        return Scene(Plot("x", "y").points(size, 0), status=f"{size}{kind}")

    send = on_a_page(counted)
    use_idle_time()
    assert drawn[:4] == [(9, "a"), (8, "a"), (9, "b"), (10, "a")] and len(drawn) == 12
    assert send()["status"] == "9a" and send()["parts"] == [0, 1, 2]
    assert [send(["set", "size", place])["status"] for place in (4, 14)] == ["4a", "14a"]
    assert len(drawn) == 12


def test_idle_time_goes_on_to_settings_that_are_two_moves_away(on_a_page):
    drawn = []

    @figure(kind=Choice("kind", ["a", "b", "c"]), on=Toggle("on"))
    def counted(kind, on):
        drawn.append(kind.upper() if on else kind)
        return Scene(Plot("x", "y"), status=drawn[-1])

    send = on_a_page(counted)
    use_idle_time()
    assert drawn == list("abAcBC")
    assert send(["set", "on", True], ["set", "kind", "c"])["status"] == "C" and len(drawn) == 6


def test_idle_time_draws_the_tours_held_data_and_keeps_the_readers(on_a_page):
    drawn = []

    @figure(ink=Held(()), w=Slider("w", 0, 1), tour=[{"w": 1}, {"ink": (7,)}])
    def counted(ink, w):
        drawn.append((ink, w))
        return Scene(Plot("x", "y"), status=f"{len(ink)} strokes")

    send = on_a_page(counted)
    use_idle_time()
    (_, start), *ahead = drawn
    assert ahead == [((7,), start)] and send()["status"] == "0 strokes"


def test_a_figure_that_raises_or_is_slow_is_not_drawn_further_ahead(on_a_page, monkeypatch):
    drawn = []

    @figure(broken=Toggle("broken"), other=Toggle("other"))
    def fragile(broken, other):
        drawn.append((broken, other))
        return Scene(Plot("x", "y"), readouts={"share": 1 / (not broken)})

    send = on_a_page(fragile)
    use_idle_time()
    assert drawn == [(False, False), (True, False)]
    with pytest.raises(ZeroDivisionError):
        send(["set", "broken", True])

    on_a_page(fragile)
    drawn.clear()
    monkeypatch.setattr(draw_ahead, "_SLOW_SECONDS", 0)
    use_idle_time()
    assert drawn == []


def test_full_speed_steps_between_frames_and_draws_only_for_a_frame_or_the_end(on_a_page, monkeypatch):
    for budget in ("_WORK_SECONDS", "_STEP_BUDGET_SECONDS"):
        monkeypatch.setattr(f"pycore.drawing.session.{budget}", -1)  # one step each time
    drawn = []

    @figure(n=Value(0, 5, step=1), buttons=[Play(lambda n: {"n": n + 1} if n < 5 else None, per_second=None)])
    def counted(n):
        drawn.append(n)
        return Plot("x", "y")

    send = on_a_page(counted)
    assert send(["press", 0, False])["fullSpeed"]
    assert [send(["work", 0]), send(["work", 0])] == [{"undrawn": True}] * 2
    send(["tick", 0.02])
    send(["tick", 0.02])  # with no work since the last, as while the reader keeps pointing
    send(["work", 0])
    assert not send(["work", 0])["moving"] and drawn == [0, 1, 3, 4, 5]
    assert send(["press", 0, False])["moving"] and not send(["work", 60])["moving"]
