"""342 real penguins, measured by Gorman, Williams and Fraser at Palmer Station LTER (CC0)."""

from pathlib import Path

import numpy as np

from pycore import Array

INPUT = "flipper length"  # or "bill length", or "bill depth"

names, *birds = (line.split(",") for line in Path("data/penguins.csv").read_text("utf-8").splitlines())


def column(name: str) -> Array:
    return np.array([float(bird[names.index(name.replace(" ", "_"))]) for bird in birds])


FLIPPER, MASS = column(f"{INPUT} mm"), column("body mass g")
