"""The class report: hand-ins in, a page and two spreadsheets out. `make.py` tells the story.

`foghill report` and the teachers' page both run this, so it uses only the standard library.
"""
