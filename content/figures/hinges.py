"""From a line that cannot bend to a network of two units, set by hand."""

import numpy as np
from figures.house import BY_HAND, ENERGY, TEMPERATURE, TWO_UNITS

from pycore import Array, best_fit, loss, predict, with_intercept
from pycore.drawing import Axis, Button, Plot, Readout, Reset, Scene, Slider, Toggle, Value, figure
from pycore.drawing import format_number as show
from pycore.layers import Activation, forward, relu

ACTIVATION = relu  # the unit's bend. Try lambda score: relu(score) ** 2 / 10
HOTTEST = 30
OUTSIDE, USED = Axis("temperature outside (°C)", -1.5, 31), Axis("electricity (kWh a day)", -3, 37)
DAYS = with_intercept(TEMPERATURE)
BEST_LINE = best_fit(DAYS, ENERGY)
BEST_LINE_LOSS = loss(BEST_LINE, DAYS, ENERGY)
NO_BEND = Activation(bend=lambda score: score, slope=np.ones_like)
HEATER, COOLER = 5, 8  # their colours


def days_with_errors(predicted: Array) -> Plot:
    plot = Plot(OUTSIDE, USED)
    signs = np.where(predicted > ENERGY, "high", "low")
    plot.segments(TEMPERATURE, ENERGY, TEMPERATURE, predicted, colour=signs, width=0.6, opacity=0.7)
    return plot.points(TEMPERATURE, ENERGY, size=0.8)


def best_ends() -> dict[str, float]:
    cold, hot = predict(BEST_LINE, with_intercept([0, HOTTEST]))
    return {"cold": cold, "hot": hot}


@figure(
    cold=Value(0, 35, start=26),
    hot=Value(0, 35, start=4),
    buttons=[Button("Best fit", best_ends, glide=True), Reset(glide=True)],
)
def straight(cold: float, hot: float) -> Scene:
    """A house's electricity against the temperature. It is high on cold days, low on mild days and high
    again on hot days. A straight line misses most of the points, however it is tilted."""
    w = [(hot - cold) / HOTTEST, cold]
    plot = days_with_errors(predict(w, DAYS)).line(*w)
    plot.handle("Cold end", (0, cold), lambda x, y: {"cold": y}, along="y", step=0.5)
    plot.handle("Hot end", (HOTTEST, hot), lambda x, y: {"hot": y}, along="y", step=0.5)
    now = loss(w, DAYS, ENERGY)
    status = "Each upright bar is one day’s error."
    if now < BEST_LINE_LOSS + 0.5:
        status = "No line does much better."
        first, middle, last = (predict(w, DAYS) > ENERGY)[[0, len(ENERGY) // 2, -1]]
        if middle and not first and not last:
            status += " It is too low at both ends, and too high in the middle."
    return Scene(plot, readouts={"loss": now}, status=status)


@figure(
    weight=Slider("weight", -2, 2, start=1, step=0.1),
    bias=Slider("bias", -30, 30, start=-15, step=1),
    tour=[
        {"bias": -5},
        {"bias": -22},
        {"weight": 1.5},
        {"weight": -1, "bias": 10},
        {"weight": -2, "bias": 20},
    ],
)
def unit(weight: float, bias: float) -> Scene:
    """One unit. Its score is a straight line. Its output follows the score where that is positive, and
    stays at zero elsewhere, so it has a hinge where the score crosses zero."""
    plot = Plot(OUTSIDE, Axis("", -35, 35), height=0.85)
    plot.line(weight, bias, colour="soft", dashed=True, width=0.8, legend="score")
    plot.curve(lambda x: ACTIVATION(weight * x + bias), width=1.4, legend="output")
    hinge = -bias / weight if weight else np.inf
    if not 0 <= hinge <= HOTTEST:
        on = ACTIVATION(weight * TEMPERATURE + bias).any()
        status = f"The unit is {'on' if on else 'off'} at all these temperatures, so there is no bend to see."
        return Scene(plot, readouts={"hinge": Readout("—", "hinge at", unit="°C")}, status=status)
    plot.points(hinge, 0, colour="model", hollow=True).label("hinge", (hinge, 0), side="above")
    status = f"The unit is on {'above' if weight > 0 else 'below'} {show(hinge, 1)} °C, and off elsewhere."
    return Scene(plot, readouts={"hinge": Readout(hinge, "hinge at", decimals=1, unit="°C")}, status=status)


def good_fit() -> dict[str, float]:
    heat_below, cool_above = abs(TWO_UNITS.unpack(BY_HAND)[0].biases)
    cold, base, hot = TWO_UNITS.predict(BY_HAND, [0, heat_below, HOTTEST])
    return {"cold": cold, "heat_below": heat_below, "base": base, "cool_above": cool_above, "hot": hot}


@figure(
    cold=Value(0, 35, start=17, step=0.5),
    heat_below=Value(3, 15, start=5, step=0.5),
    base=Value(0, 15, start=13, step=0.5),
    cool_above=Value(17, 27, start=26, step=0.5),
    hot=Value(0, 35, start=18, step=0.5),
    buttons=[Button("Show a good fit", good_fit, glide=True), Reset(glide=True)],
)
def two_units(cold: float, heat_below: float, base: float, cool_above: float, hot: float) -> Scene:
    """Two units added to a base level make a line with two hinges. With the hinges near 10 and 22 degrees,
    it follows the house's electricity closely."""
    # How much each unit counts, so that the line passes through the two end handles.
    heating, cooling = (cold - base) / heat_below, (hot - base) / (HOTTEST - cool_above)
    w = TWO_UNITS.pack(([-1, 1], [heat_below, -cool_above]), ([heating, cooling], [base]))
    plot = days_with_errors(TWO_UNITS.predict(w, TEMPERATURE))
    plot.polygon([0, 0, heat_below], [cold, base, base], colour=HEATER, outline=False, legend="heater")
    plot.polygon(
        [HOTTEST, HOTTEST, cool_above], [hot, base, base], colour=COOLER, outline=False, legend="cooler"
    )
    plot.area([0, HOTTEST], base, colour="soft", opacity=0.1, legend="base")
    corners = [0, heat_below, cool_above, HOTTEST]
    plot.path(corners, TWO_UNITS.predict(w, corners), width=1.2)
    plot.handle("Cold end", (0, cold), lambda x, y: {"cold": y}, along="y", step=0.5)
    plot.handle("Heater's hinge", (heat_below, base), lambda x, y: {"heat_below": x, "base": y}, step=0.5)
    plot.handle("Cooler's hinge", (cool_above, base), lambda x, y: {"cool_above": x, "base": y}, step=0.5)
    plot.handle("Hot end", (HOTTEST, hot), lambda x, y: {"hot": y}, along="y", step=0.5)

    def plus(weight: float) -> str:
        return f"{'−' if weight < 0 else '+'} {show(round(abs(weight), 1))}"

    heater = f"{plus(heating)} × ReLU({show(round(heat_below, 1))} − x)"
    cooler = f"{plus(cooling)} × ReLU(x − {show(round(cool_above, 1))})"
    terms = (term.replace(" ", "\u00a0") for term in (heater, cooler))  # no line breaks inside a term
    return Scene(
        plot,
        readouts={
            "loss": Readout(TWO_UNITS.loss(w, TEMPERATURE, ENERGY), decimals=2, colour="model"),
            "line": Readout(BEST_LINE_LOSS, "best line’s loss"),
        },
        status=f"prediction = {show(round(base, 1))} {' '.join(terms)}",
    )


def diagram(x: float, outputs: Array, prediction: float) -> Plot:
    hidden, last = TWO_UNITS.unpack(BY_HAND)
    plot = Plot(Axis("", -0.3, 2.35), Axis("", -1.75, 2.15), axes=False, height=1.25)
    for number, (name, up, colour) in enumerate([("heater", 1, HEATER), ("cooler", -1, COOLER)]):
        plot.path([0, 1, 2], [0, up, 0], colour=colour, width=1.4 if outputs[number] else 0.4)
        plot.text(f"× {show(hidden.weights[0, number])}", (0.38, 0.78 * up))
        plot.text(f"× {show(last.weights[number, 0])}", (1.62, 0.78 * up))
        plot.text(f"{name}, bias {show(hidden.biases[number])}", (1, 1.62 * up), colour=colour)
    plot.nodes(0, 0, [show(x)], colour="data", size=1.15)
    tints = np.where(outputs == 0, 0, 0.6)
    plot.nodes(1, [1, -1], [show(each) for each in outputs], colour=[HEATER, COOLER], fill=tints, size=1.15)
    plot.nodes(2, 0, [show(prediction)], fill=0.4, size=1.15)
    plot.text(f"bias {show(last.biases[0])}", (2.08, -0.62), colour="model")
    for column, name in enumerate(["input", "hidden layer", "output"]):
        plot.text(name, (column, 2.1), colour="soft", bold=True)
    return plot


@figure(
    x=Slider("temperature", 0, HOTTEST, start=3, step=1, unit="°C"),
    bent=Toggle("Use ReLU", start=True),
    tour=[{"x": 8}, {"x": 16}, {"x": 27}, {"bent": False}, {"x": 3}],
)
def wiring(x: int, bent: bool) -> Scene:
    """The network as a diagram, beside its predictions. The temperature flows to two units, and their
    outputs flow to the prediction. Without ReLU, the predictions fall on one straight line."""

    def values(inputs: Array) -> list[Array]:
        activation = TWO_UNITS.activation if bent else NO_BEND
        return forward(TWO_UNITS.unpack(BY_HAND), np.reshape(inputs, (-1, 1)), activation)

    _, outputs, prediction = (layer[0] for layer in values(np.array([x])))
    plot = Plot(OUTSIDE, USED if bent else Axis(USED.title, -45, 37))
    plot.points(TEMPERATURE, ENERGY, size=0.6, opacity=0.5).curve(lambda inputs: values(inputs)[-1])
    plot.points(x, prediction, colour="model", size=1.4)
    if not bent:
        status = "With no bend, neither unit can switch off. Two lines add up to one line."
    elif outputs.all():
        status = "Both units are on."
    elif outputs.any():
        status = f"Only the {'heater' if outputs[0] else 'cooler'} is on."
    else:
        status = "Both units are off, so only the last bias is left."
    return Scene(
        [diagram(x, outputs, prediction[0]), plot],
        readouts={"prediction": Readout(prediction[0], decimals=0, unit="kWh", colour="model")},
        status=status,
    )
