"""The toolkit's pictures and its answers to the page."""

import math
import re
import sys
from types import ModuleType

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from docs.draw_gallery import DOCS, draw, pictured
from pycore.drawing import (
    Axis,
    Choice,
    Held,
    Play,
    Plot,
    Scene,
    Slider,
    Step,
    Together,
    Toggle,
    Value,
    Values,
    figure,
)
from pycore.drawing.layouts import NARROW, WIDE
from pycore.drawing.live import respond
from pycore.drawing.marching_squares import outline
from pycore.drawing.standalone import PALETTE
from tests.support.courses import ROOT


def texts(plot):
    return etree.fromstring(Scene(plot).to_svg()).xpath("//*[local-name()='text']")


@pytest.fixture
def serve(monkeypatch):
    """Puts a figure on a page. Gives a function that sends it events."""

    def start(subject, link=None):
        module = ModuleType("course_figures")
        module.subject = subject
        monkeypatch.setitem(sys.modules, module.__name__, module)
        request = {
            "id": "a",
            "module": module.__name__,
            "name": "subject",
            "layout": "wide",
            "link": link or {},
        }
        respond({**request, "fresh": True, "events": []})
        return lambda *events: respond({**request, "fresh": False, "events": events})

    return start


@pytest.mark.parametrize(
    ("axis", "ticks"),
    [
        (Axis("", 0, 6), "0 1 2 3 4 5 6"),
        (Axis("", -0.3, 0.3), "−0.3 −0.2 −0.1 0 0.1 0.2 0.3"),
        (Axis("", 0, 2, whole=True), "0 1 2"),
        (Axis("", 1990, 2030), "1990 2000 2010 2020 2030"),
        (Axis("", 0.01, 100, log=True), "0.01 0.1 1 10 100"),
        (Axis("", 1, 1e12, log=True), "1 10² 10⁴ 10⁶ 10⁸ 10¹⁰ 10¹²"),
        (Axis("", 0, 3, ticks={1: "ham", 2: "spam", 9: "beyond"}), "ham spam"),
    ],
)
def test_ticks_are_round_numbers(axis, ticks):
    assert " ".join(text.text for text in texts(Plot(axis, Axis(hidden=True)))) == ticks


def test_a_short_axis_has_more_than_one_tick():
    plot = Plot(Axis(hidden=True), Axis("", -45, 37), height=0.5)
    assert [text.text for text in texts(plot)] == ["−40", "−20", "0", "20"]


def test_labels_of_one_point_do_not_collide_even_in_a_corner():
    plot = Plot(Axis("", 0, 1), Axis("", 0, 1), axes=False)
    for number in range(5):
        plot.label(f"label {number}", (1, 1))
    boxes = []
    for text in texts(plot):
        left = float(text.get("x")) - {"start": 0, "middle": 20, "end": 40}[text.get("text-anchor")]
        boxes.append((left, float(text.get("y"))))
    assert all(0 <= x <= NARROW.width - 40 and y > 6 for x, y in boxes)
    assert all(abs(x - a) > 40 or abs(y - b) > 13 for n, (x, y) in enumerate(boxes) for a, b in boxes[:n])


any_number = st.floats() | st.floats(-2, 2)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(any_number, any_number), max_size=5),
    st.sampled_from(["fixed", "fitted", "log", "equal"]),
)
def test_any_numbers_give_a_sound_picture(rows, kind):
    x, y = np.array(rows).reshape(-1, 2).T
    axis = Axis("a", -1, 1) if kind == "fixed" else Axis("a", log=kind == "log")
    plot = Plot(axis, axis, equal=kind == "equal")
    with np.errstate(all="ignore"):
        plot.points(x, y).path(x, y, dots=True).segments(x, y, y, x).bars(x, y).area(x, y).squares(x, y, x)
        plot.histogram(x)
        for at in rows[:1]:
            plot.line(*at).arrow((0, 0), at).label("here", at).text("there", at).rule(x=at[0]).nodes(*at)
            plot.handle("Handle", at, lambda x, y: None).contour(
                lambda a, b, at=at: a * at[0] + b * at[1], detail=6
            )
    picture = Scene(plot).draw(WIDE)
    etree.fromstring(picture.standalone())
    assert not re.search(r"nan|inf|\d{7}\.", "".join(picture.parts))
    assert not re.search("nan|inf", str(picture.describe_grips()))


def test_an_outline_follows_its_level():
    xs = np.linspace(0, 200, 41)
    data = outline(60 - np.hypot(xs - 100, xs[:, None] - 100), xs, xs)
    points = np.array(re.findall(r"[\d.]+", data), dtype=float).reshape(-1, 2)
    assert data.count("z") == 1
    assert np.hypot(*(points - 100).T) == pytest.approx(60, abs=0.2)
    assert np.hypot(*np.diff(points, axis=0).T).max() < 7.1


def test_regions_give_each_place_to_its_highest_score():
    plot = Plot(Axis("", 0, 3), Axis("", 0, 1), axes=False)
    plot.regions(lambda x, y: -np.abs(x[:, None] - [0.5, 1.5, 2.5]), boundary=False)
    paths = etree.fromstring(Scene(plot).to_svg()).xpath("//*[@fill-rule]/@d")
    across = [np.array(re.findall(r"[-\d.]+", data), dtype=float)[::2].clip(14, 306) for data in paths]
    edges = [(round((xs.min() - 14) / 292 * 3, 2), round((xs.max() - 14) / 292 * 3, 2)) for xs in across]
    assert edges == [(0, 1), (1, 2), (2, 3)]


def test_a_formula_need_not_take_arrays():
    by_array, by_number = (Plot(Axis("", 0, 6), Axis("", -1, 1)).curve(sine) for sine in (np.sin, math.sin))
    assert Scene(by_array).to_svg() == Scene(by_number).to_svg()


def test_an_unchanged_part_is_neither_drawn_nor_sent_again(serve, monkeypatch):
    rings = []
    monkeypatch.setattr(
        "pycore.drawing.marks.fields.outline", lambda *given: rings.append(1) or outline(*given)
    )

    @figure(depth=Value(1, 2), x=Value(0, 1))
    def subject(depth, x):
        plot = Plot(Axis("", 0, 1), Axis("", 0, 1))
        return plot.contour(lambda a, b: depth * a + b, levels=1).points(x, 0.5)

    send = serve(subject)
    assert [type(part) for part in send(["set", "x", 0.5])["parts"]] == [int, int, int, str]
    assert len(rings) == 1
    assert [type(part) for part in send(["set", "depth", 2])["parts"]] == [int, int, str, int]


SETTINGS = {}


@pytest.mark.parametrize("mark", ["curve", "contour", "regions"])
def test_a_formula_may_read_what_the_figure_sets_outside_itself(serve, mark):
    @figure(k=Value(1, 2))
    def subject(k):
        SETTINGS["k"] = k
        return getattr(Plot(Axis("", 0, 1), Axis("", 0, 1)), mark)(lambda x, y=0: x ** SETTINGS["k"] + y)

    assert [type(part) for part in serve(subject)(["set", "k", 2])["parts"]] == [int, int, str]


def boxes(plot):
    """Each box's left, right and height, as shares of the plot."""
    area = Scene(plot.handle("h", (1, 1), lambda x, y: None)).draw(WIDE).grips["h"][1]
    left, top, right, bottom = area.box
    found = re.findall(r'"M([\d.]+) [\d.]+H([\d.]+)V([\d.]+)H', "".join(Scene(plot).draw(WIDE).parts))
    return (np.array(found, dtype=float) - [left, left, bottom]) / [right - left, right - left, top - bottom]


@pytest.mark.parametrize(
    ("axis", "at"),
    [
        (Axis("", 0, 0.4), [0.1, 0.2, 0.3]),
        (Axis("", 0, 4), [1, 2, 3]),
        (Axis("", 0, 400), [100, 200, 300]),
        (Axis("", 1, 1e4, log=True), [10, 100, 1000]),
    ],
)
def test_bars_fill_most_of_the_gap_between_them(axis, at):
    left, right, _ = boxes(Plot(axis, Axis("", 0, 1)).bars(at, 1)).T
    assert right - left == pytest.approx([0.7 / 4] * 3, abs=1e-3)


@pytest.mark.parametrize(
    ("axis", "options", "heights"),
    [
        (Axis("", 0, 8), {"bins": 4}, [2, 1, 1, 0]),
        (Axis(), {"bins": 2}, [4, 1]),
        (Axis(log=True), {"bins": 2}, [3, 2]),
        (Axis(), {"bins": [1, 2, 6], "density": True}, [0.4, 0.1]),
    ],
)
def test_a_histogram_counts_each_bin(axis, options, heights):
    plot = Plot(axis, Axis("", 0, 5)).histogram([1, 1.5, 2.5, 4, 9, math.nan], **options)
    assert Scene(plot).draw(WIDE).off_plot == (axis.high == 8)
    assert 5 * boxes(plot)[:, 2] == pytest.approx(heights, abs=0.01)


@figure(
    w=Slider("w", 0, 6, start=1),
    size=Slider("size", stops=[1, 4, 16], resets=["w"]),
    kind=Choice("kind", ["a", "b"]),
    on=Toggle("on"),
    pair=Values(0, 1, start=[0, 0]),
    zeros=Held(lambda size: [0] * size),
)
def everything(w, size, kind, on, pair, zeros):
    return Scene(Plot(), status=f"{w} {size} {kind} {on} {pair} {len(zeros)}")


@pytest.mark.parametrize(
    ("link", "state"),
    [
        ({"w": "2.5", "size": "4", "kind": "b", "on": "on", "pair": "0.5_1"}, "2.5 4 b True (0.5, 1.0) 4"),
        ({"w": "1e99", "size": "13", "pair": "-5_inf"}, "6.0 16 a False (0.0, 1.0) 16"),
        (
            {"w": "nan", "size": "1+1", "kind": "c", "on": "?", "pair": "1", "zeros": "9"},
            "1.0 1 a False (0.0, 0.0) 1",
        ),
    ],
)
def test_a_link_is_checked_against_the_controls(serve, link, state):
    answer = serve(everything, link)()
    assert answer["status"] == state
    assert serve(everything, answer["link"])()["status"] == state


def test_a_control_resets_what_depends_on_it(serve):
    assert serve(everything)(["set", "w", 5], ["set", "size", 1])["status"] == "1.0 4 a False (0.0, 0.0) 4"


def count_up(n):
    return {"n": n + 1} if n < 30 else None


def test_play_keeps_its_pace_or_goes_flat_out(serve):
    @figure(
        n=Value(0, 30, step=1),
        buttons=[Play(count_up, per_second=10), Play(count_up, per_second=None), Step(count_up, times=25)],
    )
    def subject(n):
        return Scene(Plot(), readouts={"n": n})

    send = serve(subject)
    assert send(["press", 0], ["tick", 0.05])["readouts"] == {"n": "1"}
    assert send(["tick", 0.06])["readouts"] == {"n": "2"}
    assert send(["press", 2], ["press", 2])["readouts"] == {"n": "30"}
    assert send(["press", 1])["readouts"] == {"n": "1"}
    end = send(*[["tick", 0]] * 30)
    assert (end["readouts"], end["moving"]) == ({"n": "30"}, False)


def test_a_standalone_picture_has_the_pages_colours():
    light, dark = (ROOT / "site_template/styles/tokens.css").read_text().split("@media")[:2]
    assert {
        name: tuple(re.search(rf"--{name}: (#\w+)", css)[1] for css in (light, dark)) for name in PALETTE
    } == PALETTE


@pytest.mark.parametrize("name", pictured())
def test_the_gallery_shows_what_its_code_draws(name):
    assert (DOCS / "gallery" / f"{name}.svg").read_text(encoding="utf-8") == draw(name, pictured()[name])


def test_plots_kept_together_share_a_row_on_a_narrow_screen():
    one, other, third = Plot(), Plot(), Plot()
    together, apart = Scene([Together(one, other), third]), Scene([one, other, third])
    assert together.draw(WIDE).parts == apart.draw(WIDE).parts
    assert together.draw(NARROW).height < 0.7 * apart.draw(NARROW).height


def test_an_image_can_show_its_numbers():
    plot = Plot(axes=False).image([[0, 16], [-2.5, 1 / 3]], numbers=True)
    assert [each.text for each in texts(plot)] == ["0", "16", "−2.5", "0.33"]


def test_a_whole_number_is_never_rounded_out_of_its_range():
    @figure(n=Slider("n", 0, 2.6, step=1))
    def count(n):
        return Plot()

    assert count.from_link({"n": "9"}) == {"n": 2}
