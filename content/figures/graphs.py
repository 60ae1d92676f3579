"""A formula's record drawn as a graph: made on the way forward, and walked on the way back."""

from collections.abc import Container
from itertools import islice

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
WIDTH, GAP, MOST_NODES = 4.6, 1.7, 24

Link = tuple[Node, int]  # a node, and which of its inputs
Place = tuple[float, float]


def short(value: float) -> str:
    return show(float(f"{value:.3g}"))


def spread_out(wishes: dict[Node | Link, list[float]]) -> dict[Node | Link, float]:
    """Each as near as it can be to the places that it wished for, with a gap between neighbours."""
    wished = {each: float(np.mean(places)) for each, places in wishes.items()}
    order = sorted(wished, key=lambda each: wished[each])
    places: list[float] = []
    for each in order:
        places.append(max(wished[each], places[-1] + GAP) if places else wished[each])
    drift = float(np.mean(places) - np.mean(list(wished.values())))
    return {each: place - drift for each, place in zip(order, places, strict=True)}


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


def draw_graph(
    record: list[Node],
    recorded: Container[Node],
    walked: dict[Link, float] | None = None,
    rows: int = 0,
    title: str = "",
) -> Plot:
    """`walked` has the slope of each link that the walk back has crossed. The last of them stands out."""
    places, routes = lay_out(record[-1])
    across, up = np.array([*places.values(), *(place for route in routes.values() for place in route)]).T
    centre, half = (min(across) + max(across)) / 2 + 0.4, max(WIDTH, np.ptp(across) + 2) / 2
    top = max(rows - 1, *up)
    ends = Axis("", centre - half, centre + half), Axis("", -0.4, top + 0.4)
    plot = Plot(*ends, title=title, axes=False, equal=True, height=0.34 * (top + 1))

    reached = [] if walked is None else [record[-1]]
    for (node, position), route in routes.items():
        source, (x, y) = node.inputs[position], np.array(route).T
        is_twin = len(route) == 2 and node.inputs.count(source) == 2
        middle = (x[0] + x[1]) / 2 + is_twin * (0.84 * position - 0.42)
        x, y = np.insert(x, 1, middle), np.insert(y, 1, y[0] + 0.5)
        # Nobody needs the slope of a fixed number, such as the 2 in a ** 2.
        if walked and (node, position) in walked and (source.name or source.inputs):
            reached.append(source)
            plot.path(x, y, colour="gradient", width=1.5 if (node, position) == [*walked][-1] else 0.6)
            side, align = (0.16, "left") if middle > x[0] + 0.01 else (-0.16, "right")
            plot.text(f"× {short(walked[node, position])}", (middle + side, y[1] - 0.04), align=align)
        else:
            plot.path(x, y, colour="soft", width=0.6, dashed=node not in recorded)

    for node, (right, row) in places.items():
        name = SIGNS.get(node.operation, node.name or short(node.value))
        colour = "model" if node.operation else "data"
        plot.nodes(right, row, [name], colour=colour if node in recorded else "soft", size=1.15)
        if node in recorded and (node.name or node.inputs):
            plot.text(short(node.value), (right + 0.35, row + 0.11), align="left", bold=True)
        if node in reached:
            plot.text(
                f"slope {short(node.slope)}", (right + 0.35, row - 0.13), align="left", colour="gradient"
            )
    return plot


def graph_of(formula: str, **given: float) -> Plot:
    """The graph of a formula, with every value and every slope."""
    record = record_of(formula, **given)
    if len(record) > MOST_NODES:
        raise ValueError(f"That makes {len(record)} nodes, and there is room to draw {MOST_NODES}.")
    with np.errstate(all="ignore"):  # a fixed power of a negative number has no slope for its exponent
        walked = {(node, at): link for node, at, link in links_walked(record)}
    slopes = ", ".join(f"{short(node.slope)} for {node.name}" for node in record if node.name)
    return draw_graph(record, record, walked, title=f"Slopes: {slopes}")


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
    walked, status = {}, "The answer moves just as far as itself, so the walk starts with a slope of 1."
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
    return Scene(draw_graph(record, record, walked, rows=4), readouts={"slope": slope}, status=status)
