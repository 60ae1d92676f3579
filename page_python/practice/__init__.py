"""Runs a learner's code and judges it, in the browser and at build time.

    worker.py     what the page calls
    notebook.py   runs cells; output.py lists what they can show
    judge.py      from what a program did on each case to a verdict

Nothing here holds a sentence for the learner. A message is a key of words.yml and the values of its slots.
"""
