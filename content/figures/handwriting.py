"""1,797 handwritten digits, collected by Alpaydin and Kaynak (UCI Machine Learning Repository, CC BY 4.0)."""

from pathlib import Path

import numpy as np

from pycore import Array, Network, split

NETWORK = Network(64, 32, 10)  # 64 inputs, 32 hidden units, 10 outputs
RATE, MOMENTUM = 0.1, 0.9
BATCH_SIZE, EPOCHS = 32, 20

ROWS = Path("data/digits.csv").read_text().splitlines()[1:]  # each has 64 pixels, then the true digit
# np.loadtxt is one more download, and whole numbers are read far faster than decimals.
TABLE = np.fromstring(",".join(ROWS), dtype=int, sep=",").reshape(len(ROWS), -1).astype(float)
PIXELS, ANSWERS = TABLE[:, :64], TABLE[:, 64]


def as_inputs(pixels: Array) -> Array:
    """A row of 64 for each picture, centred and scaled from 0 … 16 to −1 … 1."""
    return np.asarray(pixels.reshape(-1, 64) / 8 - 1)


def as_pictures(inputs: Array) -> Array:
    return np.asarray((inputs.reshape(-1, 8, 8) + 1) * 8)


TRAINING, _, HELD_OUT = split(as_inputs(PIXELS), ANSWERS, validation=0, test=0.2)
STEPS_PER_EPOCH = len(range(0, len(TRAINING.y), BATCH_SIZE))
