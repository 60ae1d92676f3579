"""Tables as people really save them.

`table.read_table` finds the layout, and `columns.read_columns` the values. Neither knows of any model.
`report.respond` uses them to fit a line for `::: own-data`, and `page_python.playground` to train any model.
"""
