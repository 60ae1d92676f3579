"""A made-up house, and the electricity that it uses."""

import numpy as np

from pycore import Network, noise

# Through the year: a heater comes on below 10 °C, and a cooler above 22 °C.
TEMPERATURE = np.arange(1.0, 30)
ENERGY = 6 + 2 * np.maximum(0, 10 - TEMPERATURE) + 3 * np.maximum(0, TEMPERATURE - 22)
ENERGY += noise(len(TEMPERATURE), 0.9, seed=2)

TWO_UNITS = Network(1, 2, 1)  # 1 input, 2 hidden units, 1 output
# The hidden units' weights and biases, and then the output's.
BY_HAND = TWO_UNITS.pack(([-1, 1], [10, -22]), ([2, 3], [6]))

# Through one day: a peak at breakfast, and a higher one in the evening.
HOUR = np.arange(0.25, 24, 0.5)
POWER = 0.5 + 2 * np.exp(-(((HOUR - 6.5) / 3) ** 2)) + 2.8 * np.exp(-(((HOUR - 18) / 3.5) ** 2))
POWER += noise(len(HOUR), 0.12, seed=1)
