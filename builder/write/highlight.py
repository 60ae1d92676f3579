"""Colours code with Pygments."""

import functools
import re
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_TO_ESCAPE = re.compile("[&<>'\"]")


def highlight(code: str, language: str = "python") -> Markup:
    """`code` as spans with Pygments' short class names. No span crosses a line's end."""
    if not (lexer := _lexer(language)):
        return escape(code.rstrip("\n"))
    from pygments.token import STANDARD_TYPES

    spans = []
    for token, text in lexer.get_tokens(code.rstrip("\n")):
        name = STANDARD_TYPES.get(token, "")
        html = str(escape(text)) if _TO_ESCAPE.search(text) else text
        if name not in ("", "n", "p", "w"):
            html = "\n".join([row and f'<span class="{name}">{row}</span>' for row in html.split("\n")])
        spans.append(html)
    return Markup("".join(spans))


@functools.cache
def _lexer(language: str) -> "Lexer | None":
    if language in ("", "text"):
        return None
    if language == "python":
        from builder.write.python_lexer import QuickPythonLexer

        return QuickPythonLexer(stripnl=False, ensurenl=False)
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False)
    except ClassNotFound:
        return None
