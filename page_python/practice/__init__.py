"""Runs a learner's code and judges it, in the browser and when the builder proves an exercise.

    notebook.py   what the page calls: begin, prepare, run and check
    judge.py      from what a program did on each case to a verdict

Nothing here holds a sentence for the learner. A message is a key of words.yml and the values of its slots.
"""
