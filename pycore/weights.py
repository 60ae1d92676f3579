"""A dict of arrays as one flat array and back, so that a step is written once for weights of any form."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pycore.checks import Weights


class Packing:
    """The names and shapes of some weights. A number or a lone array is packed as it is."""

    def __init__(self, w: Weights) -> None:
        self.shapes = [part.shape for part in w.values()] if isinstance(w, dict) else [np.shape(w)]
        self._places, end = [], 0
        for n, (name, part) in enumerate(w.items() if isinstance(w, dict) else ()):
            start, end = end, end + part.size
            self._places.append((n, name, slice(start, end), part.shape))

    def pack(self, w: Weights) -> Weights:
        return self.join([w[name] for _, name, _, _ in self._places]) if self._places else w

    def unpack(self, packed: Weights, wrap: Callable[[Any, int], Any] = lambda part, n: part) -> Weights:
        """The weights in their own form, each array having been through `wrap` with its position."""
        if not self._places:
            return wrap(packed, 0)
        return {name: wrap(packed[place].reshape(shape), n) for n, name, place, shape in self._places}

    def join(self, parts: list[Any]) -> Weights:
        return np.concatenate(parts, None) if self._places else parts[0]
