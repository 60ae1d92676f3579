"""Every figure of the course survives any order of moves, makes its point to a clicker, and is truthful."""

import random
import re
from importlib import import_module

import pytest

from builder.evaluate.figure_source import figure_files
from pycore.drawing.live import respond
from tests.support.shipped import COURSE, inside_the_course  # noqa: F401

FIGURES = {name: f"figures.{path.stem}" for name, (path,) in figure_files(COURSE).items()}


def possible_moves(figure, answer, chance):
    def anywhere():
        return [chance.uniform(-400, 400), chance.uniform(-300, 300)]

    for index in range(len(figure.buttons)):
        yield [["press", index], *[["tick", 0.25]] * chance.randrange(4)]
    for name, control in figure.controls.items():
        if control.kind == "slider":
            value = control.snap(control.accept(chance.uniform(control.low, control.high)))
            yield [["set", name, control.position(value)]]
        elif control.kind != "hidden":
            yield [["set", name, chance.choice(control.ends())]]
    for grip in answer["grips"]:
        if grip["kind"] == "pad":
            yield [["stroke", grip["name"], [anywhere() for _ in range(chance.randint(1, 4))]]]
        elif grip["kind"] == "picker":
            yield [["point", grip["name"], *anywhere()], ["nudge", grip["name"], 0, -1]]
        else:
            yield [["grab", grip["name"]], ["drag", *anywhere()], ["nudge", grip["name"], 0, 10]]


@pytest.mark.parametrize("name", FIGURES)
def test_no_order_of_moves_breaks_a_figure_or_moves_the_page(name):
    figure, chance = getattr(import_module(FIGURES[name]), name), random.Random(name)
    if figure.learner_functions:
        pytest.skip("the build tries it with its exercise's programs")
    request = {"id": name, "module": FIGURES[name], "name": name, "layout": "narrow", "link": {}}
    first = answer = respond({**request, "fresh": True, "events": []})
    for _ in range(30):
        events = chance.choice(list(possible_moves(figure, answer, chance)))
        answer = respond({**request, "fresh": False, "events": events})
        assert not re.search(r"(?i)(?<![a-z])(nan|inf|infinity)(?![a-z])", str(answer | {"snapshot": ""}))
        assert (answer["size"], list(answer["readouts"])) == (first["size"], list(first["readouts"]))


def opened(name, **link):
    """A function that sends events to the figure, and gives its answer once it has stopped moving."""
    if getattr(import_module(FIGURES[name]), name).learner_functions:
        pytest.skip("the build tries it with its exercise's programs")
    request = {"id": name, "module": FIGURES[name], "name": name, "layout": "narrow", "link": link}
    shown = respond({**request, "fresh": True, "events": []})["parts"]

    def send(*events):
        answer = respond({**request, "fresh": False, "events": events})
        shown[:] = [part if isinstance(part, str) else shown[part] for part in answer["parts"]]
        return send(*[["tick", 0.25]] * 40) if answer["moving"] else answer | {"parts": set(shown)}

    return send


def words_of(answer):
    return " ".join([answer["status"], *(f"{name}={text};" for name, text in answer["readouts"].items())])


MOST_PRESSES = 25
# What the lesson says of a figure, which a lecturer must be able to show.
POINTS = {
    "dial": ["too low", "exactly right", "too high"],
    "trial_and_error": ["The winner is w = 3"],
    "too_many": ["trillion years"],
    "one_error": ["exactly right", "too low"],
    "error_area": ["error=4.0; area=16", "error=−4.0; area=16"],
    "squares": ["This is the best fit"],
    "valley": ["falls to the left", "This is the bottom", "Blown up"],
    "nudge": ["measured=18.01"],
    "slips": ["the wrong way", "in the wrong place", "blow up at once"],
    "loss_map": ["The very bottom"],
    "bowl": ["At the bottom"],
    "sure_and_wrong": ["Sure, and right", "Sure, and wrong"],
    "boundary": ["steps=1000"],
    "threshold": ["alarms=0", "misses=0"],
    "race": ["Step 10."],
    "edge": ["in one step", "Over the edge", "This is the edge"],
    "canyon": ["It needs to reach", "Blowing up"],
    "reshape": ["Still a canyon", "the intercept lags", "A round bowl", "reaches the best fit"],
    "momentum": ["reaches the bottom", "Too much"],
    "memorise": ["training=0.00; new=?", "training=0.00; new=73.83"],
    "bend": ["Underfitting", "The lowest validation loss", "Overfitting"],
    "straight": ["No line does much better"],
    "unit": ["on above", "on below"],
    "wiring": ["Only the heater", "Both units are off", "Only the cooler", "With no bend"],
    "grow": ["Give it more units", "follows the whole shape"],
    "dips": ["A deep dip", "a shallow dip"],
    "poll": ["work=5.0;", "work=100.0;"],
    "batches": ["needed=10,000;", "needed=13;"],
    "shares": ["belongs to 7"],
    "pair_table": ["“qu” turns up", "ends with “y”", "0 times"],
    "spinner": ["Welcome to"],
    "temperature": ["Cold", "Hot"],
    "lookup": ["C matches best", "A and B match about equally", "blend=30.0"],
    "peeking": ["that very letter", "the mask hides it"],
    "order": ["this same blend", "a blend of its own"],
    "inventor": ["below counting pairs"],
    "digits": ["reads your drawing as 7", "reads your drawing as 2"],
    "recording": ["The cost: 3 × 3 = 9", "The cost: 0 × 0 = 0"],
    "one_link": ["whatever b is", "−1 times as far", "3 times as far", "Off:", "On:"],
    "walking_back": ["slope=3;", "slope=0;", "1 + 3 = 4", "slope=18;"],
    "two_rates": ["still on its way", "blows up", "both arrive"],
    "recent_size": ["size=8.00; step=1.00", "grow again", "A full step each way", "all but cancels"],
    "first_steps": ["longest=6.6", "longest=1.0"],
    "three_ways": ["First to arrive: Adam", "adam=37", "momentum=95", "momentum=76; adam=—"],
    "slowing_down": ["knocks it about", "time runs out", "it settles"],
}


def test_each_point_belongs_to_a_figure():
    assert POINTS.keys() <= FIGURES.keys()


@pytest.mark.parametrize("name", FIGURES)
def test_page_down_moves_every_control_and_makes_the_point_and_page_up_undoes_it(name):
    send = opened(name)
    answers = [send(), *(send(["forward"]) for _ in range(MOST_PRESSES))]
    assert answers[1]["parts"] - answers[0]["parts"], "the first press draws nothing new"
    controls = getattr(import_module(FIGURES[name]), name).controls
    for control, start in answers[0]["controls"].items():
        moved = any(answer["controls"][control] != start for answer in answers)
        assert moved or controls[control].kind == "text", f"{control} needs a tour"
    heard = "\n".join(map(words_of, answers))
    assert [point for point in POINTS.get(name, []) if point not in heard] == [], heard

    if name not in ("digits", "inventor"):  # its first press is a long run of training
        assert words_of(opened(name)(["forward"], ["back"])) == words_of(answers[0])


def test_valley_foretells_only_what_the_present_rate_will_do():
    send = opened("valley", rate="0.25")
    assert "the run blows up" in send(["press", 0])["status"]
    assert "never settle" in send(["set", "rate", 0.2])["status"]
    assert send(["set", "rate", 0.05])["status"].endswith(
        "the loss rose. At the new rate the loss will fall."
    )


@pytest.mark.parametrize(
    ("name", "link", "opening"),
    [
        ("sure_and_wrong", {"score": "-2.9"}, "Fairly sure, and wrong"),
        ("sure_and_wrong", {"score": "0.9"}, "Unsure"),
        ("sure_and_wrong", {"score": "2.9"}, "Fairly sure, and right"),
        ("squash", {"score": "-2.9"}, "Fairly sure that it is real mail"),
        ("bowl", {"steps": "300"}, "At the bottom. The figure stops at 300 steps"),
        ("squares", {"slope": "1.21", "intercept": "0.74"}, "As good as the best fit"),
    ],
)
def test_a_status_claims_no_more_than_is_so(name, link, opening):
    assert opened(name, **link)()["status"].startswith(opening)


def test_six_units_are_not_said_to_be_too_few():
    """In `dips`, six find both peaks."""
    assert opened("grow", units="6")(["press", 0])["status"].startswith("After 600 steps it still misses")


@pytest.mark.parametrize("name", ["grow", "dips", "digits"])
def test_a_trained_network_outlasts_a_real_load(name):
    request = {
        "id": name,
        "module": FIGURES[name],
        "name": name,
        "layout": "narrow",
        "link": {},
        "fresh": True,
    }
    paused = respond({**request, "events": [["press", 0], ["tick", 0.1], ["press", 0]]})
    assert paused["readouts"]["steps"] != "0"
    assert (
        respond({**request, "events": [], "snapshot": paused["snapshot"]})["readouts"] == paused["readouts"]
    )
    assert respond({**request, "events": [], "snapshot": "damaged"})["readouts"]["steps"] == "0"
