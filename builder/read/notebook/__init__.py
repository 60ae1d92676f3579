"""Reads a Jupyter notebook into the same tree as a Markdown lesson."""
