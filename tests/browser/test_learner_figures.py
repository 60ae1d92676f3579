"""A learner's code drives a figure: in an exercise, and through Change the code."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import axe_violations
from tests.support.figures import expect_readouts, figure_on, picture, press, settle
from tests.support.reader import PHONE, wait_for_python, watched_page

RIGHT = """def gradient(w, km, minutes):
    return sum(2 * (w * x - y) * x for x, y in zip(km, minutes)) / len(km)
"""
UPHILL = RIGHT.replace("w * x - y", "y - w * x")
MINE = """

from pycore import loss
from pycore.drawing import Plot, Scene, Slider, figure

@figure(k=Slider("mine", 0, 9, step=1))
def valley(k):
    return Scene(Plot(), readouts={"loss": loss(0, KM, MINUTES), "k": k})
"""
MARKUP = """
import pycore.drawing.svg as svg
svg.faint = lambda markup: (
    '<a href="other.html"><text>link</text></a><style>p{color:red}</style><script>window.ran=1</script>'
    '<image href="other.png"/><circle r="9" id="x" class="y" style="color:red" onclick="window.ran=1" '
    'fill="url(other.svg#x)" stroke="var(--ink)" data-reference=""/>'
)
"""


@pytest.fixture(scope="module")
def tab(browser, shipped_url):
    with watched_page(browser) as page:
        page.goto(f"{shipped_url}gradient-descent.html")
        wait_for_python(page)
        yield page


def run(page, code, button="Run"):
    cell = page.locator("[data-exercise=write-gradient] [data-cell]")
    expect(cell.get_by_role("button", name=button)).not_to_have_attribute("aria-disabled", "true")
    cell.get_by_role("textbox").fill(code)
    press(cell, button)
    return page.locator("[data-exercise=write-gradient] figure")


def test_the_starter_then_their_code_drives_it_and_saved_code_waits(tab):
    figure = figure_on(tab, "own-gradient")
    expect_readouts(figure, w="0.00", gradient="0.00")
    expect(picture(figure).locator("[data-reference]")).to_have_count(1)
    figure.get_by_role("slider", name="rate").fill("0.02")
    run(tab, UPHILL)
    press(figure, "Step")
    expect_readouts(figure, w="−0.60")
    expect(figure.locator(".figure-reference").first).to_contain_text("0.60")
    run(tab, RIGHT, "Check")
    expect_readouts(figure, w="0.60")
    expect(picture(figure).locator("[data-reference]")).to_have_count(0)

    tab.reload()
    wait_for_python(tab)
    figure.get_by_role("slider", name="Current w").press("End")
    expect_readouts(figure, w="7.00", gradient="0.00")
    press(figure, "Reset")
    settle(figure)


def test_reset_gives_the_figure_back_to_the_starter(tab):
    figure = run(tab, RIGHT)
    expect_readouts(figure, gradient="−30.00")
    tab.locator("[data-exercise=write-gradient] [data-cell] [data-reset]").click()
    settle(figure)
    figure.get_by_role("slider", name="Current w").press("End")
    expect_readouts(figure, w="7.00", gradient="0.00")
    press(figure, "Reset")
    settle(figure)


def test_a_bad_result_names_the_line_and_the_picture_stays(tab):
    figure = run(tab, RIGHT)
    press(figure, "Step")
    expect_readouts(figure, w="1.50")
    run(tab, "def gradient(w, km, minutes):\n    return ['<b>', '</b>']")
    expect(figure.locator(".figure-problem")).to_contain_text("Line 2: return ['<b>', '</b>']")
    expect_readouts(figure, w="1.50")
    assert axe_violations(tab) == []


def test_an_endless_loop_stops_by_itself_while_other_figures_answer(tab):
    figure = run(tab, "def gradient(w, km, minutes):\n    while True: pass\n\ngradient(0, [1], [3])")
    valley = figure_on(tab, "valley")
    press(valley, "Step")
    expect_readouts(valley, w="1.50")
    expect(figure).to_have_attribute("data-settled", "false")
    expect(figure.locator(".figure-problem")).to_contain_text("was stopped")
    expect(run(tab, RIGHT).locator(".figure-problem")).to_be_empty()


def test_only_shapes_reach_the_page_and_damage_to_the_toolkit_does_not_last(tab):
    figure = run(tab, MARKUP + UPHILL)
    left = picture(figure).locator("circle[data-reference]")
    expect(left).to_have_count(1)
    assert left.evaluate("circle => circle.getAttributeNames()") == ["r", "stroke", "data-reference"]
    expect(picture(figure).locator("a, style, script, image")).to_have_count(0)
    assert tab.evaluate("window.ran") is None

    run(tab, "import pycore.drawing.svg as svg\ndel svg.text\n" + UPHILL)
    expect(figure.locator(".figure-problem")).to_contain_text("could not draw")
    expect(run(tab, RIGHT).locator(".figure-problem")).to_be_empty()


def test_change_the_code_is_marked_saved_and_restored(tab):
    valley = figure_on(tab, "valley")
    press(valley, "Reset")
    press(valley, "Change the code")
    editor = valley.get_by_role("textbox")
    source = editor.input_value().replace("MINUTES = [3, 9]", "MINUTES = [4, 12]")
    source += MINE
    editor.fill(source)
    press(valley, "Run")
    valley.get_by_role("slider", name="mine").fill("7")
    expect_readouts(valley, loss="80.00", k="7")
    expect(valley.locator(".figure-changed")).to_contain_text("Changed")
    assert axe_violations(tab) == []

    tab.reload()
    wait_for_python(tab)
    expect_readouts(valley, loss="45.00")
    press(valley, "Run my version")
    expect_readouts(valley, loss="80.00")
    press(valley, "Restore the original")
    press(valley, "Step")
    expect_readouts(valley, w="1.50", loss="11.25")
    expect(valley.get_by_role("slider", name="mine")).to_have_count(0)
    press(valley, "Undo")
    press(valley, "Change the code")
    expect(editor).to_have_value(source)


def test_the_picture_and_the_code_share_a_phones_screen(browser, shipped_url):
    with watched_page(browser, **PHONE) as page:
        page.goto(f"{shipped_url}gradient-descent.html")
        exercise = page.locator("[data-exercise=write-gradient]")
        top, bar = picture(exercise).bounding_box(), exercise.locator("[data-run]").bounding_box()
        assert 0 < bar["y"] + bar["height"] - top["y"] <= PHONE["viewport"]["height"]
