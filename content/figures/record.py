"""A small engine for automatic gradients: numbers that keep a record of what is done to them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pycore import autodiff, layers

# Each gives its answer, and then a function for each input that passes a slope back to it.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": autodiff.add,
    "-": autodiff.subtract,
    "*": autodiff.multiply,
    "/": autodiff.divide,
    "**": autodiff.power,
    "relu": lambda a: (layers.relu(a), lambda slope: slope * layers.relu_slope(a)),
}


class Node:
    """One entry in a record: a number that was given, or the answer of one operation."""

    def __init__(
        self, record: list["Node"], value: float, operation: str = "", inputs: Sequence["Node"] = ()
    ) -> None:
        self.value, self.operation, self.inputs = float(value), operation, inputs
        self.name, self.slope, self.record = "", 0.0, record
        record.append(self)

    def __repr__(self) -> str:
        return f"<{self.name or self.operation or 'number'}: value {self.value:g}, slope {self.slope:g}>"

    def __neg__(self) -> Any:
        return operate("*", -1, self)

    # Python calls __add__ for `node + 1`, and __radd__ for `1 + node`.
    __add__, __radd__ = lambda a, b: operate("+", a, b), lambda a, b: operate("+", b, a)
    __sub__, __rsub__ = lambda a, b: operate("-", a, b), lambda a, b: operate("-", b, a)
    __mul__, __rmul__ = lambda a, b: operate("*", a, b), lambda a, b: operate("*", b, a)
    __truediv__, __rtruediv__ = lambda a, b: operate("/", a, b), lambda a, b: operate("/", b, a)
    __pow__, __rpow__ = lambda a, b: operate("**", a, b), lambda a, b: operate("**", b, a)


def operate(operation: str, *numbers: Any) -> Any:
    """Work out one operation, and add it to the record of its inputs."""
    first, last = numbers[0], numbers[-1]  # there are one or two
    if not isinstance(first, Node):
        if not isinstance(last, Node):
            return OPERATIONS[operation](*numbers)[0]
        first = Node(last.record, first)
    elif not isinstance(last, Node):
        last = Node(first.record, last)
    if len(numbers) == 1:
        return Node(first.record, OPERATIONS[operation](first.value)[0], operation, [first])
    return Node(first.record, OPERATIONS[operation](first.value, last.value)[0], operation, [first, last])


def relu(score: Any) -> Any:
    return operate("relu", score)


def record_of(formula: str, **given: float) -> list[Node]:
    """Run a formula such as "e = w * x - y; e * e". The record ends with its answer."""
    record: list[Node] = []
    names: dict[str, Any] = {name: Node(record, value) for name, value in given.items()}
    for name, node in names.items():
        node.name = name
    *earlier, last = formula.split(";")
    for line in earlier:
        exec(line.strip(), {"relu": relu}, names)
    answer = eval(last.strip(), {"relu": relu}, names)
    if not isinstance(answer, Node):
        raise ValueError("The formula must use a name that you give a value to, as in a=2.")
    return record[: record.index(answer) + 1]


def link_slopes(operation: str, values: Sequence[float]) -> list[float]:
    """For each input of an operation, how many times as far the answer moves when that input is nudged."""
    return [float(pass_back(1.0)) for pass_back in OPERATIONS[operation](*values)[1:]]


def links_walked(record: list[Node]) -> Iterator[tuple[Node, int, float]]:
    """The walk back, with a pause after each link: its node, which input it leads to, and its slope."""
    for node in record:
        node.slope = 0.0
    record[-1].slope = 1.0
    for node in reversed(record):
        for position, source in enumerate(node.inputs):
            link = link_slopes(node.operation, [each.value for each in node.inputs])[position]
            source.slope += node.slope * link
            yield node, position, link
