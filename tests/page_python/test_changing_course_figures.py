"""Change the code, as a learner would use it on each figure of part one."""

import pytest

from tests.support.learner_figures import LearnerFigure

THIRD_TRIP = {"KM = [1, 3]": "KM = [1, 3, 5]", "MINUTES = [3, 9]": "MINUTES = [3, 9, 24]"}
SLOWER = {"MINUTES = [3, 9]": "MINUTES = [4, 12]"}
NINTH_SEEDLING = {"6, 7, 8])": "6, 7, 8, 10])", "10.1, 7.9]": "10.1, 7.9, 13]"}
FIFTH_DELIVERY = {"[0.0, 1, 2, 3]": "[0.0, 1, 2, 3, 4]", "[5.0, 6, 9, 14]": "[5.0, 6, 9, 14, 23]"}
MORE_JUNK = {"(8, 2), (8, 4),": "(8, 2), (8, 4), (0, 1), (10, 9),"}
BILLS = {'INPUT = "flipper length"': 'INPUT = "bill length"'}
ABSOLUTE = {"MODEL = pycore.SQUARED": "MODEL = pycore.ABSOLUTE"}
NO_SLIP = {"20, 27, 23]": "27, 24, 21]"}
MORE_LUCK = {"LUCK = 3": "LUCK = 6"}
NO_COOLER = {"+ 3 * np.maximum": "+ 0 * np.maximum"}
ONE_PEAK = {"2.8 * np.exp": "0 * np.exp"}
FEWER_TRIPS = {"COUNT = 1000": "COUNT = 150"}
ONE_MORE_MARK = {"    return Scene(": '    plot.note("mine", "top left")\n    return Scene('}

EDITS = {
    "dial": [THIRD_TRIP, ONE_MORE_MARK],
    "trial_and_error": [
        THIRD_TRIP,
        {"4.5, 5]": "4.5, 5, 8]"},
        {"= absolute_loss": "= lambda w, km, minutes: max(abs(errors(w, km, minutes)))"},
    ],
    "too_many": [{"SECOND = 10**9": "SECOND = 3 * 10**15"}, {"PARAMETERS = 30": "PARAMETERS = 50"}],
    "one_error": [{"CHOSEN = 3": "CHOSEN = 6"}, {"SLOPE = 0.6": "SLOPE = -1"}, NINTH_SEEDLING],
    "cancel": [NINTH_SEEDLING, ONE_MORE_MARK],
    "error_area": [{"ERROR = 4": "ERROR = 7"}, ONE_MORE_MARK],
    "squares": [NINTH_SEEDLING, ONE_MORE_MARK],
    "twins": [NINTH_SEEDLING, {"[0.6, 2.9": "[5, 2.9"}],
    "outlier": [NINTH_SEEDLING, ONE_MORE_MARK],
    "valley": [THIRD_TRIP, ABSOLUTE, ONE_MORE_MARK],
    "nudge": [{"W = 4": "W = 6"}, {"[3], [9]": "[1], [3]"}],
    "slips": [{"uniform(20": "uniform(5"}, {"2 * KM + 3": "3 * KM"}, {'"None": (0.05': '"None": (0.01'}],
    "loss_map": [FIFTH_DELIVERY, ABSOLUTE],
    "bowl": [FIFTH_DELIVERY, ABSOLUTE, {"= 0.05, 300": "= 0.3, 300"}],
    "squash": [{"asarray(sigmoid(score))": "asarray(sigmoid(3 * score))"}, ONE_MORE_MARK],
    "sure_and_wrong": [{"return loss(sigmoid(score), [1], [1])": "return 1 - sigmoid(score)"}],
    "boundary": [MORE_JUNK, {"BY_HAND = 0.5": "BY_HAND = 2"}, ONE_MORE_MARK],
    "threshold": [MORE_JUNK, {"0.3, 150": "0.3, 5"}],
    "race": [SLOWER, {'0.01: "crawls"': '0.01: "crawls", 0.05: "mine"'}, {"STEPS = 10": "STEPS = 20"}],
    "edge": [THIRD_TRIP, {"STEPS = 10": "STEPS = 30"}],
    "canyon": [BILLS, {'["0.00001"': '["0.000001"'}],
    "reshape": [BILLS, {"shape.edge / 4": "shape.edge / 2"}],
    "momentum": [{"= 0.03, 40": "= 0.1, 40"}, {"= 0.03, 40": "= 0.03, 100"}, NINTH_SEEDLING],
    "memorise": [NO_SLIP, {"DEGREE = 9": "DEGREE = 5", "start=1,": "start=5,"}],
    "bend": [NO_SLIP, MORE_LUCK],
    "more_data": [MORE_LUCK, {"DEGREE = 9": "DEGREE = 3"}],
    "stop_early": [{"RATE = 0.5": "RATE = 0.05"}, NO_SLIP],
    "penalty": [NO_SLIP, {"DEGREE = 9": "DEGREE = 12"}],
    "lucky_winner": [{"SKILL = 0.5": "SKILL = 0.7"}, {"= 20, 200": "= 60, 200"}],
    "straight": [NO_COOLER, ONE_MORE_MARK],
    "unit": [{"ACTIVATION = relu": "ACTIVATION = lambda score: relu(score) ** 2 / 10"}],
    "two_units": [NO_COOLER, ONE_MORE_MARK],
    "wiring": [{"[10, -22]": "[20, -2]"}, {"([2, 3], [6])": "([-1, 1], [20])"}],
    "grow": [ONE_PEAK, {"SEED = 7": "SEED = 1"}, {"= 0.03, 0.9": "= 3, 0.9"}],
    "dips": [ONE_PEAK, {"DIP_UNITS = 6": "DIP_UNITS = 12"}],
    "poll": [FEWER_TRIPS, {"POLLS = 12": "POLLS = 30"}],
    "batches": [FEWER_TRIPS, {"= 0.08, 40": "= 0.01, 40"}],
    "pixels": [{".reshape(8, 8)": ".reshape(8, 8).T"}],
    "shares": [
        {"TRUTH = 7": "TRUTH = 2"},
        {"-1, 2.5]": "-1]"},
        {"softmax(scores)": "softmax(np.array(scores) / 3)"},
    ],
    "digits": [{"(64, 32, 10)": "(64, 4, 10)"}, {"= 32, 20": "= 200, 5"}],
}


def changed(name, edit, figure=None):
    figure = figure or LearnerFigure(name)
    source = figure.source
    for old, new in edit.items():
        assert old in source
        source = source.replace(old, new, 1)
    figure.answer["link"] = {}
    return figure.run(source=source)


def used(figure):
    """What it shows at first, at the far end of each slider, and a moment after each button."""
    desk, seen = figure.answer["desk"], []
    slides = [[["set", each["name"], each["span"][1]]] for each in desk["inputs"] if "span" in each]
    presses = [[["press", index, True], ["tick", 0.25]] for index in range(len(desk["buttons"]))]
    for events in [[], *slides, *presses]:
        assert figure.send(*events).details is None
        seen.append((figure.parts, figure.readouts))
    return seen


@pytest.mark.parametrize("name", EDITS)
def test_each_edit_shows_and_the_figure_still_works(name):
    figure = LearnerFigure(name)
    original = used(changed(name, {}, figure))
    for edit in EDITS[name]:
        assert changed(name, edit, figure).details is None
        assert used(figure) != original, edit


@pytest.mark.parametrize(
    ("name", "edit", "readouts"),
    [
        ("dial", THIRD_TRIP, {"long": "5.0", "gap": "9.0"}),
        ("valley", ABSOLUTE, {"loss": "6.00", "gradient": "−2.00"}),
        ("loss_map", ABSOLUTE, {"loss": "6.00"}),
        ("nudge", {"W = 4": "W = 6"}, {"slope": "54.00"}),
        ("batches", {"= 0.08, 40": "= 0.01, 40"}, {"needed": "not there yet"}),
    ],
)
def test_the_numbers_follow_the_edit(name, edit, readouts):
    assert changed(name, edit).readouts.items() >= readouts.items()


def test_too_small_a_rate_does_not_learn_the_digits():
    def accuracy(edit):
        return float(changed("digits", {"= 32, 20": "= 32, 1"} | edit).play("Train").readouts["accuracy"])

    assert accuracy({}) > 80 > 30 > accuracy({"= 0.1, 0.9": "= 0.001, 0"})


def test_a_tour_does_not_stand_in_the_way_of_an_edit():
    narrower = changed("dial", {'km", 0, 5,': 'km", 0, 2,'})
    assert narrower.details is None
    assert narrower.send(["forward"], ["forward"]).readouts["short"] == "2.0"
    assert changed("bowl", {'Button("25 steps"': 'Button("A few"'}).press("A few").readouts["steps"] == "25"


def test_the_status_follows_the_edit():
    assert "some trips" in changed("dial", THIRD_TRIP).slide("w", 4).status
    assert (
        changed("straight", NO_COOLER | {"6 + 2 *": "26 - 2 *"}).play("Best fit").status.endswith("better.")
    )
    assert "Not at the bottom" in changed("bowl", {"= 0.05, 300": "= 0.001, 100"}).press("100 steps").status
    assert "higher than it began" in changed("momentum", {"= 0.03, 40": "= 0.1, 40"}).status


@pytest.mark.parametrize(
    ("edit", "mistake", "status"),
    [
        ({'"None": (0.05': '"None": (0.01'}, "None", "w has not reached the best fit yet."),
        ({'"None": (0.05': '"None": (0'}, "None", "w never leaves its start."),
        ({'"None": (0.05': '"None": (0.26'}, "None", "Each step overshoots by more than the last."),
        ({"(0.3, gradient": "(0.2, gradient"}, "Rate 0.3", "w settles on the best fit."),
        ({"(0.3, gradient": "(0.25, gradient"}, "Rate 0.3", "w swings from side to side."),
        ({"STEPS = 30": "STEPS = 900"}, "Rate 0.001", "w settles on the best fit."),
        ({"3 + noise(len(KM), 0.9": "noise(len(KM), 0.01"}, "No input", "w settles on the best fit."),
        ({"uniform(20": "uniform(2"}, "Sum", "w settles on the best fit."),
    ],
)
def test_slips_tells_what_the_run_did_and_not_what_its_name_says(edit, mistake, status):
    figure = changed("slips", edit).slide("mistake", mistake)
    assert (figure.answer["controls"]["mistake"]["position"], figure.status) == (mistake, status)


@pytest.mark.parametrize(
    ("edit", "status"),
    [
        ({}, "A round bowl. Downhill points straight at the bottom. Descent reaches the best fit."),
        ({"shape.edge / 4": "shape.edge * 1.1"}, "descent blows up."),
        ({"shape.edge / 4": "shape.edge / 400"}, "After 20 steps, descent has not found the best fit."),
        ({"scale=scale).apply": "scale=False).apply"}, "A bowl, but a narrow one."),
    ],
)
def test_reshape_tells_of_the_ground_and_the_run_that_it_has(edit, status):
    assert status in changed("reshape", edit).slide("centre", True).slide("scale", True).status


@pytest.mark.parametrize(
    ("name", "edit", "status"),
    [
        ("grow", ONE_PEAK | {"start=2": "start=10"}, "It follows the whole shape"),
        ("grow", {"0.12, seed": "0.5, seed", "start=2": "start=10"}, "It follows the whole shape"),
        ("grow", {"= 0.03, 0.9": "= 30, 0.9"}, "The run has blown up."),
        ("dips", {"= 0.03, 0.9": "= 30, 0.9"}, "The run has blown up."),
        ("dips", {"= 0.03, 0.9": "= 0.0001, 0"}, "has not settled in a dip"),
        ("dips", {"= 600, 4": "= 8, 4"}, "after 8 steps descent has not settled"),
    ],
)
def test_a_network_is_judged_by_how_its_training_ended(name, edit, status):
    assert status in changed(name, edit).play("Train").status
