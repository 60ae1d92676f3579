"""`::: playground`: the reader trains a model on any table. docs/playground.md describes it.

In the figures' worker, which runs none of the reader's code:

report.py     what the page calls
sheet.py      the table's columns, and the rules for which to predict and which to use
setup.py      the reader's choices, as a task and a recipe
run.py        the checkpoints that have come from the trainer
results.py    the readouts, the verdict, the tables and the prediction for a typed row
pictures.py   the plots
notebook.py   the run as a notebook

In a worker that the page can stop, which gets the training rows and gives back only weights:

trainer.py    runs the reader's loss and step
"""
