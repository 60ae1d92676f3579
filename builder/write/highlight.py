"""Colours code with Pygments."""

import builtins
import functools
import keyword
from html import escape as escape_text
from itertools import groupby
from typing import Any, ClassVar

from markupsafe import Markup, escape
from pygments.lexer import Lexer, inherit
from pygments.lexers import get_lexer_by_name
from pygments.lexers.python import PythonLexer
from pygments.token import STANDARD_TYPES, Text
from pygments.util import ClassNotFound

_CLASSES = {
    token: name for token, name in STANDARD_TYPES.items() if name not in ("", "n", "nn", "o", "p", "w")
}
_COLOURED = "|".join(word for word in (*dir(builtins), *keyword.kwlist) if word[0].islower())
# Before a quote, a name may be a string's prefix.
_PLAIN_NAME = rf"(?!(?:{_COLOURED}|case|cls|lazy|match|self)\b)[a-z]\w*+(?=[ -!#-&(-~\n])"


class _QuickPythonLexer(PythonLexer):
    """The same colours in under half the time, since it takes a whole stretch that has none at once."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (rf"(?:(?<=.)[ ()\[\]{{}},]|:(?!=)|(?:\n+ *)?{_PLAIN_NAME})+", Text),
            (r"==|<<|>>|[-+*/=<>]|\.(?!\d)", Text),
            inherit,
        ]
    }


def highlight(code: str, language: str = "python") -> Markup:
    """`code` as spans with Pygments' short class names. No span crosses a line's end."""
    if not (lexer := _lexer(language)):
        return escape(code.rstrip("\n"))
    spans = []
    for name, tokens in groupby(lexer.get_tokens(code.rstrip("\n")), lambda token: _CLASSES.get(token[0])):
        html = escape_text("".join(text for _, text in tokens), quote=False)
        if name:
            html = "\n".join([row and f'<span class="{name}">{row}</span>' for row in html.split("\n")])
        spans.append(html)
    return Markup("".join(spans))


@functools.cache
def _lexer(language: str) -> Lexer | None:
    if language in ("", "text"):
        return None
    if language == "python":
        return _QuickPythonLexer(stripnl=False, ensurenl=False)
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False)
    except ClassNotFound:
        return None
