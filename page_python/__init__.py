"""Machinery that runs in the reader's browser, and that the builder runs too. Lessons never import it."""
