"""A network that predicts the next letter from the embeddings of the last few."""

# NumPy's arithmetic is typed as Any, and casts would clutter the maths.
# mypy: no-warn-return-any

from pycore import checks
from pycore.checks import Array
from pycore.language.letters import last_letters
from pycore.language.tables import Tables, layer, random_tables, size_of
from pycore.layers import relu, softmax
from pycore.models import Model
from pycore.network import softmax_loss


def window_scores(w: Tables, x: Array) -> Array:
    """x has a row of letters for each example."""
    embeddings = w["letters"][x]  # look each letter up
    inputs = embeddings.reshape(len(x), -1)  # side by side
    hidden = relu(inputs @ w["hidden"] + w["biases"])
    return hidden @ w["scores"]


class Window(Model):
    """Reads the last `size` letters, each as `width` numbers, with one hidden layer of `units`."""

    def __init__(self, classes: int, size: int = 3, width: int = 2, units: int = 64) -> None:
        for name, number in {"classes": classes, "size": size, "width": width, "units": units}.items():
            checks.whole(name, number, least=1)
        self.size = size
        self._plan = {
            "letters": (classes, width, 0.1),
            "hidden": layer(size * width, units),
            "biases": (1, units, 0.1),
            "scores": layer(units, classes, gain=0.1),
        }
        self.parameters = size_of(self._plan)
        super().__init__(
            lambda w, x: softmax(window_scores(w, x)), lambda w, x, y: softmax_loss(window_scores(w, x), y)
        )

    def start(self, seed: int = 0) -> Tables:
        return random_tables(self._plan, seed)

    def next_scores(self, w: Tables, so_far: Array) -> Array:
        return window_scores(w, last_letters(so_far, self.size))
