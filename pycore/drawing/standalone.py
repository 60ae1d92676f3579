"""A picture that is stored: in a page, or as a whole SVG document, which must bring its own styles."""

import re

import numpy as np

# Light and dark, as in site_template/styles/tokens.css. A test keeps the two in step.
PALETTE = {
    "card": ("#fffefc", "#1f2023"),
    "ink": ("#26231f", "#e9e4da"),
    "ink-soft": ("#625c53", "#aaa59b"),
    "rule": ("#e2dbcd", "#38393d"),
    "accent": ("#1b5f68", "#86c9cd"),
    "right": ("#1a6e42", "#72d09a"),
    "wrong": ("#b02e20", "#ff9484"),
    "data": ("#33302b", "#f1ebdf"),
    "model": ("#75228c", "#b880ee"),
    "high": ("#b84700", "#ffa245"),
    "low": ("#1668d6", "#7fcbff"),
    "gradient": ("#0a7854", "#2fae82"),
    "series-1": ("#1668d6", "#7fcbff"),
    "series-2": ("#b84700", "#ffa245"),
    "series-3": ("#0a7854", "#2fae82"),
    "series-4": ("#75228c", "#b880ee"),
    "series-5": ("#806a00", "#e8dc6b"),
    "series-6": ("#bf2a72", "#f58ab8"),
    "series-7": ("#1c3a78", "#7c93f5"),
    "series-8": ("#63381a", "#c39672"),
    "series-9": ("#00758c", "#86ecdf"),
    "series-10": ("#5f6368", "#aeb2b8"),
}
_SHOWN_LARGER = 1.3
# Not compiled here, since the page imports this module and never uses them.
_PATH_DATA = r'(?<=<path d=")[^"]*'
_POLYLINE = r"M(-?\d+\.\d -?\d+\.\d) (?:-?\d+\.\d -?\d+\.\d )++(?![-\d])"
_NEEDLESS = r"(?<=\d)\.0(?!\d)|(?<![\d.])0(?=\.[1-9])| (?=[-A-Za-z])"


def shortened(markup: str) -> str:
    """The same shapes in about half the bytes. It is too slow for a live frame."""
    return re.sub(
        _PATH_DATA, lambda data: re.sub(_NEEDLESS, "", re.sub(_POLYLINE, _in_steps, data[0])), markup
    )


def _in_steps(polyline: re.Match[str]) -> str:
    points = np.array(polyline[0][1:].split(), float).reshape(-1, 2)
    steps = np.diff(points, axis=0).ravel().tolist()
    return f"M{polyline[1]}l" + ("%.1f " * len(steps)) % tuple(steps)


def document(attributes: str, markup: str, width: float, height: float) -> str:
    used = {name: pair for name, pair in PALETTE.items() if f"var(--{name})" in markup}
    light, dark = ("".join(f"--{name}:{pair[side]};" for name, pair in used.items()) for side in (0, 1))
    font = 'font-family:"Source Sans 3","Segoe UI",Roboto,"Helvetica Neue",Arial,sans-serif'
    style = f"svg:root{{{light}{font}}}@media (prefers-color-scheme:dark){{svg:root{{{dark}}}}}"
    size = f'width="{width * _SHOWN_LARGER:.0f}" height="{height * _SHOWN_LARGER:.0f}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {attributes}><style>{style}</style>{markup}</svg>'
