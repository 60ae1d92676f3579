"""Tables as people really save them: find the header, read the numbers, and fit a line to two columns."""
