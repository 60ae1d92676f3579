"""Lesson 6: each figure makes its point."""

import pytest
from playwright.sync_api import expect

from tests.support.figures import expect_readouts, figure_on
from tests.support.lessons import check_code, try_every_option

LESSON = "data-it-has-not-seen.html"


def readouts_at(figure, position, shown):
    """Moves the figure's slider, waits until Python labels it as `shown`, and reads the figure's numbers."""
    figure.get_by_role("slider").fill(str(position))
    expect(figure.get_by_role("slider")).to_have_attribute("aria-valuetext", shown)
    outputs = figure.locator("output").evaluate_all("all => all.map(output => [output.name, output.value])")
    return {name: float(text.replace(",", "")) for name, text in outputs if text != "?"}


def test_the_curve_through_every_point_is_worse_than_a_line_on_new_trips(lesson):
    figure = figure_on(lesson, "memorise")
    assert readouts_at(figure, 9, "9") == {"training": 0}
    figure.get_by_label("Show new trips").check()
    line, wiggle = readouts_at(figure, 1, "1"), readouts_at(figure, 9, "9")
    assert line["training"] > wiggle["training"] and 2 * line["new"] < wiggle["new"]


def test_validation_loss_turns_upward_while_training_loss_falls(lesson):
    figure = figure_on(lesson, "bend")
    seen = [readouts_at(figure, degree, str(degree)) for degree in range(10)]
    training, validation = ([each[name] for each in seen] for name in ("training", "validation"))
    assert training == sorted(training, reverse=True)
    assert validation[:4] == sorted(validation[:4], reverse=True) and validation[3:] == sorted(validation[3:])
    expect(figure.locator(".figure-status")).to_contain_text("Overfitting")


def test_more_data_closes_the_gap(lesson):
    figure = figure_on(lesson, "more-data")
    many, few = readouts_at(figure, 10, "200"), readouts_at(figure, 0, "10")
    assert few["training"] < many["training"] and many["validation"] < few["validation"] / 5
    assert abs(many["validation"] - many["training"]) < 3


def test_the_best_moment_to_stop_comes_long_before_the_end(lesson):
    figure = figure_on(lesson, "stop-early")
    late = readouts_at(figure, 27, "5000")
    figure.get_by_role("button", name="Play").click()
    expect(figure.get_by_role("slider")).to_have_attribute("aria-valuetext", "10,000")
    expect(figure.locator("output[name=best]")).to_have_text("80")
    early = readouts_at(figure, 9, "80")
    assert late["training"] < early["training"] and late["validation"] > 2 * early["validation"]


def test_a_modest_penalty_beats_a_tiny_one_and_a_huge_one(lesson):
    figure = figure_on(lesson, "penalty")
    huge, modest, tiny = (readouts_at(figure, *stop) for stop in [(27, "10"), (18, "0.01"), (6, "0.000001")])
    assert 4 * modest["validation"] < min(huge["validation"], tiny["validation"])
    assert huge["largest"] < modest["largest"] < tiny["largest"]


def test_trying_more_coins_flatters_validation_but_not_the_test(lesson):
    figure = figure_on(lesson, "lucky-winner")
    one, thousand = readouts_at(figure, 0, "1"), readouts_at(figure, 12, "1000")
    assert one["validation"] <= 60 and thousand["validation"] >= 80
    assert all(40 <= each["test"] <= 60 for each in (one, thousand))


def test_the_penguins_as_the_readers_table(lesson):
    box = lesson.locator("[data-own-data]")
    box.get_by_role("button", name="Try penguins.csv").click()
    box.get_by_label("Input (x)").select_option("flipper_length_mm")
    box.get_by_label("Answer (y)").select_option("body_mass_g")
    for name, text in {"rows": "342", "slope": "49.6856", "intercept": "−5780.83"}.items():
        expect(box.locator(f"output[name={name}]")).to_have_text(text)
    expect(box.locator("p[role=status]")).to_contain_text("75% lower")


def test_the_learners_validation_loss_picks_the_degree(lesson):
    code = """def validation_loss(degree, seen, unseen):
    return loss(best_fit(powers(seen.x, degree), seen.y), powers({0}.x, degree), {0}.y)"""
    check_code(lesson, "validation-loss", code.format("seen"), "wrong", "That is the training loss")
    expect_readouts(figure_on(lesson, "own-validation"), degree="9", loss="0.00")
    check_code(lesson, "validation-loss", code.format("unseen"), "right")
    expect_readouts(figure_on(lesson, "own-validation"), degree="3", loss="11.70")


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("two-losses", "Add a penalty"),
        ("choose-a-penalty", "lowest validation loss"),
        ("training-loss-rises", "no longer memorise"),
    ],
)
def test_quiz(lesson, name, right):
    try_every_option(lesson, name, right)
