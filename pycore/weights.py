"""A dict of arrays as one flat array and back, so that a step is written once for weights of any form."""

from typing import Any

import numpy as np

from pycore.checks import Weights


class Packing:
    """The names and shapes of some weights. A number or a lone array is packed as it is."""

    def __init__(self, w: Weights) -> None:
        self._names = list(w) if isinstance(w, dict) else None
        self._places, end = [], 0
        for part in w.values() if isinstance(w, dict) else ():
            start, end = end, end + part.size
            self._places.append((slice(start, end), part.shape))

    def pack(self, w: Weights) -> Weights:
        return w if self._names is None else self.join([w[name] for name in self._names])

    def unpack(self, packed: Weights) -> Weights:
        return self.label(self.split(packed))

    def split(self, packed: Weights) -> list[Any]:
        if self._names is None:
            return [packed]
        return [packed[place].reshape(shape) for place, shape in self._places]

    def join(self, parts: list[Any]) -> Weights:
        return parts[0] if self._names is None else np.concatenate(parts, axis=None)

    def label(self, parts: list[Any]) -> Weights:
        return parts[0] if self._names is None else dict(zip(self._names, parts, strict=True))
