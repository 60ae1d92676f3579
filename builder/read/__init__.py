"""Stage 1: turns the files of a course into settings and trees. It runs no Python, and writes no HTML."""
