"""Two models written as a loss alone, in plain NumPy. autograd runs them by passing its own `np`."""

from typing import Any

import numpy

from pycore import noise, softmax_loss

LETTERS, POSITIONS, WIDTH, HEADS, HIDDEN = 27, 16, 32, 2, 48


def random_weights(**shapes: tuple[int, ...]) -> dict[str, Any]:
    return {
        name: noise(int(numpy.prod(shape)), shape[0] ** -0.5, seed=seed).reshape(shape)
        for seed, (name, shape) in enumerate(shapes.items())
    }


def log_loss(scores: Any, y: Any, np: Any) -> Any:
    scores = scores - scores.max(axis=1, keepdims=True)
    return np.mean(np.log(np.exp(scores).sum(axis=1)) - scores[numpy.arange(len(y)), y])


def digits_start() -> dict[str, Any]:
    return random_weights(first=(64, 32), first_biases=(32,), last=(32, 10), last_biases=(10,))


def digits_scores(w: Any, x: Any, np: Any) -> Any:
    return np.maximum(x @ w["first"] + w["first_biases"], 0) @ w["last"] + w["last_biases"]


def digits_loss(w: Any, x: Any, y: Any, np: Any = numpy) -> Any:
    return log_loss(digits_scores(w, x, np), y, np)


def digits_softmax_loss(w: Any, x: Any, y: Any) -> Any:
    return softmax_loss(digits_scores(w, x, numpy), y)


def transformer_start() -> dict[str, Any]:
    """9,408 parameters."""
    return random_weights(
        letters=(LETTERS, WIDTH),
        positions=(POSITIONS, WIDTH),
        **dict.fromkeys(("query", "key", "value", "mix"), (WIDTH, WIDTH)),
        up=(WIDTH, HIDDEN),
        down=(HIDDEN, WIDTH),
        scores=(WIDTH, LETTERS),
    )


def transformer_loss(w: Any, x: Any, y: Any, np: Any = numpy) -> Any:
    def normalised(a: Any) -> Any:
        centred = a - a.mean(axis=-1, keepdims=True)
        return centred / np.sqrt((centred**2).mean(axis=-1, keepdims=True) + 1e-5)

    def heads(a: Any) -> Any:
        return np.swapaxes(a.reshape(len(x), POSITIONS, HEADS, -1), 1, 2)

    stream = w["letters"][x] + w["positions"]
    seen = normalised(stream)
    query, key, value = (heads(seen @ w[name]) for name in ("query", "key", "value"))
    match = query @ np.swapaxes(key, -1, -2) / (WIDTH / HEADS) ** 0.5
    match = np.where(numpy.tri(POSITIONS, dtype=bool), match, -numpy.inf)
    sizes = np.exp(match - match.max(axis=-1, keepdims=True))
    heard = (sizes / sizes.sum(axis=-1, keepdims=True)) @ value
    stream = stream + np.swapaxes(heard, 1, 2).reshape(stream.shape) @ w["mix"]
    stream = stream + np.maximum(normalised(stream) @ w["up"], 0) @ w["down"]
    return log_loss((normalised(stream) @ w["scores"]).reshape(-1, LETTERS), y.ravel(), np)


def letter_runs(count: int) -> tuple[Any, Any]:
    """Sequences that go round the alphabet in strides, so the next letter depends on the last two."""
    rows = numpy.arange(count)[:, None]
    runs = (rows + (1 + rows // LETTERS % 5) * numpy.arange(POSITIONS + 1)) % LETTERS
    return runs[:, :-1], runs[:, 1:]
