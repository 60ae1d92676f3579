"""The courier's made-up trips."""

KM = [1, 3]
MINUTES = [3, 9]
