"""Four made-up trips. Even the one of 0 km takes time, so their line needs an intercept."""

import numpy as np

from pycore import with_intercept

KM = np.array([0.0, 1, 2, 3])
MINUTES = np.array([5.0, 6, 9, 14])
TRIPS = with_intercept(KM)  # a row for each trip: its km, and a 1 for the intercept
