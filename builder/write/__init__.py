"""Stage 4: makes pages from trees, with Jinja. It runs none of a lesson's Python."""
