"""Arrays as text, to pass between the two workers exactly and quickly."""

import base64

import numpy as np

from pycore import Array


def to_text(array: Array) -> str:
    return base64.b64encode(np.asarray(array, dtype=float).tobytes()).decode()


def from_text(text: str) -> Array:
    return np.frombuffer(base64.b64decode(text), dtype=float).copy()
