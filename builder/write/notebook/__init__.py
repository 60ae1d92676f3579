"""The tree's second writer: a lesson as a Jupyter notebook that needs no Foghill.

lesson.py     the notebook's cells, and what the page needs to put them together
markdown.py   prose and blocks, less whatever gives an answer away
latex.py      formulas that rely on nothing outside themselves
carried.py    the files and packages that its code needs
"""
