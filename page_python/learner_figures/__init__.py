"""Figures that run a learner's code: an exercise's functions, or the figure's own source as they changed it.

sandbox.py    what the page calls, in a worker that it can stop
driving.py    gives a figure the functions that a program defines; the builder uses it too
guard.py      checks what those functions return
compared.py   runs the solution alongside, to be drawn faintly
"""
