"""A formula's record drawn as a graph: made on the way forward, and walked on the way back."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import islice
from typing import Any

import numpy as np
from figures.record import Node, link_slopes, links_walked, operate, record_of

from pycore.drawing import Axis, Changes, Choice, Plot, Readout, Reset, Scene, Slider, Step, Value, figure
from pycore.drawing import format_number as show

TRIP = "error = w * x - y; error * error"
FORMULAS = {
    "one path": ("relu(w * x + b)", {"x": 3, "b": -5}),
    "two paths": ("w + w * x", {"x": 3}),
    "the trip": (TRIP, {"x": 3, "y": 9}),
}
SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "**": "pow", "relu": "ReLU"}
WIDTH, GAP, REACH = 4.6, 1.7, 1.7  # in rows: the picture, between neighbours, and from the middle
MOST_ROWS, MOST_IN_A_ROW = 9, 5

Link = tuple[Node, int]  # a node, and which of its inputs
Place = tuple[float, float]


def short(value: float) -> str:
    return show(float(f"{value:.3g}"))


def spread_out(wishes: dict[Node | Link, list[float]]) -> dict[Node | Link, float]:
    """One row, evenly spaced, in the order and about the place that its members wished for."""
    wished = {each: float(np.mean(places)) for each, places in wishes.items()}
    gap = min(GAP, 2 * REACH / max(len(wished) - 1, 1))
    half = gap * (len(wished) - 1) / 2
    centre = min(max(sum(wished.values()) / len(wished), half - REACH), REACH - half)
    order = sorted(wished, key=lambda each: wished[each])
    return {each: centre - half + gap * at for at, each in enumerate(order)}


def lay_out(answer: Node) -> tuple[dict[Node, Place], dict[Link, list[Place]]]:
    """A row for each node, above all that use it. A link that skips a row keeps a place in that row."""
    rows = {answer: 0}
    for node in reversed(answer.record):
        for source in node.inputs if node in rows else ():
            rows[source] = max(rows.get(source, 0), rows[node] + 1)
    places: dict[Node, Place] = {answer: (0, 0)}
    routes: dict[Link, list[Place]] = {}
    below: dict[Node | Link, float] = {answer: 0}
    for row in range(1, max(rows.values()) + 1):
        rising: dict[Link, float] = {}
        for each, x in below.items():
            if isinstance(each, Node):
                count = len(each.inputs)
                rising |= {(each, at): x + GAP * (at - (count - 1) / 2) for at in range(count)}
            else:
                rising[each] = x
        ends: dict[Link, Node | Link] = {}
        wishes: dict[Node | Link, list[float]] = {}
        for (node, at), x in rising.items():
            ends[node, at] = node.inputs[at] if rows[node.inputs[at]] == row else (node, at)
            wishes.setdefault(ends[node, at], []).append(x)
        below = spread_out(wishes)
        places |= {each: (x, row) for each, x in below.items() if isinstance(each, Node)}
        for link, end in ends.items():
            routes.setdefault(link, [places[link[0]]]).append((below[end], row))
    return places, routes


def blank_plot(places: Iterable[Place], rows: int, title: str = "") -> Plot:
    across = [x for x, _ in places]
    centre, half = (min(across) + max(across)) / 2 + 0.4, max(WIDTH, max(across) - min(across) + 1.7) / 2
    ends = Axis("", centre - half, centre + half), Axis("", -0.45, rows - 0.55)
    return Plot(*ends, title=title, axes=False, equal=True, height=0.34 * rows)


def draw_link(plot: Plot, link: Link, route: list[Place], **style: Any) -> Place:
    """Gives the middle of its first stretch. Two links between the same nodes bow apart."""
    (node, position), (x, y) = link, np.array(route).T
    is_twin = len(route) == 2 and node.inputs.count(node.inputs[position]) == 2
    middle = (x[0] + x[1]) / 2 + is_twin * (0.84 * position - 0.42), y[0] + 0.5
    plot.path(np.insert(x, 1, middle[0]), np.insert(y, 1, middle[1]), **style)
    return middle


def draw_node(plot: Plot, node: Node, place: Place, faint: bool = False) -> None:
    name = SIGNS.get(node.operation, node.name or short(node.value))
    plot.nodes(*place, [name], colour="soft" if faint else "model" if node.operation else "data", size=1.15)


def draw_graph(
    record: list[Node], recorded: Container[Node], walked: dict[Link, float] | None = None
) -> Plot:
    """`walked` has the slope of each link that the walk back has crossed. The last of them stands out."""
    places, routes = lay_out(record[-1])
    plot = blank_plot(places.values(), rows=4)
    for link, route in routes.items():
        if walked and link in walked:
            x, y = draw_link(
                plot, link, route, colour="gradient", width=1.5 if link == [*walked][-1] else 0.6
            )
            side, align = (0.16, "left") if x > route[0][0] else (-0.16, "right")
            plot.text(f"× {short(walked[link])}", (x + side, y - 0.04), align=align)
        else:
            draw_link(plot, link, route, colour="soft", width=0.6, dashed=link[0] not in recorded)

    reached = [] if walked is None else [record[-1], *(node.inputs[position] for node, position in walked)]
    for node, (x, y) in places.items():
        draw_node(plot, node, (x, y), faint=node not in recorded)
        if node in recorded:
            plot.text(short(node.value), (x + 0.35, y + 0.11), align="left", bold=True)
        if node in reached:
            plot.text(f"slope {short(node.slope)}", (x + 0.35, y - 0.13), align="left", colour="gradient")
    return plot


def graph_of(formula: str, **given: float) -> Plot:
    """The graph of a formula, with each node's value and, under that, its slope."""
    record = record_of(formula, **given)
    with np.errstate(all="ignore"):  # a fixed power of a negative number has no slope for its exponent
        list(links_walked(record))
    title = "Slopes: " + ", ".join(f"{short(node.slope)} for {node.name}" for node in record if node.name)
    places, routes = lay_out(record[-1])
    spots = {*places.values(), *(place for route in routes.values() for place in route)}
    rows = Counter(row for _, row in spots)
    if len(rows) > MOST_ROWS or max(rows.values()) > MOST_IN_A_ROW:
        raise ValueError(f"This graph is too large to draw. {title}.")
    plot = blank_plot(spots, len(rows), title)
    for link, route in routes.items():
        draw_link(plot, link, route, colour="soft", width=0.5, opacity=0.5)
    for node, (x, y) in places.items():
        draw_node(plot, node, (x, y))
        if node.name or node.inputs:  # nobody needs the slope of the 2 in a ** 2
            plot.text(short(node.value), (x + 0.29, y + 0.29), align="left", bold=True)
            plot.text(short(node.slope), (x + 0.29, y - 0.29), align="left", colour="gradient")
    return plot


@figure(
    w=Slider("w", 0, 6, start=4, step=0.5),
    done=Value(0, 3, step=1),
    buttons=[Step(lambda done: {"done": done + 1} if done < 3 else None), Reset()],
    tour=["Step", "Step", "Step", {"w": 5}, {"w": 3}],
)
def recording(w: float, done: int) -> Scene:
    """The cost of one trip as a graph, read from the top. w and x are multiplied to make the prediction,
    y is subtracted to make the error, and the error is multiplied by itself to make the cost."""
    record = record_of(TRIP, w=w, x=3, y=9)
    x, y, prediction, error, cost = (show(node.value) for node in record[1:])
    story = [
        "Three numbers are given. Nothing has been worked out yet.",
        f"The prediction: {show(w)} × {x} = {prediction}.",
        f"The error: {prediction} − {y} = {error}.",
        f"The cost: {error} × {error} = {cost}. Both of its links lead to the error.",
    ]
    recorded = record[: 3 + done]
    plot, (places, _) = draw_graph(record, recorded), lay_out(record[-1])
    for node, name in zip(record[3 : 3 + done], ("prediction", "error", "cost"), strict=False):
        plot.text(name, (places[node][0] - 0.35, places[node][1]), align="right", colour="model")
    return Scene(plot, readouts={"nodes": len(recorded)}, status=story[done])


LINKS = {"a + b": "+", "a × b": "*", "ReLU(a)": "relu"}


@figure(
    operation=Choice("operation", list(LINKS)),
    a=Value(-3, 3, start=2, step=0.5),
    b=Slider("b", -3, 3, start=3, step=0.5),
    tour=[{"b": -1}, {"operation": "a × b"}, {"b": 3}, {"a": -2}, {"operation": "ReLU(a)"}, {"a": 1}],
)
def one_link(operation: str, a: float, b: float) -> Scene:
    """One operation's answer, plotted against its input a. For a sum the slope is always 1. For a product
    it is b. For ReLU it is 0 to the left of zero, and 1 to the right."""
    sign, others = LINKS[operation], [] if operation == "ReLU(a)" else [b]
    answer, slope = operate(sign, a, *others), link_slopes(sign, [a, *others])[0]
    plot = Plot(Axis("a", -3.5, 4.2), Axis(operation, -12.5, 12.5), height=0.9)
    plot.curve(lambda each: operate(sign, each, *others), colour="ink", width=0.8)
    plot.path([a, a + 1, a + 1], [answer, answer, answer + slope], colour="gradient", dashed=True, width=0.7)
    plot.path([a, a + 1], [answer, answer + slope], colour="gradient", width=1.4)
    plot.handle("a", (a, answer), lambda x, y: {"a": x}, along="x", step=0.5, says=show(a))
    status = {
        "+": "The answer moves just as far as a does, whatever b is.",
        "*": f"The answer moves {show(slope)} times as far as a does. Compare that with b.",
        "relu": "On: the answer follows a." if slope else "Off: the answer stays at 0.",
    }[sign]
    if sign == "relu" and a == 0:
        status = "Right on the hinge, we count it as off."
    readouts = {
        "a": Readout(a, decimals=1),
        "answer": Readout(float(answer), decimals=2),
        "slope": Readout(slope, "link’s slope", decimals=1, colour="gradient"),
    }
    return Scene(plot, readouts=readouts, status=status)


def record_for(formula: str, w: float) -> list[Node]:
    text, given = FORMULAS[formula]
    return record_of(text, w=w, **given)


def cross_a_link(formula: str, w: float, crossed: int) -> Changes:
    links = sum(len(node.inputs) for node in record_for(formula, w))
    return {"crossed": crossed + 1} if crossed < links else None


@figure(
    formula=Choice("formula", list(FORMULAS), resets=["crossed"]),
    w=Slider("w", 0, 6, start=4, step=1),
    crossed=Value(0, 6, step=1),
    buttons=[Step(cross_a_link), Reset(keep=["formula"])],
    tour=[
        *["Step"] * 5,
        {"w": 1},
        {"formula": "two paths", "w": 4},
        *["Step"] * 4,
        {"formula": "the trip"},
        *["Step"] * 6,
    ],
)
def walking_back(formula: str, w: int, crossed: int) -> Scene:
    """A formula's graph, walked from its answer at the bottom to its inputs at the top. Each link multiplies
    the slope that it carries. A node that two links reach adds up what they bring."""
    record = record_for(formula, w)
    walked: dict[Link, float] = {}
    status = "The answer moves just as far as itself, so the walk starts with a slope of 1."
    record[-1].slope = 1
    for node, position, link in islice(links_walked(record), crossed):
        source, share = node.inputs[position], node.slope * link
        status = f"Multiply along the link: {show(node.slope)} × {show(link)} = {show(share)}."
        if any(other.inputs[at] is source for other, at in walked):
            status += f" Two paths meet, so add: {show(source.slope - share)} + {show(share)}"
            status += f" = {show(source.slope)}."
        walked[node, position] = link
    finished = cross_a_link(formula, w, crossed) is None
    slope = Readout(record[0].slope if finished else "?", "slope for w", decimals=0, colour="gradient")
    return Scene(draw_graph(record, record, walked), readouts={"slope": slope}, status=status)
